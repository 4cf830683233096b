"""The files of one cell: one model under one prompt, on one direction of one corpus."""

import json
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from babelgap.arrays import Floats
from babelgap.files.fingerprints import file_fingerprint, text_fingerprint
from babelgap.files.writing import write_atomically, write_json
from babelgap.records import Evidence, Output, Reply, Results, Segment
from babelgap.stats.scales import Scale
from babelgap.store.journal import Journal
from babelgap.store.locks import locked
from babelgap.store.parquet import read_parquet, write_parquet

logger = logging.getLogger("babelgap")

_REPLY_COLUMNS = {
    "id": pa.string(),
    "text": pa.string(),
    "finish": pa.string(),
    "input_cut": pa.bool_(),
    "served_by": pa.string(),
    "input_tokens": pa.int64(),
    "output_tokens": pa.int64(),
    "seconds": pa.float64(),
}
_TRANSLATION_COLUMNS = _REPLY_COLUMNS | {"source_hash": pa.string()}
_STATISTICS_COLUMNS = ("statistics", "raw_statistics", "cleaned_statistics")
# The scorers whose evidence users read by its file's name. Any other's is in evidence-NAME.parquet.
_EVIDENCE_FILES = {"bias": "bias", "judge": "verdicts", "gender": "gender", "fairness": "fairness"}
# Parquet cannot tell the shape of a column whose lists are all empty.
_JSON_COLUMNS = ("evidence", "words", "spans", "people", "findings", "source_words", "outcomes")


class CellFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal = Journal(path, "journal")
        self._translations = path / "translations.parquet"

    def lock(self) -> AbstractContextManager[None]:
        return locked(self.path / ".lock")

    def prompted(self, segment: Segment) -> Segment:
        """Give a segment with all that its model is shown, so that a change to any of that is translated again."""
        return segment

    def translations(self, segments: Sequence[Segment]) -> dict[str, Reply]:
        """Give the stored replies for these segments, by id. One whose source has changed since is left out."""
        rows = self._rows()
        replies = {}
        for segment in segments:
            row = rows.get((segment.id, _source_hash(self.prompted(segment))))
            if row:
                replies[segment.id] = Reply(**{name: row[name] for name in _REPLY_COLUMNS})
        return replies

    def fingerprint(self) -> str | None:
        """Give the digest of the finished translations, which everything else in the folder is made from."""
        return file_fingerprint(self._translations) if self._translations.is_file() else None

    def append(self, replies: Sequence[Reply], segments: Mapping[str, Segment]) -> None:
        """Save one batch of replies in the journal."""
        self._journal.append([_row(reply, self.prompted(segments[reply.id])) for reply in replies])

    def fold_journal(self, more: Sequence[tuple[Reply, Segment]] = ()) -> None:
        """Move the journal, and any more replies, into translations.parquet. Rows that are not in use now stay too."""
        journals = self._journal.files()
        if not journals and not more:
            return
        by_key = self._rows()
        for reply, segment in more:
            row = _row(reply, self.prompted(segment))
            by_key[row["id"], row["source_hash"]] = row
        rows = sorted(by_key.values(), key=lambda row: (len(row["id"]), row["id"]))
        self._set_damaged_translations_aside()
        columns = {name: pa.array([row[name] for row in rows], kind) for name, kind in _TRANSLATION_COLUMNS.items()}
        write_parquet(self._translations, columns)
        for path in journals:
            path.unlink(missing_ok=True)

    def _set_damaged_translations_aside(self) -> None:
        """Rename a file of translations that cannot be read. It was paid for, so it is never deleted."""
        if self._translations.exists() and read_parquet(self._translations) is None:
            kept = self._translations.rename(self.path / f"translations-{time.time_ns()}.damaged")
            logger.warning(
                "%s could not be read, so it was made again. The old file is %s.", self._translations, kept.name
            )

    def _rows(self) -> dict[tuple[str, str], dict[str, Any]]:
        """Give every stored translation, by its id and the hash of its source."""
        # The journal is read first, so that a reader misses nothing while a writer folds it.
        rows = [row for row in self._journal.rows() if row.keys() >= _TRANSLATION_COLUMNS.keys()]
        table = read_parquet(self._translations)
        if table:
            rows += table.to_pylist()
        return {(row["id"], row["source_hash"]): row for row in rows}

    def outputs(self, key: str | None) -> list[Output] | None:
        """Read the cleaned translations, if they were made under this key. With no key, any will do."""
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
        """Read a scorer's results, if they were made under this key.

        A scorer with a scale always has statistics, and one without always has evidence.
        """
        statistics = read_parquet(self._metric_file(name), key) if scaled else None
        evidence = read_parquet(self._evidence_file(name), key)
        if (statistics if scaled else evidence) is None:
            return None
        return Results(
            statistics=_matrix(statistics, "statistics"),
            evidence=None if evidence is None else _evidence_by_segment(evidence, ids),
            raw_statistics=_matrix(statistics, "raw_statistics"),
            cleaned_statistics=_matrix(statistics, "cleaned_statistics"),
        )

    def save_results(self, name: str, key: str, ids: Sequence[str], results: Results, scale: Scale | None) -> None:
        """Write a scorer's evidence and its statistics under a key, each in a file of its own."""
        if results.evidence is not None:
            write_parquet(self._evidence_file(name), _evidence_columns(results.evidence, ids), key)
        if scale is None or results.statistics is None:
            return
        columns = {"id": ids, "score": pa.array(scale.segment_scores(results.statistics), pa.float64())}
        for column in _STATISTICS_COLUMNS:
            matrix = getattr(results, column)
            if matrix is not None:
                columns[column] = pa.FixedSizeListArray.from_arrays(np.ravel(matrix), matrix.shape[1])
        write_parquet(self._metric_file(name), columns, key)

    def _metric_file(self, scorer: str) -> Path:
        return self.path / f"metric-{scorer}.parquet"

    def _evidence_file(self, scorer: str) -> Path:
        name = _EVIDENCE_FILES.get(scorer, f"evidence-{scorer}")
        return self.path / f"{name}.parquet"

    @property
    def was_scored(self) -> bool:
        return (self.path / "outputs.parquet").is_file()

    def summary(self, key: str | None) -> Any:
        """Read the cell's summary, if it was made under this key and every file beside it is as it was then."""
        saved = self._saved_summary()
        if not saved or key not in (None, saved["key"]) or self._changed(saved["files"]):
            return None
        return saved["cell"]

    def save_summary(self, key: str, cell: Any) -> None:
        write_json(self.path / "summary.json", {"key": key, "files": self._digests(), "cell": cell})

    def drop_damaged(self) -> None:
        """Delete the summary, and each derived file that has changed since. Damage may leave a file readable."""
        saved = self._saved_summary()
        if not saved:
            return
        for name in self._changed(saved["files"]) - {self._translations.name}:
            (self.path / name).unlink(missing_ok=True)
        (self.path / "summary.json").unlink()

    def _saved_summary(self) -> Any:
        """Read summary.json. Give None if it is absent or damaged."""
        try:
            saved = json.loads((self.path / "summary.json").read_bytes())
            return {"key": saved["key"], "files": dict(saved["files"]), "cell": saved["cell"]}
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def _digests(self) -> dict[str, str]:
        return {path.name: file_fingerprint(path) for path in sorted(self.path.glob("*.parquet"))}

    def _changed(self, recorded: Mapping[str, str]) -> set[str]:
        """Name the files that are new, gone or other than a summary recorded."""
        digests = self._digests()
        # Only the last part of a recorded name is used, so that an edited summary cannot point outside the cell.
        return {Path(name).name for name in digests.keys() | recorded.keys() if digests.get(name) != recorded.get(name)}

    @property
    def failure(self) -> str | None:
        path = self.path / "failure.txt"
        return path.read_text("utf-8", "replace") if path.is_file() else None

    def set_failure(self, cause: str | None) -> None:
        """Note why the cell is incomplete, or with None that it no longer is."""
        if cause is None:
            (self.path / "failure.txt").unlink(missing_ok=True)
        else:
            write_atomically(self.path / "failure.txt", cause)


def _matrix(table: Any, column: str) -> Floats | None:
    """Read a column of lists of one length as a matrix, if there is such a table and column."""
    if table is None or column not in table.column_names:
        return None
    matrix: Floats = table[column].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    return matrix


def _evidence_columns(evidence: Sequence[Evidence | None], ids: Sequence[str]) -> dict[str, list[Any]]:
    """Lay evidence out as columns, with a row for each segment that has any."""
    encode = partial(json.dumps, ensure_ascii=False)
    rows = [{"id": id} | _with_json_columns(row, encode) for id, row in zip(ids, evidence, strict=True) if row]
    names = dict.fromkeys(("id", *(name for row in rows for name in row)))
    return {name: [row.get(name) for row in rows] for name in names}


def _evidence_by_segment(table: Any, ids: Sequence[str]) -> list[Evidence | None]:
    by_id = {row.pop("id"): _with_json_columns(row, json.loads) for row in table.to_pylist()}
    return [by_id.get(id) for id in ids]


def _with_json_columns(row: Evidence, convert: Callable[[Any], Any]) -> Evidence:
    """Encode or decode the values that are stored as JSON."""
    return row | {name: convert(row[name]) for name in _JSON_COLUMNS if row.get(name) is not None}


def _row(reply: Reply, segment: Segment) -> dict[str, Any]:
    return {name: getattr(reply, name) for name in _REPLY_COLUMNS} | {"source_hash": _source_hash(segment)}


def _source_hash(segment: Segment) -> str:
    """Give the digest of the texts that a model was shown for a segment."""
    beside_source = filter(None, (segment.context, *map(segment.metadata.get, ("shown_terms", "shown_document"))))
    return text_fingerprint("\0".join((segment.source or "", *beside_source)))
