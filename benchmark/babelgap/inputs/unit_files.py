"""Systems in files whose units have ids, such as XLIFF or PO, joined to their sources and references."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import read_lines
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.directions import directions_meant, needed_pair
from babelgap.inputs.formats.joining import joined, segments_of, systems_in
from babelgap.inputs.formats.units import Units, UnitsByKey, by_key, key_of
from babelgap.inputs.paragraphs import with_source_paragraphs
from babelgap.inputs.shifts import ALIGN_INSTEAD, check_unshifted
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import Pair, parse_pair
from babelgap.records import Location, Segment, Skipped
from babelgap.results import UnitCounts

_NAMED_IDS = 3
logger = logging.getLogger("babelgap")


class UnitSegments:
    """The segments of one file of units: the first reference, or else the source, or else a system's own file."""

    def __init__(
        self,
        path: Path,
        units: Mapping[Path, Units],
        source: Path | None,
        references: Sequence[Path],
        pair: Pair | None,
        aligner: Aligner | None,
    ) -> None:
        self._aligner = aligner
        self._path = path
        self._pair = pair
        source_units = units[source] if source else None
        self._known_keys = {*by_key(units[path]), *by_key(source_units or [])}
        self._rows = list(segments_of(path, units[path], source_units, [units[each] for each in references]))
        self._segments = [row for row in self._rows if isinstance(row, Segment)]
        self._left_out = dict(Counter(row.reason for row in self._rows if isinstance(row, Skipped)))
        left_out = ", ".join(f"{count} {reason}" for reason, count in self._left_out.items())
        if not self._segments:
            raise InputError(f"{path} has no unit that can be used ({left_out}). Check the file.")
        if self._segments[0].source is None and not self._segments[0].references:
            raise InputError(f"{path} holds one language. Add the source's file as --src, or a reference as --ref.")
        if aligner:
            self._segments = aligner.marked(self._segments)
        if left_out:
            logger.warning("%s: left out: %s.", path, left_out)

    def systems_of_units(self, path: Path, units: Units, name: str) -> list[SystemOutputs]:
        """Join each system of a file of units to these segments by id."""
        systems = []
        for system, system_units in systems_in(units, name).items():
            fitted_units = with_source_paragraphs(system, system_units, self._segments, self._aligner)
            texts, counts = joined(system, fitted_units, self._segments, self._known_keys)
            warn_of_units(system, counts)
            systems += self._by_direction(system, texts, counts, locations_in(path, fitted_units, self._segments))
        if not systems:
            raise InputError(f"{path} holds no system's translations. Name their files, and give this one as --ref.")
        return systems

    def system_of_lines(self, path: Path, name: str) -> SystemOutputs:
        """Read a system from plain text."""
        if suffix_of(path) in TABLE_SUFFIXES:
            raise InputError(f"{path} is a table, which cannot be joined with {self._path}. Give a segment a line.")
        lines = read_lines(path)
        if self._aligner:
            texts = self._aligner.lines(path, "\n".join(lines), self._segments)
        else:
            texts = self._lines_of_segments(path, lines)
        counts = UnitCounts(missing=[], stale=[], extra=[], untranslated=[], fuzzy=[], left_out=self._left_out)
        direction = needed_pair(path, self._direction_of(self._segments[0]))
        return SystemOutputs(name, direction, self._segments, texts, counts)

    def _lines_of_segments(self, path: Path, lines: Sequence[str]) -> list[str]:
        """Pick each segment's line from a file that has one for every unit, or for every unit that is used."""
        for rows in (self._rows, self._segments):
            if could_be_lines_of(lines, len(rows)):
                places = [place for place, row in enumerate(rows) if isinstance(row, Segment)]
                check_unshifted(path, lines, self._segments, ALIGN_INSTEAD, places)
                return [lines[place] for place in places]
        used = f", of which {len(self._segments)} are used" if self._left_out else ""
        raise InputError(
            f"{path} has {len(lines)} lines, but {self._path} has {len(self._rows)} units{used}. Give a line for each."
        )

    def _direction_of(self, segment: Segment) -> Pair | None:
        """Give the user's pair, or else the one that the file's header names for a segment."""
        named = segment.metadata.get("pair")
        return self._pair or (parse_pair(named) if named else None)

    def _by_direction(
        self, name: str, texts: Sequence[str | None], counts: UnitCounts, locations: Mapping[str, Location]
    ) -> list[SystemOutputs]:
        """Split a system by direction, since one XLIFF file may hold several."""
        ids_by_direction: dict[Pair, set[str]] = {}
        for segment in self._segments:
            ids_by_direction.setdefault(needed_pair(self._path, self._direction_of(segment)), set()).add(segment.id)
        systems = []
        for direction, ids in ids_by_direction.items():
            units = counts | {"left_out": self._left_out}
            for kind in ("missing", "stale", "fuzzy"):
                units[kind] = [id for id in counts[kind] if id in ids]
            systems.append(SystemOutputs(name, direction, self._segments, texts, units, locations=locations).among(ids))
        return systems


def locations_in(path: Path, units: UnitsByKey, segments: Sequence[Segment]) -> dict[str, Location]:
    """Give where each segment's translation stands in a file. One that the file lacks has no line."""
    locations = {}
    for segment in segments:
        unit = units.get(key_of(segment.id, segment.metadata))
        locations[segment.id] = Location(str(path), unit.line if unit else None, segment.id)
    return locations


def check_same_directions(units: Mapping[Path, Units]) -> None:
    """Refuse to join files by id if their headers have no direction in common."""
    named = {path: _directions_named(file_units) for path, file_units in units.items()}
    naming = [path for path in named if named[path]]
    for first, other in pairwise(naming):
        if not any(directions_meant(direction, named[other]) for direction in named[first]):
            raise InputError(
                f"{first} translates {named[first][0]}, and {other} translates {named[other][0]}. "
                "Check the files, or their headers."
            )


def _directions_named(units: Units) -> list[Pair]:
    spellings = {unit.metadata["pair"] for unit in by_key(units).values() if "pair" in unit.metadata}
    return [parse_pair(spelling) for spelling in sorted(spellings)]


def could_be_lines_of(lines: Sequence[str], count: int) -> bool:
    """Tell whether a file has `count` lines. Blank ones at its end may be empty translations, or only an editor's."""
    return len(lines) >= count and not any(line.strip() for line in lines[count:])


def warn_of_units(system: str, counts: UnitCounts) -> None:
    """Name the first few of each kind of unit that is not as it should be."""
    ids_by_kind = {
        "missing, and not scored": counts["missing"],
        "stale, having another source under the same id, and not scored": counts["stale"],
        "extra, and not scored": counts["extra"],
        "fuzzy": counts["fuzzy"],
    }
    for kind, ids in ids_by_kind.items():
        if not ids:
            continue
        named = [f"{id!r:.50}" for id in ids[:_NAMED_IDS]]
        if len(ids) > _NAMED_IDS:
            named.append("...")
        subject = "1 unit is" if len(ids) == 1 else f"{len(ids)} units are"
        logger.warning("%s: %s %s: %s", system, subject, kind, ", ".join(named))
