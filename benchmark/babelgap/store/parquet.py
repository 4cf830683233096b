"""Parquet files that say what they were made from, so that a stale or damaged one is never used."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from babelgap.files.writing import atomic_file

_KEY = b"babelgap"
# A flipped bit in a page raises OSError, and one in the footer may raise anything of these.
_DAMAGE = (OSError, pa.ArrowException, UnicodeDecodeError)


def write_parquet(path: Path, columns: Mapping[str, Any], key: str = "") -> None:
    table = pa.table(dict(columns)).replace_schema_metadata({_KEY: key})
    with atomic_file(path) as file:
        pq.write_table(table, file, compression="zstd", write_page_checksum=True)


def read_parquet(path: Path, key: str | None = None) -> Any:
    """Read the table. Give None if it is absent, damaged, or was made under another key."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            return file.read(use_threads=False) if key is None or key_of(file.schema_arrow) == key else None
    except FileNotFoundError:
        return None
    except _DAMAGE as error:
        if getattr(error, "errno", None):  # the system's own: the file may be whole, and must not be made anew
            raise
        return None


def key_of(schema: Any) -> str:
    return str((schema.metadata or {}).get(_KEY, b"").decode())
