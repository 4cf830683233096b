"""Users' records with their line numbers and their JSON types, from JSONL or from any table."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.json_lines import json_records
from babelgap.files.packed import parquet_records
from babelgap.files.tables import JSON_SUFFIXES, column_key, kind_of_table, read_table


def read_records(
    path: Path,
    names: Mapping[str, Sequence[str]],
    required: Sequence[str],
    problems: list[str] | None = None,
    json_cells: Collection[str] = (),
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Give each record of a file with its line number, and with its keys turned into their proper names.

    `names` lists the synonyms of each proper name. A bad line of JSON raises, unless there is a list of `problems` to
    put it in. A CSV file or a workbook needs the columns in `required`, and those in `json_cells` may hold JSON.
    """
    renamer = _KeyRenamer(names, place=str(path))
    kind = kind_of_table(path)
    if kind == ".parquet":
        for row_number, record in enumerate(parquet_records(path), 1):
            yield row_number, renamer.renamed(record)
    elif kind in JSON_SUFFIXES:
        for line, record in json_records(path, problems):
            yield line, renamer.renamed(record)
    else:
        yield from _table_records(path, renamer, required, json_cells)


def with_proper_keys(record: Mapping[str, Any], names: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Give a nested object with its keys turned into their proper names. `names` lists the synonyms of each."""
    return _KeyRenamer(names, place="An object within a line").renamed(record)


class _KeyRenamer:
    """Turns the keys that a user wrote, in any spelling or as a synonym, into their proper names."""

    def __init__(self, names: Mapping[str, Sequence[str]], place: str) -> None:
        self._place = place  # where the keys are, for an error's message
        self._name_by_spelling = {_bare(name): name for name in names}
        self._name_by_synonym = {_bare(synonym): name for name, synonyms in names.items() for synonym in synonyms}

    def proper_name(self, key: str) -> str:
        """Give the proper name that a key means. A key that means none is given back as it is."""
        bare_key = _bare(key)
        return self._name_by_spelling.get(bare_key) or self._name_by_synonym.get(bare_key, key)

    def renamed(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """Give a record with its keys turned into their proper names. Refuse it if two keys mean the same."""
        names_in_record = {self._name_by_spelling.get(_bare(key)) for key in record}
        renamed_record: dict[str, Any] = {}
        for key, value in record.items():
            name = self.proper_name(key)
            if name in names_in_record and _bare(key) not in self._name_by_spelling:
                name = key  # beside the proper name, a synonym is some other column
            if name in renamed_record:
                raise InputError(f"{self._place} has two keys or columns that mean {name}. Rename or remove one.")
            renamed_record[name] = value
        return renamed_record


def _table_records(
    path: Path, renamer: _KeyRenamer, required: Sequence[str], json_cells: Collection[str]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Give each row of a CSV file or a workbook as a record with its line number. Blank cells are left out."""

    def is_header(columns: list[str]) -> bool:
        return {renamer.proper_name(column) for column in columns} >= set(required)

    table = read_table(path, is_header, f"the columns {', '.join(required)}")
    for line, row in zip(table.lines, table.rows, strict=True):
        record = {}
        for name, cell in renamer.renamed(row).items():
            if cell.strip():
                record[name] = _json_or_text(cell) if name in json_cells else cell
        yield line, record


def _bare(name: str) -> str:
    """Give a name without case, spaces, hyphens or underscores, so that `replyLocale` equals `Reply locale`."""
    return column_key(name).replace("_", "")


def _json_or_text(cell: str) -> Any:
    """Parse a cell that holds a JSON object or array. Any other cell stays text."""
    if not cell.lstrip().startswith(("{", "[")):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell
