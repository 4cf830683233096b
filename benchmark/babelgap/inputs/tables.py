"""A table of translations, split by the system and the direction that each row names."""

import logging
from collections.abc import Sequence
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.tables import InputTable, read_table
from babelgap.inputs.directions import directions_meant, pair_in_cell
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import Pair
from babelgap.records import Location, make_segment

logger = logging.getLogger("babelgap")


def systems_of_table(path: Path, name: str, pair: Pair | None) -> list[SystemOutputs]:
    """Read a table's systems. One that its rows do not name is called `name`. With a pair, only its rows are read."""
    table = read_table(
        path,
        _is_header,
        "a header with a column named translation, and one named source or reference. A column named target is read "
        "as a reference. For a segment a line, add --src or --ref",
    )
    names = system_of_each_row(table, name)
    directions = direction_of_each_row(table, pair)
    groups: dict[tuple[str, Pair], list[int]] = {}
    for place, direction in enumerate(directions):
        if direction:
            groups.setdefault((names[place], direction), []).append(place)
    if not groups:
        raise InputError(f"{path} has no row for {pair}. Leave out --pair, and each of its directions is read.")
    if None in directions:
        logger.warning("%s: left out: %d rows that are not for %s.", path, directions.count(None), pair)
    return [_system(table, system, direction, places) for (system, direction), places in groups.items()]


def _is_header(names: list[str]) -> bool:
    has_counterpart = columns.reference_columns(names) or columns.has_column(names, (*columns.SOURCE, *columns.ID))
    return columns.has_column(names, columns.TRANSLATION) and bool(has_counterpart)


def _system(table: InputTable, name: str, pair: Pair, places: Sequence[int]) -> SystemOutputs:
    """Make one system of some of a table's rows. Every column that is not a text is metadata."""
    source = columns.find_column(table.path, table.columns, columns.SOURCE)
    translation = columns.find_column(table.path, table.columns, columns.TRANSLATION)
    assert translation
    references = columns.reference_columns(table.columns)
    others = [column for column in table.columns if column not in (source, translation, *references)]
    rows = [table.rows[place] for place in places]
    if source and not any(row[source].strip() for row in rows):
        source = None
    if not source and not references:
        raise InputError(f"{table.path} has neither a source nor a reference to hold the translations to. Add one.")
    segments = [
        make_segment(
            str(table.path),
            id,
            row[source] if source else None,
            [row[column] for column in references],
            {column: row[column] for column in others},
        )
        for id, row in zip(ids_of_rows(table, places), rows, strict=True)
    ]
    texts = [row[translation] for row in rows]
    locations = {
        segment.id: Location(str(table.path), table.lines[place], segment.id)
        for segment, place in zip(segments, places, strict=True)
    }
    return SystemOutputs(name, pair, segments, texts, table=table.path, table_rows=places, locations=locations)


def system_of_each_row(table: InputTable, unnamed: str) -> list[str]:
    """Name each row's system, from the columns that tell systems apart. A table of one system is called `unnamed`."""
    telling = []
    for column in columns.system_columns(table.columns):
        cells = [row[column].strip() for row in table.rows]
        if len(set(cells)) == 1:
            continue
        if "" in cells:
            raise _blank_cell(table, cells.index(""), column)
        telling.append(column)
    return [" ".join(row[column].strip() for column in telling) or unnamed for row in table.rows]


def _blank_cell(table: InputTable, place: int, column: str) -> InputError:
    """Word the refusal of a row that could belong with any of the others, as under a spreadsheet's merged cell."""
    return InputError(
        f"{table.path}, line {table.lines[place]} has no {column}, though other rows name one. Fill in every row."
    )


def direction_of_each_row(table: InputTable, pair: Pair | None) -> list[Pair | None]:
    """Give each row's direction, which is `pair` where it names none. A row that is not for `pair` gets None."""
    named = named_directions(table)
    if pair is None:
        if None in named:
            line = table.lines[named.index(None)]
            raise InputError(f"{table.path}, line {line} does not say its languages. Add --pair, or a pair column.")
        return named
    meant = directions_meant(pair, filter(None, named))
    # Several regions of one language stay apart. With one, the user's own spelling stands.
    read_as: dict[Pair | None, Pair] = {direction: direction if len(meant) > 1 else pair for direction in meant}
    read_as[None] = pair
    return [read_as.get(direction) for direction in named]


def named_directions(table: InputTable) -> list[Pair | None]:
    """Give the direction that each row names. A row may name none only if all the others name the same."""
    for column in columns.PAIR:
        if column not in table.columns:
            continue
        named = _directions_in_column(table, column)
        if None in named and len(set(filter(None, named))) > 1:
            raise _blank_cell(table, named.index(None), "pair")
        if any(named):
            return named
    return [None] * len(table.rows)


def _directions_in_column(table: InputTable, column: str) -> list[Pair | None]:
    """Read a column whose name may mean a language pair. If it is about something else, give None for every row."""
    cells = [row[column].strip() for row in table.rows]
    pairs = {}
    faults = {}
    for spelling in dict.fromkeys(filter(None, cells)):
        try:
            pairs[spelling] = pair_in_cell(spelling)
        except InputError as error:
            faults[spelling] = error
    # A `direction` may be that of calls, and a `pair` the number of two sentences that belong together.
    may_be_of_other_things = column == "direction" or len(faults) == 1 or all(map(str.isdigit, faults))
    if faults and (pairs or not may_be_of_other_things):
        spelling, fault = next(iter(faults.items()))
        raise InputError(f"{table.path}, line {table.lines[cells.index(spelling)]}, column {column}: {fault}")
    return [pairs.get(cell) for cell in cells]


def ids_of_rows(table: InputTable, places: Sequence[int]) -> list[str]:
    """Give the ids of one system's rows in one direction. Without an id column, a row has its number, from 1."""
    column = columns.find_column(table.path, table.columns, columns.ID)
    ids = [table.rows[place][column].strip() for place in places] if column else []
    if not any(ids):
        return [str(place + 1) for place in places]
    fix = f"Give each row an id of its own, or rename the {column} column, and the rows are numbered from 1."
    first_lines: dict[str, int] = {}
    for id, place in zip(ids, places, strict=True):
        line = table.lines[place]
        if not id:
            raise InputError(f"{table.path}, line {line} has no id. {fix}")
        if id in first_lines:
            raise InputError(f"{table.path}, lines {first_lines[id]} and {line} both have the id {id:.60}. {fix}")
        first_lines[id] = line
    return ids
