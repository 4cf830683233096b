"""Work that is saved as it goes: a line for each batch, so that a kill loses a whole batch or none of it."""

import json
import os
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any


class Journal:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder = folder
        self._name = name
        # Each writer has a new file, so that nothing is ever appended to a torn line.
        self._own = folder / f"{name}-{time.time_ns()}-{uuid.uuid4().hex[:6]}.jsonl"

    def files(self) -> list[Path]:
        return sorted(self._folder.glob(f"{self._name}-*.jsonl"))

    def append(self, rows: Sequence[dict[str, Any]]) -> None:
        """Write one batch as one line, and wait until it is on the disk."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._own.open("ab") as file:
            file.write(json.dumps(rows, ensure_ascii=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def rows(self) -> Iterator[dict[str, Any]]:
        """Give every writer's rows, oldest first."""
        for path in self.files():
            yield from rows_of_journal(path)


def rows_of_journal(path: Path) -> Iterator[dict[str, Any]]:
    """Read one file of a journal. A line that a kill has torn is passed over."""
    try:
        lines = path.read_bytes().split(b"\n")
    except FileNotFoundError:  # folded into the finished file since it was listed
        return
    for line in lines:
        try:
            batch = json.loads(line)
        except ValueError:
            continue
        if isinstance(batch, list):
            yield from (row for row in batch if isinstance(row, dict))
