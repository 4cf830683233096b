"""Users' tables (CSV, TSV, JSONL, Parquet, xlsx), with every cell as text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.delimited import HEADER_WITHIN, HeaderTest, NumberedRows, delimited_rows, top_lines
from babelgap.files.json_lines import json_records
from babelgap.files.lines import STANDARD_INPUT, read_text
from babelgap.files.packed import parquet_records, visible_sheets

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, ".parquet", ".xlsx", ".xlsm", ".xls", ".ods")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')  # an object, or an array of them


@dataclass(frozen=True)
class InputTable:
    path: Path
    columns: list[str]  # as `column_key` spells them
    rows: list[dict[str, str]]
    lines: list[int]  # where each row starts in the file


def suffix_of(path: Path) -> str:
    """Give a file's suffix in lower case, looking past .gz. That of `a.CSV.gz` is `.csv`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def kind_of_table(path: Path) -> str:
    """Give the suffix that says how to read a table. Standard input has none, and is JSON if it opens like JSON."""
    if path == STANDARD_INPUT and _JSON_START.match(read_text(path)):
        return ".jsonl"
    return suffix_of(path)


def column_key(name: str) -> str:
    """Give a column's name without the differences of case and spacing that people type, as in `source_text`."""
    folded = unicodedata.normalize("NFKC", name).strip().casefold()
    return re.sub(r"[\s_-]+", "_", folded)


def flatten(record: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """Turn a nested record into a row of text, with columns such as `translation.de` and `references.1`."""
    row: dict[str, str] = {}
    for name, value in record.items():
        column = prefix + column_key(str(name))
        if value == [] and not column.startswith("ref"):
            row[column] = "[]"  # no labels is not the same as no value. An empty list of references gives no column
        elif isinstance(value, list):
            items_by_number = {str(number): item for number, item in enumerate(value, 1)}
            row.update(flatten(items_by_number, f"{column}."))
        elif isinstance(value, dict):
            row.update(flatten(value, f"{column}."))
        else:
            row[column] = _cell_text(value)
    return row


def read_table(path: Path, is_header: HeaderTest, wanted: str) -> InputTable:
    """Read a table in any format, and refuse one that has no header or no rows.

    `is_header` finds the header below any title rows. `wanted` says in an error what it looks for.
    """
    suffix = kind_of_table(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files cannot be read. Save it as .xlsx or CSV.")
    if suffix == ".parquet":
        table = _table_of_records(path, enumerate(parquet_records(path), 1), is_header, wanted)
    elif suffix in JSON_SUFFIXES:
        table = _table_of_records(path, json_records(path, fractions=str), is_header, wanted)
    elif suffix in (".xlsx", ".xlsm"):
        table = _workbook_table(path, is_header, wanted)
    else:
        table = _delimited_table(path, is_header, wanted)
    if not table.rows:
        raise InputError(f"{path} has a header but no rows. Add a row for each segment.")
    return table


def _no_header_error(path: Path, wanted: str, first_row: str) -> InputError:
    """Make the error for a table that lacks the `wanted` header. It shows the row that is there instead."""
    return InputError(f"{path} needs {wanted}. Found: {first_row[:200] or 'nothing'}")


def _cell_text(value: object) -> str:
    """Give a cell's value as text. None and NaN are blank, and a whole number has no decimal point."""
    if value is None or value != value:  # only NaN differs from itself
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _table_of_records(
    path: Path, records: Iterable[tuple[int, Mapping[str, Any]]], is_header: HeaderTest, wanted: str
) -> InputTable:
    """Make a table of numbered records, with a column for every key of any of them. Empty records are left out."""
    numbered_rows = [(line, flatten(record)) for line, record in records]
    columns = list(dict.fromkeys(column for _, row in numbered_rows for column in row))
    if not is_header(columns):
        raise _no_header_error(path, wanted, ", ".join(columns))
    blank_row = dict.fromkeys(columns, "")
    rows = []
    lines = []
    for line, row in numbered_rows:
        if any(row.values()):
            rows.append(blank_row | row)
            lines.append(line)
    return InputTable(path, columns, rows, lines)


def _workbook_table(path: Path, is_header: HeaderTest, wanted: str) -> InputTable:
    """Read the one visible sheet that has a fitting header. Refuse a workbook with none, or with several."""
    tables_by_title = {}
    first_filled_row = ""
    for title, sheet in visible_sheets(path).items():
        rows = [list(map(_cell_text, row)) for row in sheet]
        if not first_filled_row:
            first_filled_row = next((", ".join(row) for row in rows if any(row)), "")
        table = _table_below_header(path, enumerate(rows, 1), is_header, pad_short_rows=True)
        if table:
            tables_by_title[title] = table
    if not tables_by_title:
        raise _no_header_error(path, wanted, first_filled_row)
    if len(tables_by_title) > 1:
        titles = ", ".join(tables_by_title)
        raise InputError(f"{path} has a fitting table on several sheets ({titles}). Save each as a file of its own.")
    [only_table] = tables_by_title.values()
    return only_table


def _delimited_table(path: Path, is_header: HeaderTest, wanted: str) -> InputTable:
    """Read a CSV or TSV file, and refuse it if it has no fitting header near its top."""
    text = read_text(path)
    rows = delimited_rows(path, text, lambda cells: is_header([column_key(cell) for cell in cells]))
    if rows is None:
        first_filled_line = next((line.strip() for line in top_lines(text) if line.strip()), "")
        raise _no_header_error(path, wanted, first_filled_line)
    table = _table_below_header(path, rows, is_header, pad_short_rows=False)
    if table is None:
        raise _no_header_error(path, wanted, "")
    return table


def _table_below_header(
    path: Path, rows: NumberedRows, is_header: HeaderTest, pad_short_rows: bool
) -> InputTable | None:
    """Find the header near the top, and make a table of the rows below it. Give None if there is no header.

    Blank rows and columns with no name are left out. A row that does not fit under the header is refused.
    """
    header = _read_up_to_header(rows, is_header)
    if header is None:
        return None
    columns = [name for name in header if name]
    repeated_columns = [name for name in columns if columns.count(name) > 1]
    if repeated_columns:
        raise InputError(f"{path} has two columns named {repeated_columns[0]}. Rename or remove one.")
    width = header.index(columns[-1]) + 1  # up to the last column that has a name
    records = []
    lines = []
    for line, row in rows:
        if _is_blank(row):
            continue
        if pad_short_rows:
            row.extend([""] * (width - len(row)))
        if len(row) < width or not _is_blank(row[width:]):
            raise InputError(
                f"{path}, line {line}: {len(row)} cells under a header of {width}. "
                "Give each row a cell for each column, and quote cells that hold the separator."
            )
        named_cells = list(zip(header[:width], row[:width], strict=True))
        if all(column_key(cell) == name for name, cell in named_cells):
            continue  # files that were joined repeat their header
        records.append({name: cell for name, cell in named_cells if name})
        lines.append(line)
    return InputTable(path, columns, records, lines)


def _read_up_to_header(rows: NumberedRows, is_header: HeaderTest) -> list[str] | None:
    """Take rows off the iterator until one is the header, and give its column keys. It must be near the top."""
    for _, row in islice(rows, HEADER_WITHIN):
        keys = [column_key(cell) for cell in row]
        if is_header(keys):
            return keys
    return None


def _is_blank(cells: Iterable[str]) -> bool:
    return not any(cell.strip() for cell in cells)
