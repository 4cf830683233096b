"""Taking a folder of format 1 over into format 2."""

import errno
import json
import shutil
from itertools import count
from pathlib import Path

import pytest

import babelgap
from babelgap.store import run_folder
from babelgap.store.stored_run import StoredRun

FORMAT_1 = sorted(path.name for path in Path(__file__).parent.glob("format-1*"))


@pytest.fixture(params=FORMAT_1)
def original(request):
    return Path(__file__).with_name(request.param)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def figures(cells):
    return [{name: (score["value"], score["ci"]) for name, score in cell["scores"].items()} for cell in cells]


def test_scores_flags_and_reviews_are_as_they_were_stored(original, tmp_path):
    copy = shutil.copytree(original, tmp_path / "copy")
    before = json.loads((original / "sweep" / "results.json").read_text())["cells"]
    after = StoredRun(copy / "sweep").results()["cells"]
    assert json.loads((copy / "sweep" / "manifest.json").read_text())["format"] == 2
    assert figures(after) == figures(before)
    assert [(cell["bias"], cell["judge"]) for cell in after] == [(cell["bias"], cell["judge"]) for cell in before]

    def of_slices(report):
        return {
            (each["locale"], each["dimension"]): (each["n"], each["gap"], each["review"]) for each in report["slices"]
        }

    reported = json.loads((original / "parity" / "report.json").read_text())
    assert of_slices(babelgap.parity_report(copy / "parity")) == of_slices(reported)


def test_stored_errors_and_flags_become_findings(tmp_path):
    copy = shutil.copytree(Path(__file__).with_name("format-1-a67ba79") / "sweep", tmp_path / "copy")
    cell = next(cell for cell, _ in StoredRun(copy).scored() if cell.planned.model == "a")
    (flag,) = cell.scored("bias", scaled=False).findings_at(0)
    assert (flag["type"], flag["category"], flag["translation"][0]["text"]) == ("bias", "gender", "He")
    (error,) = cell.scored("untranslated", scaled=True).findings_at(3)
    assert (error["type"], error["severity"], error["reason"]) == ("untranslated", "major", "The translation is empty.")


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("kind", "least_writes"), [("sweep", 5), ("parity", 3)])
def test_a_kill_before_any_write_of_the_migration_loses_nothing(original, tmp_path, monkeypatch, kind, least_writes):
    whole = shutil.copytree(original / kind, tmp_path / "whole")
    run_folder.RunFolder(whole, kind).manifest()
    replace = Path.replace
    for last_write in count():
        copy = shutil.copytree(original / kind, tmp_path / str(last_write))
        writes = count()

        def replace_or_die(path, target, writes=writes, last_write=last_write):
            if next(writes) == last_write:
                raise Killed
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace_or_die)
            try:
                run_folder.RunFolder(copy, kind).manifest()
                break
            except Killed:
                pass
        run_folder.RunFolder(copy, kind).manifest()
        assert contents(copy) == contents(whole)
    assert last_write >= least_writes


def test_a_read_only_folder_opens_and_stays_as_it_is(original, tmp_path, monkeypatch):
    copy = shutil.copytree(original, tmp_path / "archive")
    locked = run_folder.locked

    def locked_unless_archived(path, **options):  # permissions do not stop the superuser
        if path.is_relative_to(copy):
            raise OSError(errno.EROFS, "Read-only file system")
        return locked(path, **options)

    monkeypatch.setattr(run_folder, "locked", locked_unless_archived)
    assert babelgap.leaderboard([copy / "sweep"], out=tmp_path / "site").is_file()
    assert babelgap.parity_report(copy / "parity")["slices"]
    assert contents(copy) == contents(original)


def test_a_parity_run_that_had_lost_rows_is_not_vouched_for(tmp_path):
    copy = shutil.copytree(Path(__file__).with_name("format-1") / "parity", tmp_path / "copy")
    rows = (copy / "scores.jsonl").read_text().splitlines(keepends=True)
    (copy / "scores.jsonl").write_text("".join(row for row in rows if '"register"' not in row))
    with pytest.raises(babelgap.InputError, match=r"scores\.jsonl is not as the run left it"):
        babelgap.parity_report(copy)
