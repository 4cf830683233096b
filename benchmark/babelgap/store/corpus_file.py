"""One direction of a corpus as a Parquet file."""

import json
from pathlib import Path

import pyarrow as pa

from babelgap.records import Corpus, Segment
from babelgap.store.parquet import key_of, read_parquet, write_parquet

_METADATA = "meta."


def write_corpus(path: Path, corpus: Corpus) -> None:
    segments = [*corpus.segments, *corpus.spare]
    names = dict.fromkeys(name for segment in segments for name in segment.metadata)
    columns = {
        "id": [segment.id for segment in segments],
        "source": [segment.source for segment in segments],
        "references": [segment.references for segment in segments],
        "row": pa.array([*corpus.rows, *[None] * len(corpus.spare)], pa.int64()),
    } | {_METADATA + name: [segment.metadata.get(name) for segment in segments] for name in names}
    write_parquet(path, columns, json.dumps({"total_rows": corpus.total_rows, "skipped": corpus.skipped}))


def read_corpus(path: Path) -> Corpus | None:
    table = read_parquet(path)
    if table is None:
        return None
    columns = table.to_pydict()
    metadata = {name.removeprefix(_METADATA): cells for name, cells in columns.items() if name.startswith(_METADATA)}
    segments = [
        Segment(id, source, tuple(texts), {name: cells[n] for name, cells in metadata.items() if cells[n] is not None})
        for n, (id, source, texts) in enumerate(
            zip(columns["id"], columns["source"], columns["references"], strict=True)
        )
    ]
    rows = [row for row in columns["row"] if row is not None]
    return Corpus(segments[: len(rows)], segments[len(rows) :], rows, **json.loads(key_of(table.schema)))
