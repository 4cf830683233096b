"""A product's folder of localisation files, as one system for each locale."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.tables import suffix_of
from babelgap.inputs.directions import check_direction
from babelgap.inputs.formats.gettext_catalogs import po_locale
from babelgap.inputs.formats.plural_forms import in_forms_of
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Unit, Units, by_key
from babelgap.inputs.locale_paths import BILINGUAL_SUFFIXES, LocaleFile, locale_files
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import Language, Pair, language
from babelgap.records import Location, Segment, make_segment
from babelgap.results import UnitCounts, UnreadFile


@dataclass(frozen=True)
class LocaleTree:
    systems: list[SystemOutputs]  # one for each locale, which is its name
    files: dict[str, int]  # how many were read, by locale
    unread: list[UnreadFile]


@dataclass(frozen=True)
class _Message:
    """One translation of a file, with its source."""

    pair: Pair
    path: Path
    unit: Unit


@dataclass
class _Family:
    """The files that hold the same messages, each in its own locale."""

    source_locale: Language
    files: list[LocaleFile] = field(default_factory=list)

    @cached_property
    def source(self) -> LocaleFile | None:
        """Give the file in the source locale, or else the base file, or else one in a region of that locale."""
        exact = [file for file in self.files if file.locale == self.source_locale]
        base = [file for file in self.files if file.locale is None and suffix_of(file.path) not in BILINGUAL_SUFFIXES]
        regional = [file for file in self.files if file.locale and file.locale.may_mean(self.source_locale)]
        regional.sort(key=lambda file: not str(file.locale).endswith("_US"))
        return next(iter([*base, *exact, *regional]), None)

    @cached_property
    def source_units(self) -> Units:
        return _units(self.source.path, None) if self.source else []

    def falls_back(self, pair: Pair) -> bool:
        """Tell whether a regional locale needs no text of its own, since its language's stands in."""
        parents = [pair.source, *(file.locale for file in self.files if file.locale and not file.locale.region)]
        return bool(pair.target.region) and any(map(pair.target.may_mean, parents))


def read_tree(folder: Path, source_locale: Language, only: Language | None) -> LocaleTree:
    """Read every locale's files under a folder, or only one locale's. A file that cannot be read is named."""
    families: dict[str, _Family] = {}
    for file in locale_files(folder):
        families.setdefault(file.family, _Family(source_locale)).files.append(file)

    messages: dict[Pair, list[_Message]] = {}
    unread = []
    for family in families.values():
        for file in family.files:
            if only and file.locale and not file.locale.may_mean(only):
                continue
            try:
                in_file = list(_messages(file, family))
            except InputError as error:
                unread.append(UnreadFile(file=str(file.path), cause=str(error)))
                continue
            for message in in_file:
                if not only or message.pair.target.may_mean(only):
                    messages.setdefault(message.pair, []).append(message)
    if not messages:
        causes = f" {len(unread)} files cannot be read, such as: {unread[0]['cause']}" if unread else ""
        raise InputError(f"{folder} has no translations to check. docs/locale-trees.md has the layouts.{causes}")

    systems = [_system(folder, pair, messages[pair]) for pair in sorted(messages, key=str)]
    largest = max(systems, key=lambda system: len(system.segments))
    try:
        check_direction(folder, largest.pair, largest.segments)
    except InputError as error:
        raise InputError(f"{error} Name the sources' language with --source-locale.") from error
    files = Counter(str(pair.target) for pair, each in messages.items() for _ in {message.path for message in each})
    return LocaleTree(systems, dict(files), unread)


def _units(path: Path, pair: Pair | None) -> Units:
    units = read_units(path, pair, may_be_empty=True)
    if units is None:
        raise InputError(f"{path} is not a file of messages. Move it out of the folder, or check it by itself.")
    return units


def _messages(file: LocaleFile, family: _Family) -> Iterator[_Message]:
    """Give a file's translations with their sources. A source file, a template and a file of settings have none."""
    is_bilingual = suffix_of(file.path) in BILINGUAL_SUFFIXES
    if file == family.source or (file.locale is None and not is_bilingual):
        return
    for message in _bilingual_messages(file, family) if is_bilingual else _joined_messages(file, family):
        is_left_to_fall_back = not message.unit.target and family.falls_back(message.pair)
        if (message.unit.source or "").strip() and not is_left_to_fall_back:
            make_segment(str(file.path), message.unit.id, message.unit.source, ())  # which refuses one that is too long
            yield message


def _joined_messages(file: LocaleFile, family: _Family) -> Iterator[_Message]:
    """Join a file of one locale to its family's source. A message that it lacks is untranslated."""
    assert file.locale
    if file.locale == family.source_locale:
        return
    pair = Pair(family.source_locale, file.locale)
    units = _units(file.path, pair)
    translations = by_key(units)
    if family.source is None and translations:
        raise InputError(f"{file.path} has no source file in {family.source_locale}. Check --source-locale.")
    for source in by_key(in_forms_of(family.source_units, units, pair.target)).values():
        translation = translations.get(source.key, Unit(source.id, target=""))
        unit = replace(source, source=source.target, target=translation.target, line=translation.line)
        yield _Message(pair, file.path, unit)


def _bilingual_messages(file: LocaleFile, family: _Family) -> Iterator[_Message]:
    """Read a file that holds its sources. Where those are only keys, the source locale's file has their texts."""
    is_po = suffix_of(file.path) == ".po"
    locale = file.locale or (po_locale(file.path) if is_po else None)
    if locale == family.source_locale:
        return
    by_path = Pair(family.source_locale, locale) if locale else None
    source_texts = by_key(family.source_units)
    for unit in by_key(_units(file.path, by_path if is_po else None)).values():
        header_source, _, header_target = unit.metadata.get("pair", "").partition("-")
        if header_source and header_source == header_target and not locale:
            continue  # a template
        by_header = Pair(language(header_source), language(header_target)) if header_source else None
        pair = Pair(by_header.source, locale or by_header.target) if by_header else by_path
        if pair is None:
            if unit.target:
                raise InputError(f"{file.path} names its locale neither in its header nor in its path. Add it.")
            continue
        in_source_locale = source_texts.get(unit.key)
        is_keyed = in_source_locale and in_source_locale.target and in_source_locale.source == unit.source
        source = in_source_locale.target if in_source_locale and is_keyed else unit.source
        yield _Message(pair, file.path, replace(unit, source=source))


def _system(folder: Path, pair: Pair, messages: Sequence[_Message]) -> SystemOutputs:
    """Make one locale's system. A segment's id is its file within the folder, a colon and its key."""
    segments = []
    locations = {}
    counts = UnitCounts(missing=[], stale=[], extra=[], untranslated=[], fuzzy=[])
    names = {path: path.relative_to(folder).as_posix() for path in {message.path for message in messages}}
    for message in messages:
        unit = message.unit
        id = f"{names[message.path]}:{unit.id}"
        segments.append(Segment(id, unit.source, (), {**unit.metadata, "file": names[message.path]}))
        locations[id] = Location(str(message.path), unit.line, unit.id)
        if unit.fuzzy:
            counts["fuzzy"].append(id)
    texts = [message.unit.target or "" for message in messages]
    return SystemOutputs(str(pair.target), pair, segments, texts, counts, locations=locations)
