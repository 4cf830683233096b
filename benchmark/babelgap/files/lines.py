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

MAX_FILE_BYTES = 1_000_000_000
STANDARD_INPUT = Path("-")

_encoding = ContextVar("encoding", default="utf-8")


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """The encoding of the text files read within, unless a byte-order mark says otherwise."""
    if encoding and not webencodings.lookup(encoding):
        raise InputError(f"{encoding!r} is not an encoding. Use a name such as utf-8, windows-1252 or shift_jis.")
    token = _encoding.set(encoding or "utf-8")
    try:
        yield
    finally:
        _encoding.reset(token)


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = _standard_input(sys.stdin)
        else:
            check_size(path, path.stat().st_size)
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the file.") from error
    check_size(path, len(data))
    return data


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{path} holds over {MAX_FILE_BYTES:,} bytes, which is the limit. Split it or take a sample.")


@lru_cache(maxsize=1)
def _standard_input(stream: TextIO) -> bytes:
    """Kept, because a pipe can be read only once."""
    return stream.buffer.read(MAX_FILE_BYTES + 1)


def read_text(path: Path, encoding: str | None = None) -> str:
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
    text = read_text(path)
    # Not splitlines(), which also splits on U+2028 and U+0085 and would shift every later segment.
    lines = text.split("\n" if "\n" in text else "\r")
    if not lines[-1]:
        lines.pop()
    return [line.rstrip("\r") for line in lines]


def read_aligned(paths: Sequence[Path]) -> dict[int, tuple[str, ...]]:
    """The files' lines side by side, by line number. Lines at the end that are blank in every file are no segments."""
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
    return dict(enumerate(rows, 1))
