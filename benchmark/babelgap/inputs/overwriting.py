"""The guard that keeps a command's results from replacing what the user gave it, or what a person has worked on."""

from collections.abc import Iterable
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.spreadsheets import is_as_written

_SHEET_SUFFIXES = (".csv", ".xlsx")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse to write to a file that is read, to one file twice, or to a sheet that is not as babelgap wrote it.

    A link to a file counts as that file.
    """
    existing_inputs = [path for path in inputs if path.exists()]
    written = set()
    for out in outputs:
        if out.exists() and any(out.samefile(path) for path in existing_inputs):
            raise InputError(f"{out} is one of the input files, and would be overwritten. Choose another path.")
        is_device = out.exists() and not out.is_file()
        if out.resolve() in written and not is_device:
            raise InputError(f"{out} is named for two results, and one would be overwritten. Choose another path.")
        written.add(out.resolve())
        if out.suffix.lower() in _SHEET_SUFFIXES and out.is_file() and out.stat().st_size and not is_as_written(out):
            raise InputError(
                f"{out} may hold somebody's work, which would be overwritten. Delete it, or choose another path."
            )


def check_sheet_path(out: Path) -> None:
    if out.suffix.lower() not in _SHEET_SUFFIXES:
        raise InputError(f"A sheet is written as CSV or as a workbook. Name it {out.stem}.csv or {out.stem}.xlsx.")
