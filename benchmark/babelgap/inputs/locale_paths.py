"""Which files of a product's folder hold messages, and the locale that each one's path names."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from babelgap.files.tables import suffix_of
from babelgap.inputs.formats.units import locale_named
from babelgap.languages import Language
from babelgap.text.language.locale_data import locale_of

BILINGUAL_SUFFIXES = (".po", ".xlf", ".xliff", ".xcstrings")  # these hold their own sources
_ONE_LOCALE_SUFFIXES = (".json", ".arb", ".xml", ".strings", ".properties", ".yml", ".yaml", ".ftl")
# These cannot be read, but have to be named, or their absence would read as a clean result.
_UNREAD_SUFFIXES = (".stringsdict", ".resx", ".resw", ".resjson", ".jsonc", ".json5")
_FOREIGN_FOLDERS = (
    "node_modules",
    "bower_components",
    "vendor",
    "Pods",
    "site-packages",
    "__pycache__",
    "build",
    "dist",
)

_LOCALE = r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_](?:[A-Za-z]{2}|\d{3}))?(?:@[a-z]+)?"
_ANDROID_LOCALE = r"b\+[\w+]+|[a-z]{2,3}(?:-r[A-Z]{2})?"
_IN_A_FOLDER = re.compile(rf"values-(?P<android>{_ANDROID_LOCALE})|(?P<plain>{_LOCALE})(?:\.lproj)?")
_AT_END_OF_A_NAME = re.compile(rf"(?<![^._-])(?=({_LOCALE})$)")  # at each start, as app_de may be read in two ways
_BASE_FOLDERS = ("values", "Base.lproj")


@dataclass(frozen=True)
class LocaleFile:
    path: Path
    locale: Language | None  # None where the path names none, as for a base file that other locales translate
    family: str  # its path with a * for the locale, which all the locales of the same messages share


def locale_files(folder: Path) -> list[LocaleFile]:
    """Find the files that may hold messages. Where a path could name several locales, its neighbours decide."""
    readings = {path: list(_readings(path, path.relative_to(folder))) for path in _candidates(folder)}
    family_sizes = Counter(reading.family for each in readings.values() for reading in each)
    return [max(each, key=lambda reading: family_sizes[reading.family]) for each in readings.values()]


def _candidates(folder: Path) -> Iterator[Path]:
    """Go through the files of a folder in order, but not those of hidden folders or of other people's packages."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _FOREIGN_FOLDERS)
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            suffix = suffix_of(path)
            is_other_xml = suffix == ".xml" and not path.parent.absolute().name.startswith("values")
            if suffix in (*BILINGUAL_SUFFIXES, *_ONE_LOCALE_SUFFIXES, *_UNREAD_SUFFIXES) and not is_other_xml:
                yield path


def _readings(path: Path, relative: Path) -> Iterator[LocaleFile]:
    """Give each way to read a path, likeliest first: a locale in its name, in a folder, or none."""
    *folders, _ = relative.parts
    for ending in _AT_END_OF_A_NAME.finditer(relative.stem):
        if locale := _locale(ending[1]):
            stem = relative.stem[: ending.start()].rstrip("._-")
            yield LocaleFile(path, locale, "/".join([*folders, f"{stem}*{relative.suffix}"]))
    for place in reversed(range(len(folders))):
        match = _IN_A_FOLDER.fullmatch(folders[place])
        locale = _locale(match["android"] or match["plain"]) if match else None
        if locale or folders[place] in _BASE_FOLDERS:
            yield LocaleFile(path, locale, "/".join([*folders[:place], "*", *relative.parts[place + 1 :]]))
    yield LocaleFile(path, None, "/".join([*folders, f"{relative.stem}*{relative.suffix}"]))


def _locale(spelling: str) -> Language | None:
    """Read a locale in a path. Most words of three letters are the code of some language, so CLDR has to have it."""
    tag = re.sub(r"-r(?=[A-Z]{2})", "-", spelling.removeprefix("b+").replace("+", "-"))
    language = locale_named(tag)
    if language is None or (len(language.code) > len("de") and locale_of(language) is None):
        return None
    return language
