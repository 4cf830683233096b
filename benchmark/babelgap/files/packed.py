"""Workbooks and Parquet files, of which a few bytes can unpack into more than memory holds."""

import io
import zipfile
from pathlib import Path
from typing import Any

from babelgap.errors import InputError, describe
from babelgap.files.lines import check_size, read_bytes

MAX_CELLS = 50_000_000


def parquet_records(path: Path) -> list[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(read_bytes(path)))
        _check_cells(path, file.metadata.num_rows * file.metadata.num_columns)
        batches, size = [], 0
        for batch in file.iter_batches(256):
            check_size(path, size := size + batch.nbytes)
            batches.append(batch)
        return [record for batch in batches for record in batch.to_pylist()]
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file ({describe(error)}). Export it again.") from error


def visible_sheets(path: Path) -> dict[str, list[list[object]]]:
    """Rows end at their last cell, so their lengths differ."""
    data = read_bytes(path)
    try:
        check_size(path, sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        # Text that begins with "=" is saved as a formula with no value, so both forms are read.
        values, formulas = (_sheets(path, data, values_only) for values_only in (True, False))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own
        raise InputError(f"{path} is not an xlsx workbook ({describe(error)}). Save it again as .xlsx.") from error
    return {
        title: [
            [formula if value is None else value for value, formula in zip(*pair, strict=True)]
            for pair in zip(rows, formulas[title], strict=True)
        ]
        for title, rows in values.items()
    }


def _sheets(path: Path, data: bytes, values_only: bool) -> dict[str, list[tuple[object, ...]]]:
    import openpyxl

    sheets: dict[str, list[tuple[object, ...]]] = {}
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values_only)
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # or one stray cell far away would pad every row out to it
            sheets[sheet.title] = []
            for row in sheet.values:
                _check_cells(path, cells := cells + max(len(row), 1))
                sheets[sheet.title].append(row)
    return sheets


def _check_cells(path: Path, count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(f"{path} holds over {MAX_CELLS:,} cells, which is the limit. Split it or take a sample.")
