"""Short digests that change whenever their subject does."""

import contextlib
import hashlib
import json
from pathlib import Path

from babelgap.files.locations import cache_folder
from babelgap.files.writing import write_atomically

_LENGTH = 16
_REMEMBER_FROM_BYTES = 50_000_000


def fingerprint(*values: object) -> str:
    return text_fingerprint(json.dumps(values, sort_keys=True))


def text_fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_LENGTH]


def file_fingerprint(path: Path) -> str:
    """Of the content. That of a large file is remembered until the file is touched."""
    stat = path.stat()
    if stat.st_size < _REMEMBER_FROM_BYTES:
        return _digest(path)
    state = fingerprint(str(path.resolve()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    remembered = cache_folder() / "fingerprints" / state
    if remembered.is_file():
        return remembered.read_text()
    digest = _digest(path)
    with contextlib.suppress(OSError):  # a read-only cache only costs time
        write_atomically(remembered, digest)
    return digest


def folder_fingerprint(folder: Path) -> str:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    return fingerprint([(name.as_posix(), file_fingerprint(folder / name)) for name in visible])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]
