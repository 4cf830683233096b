"""The systems in the files that a command is given, whatever their formats."""

import logging
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import read_aligned, reading_as
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.inputs.directions import check_direction, needed_pair
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Units
from babelgap.inputs.formats.wmt import document_of, is_canary
from babelgap.inputs.systems import SystemOutputs, system_names
from babelgap.inputs.tables import systems_of_table
from babelgap.inputs.unit_files import UnitSegments, check_same_directions
from babelgap.languages import Pair
from babelgap.records import make_segment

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


def systems_of_files(files: InputFiles, pair: Pair | None) -> list[SystemOutputs]:
    """Read every system in every direction. With a pair, other directions are left out."""
    if not files.systems:
        raise InputError("No file is named. Give a file for each system.")
    with reading_as(files.encoding):
        systems = _read(files, pair)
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


def _read(files: InputFiles, pair: Pair | None) -> list[SystemOutputs]:
    """Choose each file's reader. Sources and references must both be lines, or both be units with ids."""
    units = _units_by_file([*files.shared, *files.systems], pair)
    if files.docs and (units or not files.shared):
        raise InputError("--docs goes with files of lines. Give a table a `document` column instead.")
    if files.shared and not units:
        return _systems_of_lines(files, pair)
    for path in files.shared:
        if path not in units:
            raise InputError(
                f"{path} has no ids, so it cannot be joined with {next(iter(units))}. Give it in that format too."
            )
    shared = None
    if files.shared:
        check_same_directions(units)
        shared = UnitSegments(files.shared[0], units, files.source, files.references, pair)
    systems = []
    for path, name in zip(files.systems, system_names(files.systems), strict=True):
        if path in units:
            segments = shared or UnitSegments(path, units, None, (), pair)
            systems += segments.systems_of_units(path, units[path], name)
        elif shared:
            systems.append(shared.system_of_lines(path, name))
        else:
            systems += systems_of_table(path, name, pair)
    return systems


def _units_by_file(paths: Sequence[Path], pair: Pair | None) -> dict[Path, Units]:
    """Read the files whose format has units with ids, such as XLIFF. Plain text and tables are left out."""
    every = {path: read_units(path, pair) for path in dict.fromkeys(paths)}
    return {path: units for path, units in every.items() if units}


def _systems_of_lines(files: InputFiles, pair: Pair | None) -> list[SystemOutputs]:
    """Read files that have a segment a line, with each line's number as its id."""
    for path in files.systems:
        if suffix_of(path) in TABLE_SUFFIXES:
            raise InputError(
                f"{path} is a table, but with --ref or --src each file holds a segment a line. "
                "Leave those options out, or rename the file if it is plain text."
            )
    direction = needed_pair(files.systems[0], pair)
    paths = [*files.shared, *filter(None, [files.docs]), *files.systems]
    segments = []
    texts: dict[Path, list[str]] = {path: [] for path in files.systems}
    rows = read_aligned(paths)
    for number, row in rows.items():
        line_of = dict(zip(paths, row, strict=True))
        metadata = document_of(line_of[files.docs]) if files.docs else {}
        if is_canary(metadata):
            continue
        source = line_of[files.source] if files.source else None
        references = [line_of[path] for path in files.references]
        segments.append(make_segment(str(paths[0]), str(number), source, references, metadata))
        for path, system_texts in texts.items():
            system_texts.append(line_of[path])
    if len(segments) < len(rows):
        logger.warning("%s: left out: %d canary.", files.docs, len(rows) - len(segments))
    names = system_names(files.systems)
    return [
        SystemOutputs(name, direction, segments, texts[path]) for path, name in zip(files.systems, names, strict=True)
    ]
