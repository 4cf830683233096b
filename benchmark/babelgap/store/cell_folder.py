"""The files of one cell: one model under one prompt, on one direction of one corpus."""

import json
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from babelgap.files.fingerprints import file_fingerprint, text_fingerprint
from babelgap.files.writing import write_atomically, write_json
from babelgap.records import Evidence, Output, Reply, Results, Segment
from babelgap.stats.scales import Scale
from babelgap.store.journal import Journal
from babelgap.store.locks import locked
from babelgap.store.parquet import read_parquet, write_parquet

logger = logging.getLogger("babelgap")

_FIELDS = [field.name for field in fields(Reply) if field.name not in ("tool_calls", "group")]
_TYPES = dict.fromkeys((*_FIELDS, "source_hash"), pa.string())
_TYPES |= {"input_cut": pa.bool_(), "input_tokens": pa.int64(), "output_tokens": pa.int64(), "seconds": pa.float64()}
_FORMAT_1_FILES = {"bias": "bias", "judge": "verdicts", "gender": "gender"}
# Parquet cannot tell the shape of a column whose lists are all empty.
_JSON_COLUMNS = ("evidence", "words", "spans", "people", "findings")


class CellFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal = Journal(path, "journal")
        self._translations = path / "translations.parquet"

    def lock(self) -> AbstractContextManager[None]:
        return locked(self.path / ".lock")

    def prompted(self, segment: Segment) -> Segment:
        """With all that its model is shown of it, so that a change to any of that is translated again."""
        return segment

    def translations(self, segments: Sequence[Segment]) -> dict[str, Reply]:
        """Those that are stored for these segments. One whose source has changed since is not among them."""
        rows = self._rows()
        found = (rows.get((segment.id, _source_hash(self.prompted(segment)))) for segment in segments)
        return {row["id"]: Reply(*map(row.__getitem__, _FIELDS)) for row in found if row}

    def fingerprint(self) -> str | None:
        """Of the finished translations, which everything else in the folder is made from."""
        return file_fingerprint(self._translations) if self._translations.is_file() else None

    def append(self, translations: Sequence[Reply], segments: Mapping[str, Segment]) -> None:
        self._journal.append(
            [_row(translation, self.prompted(segments[translation.id])) for translation in translations]
        )

    def fold_journal(self, more: Sequence[tuple[Reply, Segment]] = ()) -> None:
        """Into translations.parquet. Rows for segments that are not in use now stay too."""
        journals = self._journal.files()
        if not journals and not more:
            return
        new = (_row(reply, self.prompted(segment)) for reply, segment in more)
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

    def results(self, name: str, key: str | None, ids: Sequence[str], scaled: bool) -> Results | None:
        """A scorer with a scale always has statistics, and one without always has evidence."""
        numbers = read_parquet(self._file(name, "metric"), key) if scaled else None
        table = read_parquet(self._file(name, "evidence"), key)
        if (numbers if scaled else table) is None:
            return None
        rows = {row.pop("id"): _coded(row, json.loads) for row in table.to_pylist()} if table else {}
        cleaned, raw = (
            numbers[column].combine_chunks().flatten().to_numpy().reshape(len(numbers), -1)
            if numbers and column in numbers.column_names
            else None
            for column in ("statistics", "raw_statistics")
        )
        return Results(cleaned, None if table is None else list(map(rows.get, ids)), raw_statistics=raw)

    def save_results(self, name: str, key: str, ids: Sequence[str], results: Results, scale: Scale | None) -> None:
        if results.evidence is not None:
            encode = partial(json.dumps, ensure_ascii=False)
            rows = [{"id": id} | _coded(row, encode) for id, row in zip(ids, results.evidence, strict=True) if row]
            names = dict.fromkeys(("id", *(column for row in rows for column in row)))
            write_parquet(self._file(name, "evidence"), {n: [row.get(n) for row in rows] for n in names}, key)
        if scale and results.statistics is not None:
            both = {"statistics": results.statistics, "raw_statistics": results.raw_statistics}
            lists = {
                n: pa.FixedSizeListArray.from_arrays(np.ravel(r), r.shape[1]) for n, r in both.items() if r is not None
            }
            scores = pa.array(scale.segment_scores(results.statistics), pa.float64())
            write_parquet(self._file(name, "metric"), {"id": ids, "score": scores} | lists, key)

    def _file(self, scorer: str, kind: str) -> Path:
        return self.path / f"{_FORMAT_1_FILES.get(scorer) or f'{kind}-{scorer}'}.parquet"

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

    @property
    def failure(self) -> str | None:
        path = self.path / "failure.txt"
        return path.read_text("utf-8", "replace") if path.is_file() else None

    def set_failure(self, cause: str | None) -> None:
        if cause is None:
            (self.path / "failure.txt").unlink(missing_ok=True)
        else:
            write_atomically(self.path / "failure.txt", cause)


def _coded(row: Evidence, code: Callable[[Any], Any]) -> Evidence:
    return row | {name: code(row[name]) for name in _JSON_COLUMNS if row.get(name) is not None}


def _row(translation: Reply, segment: Segment) -> dict[str, Any]:
    return {name: getattr(translation, name) for name in _FIELDS} | {"source_hash": _source_hash(segment)}


def _source_hash(segment: Segment) -> str:
    shown = (f"\0{text}" for text in (segment.context, segment.metadata.get("shown_terms")) if text)
    return text_fingerprint("".join((segment.source or "", *shown)))
