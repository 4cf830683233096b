"""What the reader of any format gives."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.writing import storable
from babelgap.languages import Language, Pair, find_language, match_language
from babelgap.records import Skipped

_OWN_SUBTAG = re.compile(r"-(?:x-.*|\w{5,})$")


@dataclass(frozen=True)
class Unit:
    id: str
    source: str | None = None
    target: str | None = None  # the file's own translation: a system's or a reference, as the file is used
    metadata: Mapping[str, str] = field(default_factory=dict)
    references: tuple[str, ...] = ()  # WMT's files hold these and the systems apart
    systems: Mapping[str, str] = field(default_factory=dict)
    fuzzy: bool = False  # unfinished, and so untranslated and no reference
    line: int | None = None  # of its translation in its file

    @property
    def key(self) -> str:
        return key_of(self.id, self.metadata)


Units = list[Unit | Skipped]
UnitsByKey = dict[str, Unit]


def by_key(units: Iterable[Unit | Skipped]) -> UnitsByKey:
    return {unit.key: unit for unit in units if isinstance(unit, Unit)}


def key_of(id: str, metadata: Mapping[str, str]) -> str:
    """Give what a unit is joined by between two files, which is its id unless its format has something steadier."""
    return metadata.get("unit_key", id)


def locale_named(spelling: str) -> Language | None:
    """Give the language of a locale's name. gettext writes a script or a variant after an @, as in sr@latin."""
    tag = spelling.replace("@latin", "-Latn").partition("@")[0]
    return find_language(tag) if tag else None


def message_unit(id: str, text: str, unit_format: str, syntax: str, line: int | None, plural_form: str = "") -> Unit:
    """Make the unit of a file that holds one locale. The id of a plural's form ends in that form's name."""
    metadata = {"unit_format": unit_format, "syntax": syntax, "plural_form": plural_form}
    kept = {name: value for name, value in metadata.items() if value}
    return Unit(storable(id), target=storable(text), metadata=kept, line=line)


def line_finder(text: str) -> Callable[[int], int]:
    """Make a function from a place in a text to the number of its line."""
    line_ends = [match.start() for match in re.finditer("\n", text)]
    return lambda place: bisect_left(line_ends, place) + 1


def is_language(spelling: str | None, expected: Language) -> bool:
    """Tell whether a file's name for a language fits, in any region. None, or an unknown one, fits any language."""
    named = locale_named(spelling or "")
    return not named or bool(match_language(expected, [f"{named.code}-{named.script}"]))


def checked_pair(path: Path, source: str | None, target: str | None, pair: Pair | None) -> dict[str, str]:
    """Refuse a file whose header contradicts the pair. With no pair, give metadata that names the header's own."""
    if pair is None:
        # A tool may add a word of its own, as in ru-google.
        languages = [locale_named(_OWN_SUBTAG.sub("", side or "")) for side in (source, target)]
        return {"pair": f"{languages[0]}-{languages[1]}"} if all(languages) else {}
    if is_language(source, pair.source) and is_language(target, pair.target):
        return {}
    named = " ".join(f"{word} {side}" for word, side in (("from", source), ("into", target)) if side)
    raise InputError(f"{path} translates {named}, and the pair is {pair}. Check the pair, or the file's header.")


def check_locale(path: Path, locale: str | None, pair: Pair | None) -> None:
    """Refuse a file of one locale that is in neither of the pair's languages."""
    if pair and locale and not is_language(locale, pair.source):
        checked_pair(path, source=None, target=locale, pair=pair)
