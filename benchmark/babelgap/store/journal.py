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
        # Format 1 kept a sweep's verdicts in each of its cells.
        places = ("", "cells/*/*/*/*/")
        return sorted(path for place in places for path in self._folder.glob(f"{place}{self._name}-*.jsonl"))

    def append(self, rows: Sequence[dict[str, Any]]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._own.open("ab") as file:
            file.write(json.dumps(rows, ensure_ascii=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def rows(self) -> Iterator[dict[str, Any]]:
        for path in self.files():
            try:
                lines = path.read_bytes().split(b"\n")
            except FileNotFoundError:  # folded into the finished file since it was listed
                continue
            for line in lines:
                try:
                    batch = json.loads(line)
                except ValueError:
                    continue
                yield from (row for row in batch if isinstance(row, dict)) if isinstance(batch, list) else ()
