"""Text files with a segment a line."""

from collections.abc import Sequence
from pathlib import Path

import webencodings

from babelgap.errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_text(path: Path) -> str:
    try:
        text: str = webencodings.decode(read_bytes(path), "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes, so it is not UTF-8 text. Save the file as UTF-8.")
    return text


def read_lines(path: Path) -> list[str]:
    text = read_text(path)
    # Not splitlines(), which also splits on U+2028 and U+0085 and would shift every later segment.
    lines = text.split("\n" if "\n" in text else "\r")
    if not lines[-1]:
        lines.pop()
    return [line.rstrip("\r") for line in lines]


def read_aligned(paths: Sequence[Path]) -> dict[int, tuple[str, ...]]:
    """The files' lines side by side, by line number. A line that is blank in every file is no segment."""
    files = [read_lines(path) for path in paths]
    filled = [max((number for number, line in enumerate(lines, 1) if line.strip()), default=0) for lines in files]
    count = max(filled)
    if not count:
        raise InputError(f"{paths[0]} holds no text. Give a file with a segment a line.")
    longest = filled.index(count)
    for path, lines in zip(paths, files, strict=True):
        if len(lines) < count:
            blank = sum(not line.strip() for line in files[longest][:count])
            raise InputError(
                f"{path} has {len(lines)} lines, but {paths[longest]} has {count}"
                + (f" ({blank} of them blank)" if blank else "")
                + ". Give each file one line for each segment, in the same order, with no header."
            )
    rows = zip(*(lines[:count] for lines in files), strict=True)
    return {number: row for number, row in enumerate(rows, 1) if any(cell.strip() for cell in row)}
