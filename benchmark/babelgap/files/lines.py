"""Text files with a segment a line."""

import gzip
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TextIO

import webencodings

from babelgap.errors import InputError

MAX_FILE_BYTES = 1_000_000_000  # once unpacked. A file is read into memory whole
STANDARD_INPUT = Path("-")

_encoding = ContextVar("encoding", default="utf-8")


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Set the encoding of the text files that are read within the block. A byte-order mark still overrules it."""
    if encoding and not webencodings.lookup(encoding):
        raise InputError(f"{encoding!r} is not an encoding. Use a name such as utf-8, windows-1252 or shift_jis.")
    token = _encoding.set(encoding or "utf-8")
    try:
        yield
    finally:
        _encoding.reset(token)


def read_bytes(path: Path) -> bytes:
    """Give the content of a file, or of standard input for `-`. A .gz file is unpacked, and a huge one refused."""
    try:
        if path == STANDARD_INPUT:
            data = _standard_input(sys.stdin)
        else:
            check_size(path, path.stat().st_size)
            is_gzip = path.suffix.lower() == ".gz"
            with gzip.open(path) if is_gzip else path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # one byte past the limit shows that there is too much
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {cause}. Check the file.") from error
    check_size(path, len(data))
    return data


def check_size(path: Path, size: int) -> None:
    """Refuse a file whose size in bytes is over the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"{path} holds over {MAX_FILE_BYTES:,} bytes, which is the limit. Split it or take a sample.")


@lru_cache(maxsize=1)
def _standard_input(stream: TextIO) -> bytes:
    """Give the bytes of standard input. They are kept, because a pipe can be read only once."""
    return stream.buffer.read(MAX_FILE_BYTES + 1)


def read_text(path: Path, encoding: str | None = None) -> str:
    """Decode a file as its byte-order mark says, or else in `encoding`, or else in the one that `reading_as` set."""
    encoding = encoding or _encoding.get()
    fix = "Save the file as UTF-8, or name its encoding, such as cp1252 (--encoding, or `encoding` in a config)."
    try:
        text: str = webencodings.decode(read_bytes(path), encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not {encoding.upper()} text. {fix}") from error
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes, so it is not {encoding.upper()} text. {fix}")
    return text


def read_lines(path: Path) -> list[str]:
    """Give a file's lines without their ends. A lone carriage return ends a line only in a file with no line feed."""
    text = read_text(path)
    # Not splitlines(), which also splits on U+2028 and U+0085 and would shift every later segment.
    line_end = "\n" if "\n" in text else "\r"
    lines = text.split(line_end)
    if not lines[-1]:
        lines.pop()
    return [line.rstrip("\r") for line in lines]


def read_aligned(paths: Sequence[Path]) -> dict[int, tuple[str, ...]]:
    """Give the files' lines side by side, by line number."""
    lines = read_parallel(paths)
    rows = zip(*(lines[path] for path in paths), strict=True)
    return dict(enumerate(rows, 1))


def read_parallel(paths: Sequence[Path], other_fix: str = "") -> dict[Path, list[str]]:
    """Give each file's lines, as many for one as for another, and refuse a file that has too few.

    Lines at the end that are blank in every file are no segments.
    """
    files = [read_lines(path) for path in paths]
    last_filled_lines = [_last_filled_line(lines) for lines in files]
    segment_count = max(last_filled_lines)
    if not segment_count:
        raise InputError(f"{paths[0]} holds no text. Give a file with a segment a line.")
    longest = last_filled_lines.index(segment_count)
    for path, lines in zip(paths, files, strict=True):
        if len(lines) < segment_count:
            blank_count = sum(not line.strip() for line in files[longest][:segment_count])
            blank_note = f" ({blank_count} of them blank)" if blank_count else ""
            raise InputError(
                f"{path} has {len(lines)} lines, but {paths[longest]} has {segment_count}{blank_note}. "
                f"Give each file one line for each segment, in the same order, with no header. {other_fix}".rstrip()
            )
    return {path: lines[:segment_count] for path, lines in zip(paths, files, strict=True)}


def _last_filled_line(lines: Sequence[str]) -> int:
    """Give the number, from 1, of the last line that is not blank. It is 0 if they all are."""
    return max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
