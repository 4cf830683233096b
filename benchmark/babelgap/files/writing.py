"""Files that appear whole or not at all."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from babelgap.errors import InputError

TEMPORARY_SUFFIX = ".partial"
# Not the marks that right-to-left text needs, but those that reverse the letters.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]|\r(?!\n)")


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file for writing, which takes the path's place only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}{TEMPORARY_SUFFIX}")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: Path, content: str | bytes) -> None:
    with atomic_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_if_changed(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    if not path.is_file() or path.read_bytes() != data:
        write_atomically(path, data)


def write_json(path: Path, document: Any) -> None:
    write_if_changed(path, json.dumps(document, ensure_ascii=False, indent=1, allow_nan=False) + "\n")


def write_for_user(path: Path, content: str | bytes) -> None:
    """Write to a path that the user named, where a failure is theirs to fix."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            write_atomically(path.resolve(), content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def storable(text: str) -> str:
    """Replace any half of a surrogate pair, which JSON can spell and no file can hold."""
    return text.encode(errors="replace").decode()


def inert(text: str) -> str:
    """Replace each control character, so that a model's or a server's text cannot drive what shows it."""
    return _CONTROLS.sub("\ufffd", text)


def file_name(name: str) -> str:
    """Turn a user's name for something into one safe component of a path."""
    return re.sub(r"[^\w.+-]+", "_", name).strip("._")[:60] or "_"
