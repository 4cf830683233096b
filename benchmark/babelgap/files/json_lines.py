"""JSON objects from a file, one a line or all in one array."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.lines import read_lines
from babelgap.files.nesting import check_nesting


def json_records(
    path: Path, problems: list[str] | None = None, fractions: Callable[[str], Any] = float
) -> Iterator[tuple[int, dict[str, Any]]]:
    """With their line numbers. A bad line raises, unless there is a list of `problems` to put it in."""
    lines = read_lines(path)
    first = next((line.lstrip() for line in lines if line.strip()), "")
    documents = _array_items(path, "\n".join(lines)) if first.startswith("[") else enumerate(lines, 1)
    for number, document in documents:
        if not document.strip():
            continue
        try:
            record = json.loads(document, parse_float=fractions)
            if not isinstance(record, dict):
                raise ValueError("it is not an object")
            check_nesting(record)
            json.dumps(record, ensure_ascii=False).encode()  # half a surrogate pair could not be saved
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            message = f"{path}, line {number}: not valid JSON ({cause}). Write one object a line."
            if problems is None:
                raise InputError(message) from error
            problems.append(message)
        else:
            yield number, record


def _array_items(path: Path, text: str) -> Iterator[tuple[int, str]]:
    decoder, end = json.JSONDecoder(), text.index("[") + 1
    try:
        count = len(json.loads(text))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}, line {line}: not valid JSON ({error}). Write one object a line.") from error
    line, counted = 1, 0
    for _ in range(count):
        start = next(place for place in range(end, len(text)) if text[place] not in ", \t\r\n")
        end = decoder.raw_decode(text, start)[1]
        line, counted = line + text.count("\n", counted, start), start
        yield line, text[start:end]
