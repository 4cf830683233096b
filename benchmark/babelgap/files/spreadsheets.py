"""CSV files in which a spreadsheet finds no formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from babelgap.files.writing import inert, write_for_user

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons could find a formula after one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        [_as_text(inert(cell)) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)
    )
    return text.getvalue()


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Without a byte-order mark, Excel reads UTF-8 as an old code page.
    write_for_user(path, csv_text(header, rows).encode("utf-8-sig"))


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
