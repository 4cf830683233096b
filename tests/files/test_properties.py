"""Whatever a standard writer saves is read back, and any other bytes get a message."""

import contextlib
import csv
import gzip
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from babelgap import InputError
from babelgap.files.lines import read_lines
from babelgap.files.settings import read_yaml
from babelgap.files.tables import read_table
from tests.files.joined_rows import may_be_taken_for_several_rows

HEADER = ["id", "source", "reference"]
AWKWARD = st.sampled_from([*',;|\t"\n \u2028\u0085=', "null", "007", "নারী"])
CELLS = st.lists(AWKWARD | st.characters(exclude_categories=("Cs", "Cc", "Cn")), max_size=6).map("".join)
ROWS = st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5).map(
    lambda rows: [[f"r{number}", *row] for number, row in enumerate(rows)]
)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
ENDINGS = st.sampled_from(["\n", "\r\n"])


def read(path):
    return [list(row.values()) for row in read_table(path, lambda columns: "source" in columns, "a source").rows]


@given(lines=st.lists(CELLS.map(lambda cell: cell.replace("\n", "").lstrip("\ufeff"))), encoding=ENCODINGS, end=ENDINGS)
def test_lines_come_back(write, lines, encoding, end):
    data = "".join(line + end for line in lines).encode(encoding)
    assert read_lines(write("a.txt", data)) == read_lines(write("a.gz", gzip.compress(data))) == lines


@given(
    rows=ROWS,
    separator=st.sampled_from(",;\t|"),
    encoding=ENCODINGS,
    end=ENDINGS,
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    top=st.sampled_from([[], [["Results, May"], []]]),
)
def test_delimited_cells_come_back(write, rows, separator, encoding, end, quoting, top):
    assume(not any(may_be_taken_for_several_rows(row, separator) for row in rows))
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows([*top, HEADER, *rows, []])
    assert read(write("t.csv", text.getvalue().encode(encoding))) == rows


@given(rows=ROWS)
@pytest.mark.lengthy
def test_cells_of_the_other_formats_come_back(write, tmp_path, rows):
    records = [dict(zip(HEADER, row, strict=True)) for row in rows]
    write("t.jsonl", [json.dumps(record, ensure_ascii=False) for record in records])
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "t.parquet")
    book = openpyxl.Workbook()
    for row in (HEADER, *rows):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert [read(tmp_path / f"t.{suffix}") for suffix in ("jsonl", "parquet", "xlsx")] == [rows] * 3


@given(
    start=st.sampled_from([b"", b"source,b\n", b'{"source": ', b"[", b"PAR1", b"PK\3\4", b"\xff\xfe", b"\x1f\x8b"]),
    rest=st.binary(max_size=30) | st.text('{}[]",:;&*!-\n\r a1', max_size=30).map(str.encode),
)
def test_any_bytes_give_text_or_a_message(write, start, rest):
    for name in ("t.csv", "t.csv.gz", "t.jsonl", "t.parquet", "t.xlsx"):
        with contextlib.suppress(InputError):
            assert all(isinstance(cell, str) for row in read(write(name, start + rest)) for cell in row)
    with contextlib.suppress(InputError):
        read_yaml(write("t.yaml", start + rest))
