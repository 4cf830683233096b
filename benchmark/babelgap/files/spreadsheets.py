"""CSV files and workbooks in which a spreadsheet finds no formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.writing import check_not_input, inert, write_for_user

_WIDEST_COLUMN = 60
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons could find a formula after one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        [_as_text(inert(cell)) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)
    )
    return text.getvalue()


def check_sheet_path(out: Path, inputs: Iterable[Path] = ()) -> None:
    check_not_input(out, inputs)
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"A sheet is written as CSV or as a workbook. Name it {out.stem}.csv or {out.stem}.xlsx.")


def write_sheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """In a workbook, each column of `choices` gets a drop-down list."""
    # Without a byte-order mark, Excel reads UTF-8 as an old code page.
    is_workbook = path.suffix.lower() == ".xlsx"
    write_for_user(
        path, _workbook([header, *rows], choices or {}) if is_workbook else csv_text(header, rows).encode("utf-8-sig")
    )


def _workbook(rows: Sequence[Sequence[Any]], choices: Mapping[str, Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.freeze_panes, wrapped = "A2", Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, inert(value) if isinstance(value, str) else value)
            cell.data_type = "s" if isinstance(value, str) else cell.data_type  # or "=1+1" would be a formula
            cell.alignment, size = wrapped, sheet.column_dimensions[get_column_letter(column)]
            size.width = max(size.width, min(_WIDEST_COLUMN, len(str(value))))
    for name, values in choices.items():
        letter = get_column_letter(rows[0].index(name) + 1)
        drop_down = DataValidation(
            type="list", formula1=f'"{",".join(values)}"', allow_blank=True, showErrorMessage=True
        )
        drop_down.add(f"{letter}2:{letter}{len(rows)}")
        sheet.add_data_validation(drop_down)
    book.save(file)
    return file.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
