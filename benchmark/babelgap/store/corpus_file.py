"""One direction of a corpus as a Parquet file."""

import json
from pathlib import Path

import pyarrow as pa

from babelgap.records import Corpus, Segment
from babelgap.store.parquet import key_of, read_parquet, write_parquet

_METADATA = "meta."


def write_corpus(path: Path, corpus: Corpus) -> None:
    """Write the sample and then the spare segments, which have no row number."""
    segments = [*corpus.segments, *corpus.spare]
    columns = {
        "id": [segment.id for segment in segments],
        "source": [segment.source for segment in segments],
        "references": [segment.references for segment in segments],
        "row": pa.array([*corpus.rows, *(None for _ in corpus.spare)], pa.int64()),
    }
    for name in dict.fromkeys(name for segment in segments for name in segment.metadata):
        columns[_METADATA + name] = [segment.metadata.get(name) for segment in segments]
    write_parquet(path, columns, json.dumps({"total_rows": corpus.total_rows, "skipped": corpus.skipped}))


def read_corpus(path: Path) -> Corpus | None:
    """Read a corpus that `write_corpus` wrote. Give None if the file is absent or damaged."""
    table = read_parquet(path)
    if table is None:
        return None
    columns = table.to_pydict()
    metadata_columns = {
        name.removeprefix(_METADATA): cells for name, cells in columns.items() if name.startswith(_METADATA)
    }
    segments = []
    for place, id in enumerate(columns["id"]):
        metadata = {name: cells[place] for name, cells in metadata_columns.items() if cells[place] is not None}
        segments.append(Segment(id, columns["source"][place], tuple(columns["references"][place]), metadata))
    rows = [row for row in columns["row"] if row is not None]
    counts = json.loads(key_of(table.schema))
    return Corpus(segments[: len(rows)], segments[len(rows) :], rows, counts["total_rows"], counts["skipped"])
