"""Files that appear whole or not at all."""

import json
import os
import re
import uuid
from pathlib import Path
from typing import Any

from babelgap.errors import InputError

TEMPORARY_SUFFIX = ".partial"


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}{TEMPORARY_SUFFIX}")
    try:
        with temporary.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_json(path: Path, document: Any) -> None:
    write_atomically(path, json.dumps(document, ensure_ascii=False, indent=1, allow_nan=False) + "\n")


def write_for_user(path: Path, content: str) -> None:
    """Write to a path that the user named, where a failure is theirs to fix."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def file_name(name: str) -> str:
    """A user's name for something as one safe path component."""
    return re.sub(r"[^\w.+-]+", "_", name).strip("._")[:60] or "_"
