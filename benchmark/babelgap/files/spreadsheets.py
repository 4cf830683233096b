"""CSV files and workbooks in which a spreadsheet finds no formula."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder
from babelgap.files.writing import inert, write_atomically, write_for_user

_WIDEST_COLUMN = 60
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write rows as CSV, with no cell that a spreadsheet would run as a formula."""
    text = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons could find a formula after one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow([_as_text(inert(cell)) if isinstance(cell, str) else cell for cell in row])
    return text.getvalue()


def write_sheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write a workbook or a CSV file, by the path's ending. In a workbook, a column of `choices` has a drop-down."""
    if path.suffix.lower() == ".xlsx":
        content = _workbook([header, *rows], choices or {})
    else:  # without a byte-order mark, Excel reads UTF-8 as an old code page
        content = csv_text(header, rows).encode("utf-8-sig")
    write_for_user(path, content)
    with suppress(OSError):  # the sheet then counts as a person's, which is the safe mistake
        write_atomically(_receipt(path), hashlib.sha256(content).hexdigest())


def is_as_written(path: Path) -> bool:
    """Tell whether a file is a sheet that `write_sheet` wrote there, and that nobody has changed since."""
    receipt = _receipt(path)
    return receipt.is_file() and receipt.read_text() == hashlib.sha256(path.read_bytes()).hexdigest()


def _receipt(sheet: Path) -> Path:
    """Give the file in the cache that holds the digest of a sheet as it was written."""
    return cache_folder() / "sheets" / fingerprint(str(sheet.resolve()))


def _workbook(rows: Sequence[Sequence[Any]], choices: Mapping[str, Sequence[str]]) -> bytes:
    """Write rows as a workbook whose first row stays in view, with a drop-down for each column of `choices`."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number, inert(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # or "=1+1" would be a formula
            cell.alignment = wrapped
            column = sheet.column_dimensions[get_column_letter(column_number)]
            column.width = max(column.width, min(_WIDEST_COLUMN, len(str(value))))
    for name, values in choices.items():
        letter = get_column_letter(rows[0].index(name) + 1)
        drop_down = DataValidation(
            type="list", formula1=f'"{",".join(values)}"', allow_blank=True, showErrorMessage=True
        )
        drop_down.add(f"{letter}2:{letter}{len(rows)}")
        sheet.add_data_validation(drop_down)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would take for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
