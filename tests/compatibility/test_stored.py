"""Folders that each released format wrote. Every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest
import sacrebleu

import babelgap
from babelgap.store.run_folder import FORMAT
from tests.compatibility.stored import TEXTS, WITH_ERRORS, answer, write_inputs
from tests.fake_endpoint import serving
from tests.public_data import lines, rows

# Each stored folder, with how its sweep was configured.
FOLDERS = {
    "format-1": {},
    "format-1-366620a": {"shots": True},
    "format-1-a67ba79": {"shots": True, "metrics": WITH_ERRORS},
    "format-2": {"shots": True, "metrics": WITH_ERRORS},
}


@pytest.fixture(params=FOLDERS)
def stored(request, tmp_path):
    return shutil.copytree(Path(__file__).with_name(request.param), tmp_path / "stored")


def test_every_format_has_a_stored_folder():
    assert {f"format-{number}" for number in range(1, FORMAT + 1)} <= FOLDERS.keys()


def test_a_sweep_opens(stored, tmp_path):
    babelgap.export(stored / "sweep", out=tmp_path / "text")
    texts = [lines(path) for path in (tmp_path / "text").rglob("*") if path.is_file()]
    cleaned, references = [row[2].rpartition("\n")[2] for row in TEXTS], [row[1] for row in TEXTS]
    assert cleaned in texts and references in texts and [row[0] for row in TEXTS] in texts
    cell = next(cell for cell in babelgap.slice_run(stored / "sweep", by="domain") if cell["model"] == "a")
    assert cell["scores"]["chrf"]["value"] == pytest.approx(sacrebleu.corpus_chrf(cleaned, [references]).score)
    assert (cell["bias"]["flagged"]["count"], cell["judge"]["confirmed"]["count"]) == (1, 1)
    assert [cell["state"] for cell in babelgap.status(stored / "sweep")["cells"]] == ["done", "done"]
    assert babelgap.compare_run(stored / "sweep")["segments"] == len(TEXTS)
    assert babelgap.leaderboard([stored / "sweep"], out=tmp_path / "site").is_file()


def test_a_parity_run_opens_with_its_review(stored):
    slices = {each["dimension"]: each for each in babelgap.parity_report(stored / "parity")["slices"]}
    assert (slices["register"]["failed_here_only"], slices["json_valid"]["review"]["reviewer"]) == (2, "QA")


@pytest.mark.models
def test_nothing_that_was_paid_for_is_asked_again(stored, request):
    with serving(answer) as server:
        write_inputs(stored, server.root, **FOLDERS[request.node.callspec.params["stored"]])
        assert babelgap.run(stored / "sweep.yaml", out=stored / "sweep")["failures"] == []
        assert babelgap.run_parity(stored / "suite.yaml", out=stored / "parity")["run"]["reused"] == 8
    assert server.requests == []


def test_a_sample_can_still_be_merged(stored, write, tmp_path):
    sheet = rows(stored / "sample" / "sheet.csv")
    first, second = (write(name, ["id,label", *(f"{row['id']},none" for row in sheet)]) for name in ("a.csv", "b.csv"))
    assert babelgap.merge_annotations(stored / "sample", first=first, second=second, out=tmp_path / "g.jsonl") == 3


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("sweep/manifest.json", ["status", "stored/sweep"]),
        ("sweep/manifest.json", ["leaderboard", "stored/sweep", "--out", "site"]),
        ("parity/manifest.json", ["parity", "report", "stored/parity"]),
        ("sample/key.json", ["bias", "agree", "stored/sample", "a.csv", "b.csv"]),
    ],
)
@pytest.mark.parametrize("stored", ["format-2"], indirect=True)
@pytest.mark.lengthy
def test_a_newer_format_is_refused(stored, cli, file, command):
    (stored / file).write_text(json.dumps(json.loads((stored / file).read_text()) | {"format": FORMAT + 1}))
    assert "Upgrade babelgap" in cli(*command, code=2).stderr
