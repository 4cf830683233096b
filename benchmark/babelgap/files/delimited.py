"""The rows of a CSV or TSV file, whatever its separator and its use of quotation marks."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from babelgap.errors import InputError

HEADER_WITHIN = 30  # lines from the top of a table. Those above its header are titles
_SEPARATORS = ",\t;|"
_QUOTED_TSV_CELL = re.compile(r'(?<=[\t\r\n])"((?:[^"]|"")*+)"(?=[\t\r\n]|$)')
_LINE_END = re.compile(r"\r\n|\r|\n")

NumberedRows = Iterator[tuple[int, list[str]]]  # the line that each row starts on, and its cells
HeaderTest = Callable[[list[str]], bool]


def top_lines(text: str) -> list[str]:
    """Give the first lines of a text, among which a header may be. They keep their line ends."""
    return list(islice(io.StringIO(text, newline=""), HEADER_WITHIN))


def delimited_rows(path: Path, text: str, is_header: HeaderTest) -> NumberedRows | None:
    """Give the rows of a file's text from its header on, or None if no line near the top is a header."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    header_start = 0
    for line_number, line in enumerate(top_lines(text), 1):
        separator = _header_separator(line, is_header)
        if separator:
            is_spaced = f"{separator} " in line
            return _csv_rows(path, text[header_start:], line_number, separator, is_spaced)
        header_start += len(line)
    return None


def _header_separator(line: str, is_header: HeaderTest) -> str | None:
    """Find the separator that splits a line into a header, if one does."""
    # A line with no separator may be the header of a single column, for which any separator will do.
    candidates = [separator for separator in _SEPARATORS if separator in line] or list(_SEPARATORS)
    for separator in candidates:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        if is_header(cells):
            return separator
    return None


def _csv_rows(path: Path, body: str, header_line: int, separator: str, is_spaced: bool) -> NumberedRows:
    """Give each row with its line number, and refuse quotation marks that do not close or that join rows.

    `body` is the file's text from its header on. `is_spaced` means that a space after a separator is not text.
    """
    quotes_are_text = separator == "\t" and _quotes_are_text(body)
    reader = csv.reader(
        io.StringIO(body, newline=""),
        delimiter=separator,
        skipinitialspace=is_spaced,
        quoting=csv.QUOTE_NONE if quotes_are_text else csv.QUOTE_MINIMAL,
        strict=True,
    )
    first_line = header_line
    try:
        for row in reader:
            last_line = header_line + reader.line_num - 1
            if last_line > first_line and _looks_like_rows(row, separator):
                raise InputError(
                    f"{path}, lines {first_line} to {last_line}: each looks like a whole row, "
                    "but quotation marks join them into one. "
                    'If they are rows of their own, write " inside a cell as "", and quote that cell. '
                    "If it is one cell of several lines, save the table in another format, such as .xlsx or JSON lines."
                )
            yield first_line, row
            first_line = last_line + 1
    except csv.Error as error:
        raise InputError(
            f'{path}, line {first_line}: a quoted cell does not end properly ({error}). Write " inside a cell as "".'
        ) from error


def _looks_like_rows(row: list[str], separator: str) -> bool:
    """Tell whether each line of a row that spans several has as many separators as a whole row has.

    A separator with a space after it is prose, and does not count.
    """
    separators_in_row = len(row) - 1
    if not separators_in_row:
        return False
    unspaced_separator = re.compile(rf"{re.escape(separator)}(?! )")
    lines = _LINE_END.split(separator.join(row))
    return all(len(unspaced_separator.findall(line)) == separators_in_row for line in lines)


def _quotes_are_text(body: str) -> bool:
    """Tell whether the quotation marks of a TSV file are a part of its text, and not wrapped around its cells.

    Corpus TSVs keep them as text. Spreadsheets and pandas wrap a cell in them, but only for a reason.
    """
    if body.startswith('"'):
        return False  # even the header is quoted
    outside_quoted_cells = _QUOTED_TSV_CELL.sub("", body)
    # A quotation that opens in one row and closes in a later one would swallow the rows between.
    quotes_span_lines = outside_quoted_cells.count("\n") < body.count("\n")
    if quotes_span_lines and _lines_have_equal_tabs(body):
        return True
    if '"' in outside_quoted_cells:
        return True
    reasons_to_quote = set('"\t\r\n')
    if "," not in outside_quoted_cells:
        reasons_to_quote.add(",")  # the writer may be one that quotes every cell with a comma
    quoted_cells = _QUOTED_TSV_CELL.findall(body)
    return any(cell and reasons_to_quote.isdisjoint(cell) for cell in quoted_cells)


def _lines_have_equal_tabs(text: str) -> bool:
    """Tell whether all the lines that are not blank have the same number of tabs."""
    tab_counts = {line.count("\t") for line in text.split("\n") if line.strip()}
    return len(tab_counts) == 1
