"""The files of one cell: one model under one prompt, on one direction of one corpus."""

import json
import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from babelgap.arrays import Floats
from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, text_fingerprint
from babelgap.files.writing import write_atomically, write_json
from babelgap.records import Output, Segment, Translation
from babelgap.store.journal import Journal
from babelgap.store.locks import locked
from babelgap.store.parquet import read_parquet, write_parquet

T = TypeVar("T")

logger = logging.getLogger("babelgap")

_FIELDS = [field.name for field in fields(Translation)]
_TYPES = dict.fromkeys((*_FIELDS, "source_hash"), pa.string())
_TYPES |= {"input_cut": pa.bool_(), "input_tokens": pa.int64(), "output_tokens": pa.int64(), "seconds": pa.float64()}


class CellFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal = Journal(path, "journal")
        self._translations = path / "translations.parquet"

    def lock(self) -> AbstractContextManager[None]:
        return locked(self.path / ".lock")

    def translations(self, segments: Sequence[Segment]) -> dict[str, Translation]:
        """Those that are stored for these segments. One whose source has changed since is not among them."""
        rows = self._rows()
        found = (rows.get((segment.id, _source_hash(segment))) for segment in segments)
        return {row["id"]: Translation(*map(row.__getitem__, _FIELDS)) for row in found if row}

    def judge_journal(self) -> Journal:
        return Journal(self.path, "judge")

    def fingerprint(self) -> str | None:
        """Of the finished translations, which everything else in the folder is made from."""
        return file_fingerprint(self._translations) if self._translations.is_file() else None

    def append(self, translations: Sequence[Translation], segments: Mapping[str, Segment]) -> None:
        self._journal.append([_row(translation, segments[translation.id]) for translation in translations])

    def fold_journal(self, more: Sequence[tuple[Translation, Segment]] = ()) -> None:
        """Into translations.parquet. Rows for segments that are not in use now stay too."""
        journals = self._journal.files()
        if not journals and not more:
            return
        new = (_row(*each) for each in more)
        rows = list((self._rows() | {(row["id"], row["source_hash"]): row for row in new}).values())
        rows.sort(key=lambda row: (len(row["id"]), row["id"]))
        if self._translations.exists() and read_parquet(self._translations) is None:
            kept = self._translations.rename(self.path / f"translations-{time.time_ns()}.damaged")
            logger.warning(
                "%s could not be read, so it was made again. The old file is %s.", self._translations, kept.name
            )
        columns = {name: pa.array([row[name] for row in rows], kind) for name, kind in _TYPES.items()}
        write_parquet(self._translations, columns)
        for path in journals:
            path.unlink(missing_ok=True)

    def _rows(self) -> dict[tuple[str, str], dict[str, Any]]:
        # The journal is read first, so that a reader misses nothing while a writer folds it.
        journal = [row for row in self._journal.rows() if row.keys() >= _TYPES.keys()]
        table = read_parquet(self._translations)
        return {(row["id"], row["source_hash"]): row for row in [*journal, *(table.to_pylist() if table else ())]}

    def outputs(self, key: str | None) -> list[Output] | None:
        table = read_parquet(self.path / "outputs.parquet", key)
        if table is None:
            return None
        rows = zip(*(table[name].to_pylist() for name in ("id", "raw", "text", "problems")), strict=True)
        return [Output(id, raw, text, tuple(problems)) for id, raw, text, problems in rows]

    def save_outputs(self, key: str, outputs: Sequence[Output]) -> None:
        columns = {name: [getattr(output, name) for output in outputs] for name in ("id", "raw", "text")}
        problems = pa.array([output.problems for output in outputs], pa.list_(pa.string()))
        write_parquet(self.path / "outputs.parquet", columns | {"problems": problems}, key)

    def statistics(self, metric: str, key: str | None) -> tuple[Floats, Floats] | None:
        """Of the cleaned text and of the raw text, in the order of the outputs."""
        table = read_parquet(self.path / f"metric-{metric}.parquet", key)
        if table is None:
            return None
        cleaned, raw = (
            table[name].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
            for name in ("statistics", "raw_statistics")
        )
        return cleaned, raw

    def save_statistics(
        self, metric: str, key: str, ids: Sequence[str], scores: Floats, cleaned: Floats, raw: Floats
    ) -> None:
        lists = [pa.FixedSizeListArray.from_arrays(np.ravel(rows), rows.shape[1]) for rows in (cleaned, raw)]
        columns = {"id": ids, "score": scores, "statistics": lists[0], "raw_statistics": lists[1]}
        write_parquet(self.path / f"metric-{metric}.parquet", columns, key)

    def table(self, name: str, key: str | None) -> list[dict[str, Any]] | None:
        table = read_parquet(self.path / f"{name}.parquet", key)
        return None if table is None else list(table.to_pylist())

    def save_table(self, name: str, key: str, rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> None:
        write_parquet(self.path / f"{name}.parquet", {column: [row[column] for row in rows] for column in columns}, key)

    @property
    def was_scored(self) -> bool:
        return (self.path / "outputs.parquet").is_file()

    def summary(self, key: str | None) -> Any:
        """None unless it was made under this key, and every file beside it is as it was then."""
        saved = self._saved_summary()
        return saved["cell"] if saved and key in (None, saved["key"]) and not self._changed(saved["files"]) else None

    def save_summary(self, key: str, cell: Any) -> None:
        digests = {path.name: file_fingerprint(path) for path in sorted(self.path.glob("*.parquet"))}
        write_json(self.path / "summary.json", {"key": key, "files": digests, "cell": cell})

    def drop_damaged(self) -> None:
        """Derived files that are not as the summary saw them. Damage does not always make a file unreadable."""
        if saved := self._saved_summary():
            for name in self._changed(saved["files"]) - {self._translations.name}:
                (self.path / name).unlink(missing_ok=True)
            (self.path / "summary.json").unlink()

    def _saved_summary(self) -> Any:
        try:
            saved = json.loads((self.path / "summary.json").read_bytes())
            return {"key": saved["key"], "files": dict(saved["files"]), "cell": saved["cell"]}
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def _changed(self, known: Mapping[str, str | int]) -> set[str]:
        """A file is known by its digest, or in an older folder by its size."""
        found = {
            path.name: path.stat().st_size if isinstance(known.get(path.name), int) else file_fingerprint(path)
            for path in self.path.glob("*.parquet")
        }
        return {name for name in found if found[name] != known.get(name)} | {
            Path(name).name for name in known if name not in found
        }

    def scored_outputs(self) -> list[Output]:
        return self._whole(self.outputs(None))

    def scored_statistics(self, metric: str) -> Floats:
        return self._whole(self.statistics(metric, None))[0]

    def _whole(self, content: T | None) -> T:
        if content is None:
            raise InputError(f"{self.path} is damaged. Run its sweep again to restore it.")
        return content

    @property
    def failure(self) -> str | None:
        path = self.path / "failure.txt"
        return path.read_text("utf-8", "replace") if path.is_file() else None

    def set_failure(self, cause: str | None) -> None:
        if cause is None:
            (self.path / "failure.txt").unlink(missing_ok=True)
        else:
            write_atomically(self.path / "failure.txt", cause)


def _row(translation: Translation, segment: Segment) -> dict[str, Any]:
    return {name: getattr(translation, name) for name in _FIELDS} | {"source_hash": _source_hash(segment)}


def _source_hash(segment: Segment) -> str:
    return text_fingerprint((segment.source or "") + (f"\0{segment.context}" if segment.context else ""))
