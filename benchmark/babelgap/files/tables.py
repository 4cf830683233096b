"""Users' tables (CSV, TSV, JSONL, Parquet, xlsx), with every cell as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.json_lines import json_records
from babelgap.files.lines import STANDARD_INPUT, read_text
from babelgap.files.packed import parquet_records, visible_sheets

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, ".parquet", ".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_WITHIN = 30
_SEPARATORS = ",\t;|"

NumberedRows = Iterable[tuple[int, list[str]]]
HeaderTest = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    path: Path
    columns: list[str]
    rows: list[dict[str, str]]
    lines: list[int]


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def kind_of_table(path: Path) -> str:
    """The suffix. Standard input has none, and is JSON if it opens like JSON."""
    is_json = path == STANDARD_INPUT and re.match(r'\s*(?:\[\s*)?\{\s*"', read_text(path))
    return ".jsonl" if is_json else suffix_of(path)


def column_key(name: str) -> str:
    """A column's name without the differences of case and spacing that people type."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def flatten(record: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested values as columns: `translation.de` for a mapping, `references.1` for a list."""
    row: dict[str, str] = {}
    for name, value in record.items():
        key = prefix + column_key(str(name))
        if value == [] and not key.startswith("ref"):
            value = "[]"  # no labels is not the same as no value
        if isinstance(value, list):
            value = {str(number): item for number, item in enumerate(value, 1)}
        row.update(flatten(value, f"{key}.") if isinstance(value, dict) else {key: _cell_text(value)})
    return row


def read_table(path: Path, is_header: HeaderTest, wanted: str) -> Table:
    """`is_header` finds the header below any title rows; `wanted` says in an error what it looks for."""
    suffix = kind_of_table(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files cannot be read. Save it as .xlsx or CSV.")
    if suffix in (*JSON_SUFFIXES, ".parquet"):
        records = enumerate(parquet_records(path), 1) if suffix == ".parquet" else json_records(path, fractions=str)
        rows = [(line, flatten(record)) for line, record in records]
        columns = list(dict.fromkeys(key for _, row in rows for key in row))
        found, rows = ", ".join(columns), [(line, row) for line, row in rows if any(row.values())]
        filled = [dict.fromkeys(columns, "") | row for _, row in rows]
        table = Table(path, columns, filled, [line for line, _ in rows]) if is_header(columns) else None
    else:
        table, found = _sheets(path, is_header) if suffix in (".xlsx", ".xlsm") else _delimited(path, is_header)
    if table is None:
        raise InputError(f"{path} needs {wanted}. Found: {found[:200] or 'nothing'}")
    if not table.rows:
        raise InputError(f"{path} has a header but no rows. Add a row for each segment.")
    return table


def _cell_text(value: object) -> str:
    if value is None or value != value:
        return ""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _sheets(path: Path, is_header: HeaderTest) -> tuple[Table | None, str]:
    tables, found = {}, ""
    for title, sheet in visible_sheets(path).items():
        rows = [list(map(_cell_text, row)) for row in sheet]
        found = found or next((", ".join(row) for row in rows if any(row)), "")
        if table := _below_header(path, enumerate(rows, 1), is_header, ragged=True):
            tables[title] = table
    if len(tables) > 1:
        raise InputError(
            f"{path} has a fitting table on several sheets ({', '.join(tables)}). Save each as a file of its own."
        )
    return next(iter(tables.values()), None), found


def _delimited(path: Path, is_header: HeaderTest) -> tuple[Table | None, str]:
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    top = list(islice(io.StringIO(text, newline=""), _HEADER_WITHIN))
    for start, line in enumerate(top):
        for separator in _SEPARATORS:
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if is_header([column_key(cell) for cell in header]) and (
                separator in line or not any(other in line for other in _SEPARATORS)
            ):
                body = text[sum(map(len, top[:start])) :]
                dialect = {
                    "delimiter": separator,
                    "skipinitialspace": f"{separator} " in line,
                    "quoting": csv.QUOTE_NONE if separator == "\t" and _quotes_are_text(body) else csv.QUOTE_MINIMAL,
                }
                return _below_header(path, _csv_rows(path, body, start, dialect), is_header), ""
    return None, next((line.strip() for line in top if line.strip()), "")


def _quotes_are_text(body: str) -> bool:
    """Corpus TSVs keep quotation marks as text; spreadsheets and pandas wrap cells in them, for a reason."""
    if body.startswith('"'):
        return False
    quoted = r'(?:(?<=[\t\r\n]))"((?:[^"]|"")*+)"(?=[\t\r\n]|$)'
    rest = re.sub(quoted, "", body)
    reasons = '"\t\r\n' + ("" if "," in rest else ",")
    # A quotation that opens in one row and closes in a later one would swallow the rows between.
    if len({line.count("\t") for line in body.split("\n") if line.strip()}) == 1 and rest.count("\n") < body.count(
        "\n"
    ):
        return True
    return '"' in rest or any(cell and not any(mark in cell for mark in reasons) for cell in re.findall(quoted, body))


def _csv_rows(path: Path, body: str, skipped: int, dialect: dict[str, Any]) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(body, newline=""), strict=True, **dialect)
    line = skipped + 1
    try:
        for row in reader:
            if skipped + reader.line_num > line and _looks_like_rows(row, dialect["delimiter"]):
                raise InputError(
                    f"{path}, lines {line} to {skipped + reader.line_num}: each looks like a whole row, "
                    "but quotation marks join them into one. "
                    'If they are rows of their own, write " inside a cell as "", and quote that cell. '
                    "If it is one cell of several lines, save the table in another format, such as .xlsx or JSON lines."
                )
            yield line, row
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{path}, line {line}: a quoted cell does not end properly ({error}). Write " inside a cell as "".'
        ) from error


def _looks_like_rows(row: list[str], separator: str) -> bool:
    """Whether each of its lines would be a whole row too, with no space after a separator as prose has."""
    lines = re.split(r"\r\n|\r|\n", separator.join(row))
    return len(row) > 1 and all(
        len(re.findall(rf"{re.escape(separator)}(?! )", line)) == len(row) - 1 for line in lines
    )


def _below_header(path: Path, numbered: NumberedRows, is_header: HeaderTest, ragged: bool = False) -> Table | None:
    rows = iter(numbered)
    tops = ([column_key(cell) for cell in row] for _, row in islice(rows, _HEADER_WITHIN))
    header = next(filter(is_header, tops), None)
    if header is None:
        return None
    columns = [name for name in header if name]
    if twice := [name for name in columns if columns.count(name) > 1]:
        raise InputError(f"{path} has two columns named {twice[0]}. Rename or remove one.")
    width = max(place for place, name in enumerate(header, 1) if name)
    records, lines = [], []
    for line, row in rows:
        if not any(cell.strip() for cell in row):
            continue
        row += [""] * (width - len(row)) if ragged else []
        if len(row) < width or any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"{path}, line {line}: {len(row)} cells under a header of {width}. "
                "Give each row a cell for each column, and quote cells that hold the separator."
            )
        cells = list(zip(header[:width], row[:width], strict=True))
        if not all(column_key(cell) == name for name, cell in cells):  # joined files repeat their header
            records.append({name: cell for name, cell in cells if name})
            lines.append(line)
    return Table(path, columns, records, lines)
