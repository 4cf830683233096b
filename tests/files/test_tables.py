import csv
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

from babelgap import InputError
from babelgap.files.spreadsheets import csv_text
from babelgap.files.tables import read_table
from babelgap.inputs.tables import systems_of_table
from babelgap.languages import parse_pair
from tests.files.joined_rows import may_be_taken_for_several_rows

HEADER = ["source", "reference", "translation"]
ROWS = [["null", "None", "NA"], ["007", 'He said, "no"; twice', "two\nlines"], ["Grüße", "নারী", "=1+1"]]


def read_outputs_table(path):
    return read_table(path, lambda names: "translation" in names, "a translation column")


def read(path):
    (found,) = systems_of_table(path, "", parse_pair("de-en"))
    return [[s.source, *s.references, text] for s, text in zip(found.segments, found.texts, strict=True)]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("header", [HEADER, ["SRC", " Ref ", "MT"], ["Source Text", "Target", "hyp"]])
def test_a_sheet_reads_the_same_however_it_was_saved(write, separator, encoding, header):
    rows = [["My results, May"], [], header, ROWS[0], ["", "", ""], *ROWS[1:], []]
    assert read(write("t.csv", delimited(rows, delimiter=separator).encode(encoding))) == ROWS


def test_every_format_keeps_cells_as_text(write, tmp_path):
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    pd.DataFrame(records).to_parquet(tmp_path / "t.parquet")
    book = openpyxl.Workbook()
    for row in (["Title"], HEADER, *ROWS):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    write("t.jsonl", [json.dumps(record) for record in records])
    write("t.json", json.dumps(records, indent=1))
    for suffix in ("parquet", "xlsx", "jsonl", "json"):
        assert read(tmp_path / f"t.{suffix}") == ROWS


def test_quotation_marks_in_a_plain_tsv_are_text(write):
    path = write("t.tsv", ["\t".join(HEADER), '"Ja\t"Yes\t"Yes', 'sagte er."\the said."\t"he said."'])
    assert read(path) == [['"Ja', '"Yes', '"Yes'], ['sagte er."', 'he said."', '"he said."']]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_csv_module_writes_comes_back(write, seed):
    chance = random.Random(seed)
    cells = ["x" + "".join(chance.choices('ab ,;\t"\n\u2028é你', k=chance.randrange(9))) for _ in range(30)]
    rows = [cells[start : start + 3] for start in range(0, 30, 3)]
    separator = chance.choice(",;\t")
    rows = [row for row in rows if not may_be_taken_for_several_rows(row, separator)]
    assert read(write("t.csv", delimited([HEADER, *rows], delimiter=separator))) == rows


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "a,b\n1,2\n", "needs a header.*Found: a,b"),
        ("t.csv", "source,reference,translation\na,b,c, d\n", "line 2: 4 cells"),
        ("t.csv", 'source,reference,translation\na,"b,c\n', "line 2: a quoted cell"),
        ("t.csv", "source,reference,translation\n", "no rows"),
        ("t.csv", "source,reference,hyp,mt\na,b,c,d\n", "both hyp and mt"),
        ("t.csv", f"source,reference,translation\na,{'b' * 100_001},c\n", "limit is 100,000"),
        ("t.jsonl", '{"source": "a"}\n{oops\n', "line 2: not valid JSON"),
        ("t.jsonl", '{"a":' * 5000 + "1" + "}" * 5000, "line 1"),
        ("t.xlsx", "not a workbook", "not an xlsx"),
        ("t.parquet", "PAR1", "not a whole Parquet"),
    ],
    ids=range(10),
)
def test_a_bad_table_is_refused_with_its_cause(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(write(name, content))


def test_written_cells_are_never_formulas():
    written = csv_text(["a", "b", "c"], [['=HYPERLINK("x")', " @SUM(1)", -1.5]])
    assert list(csv.reader(io.StringIO(written)))[1] == ['\'=HYPERLINK("x")', "' @SUM(1)", "-1.5"]


def quotation_over_rows(separator):
    cells = ["One.", '"We come tomorrow.', "Three.", 'Until then."', "Five."]
    return [f"reference{separator}translation", *(f"Row {n}{separator}{cell}" for n, cell in enumerate(cells))], cells


def test_a_quotation_that_runs_over_rows_of_a_tsv_joins_none(write):
    content, cells = quotation_over_rows("\t")
    assert [row["translation"] for row in read_outputs_table(write("t.tsv", content)).rows] == cells


@pytest.mark.parametrize("separator", ",;|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_quotation_that_would_join_rows_of_a_csv_is_refused(write, separator, ending):
    lines, _ = quotation_over_rows(separator)
    path = write("t.csv", ending.join(["My results", *lines]).encode())
    message = r'lines 4 to 6: each looks like a whole row.*write " inside a cell as "".*\.xlsx or JSON lines'
    with pytest.raises(InputError, match=message):
        read_outputs_table(path)


def test_both_fixes_that_the_refusal_names_work(write):
    _, cells = quotation_over_rows(",")
    own_rows = [["reference", "translation"], *(["Row", cell] for cell in cells)]
    table = read_outputs_table(write("t.csv", delimited(own_rows)))
    assert [row["translation"] for row in table.rows] == cells

    one_row = {"reference": "Row 1", "translation": "We come tomorrow.\nRow 2,Until then."}
    assert read_outputs_table(write("t.jsonl", [json.dumps(one_row)])).rows == [one_row]


@pytest.mark.parametrize("cell", ["Dear Ann,\nwell, we come.", "One.\nTwo, three.", "One.\rTwo.", "One.\r\nTwo."])
def test_prose_of_several_lines_is_one_cell(write, cell):
    path = write("t.csv", delimited([["reference", "translation"], ["Row", cell]]).encode())
    assert read_outputs_table(path).rows == [{"reference": "Row", "translation": cell}]
