"""The systems in the files that a command is given, whatever their formats."""

import logging
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import read_lines, read_parallel, reading_as
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.directions import check_direction, needed_pair
from babelgap.inputs.formats.plural_forms import in_forms_of
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Units
from babelgap.inputs.formats.wmt import document_of, is_canary
from babelgap.inputs.shifts import ALIGN_INSTEAD, check_unshifted, first_shift
from babelgap.inputs.systems import SystemOutputs, system_names
from babelgap.inputs.tables import systems_of_table
from babelgap.inputs.unit_files import UnitSegments, check_same_directions
from babelgap.languages import Pair
from babelgap.records import Location, Segment, make_segment

logger = logging.getLogger("babelgap")


@dataclass(frozen=True)
class InputFiles:
    systems: Sequence[Path]
    references: Sequence[Path] = ()
    source: Path | None = None
    docs: Path | None = None
    encoding: str | None = None

    @property
    def shared(self) -> list[Path]:
        """Give the files that hold the segments for every system. With none, each system's file holds its own."""
        return [*self.references, *filter(None, [self.source])]

    @property
    def paths(self) -> list[Path]:
        return [*self.systems, *self.shared, *filter(None, [self.docs])]


def systems_of_files(files: InputFiles, pair: Pair | None, aligner: Aligner | None = None) -> list[SystemOutputs]:
    """Read every system in every direction. With a pair, other directions are left out.

    With an aligner, an output's lines or paragraphs need not be the source's.
    """
    if not files.systems:
        raise InputError("No file is named. Give a file for each system.")
    with reading_as(files.encoding):
        systems = _read(files, pair, aligner)
    (name, _), count = Counter((system.name, system.pair) for system in systems).most_common(1)[0]
    if count > 1:
        raise InputError(f"Two files hold a system called {name}. Rename one, or leave a file out.")
    # Systems that start with the same segment are taken to be on the same texts, so one stands for them all.
    by_texts = {_opening(system): system for system in reversed(systems)}
    for system in by_texts.values():
        check_direction(system.table or system.name, system.pair, system.segments, system.texts)
    return systems


def _opening(system: SystemOutputs) -> Hashable:
    return system.pair, *((segment.source, segment.references) for segment in system.segments[:1])


def _read(files: InputFiles, pair: Pair | None, aligner: Aligner | None) -> list[SystemOutputs]:
    """Choose each file's reader. Sources and references must both be lines, or both be units with ids."""
    units = _units_by_file([*files.shared, *files.systems], pair)
    if files.docs and (units or not files.shared):
        raise InputError("--docs goes with files of lines. Give a table a `document` column instead.")
    if files.shared:
        return _systems_on_units(files, units, pair, aligner) if units else _systems_of_lines(files, pair, aligner)
    systems = []
    for path, name in zip(files.systems, system_names(files.systems), strict=True):
        if path in units:
            systems += UnitSegments(path, units, None, (), pair, aligner).systems_of_units(path, units[path], name)
        elif aligner:
            raise InputError(f"--align cuts a text to its source's segments. Give {path} as plain text, with --src.")
        else:
            systems += systems_of_table(path, name, pair)
    return systems


def _systems_on_units(
    files: InputFiles, units: dict[Path, Units], pair: Pair | None, aligner: Aligner | None
) -> list[SystemOutputs]:
    """Join each system to sources and references that are in files of units."""
    for path in files.shared:
        if path not in units:
            raise InputError(
                f"{path} has no ids, so it cannot be joined with {next(iter(units))}. Give it in that format too."
            )
    check_same_directions(units)
    segments = None
    units_of_segments = units
    systems = []
    for path, name in zip(files.systems, system_names(files.systems), strict=True):
        # The plural forms are the reference's. With none, each system has its own.
        fitted = _with_plural_forms_of(next(iter(files.references), path), units, files.source, pair)
        if segments is None or fitted != units_of_segments:
            segments = UnitSegments(files.shared[0], fitted, files.source, files.references, pair, aligner)
            units_of_segments = fitted
        if path in units:
            systems += segments.systems_of_units(path, units[path], name)
        else:
            systems.append(segments.system_of_lines(path, name))
    return systems


def _with_plural_forms_of(
    leading: Path, units: dict[Path, Units], source: Path | None, pair: Pair | None
) -> dict[Path, Units]:
    """Give the files' units, with the source's in the plural forms of one of the others."""
    if source is None or pair is None or leading not in units:
        return units
    return units | {source: in_forms_of(units[source], units[leading], pair.target)}


def _units_by_file(paths: Sequence[Path], pair: Pair | None) -> dict[Path, Units]:
    """Read the files whose format has units with ids, such as XLIFF. Plain text and tables are left out."""
    every = {path: read_units(path, pair) for path in dict.fromkeys(paths)}
    return {path: units for path, units in every.items() if units}


def _systems_of_lines(files: InputFiles, pair: Pair | None, aligner: Aligner | None) -> list[SystemOutputs]:
    """Read files that have a segment a line, with each line's number as its id."""
    for path in files.systems:
        if suffix_of(path) in TABLE_SUFFIXES:
            raise InputError(
                f"{path} is a table, but with --ref or --src each file holds a segment a line. "
                "Leave those options out, or rename the file if it is plain text."
            )
    direction = needed_pair(files.systems[0], pair)
    paths = [*files.shared, *filter(None, [files.docs])]
    if aligner:
        lines = read_parallel(paths)
    else:
        lines = read_parallel([*paths, *files.systems], "If its lines are not the source's, add --align with --src.")
    segments = _segments_of_lines(files, lines)
    _check_references(files, lines)
    texts = {}
    for path in files.systems:
        if aligner:
            texts[path] = aligner.lines(path, "\n".join(read_lines(path)), segments)
        else:
            texts[path] = lines[path]
            check_unshifted(path, lines[path], segments, ALIGN_INSTEAD)

    kept = [place for place, segment in enumerate(segments) if not is_canary(segment.metadata)]
    if len(kept) < len(segments):
        logger.warning("%s: left out: %d canary.", files.docs, len(segments) - len(kept))
    segments = [segments[place] for place in kept]
    if aligner:
        segments = aligner.marked(segments)
    systems = []
    for path, name in zip(files.systems, system_names(files.systems), strict=True):
        locations = {each.id: Location(str(path), None if aligner else int(each.id), each.id) for each in segments}
        kept_texts = [texts[path][place] for place in kept]
        systems.append(SystemOutputs(name, direction, segments, kept_texts, locations=locations))
    return systems


def _segments_of_lines(files: InputFiles, lines: Mapping[Path, list[str]]) -> list[Segment]:
    segments = []
    for place in range(len(lines[files.shared[0]])):
        source = lines[files.source][place] if files.source else None
        references = [lines[path][place] for path in files.references]
        metadata = document_of(lines[files.docs][place]) if files.docs else {}
        segments.append(make_segment(str(files.shared[0]), str(place + 1), source, references, metadata))
    return segments


def _check_references(files: InputFiles, lines: Mapping[Path, list[str]]) -> None:
    """Refuse a source, or a further reference, that is shifted against the first reference."""
    first, *others = files.shared
    for path in others:
        shift = first_shift(lines[path], lines[first])
        if shift:
            raise InputError(f"{path} is shifted against {first} {shift}. Mend the one that is wrong.")
