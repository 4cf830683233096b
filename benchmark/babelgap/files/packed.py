"""Workbooks and Parquet files, of which a few bytes can unpack into more than memory holds."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError, describe
from babelgap.files.lines import check_size, read_bytes

MAX_CELLS = 50_000_000
_BATCH_ROWS = 256  # a Parquet file's unpacked size is checked after each batch


def parquet_records(path: Path) -> list[dict[str, Any]]:
    """Give the rows of a Parquet file. Refuse it as soon as it unpacks to more than the limits allow."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(read_bytes(path)))
        _check_cell_count(path, file.metadata.num_rows * file.metadata.num_columns)
        batches = []
        unpacked_bytes = 0
        for batch in file.iter_batches(_BATCH_ROWS):
            unpacked_bytes += batch.nbytes
            check_size(path, unpacked_bytes)
            batches.append(batch)
        return [record for batch in batches for record in batch.to_pylist()]
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file ({describe(error)}). Export it again.") from error


def visible_sheets(path: Path) -> dict[str, list[list[object]]]:
    """Give the rows of each visible sheet of a workbook, by its title. Rows end at their last cell, so they differ."""
    data = read_bytes(path)
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        check_size(path, sum(member.file_size for member in members))
        # Text that begins with "=" is saved as a formula with no value, so both forms are read.
        values = _read_sheets(path, data, values_only=True)
        formulas = _read_sheets(path, data, values_only=False)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own
        raise InputError(f"{path} is not an xlsx workbook ({describe(error)}). Save it again as .xlsx.") from error
    sheets = {}
    for title in values:
        rows = zip(values[title], formulas[title], strict=True)
        sheets[title] = [_values_or_formulas(value_row, formula_row) for value_row, formula_row in rows]
    return sheets


def _values_or_formulas(values: Sequence[object], formulas: Sequence[object]) -> list[object]:
    """Give the value of each cell of a row, or its formula where the workbook has saved no value."""
    return [formula if value is None else value for value, formula in zip(values, formulas, strict=True)]


def _read_sheets(path: Path, data: bytes, values_only: bool) -> dict[str, list[tuple[object, ...]]]:
    """Read the visible sheets. A cell with a formula gives its saved value if `values_only`, and else the formula."""
    import openpyxl

    workbook: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values_only)
    sheets = {}
    cell_count = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # or one stray cell far away would pad every row out to it
        rows = []
        for row in sheet.values:
            cell_count += max(len(row), 1)  # an empty row takes memory too
            _check_cell_count(path, cell_count)
            rows.append(row)
        sheets[sheet.title] = rows
    return sheets


def _check_cell_count(path: Path, count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(f"{path} holds over {MAX_CELLS:,} cells, which is the limit. Split it or take a sample.")
