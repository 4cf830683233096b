"""Short digests that change whenever their subject does."""

import contextlib
import hashlib
import json
from pathlib import Path

from babelgap.files.locations import cache_folder
from babelgap.files.writing import write_atomically

_LENGTH = 16  # hexadecimal digits of SHA-256
_REMEMBER_FROM_BYTES = 50_000_000  # a smaller file is quick enough to read again each time


def fingerprint(*values: object) -> str:
    """Give a digest of values that JSON can hold. The order of a mapping's keys makes no difference."""
    return text_fingerprint(json.dumps(values, sort_keys=True))


def text_fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_LENGTH]


def file_fingerprint(path: Path) -> str:
    """Give a digest of a file's content. That of a large file is kept in the cache until the file is touched."""
    stat = path.stat()
    if stat.st_size < _REMEMBER_FROM_BYTES:
        return _content_digest(path)
    file_state = fingerprint(str(path.resolve()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    cache_entry = cache_folder() / "fingerprints" / file_state
    if cache_entry.is_file():
        return cache_entry.read_text()
    digest = _content_digest(path)
    with contextlib.suppress(OSError):  # a read-only cache only costs time
        write_atomically(cache_entry, digest)
    return digest


def folder_fingerprint(folder: Path) -> str:
    """Give a digest of the names and contents of a folder's files, at any depth. Hidden ones are left out."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible_names = [name for name in names if not _is_hidden(name)]
    return fingerprint([(name.as_posix(), file_fingerprint(folder / name)) for name in visible_names])


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _content_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_LENGTH]
