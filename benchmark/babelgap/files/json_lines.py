"""JSON objects from a file, one a line or all in one array."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.lines import read_lines
from babelgap.files.nesting import check_nesting

_BETWEEN_ITEMS = ", \t\r\n"


def json_records(
    path: Path, problems: list[str] | None = None, fractions: Callable[[str], Any] = float
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Give each object of a file with its line number.

    A bad line raises, unless there is a list of `problems` to put its message in. `fractions` makes the value of a
    number such as 1.50 from its text.
    """
    for line, text in _record_texts(path):
        if not text.strip():
            continue
        try:
            record = _parse_record(text, fractions)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            message = f"{path}, line {line}: not valid JSON ({cause}). Write one object a line."
            if problems is None:
                raise InputError(message) from error
            problems.append(message)
        else:
            yield line, record


def _record_texts(path: Path) -> Iterator[tuple[int, str]]:
    """Give the line number and the text of each item if the file is one array, and otherwise of each line."""
    lines = read_lines(path)
    first_filled_line = next((line for line in lines if line.strip()), "")
    if first_filled_line.lstrip().startswith("["):
        return _array_items(path, "\n".join(lines))
    return enumerate(lines, 1)


def _parse_record(text: str, fractions: Callable[[str], Any]) -> dict[str, Any]:
    """Parse one JSON object. Raise ValueError if it is something else, is past the limits, or could not be saved."""
    record = json.loads(text, parse_float=fractions)
    if not isinstance(record, dict):
        raise ValueError("it is not an object")
    check_nesting(record)
    json.dumps(record, ensure_ascii=False).encode()  # raises on half a surrogate pair, which could not be saved
    return record


def _array_items(path: Path, text: str) -> Iterator[tuple[int, str]]:
    """Give each item of a JSON array as the number of the line where it starts, and its text."""
    try:
        item_count = len(json.loads(text))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}, line {line}: not valid JSON ({error}). Write one object a line.") from error
    decoder = json.JSONDecoder()
    line = 1
    previous_start = 0
    end = text.index("[") + 1
    for _ in range(item_count):
        start = end
        while text[start] in _BETWEEN_ITEMS:
            start += 1
        _, end = decoder.raw_decode(text, start)
        line += text.count("\n", previous_start, start)
        previous_start = start
        yield line, text[start:end]
