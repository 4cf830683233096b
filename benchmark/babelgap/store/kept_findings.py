"""What the slow finders found in earlier commands, by a digest of their texts and settings, in the user's cache."""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.locations import cache_folder

_USUAL_MEGABYTES = 200
_ROW_OVERHEAD = 80  # bytes, for its key and its place in the index
_PATIENCE_SECONDS = 30  # with another command that is writing

logger = logging.getLogger("babelgap")


def findings_file() -> Path:
    return cache_folder() / "findings.sqlite"


def most_bytes() -> int:
    """Give the size beyond which the findings that were used longest ago are dropped. With 0, none are kept."""
    megabytes = os.environ.get("BABELGAP_FINDINGS_MB", str(_USUAL_MEGABYTES))
    if not megabytes.isdecimal():
        raise InputError(f"BABELGAP_FINDINGS_MB is {megabytes!r}. Set it to a whole number of megabytes, or to 0.")
    return int(megabytes) * 1_000_000


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """Open the file for one transaction. It may quote private texts, so only its owner can read it."""
    path = findings_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, used REAL, value TEXT) WITHOUT ROWID")
        yield database


def look_up(keys: Iterable[str]) -> dict[str, Any]:
    """Give what is kept under those of the keys that are there, and note that it was used."""
    kept = {}
    try:
        with _database() as database:
            for key in keys:
                if row := database.execute("SELECT value FROM kept WHERE key = ?", [key]).fetchone():
                    kept[key] = json.loads(row[0])
            now = time.time()
            database.executemany("UPDATE kept SET used = ? WHERE key = ?", [(now, key) for key in kept])
    except (OSError, sqlite3.Error, ValueError):  # `keep` says why
        return {}
    return kept


def keep(values: Mapping[str, Any]) -> None:
    """Store some values. A cache that cannot be written only makes the next command slower."""
    now = time.time()
    rows = [(key, now, json.dumps(value)) for key, value in values.items()]
    try:
        with _database() as database:
            database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?, ?)", rows)
            if findings_file().stat().st_size > most_bytes():
                newest_first = "SELECT key, sum(length(value) + ?) OVER (ORDER BY used DESC, key) AS size FROM kept"
                beyond = f"DELETE FROM kept WHERE key IN (SELECT key FROM ({newest_first}) WHERE size > ?)"
                database.execute(beyond, [_ROW_OVERHEAD, most_bytes() // 2])
    except (OSError, sqlite3.Error) as error:
        logger.warning("Findings cannot be kept in %s (%s). Try `babelgap cache clear`.", findings_file(), error)


def clear() -> int:
    """Delete all that is kept, and give the bytes that it took."""
    path = findings_file()
    size = path.stat().st_size if path.is_file() else 0
    path.unlink(missing_ok=True)
    return size
