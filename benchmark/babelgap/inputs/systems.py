"""One system's translations in one direction, which is what every way in gives."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from babelgap.languages import Pair
from babelgap.records import Location, Segment, check_translations
from babelgap.results import UnitCounts


@dataclass(frozen=True)
class SystemOutputs:
    name: str
    pair: Pair
    segments: Sequence[Segment]
    texts: Sequence[str | None]  # None for a unit that its file lacks, or has for another source
    units: UnitCounts | None = None
    table: Path | None = None  # the table that it was split from, which other systems and directions may share
    table_rows: Sequence[int] = ()  # each segment's place among that table's rows
    locations: Mapping[str, Location] = field(default_factory=dict)  # by id, where it is from a file

    def __post_init__(self) -> None:
        check_translations(self.name, self.texts)

    def among(self, ids: Container[str]) -> "SystemOutputs":
        """Keep only the segments that have these ids."""
        places = [place for place, segment in enumerate(self.segments) if segment.id in ids]
        return replace(
            self,
            segments=[self.segments[place] for place in places],
            texts=[self.texts[place] for place in places],
            table_rows=[self.table_rows[place] for place in places] if self.table else (),
        )


@dataclass(frozen=True)
class InputRow:
    """One translation, with its place in a list of systems, so that whatever is found in it can be looked up."""

    system_number: int
    place: int  # among that system's segments
    system: str
    pair: Pair
    segment: Segment
    translation: str
    location: Location | None = None

    @property
    def id(self) -> str:
        return self.segment.id

    @property
    def source(self) -> str | None:
        return self.segment.source

    @property
    def reference(self) -> str:
        """Give the first reference, or an empty text if there is none."""
        return next(iter(self.segment.references), "")

    @property
    def metadata(self) -> Mapping[str, str]:
        return self.segment.metadata


def in_input_order(systems: Sequence[SystemOutputs]) -> list[InputRow]:
    """List every translation as the user gave it: file after file, and a table's rows in the table's order."""
    ordered = []
    for table, numbered in groupby(enumerate(systems), key=lambda numbered: numbered[1].table):
        rows = [
            InputRow(number, place, system.name, system.pair, segment, text, system.locations.get(segment.id))
            for number, system in numbered
            for place, (segment, text) in enumerate(zip(system.segments, system.texts, strict=True))
            if text is not None
        ]
        if table:
            rows.sort(key=lambda row: systems[row.system_number].table_rows[row.place])
        ordered += rows
    return ordered


def titles_of(systems: Sequence[SystemOutputs]) -> list[str]:
    """Name each system for a report. One that has several directions has each direction after its name."""
    names = [system.name for system in systems]
    return [system.name if names.count(system.name) == 1 else f"{system.name} {system.pair}" for system in systems]


def system_names(paths: Sequence[Path]) -> list[str]:
    """Name each file's system: by the file's name without its ending, or by as much as tells the files apart."""
    stems = [path.stem for path in paths]
    file_names = [path.name for path in paths]
    whole_paths = [str(path) for path in paths]
    names = next(names for names in (stems, file_names, whole_paths) if len(set(names)) == len(set(paths)))
    numbered = []
    for place, name in enumerate(names):
        earlier = names[:place].count(name)  # a file may be compared with itself
        numbered.append(f"{name} ({earlier + 1})" if earlier else name)
    return numbered
