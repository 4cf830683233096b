import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from babelgap import InputError
from babelgap.files import lines, packed
from babelgap.files.json_lines import json_records
from babelgap.files.settings import read_yaml
from babelgap.files.tables import read_table


def read(path):
    return read_table(path, lambda columns: "a" in columns, "a").rows


def workbook(path, cells):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    book.save(path)
    return path


def test_the_size_limit_holds_for_what_a_small_file_unpacks_to(tmp_path, write, monkeypatch):
    cells = ["x" * 1000] * 500
    pq.write_table(pa.table({"a": cells}), tmp_path / "t.parquet")
    paths = [
        tmp_path / "t.parquet",
        write("t.csv.gz", gzip.compress("\n".join(["a", *cells]).encode())),
        workbook(tmp_path / "t.xlsx", {"A1": "a"} | {f"A{n}": f"{cell}{n}" for n, cell in enumerate(cells, 2)}),
    ]
    assert [len(read(path)) for path in paths] == [500] * 3
    monkeypatch.setattr(lines, "MAX_FILE_BYTES", 50_000)
    for path in paths:
        assert path.stat().st_size < 50_000
        with pytest.raises(InputError, match="over 50,000 bytes"):
            read(path)


def test_too_many_cells_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MAX_CELLS", 1000)
    pq.write_table(pa.table({"a": [None] * 1001}), tmp_path / "t.parquet")
    for path in (tmp_path / "t.parquet", workbook(tmp_path / "t.xlsx", {"A1": "a", "XFD2": " "})):
        with pytest.raises(InputError, match="over 1,000 cells"):
            read(path)


def test_a_stray_blank_far_away_and_short_rows_change_nothing(tmp_path):
    cells = {"A1": "a", "B1": "b", "A2": "x", "B4": 7, "XFD50000": " "}
    assert read(workbook(tmp_path / "t.xlsx", cells)) == [{"a": "x", "b": ""}, {"a": "", "b": "7"}]


def test_nesting_is_read_up_to_its_limit(write):
    def nested(depth):
        return '{"a":' * depth + "1" + "}" * depth

    assert read_yaml(write("a.yaml", nested(64))) == json.loads(nested(64))
    assert next(json_records(write("a.jsonl", nested(64))))[1] == json.loads(nested(64))
    for reader in (read_yaml, lambda path: list(json_records(path))):
        with pytest.raises(InputError, match="over 64 levels"):
            reader(write("a", nested(65)))


def test_aliases_that_stand_for_billions_are_refused(write):
    levels = ["k0: &k0 [x]", *(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 10)}]" for n in range(1, 12))]
    with pytest.raises(InputError, match="over 1,000,000 values"):
        read_yaml(write("a.yaml", levels))


def test_a_config_cannot_run_code(write, tmp_path):
    with pytest.raises(InputError, match="line 1: not valid YAML"):
        read_yaml(write("a.yaml", f"models: !!python/object/apply:os.mkdir ['{tmp_path / 'ran'}']"))
    assert not (tmp_path / "ran").exists()
