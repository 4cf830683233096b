"""The systems in the files that a command is given, whatever their formats."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import read_lines
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.inputs.formats.joining import by_key, joined, segments_of, systems_in
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Units
from babelgap.inputs.systems import (
    SystemOutputs,
    outputs_from_lines,
    outputs_from_table,
    read_outputs_table,
    system_names,
)
from babelgap.languages import Pair
from babelgap.records import Segment, Skipped
from babelgap.results import UnitCounts

_NAMED = 3
logger = logging.getLogger("babelgap")


def systems_of_files(
    paths: Sequence[Path],
    references: Sequence[Path],
    source: Path | None,
    docs: Path | None,
    pair: Pair | None,
    one_pair: bool = False,
) -> list[SystemOutputs]:
    """With `one_pair`, a table's rows for another pair earn a warning."""
    given = [*references, *filter(None, [source])]
    units = {path: found for path in dict.fromkeys((*given, *paths)) if (found := read_units(path, pair))}
    if docs and (units or not given):
        raise InputError("--docs goes with files of lines. Give a table a `document` column instead.")
    if given and not units:
        return outputs_from_lines(paths, references, source, docs)
    for path in (path for path in given if path not in units):
        raise InputError(
            f"{path} has no ids, so it cannot be joined with {next(iter(units))}. Give it in that format too."
        )
    shared, systems = given and _Segments(given[0], units, source, references), list[SystemOutputs]()
    for path, name in zip(paths, system_names(paths), strict=True):
        if path in units:
            systems += (shared or _Segments(path, units, None, ())).systems(path, units[path], name)
        else:
            systems.append(
                shared.with_lines(path, name)
                if shared
                else outputs_from_table(read_outputs_table(path), name, pair if one_pair else None)
            )
    for name, count in Counter(system.name for system in systems).most_common(1):
        if count > 1:
            raise InputError(f"Two files hold a system called {name}. Rename one, or leave a file out.")
    return systems


class _Segments:
    """Those of the first reference, or else of the source, or else of a system's own file."""

    def __init__(self, path: Path, units: dict[Path, Units], source: Path | None, references: Sequence[Path]) -> None:
        self._path, self._keys = path, {key for each in (path, *filter(None, [source])) for key in by_key(units[each])}
        rows = list(
            segments_of(path, units[path], units[source] if source else None, [units[each] for each in references])
        )
        self._rows, self._segments = rows, [row for row in rows if isinstance(row, Segment)]
        self._left_out = Counter(row.reason for row in rows if isinstance(row, Skipped))
        counts = ", ".join(f"{count} {reason}" for reason, count in self._left_out.items())
        if not self._segments:
            raise InputError(f"{path} has no unit that can be used ({counts}). Check the file.")
        if self._segments[0].source is None and not self._segments[0].references:
            raise InputError(f"{path} holds one language. Add the source's file as --src, or a reference as --ref.")
        if counts:
            logger.warning("%s: left out: %s.", path, counts)

    def systems(self, path: Path, units: Units, name: str) -> list[SystemOutputs]:
        found = []
        for system, own in systems_in(units, name).items():
            texts, counts = joined(system, own, self._segments, self._keys)
            warn_of_units(system, counts)
            found.append(SystemOutputs(system, self._segments, texts, counts | {"left_out": dict(self._left_out)}))
        if not found:
            raise InputError(f"{path} holds no system's translations. Name their files, and give this one as --ref.")
        return found

    def with_lines(self, path: Path, name: str) -> SystemOutputs:
        """A line for every unit, or for every one that is used."""
        if suffix_of(path) in TABLE_SUFFIXES:
            raise InputError(f"{path} is a table, which cannot be joined with {self._path}. Give a segment a line.")
        lines = read_lines(path)
        filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        for rows in (self._rows, self._segments):
            if filled <= len(rows) <= len(lines):
                texts = [line for line, row in zip(lines, rows, strict=False) if isinstance(row, Segment)]
                counts = UnitCounts(missing=[], extra=[], untranslated=[], fuzzy=[], left_out=dict(self._left_out))
                return SystemOutputs(name, self._segments, texts, counts)
        used = f", of which {len(self._segments)} are used" * bool(self._left_out)
        raise InputError(
            f"{path} has {len(lines)} lines, but {self._path} has {len(self._rows)} units{used}. Give a line for each."
        )


def warn_of_units(system: str, counts: UnitCounts) -> None:
    kinds = {
        "missing, and not scored": counts["missing"],
        "extra, and not scored": counts["extra"],
        "untranslated": counts["untranslated"],
        "fuzzy": counts["fuzzy"],
    }
    for kind, ids in kinds.items():
        if ids:
            named = ", ".join(f"{id!r:.50}" for id in ids[:_NAMED]) + ", ..." * (len(ids) > _NAMED)
            logger.warning("%s: %d %s %s: %s", system, len(ids), "units are" if ids[1:] else "unit is", kind, named)
