"""Users' records with their line numbers and their JSON types, from JSONL or from any table."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
    """Keys become those of `names`, which lists each one's synonyms. In a table, `json_cells` may hold JSON."""
    renamed = _renaming(names, str(path))
    kind = kind_of_table(path)
    if kind in JSON_SUFFIXES or kind == ".parquet":
        records = enumerate(parquet_records(path), 1) if kind == ".parquet" else json_records(path, problems)
        yield from ((line, renamed(record)) for line, record in records)
        return

    def is_header(columns: list[str]) -> bool:
        return {name for column in columns for name in renamed({column: ""})} >= set(required)

    table = read_table(path, is_header, f"the columns {', '.join(required)}")
    for line, row in zip(table.lines, table.rows, strict=True):
        cells = {name: cell for name, cell in renamed(row).items() if cell.strip()}
        yield line, {name: _parsed(cell) if name in json_cells else cell for name, cell in cells.items()}


def with_proper_keys(record: Mapping[str, Any], names: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    return _renaming(names, "An object within a line")(record)


def _renaming(names: Mapping[str, Sequence[str]], place: str) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    proper = {_bare(name): name for name in names}
    synonyms = {_bare(other): name for name, others in names.items() for other in others}

    def renamed(record: Mapping[str, Any]) -> dict[str, Any]:
        given = {proper.get(_bare(key)) for key in record}
        # Beside the proper name, a synonym is some other column.
        spare = {other: name for other, name in synonyms.items() if name not in given}
        found: dict[str, Any] = {}
        for key, value in record.items():
            name = proper.get(_bare(key)) or spare.get(_bare(key), key)
            if name in found:
                raise InputError(f"{place} has two keys or columns that mean {name}. Rename or remove one.")
            found[name] = value
        return found

    return renamed


def _bare(name: str) -> str:
    return re.sub("_", "", column_key(name))


def _parsed(cell: str) -> Any:
    try:
        return json.loads(cell) if cell.lstrip().startswith(("{", "[")) else cell
    except (ValueError, RecursionError):
        return cell
