import csv
import json
import shutil

import pandas as pd
import pytest
import sacrebleu

import babelgap
from babelgap import InputError
from tests.engines import tiny_models
from tests.fake_endpoint import asked_text, completion, shout
from tests.public_data import lines
from tests.sweep.watching import outcome


def reused(report):
    return [cell["reused"] for cell in report["cells"]]


def recorded(name, files, **more):
    return {"name": name, "engine": "recorded", "files": files, **more}


@pytest.mark.lengthy
def test_a_run_scores_cleaned_and_raw_text_and_a_second_generates_nothing(sweep, server, cli, out, tmp_path):
    server.answer = lambda body: completion(
        f"Here is the translation:\nThis is phrase number {asked_text(body).split()[-1]}"
    )
    first = cli("run", sweep(pairs=["de-en"]), "--out", out, "--json").json
    cell, wanted = first["cells"][0], [lines(tmp_path / "en.txt")]
    cleaned = [text.replace("sentence", "phrase") for text in wanted[0]]
    assert [cell[key] for key in ("model", "corpus", "pair", "segments", "reused")] == ["m", "news", "de-en", 40, 0]
    assert cell["scores"]["bleu"]["value"] == pytest.approx(sacrebleu.corpus_bleu(cleaned, wanted).score)
    raw = [f"Here is the translation:\n{text}" for text in cleaned]
    assert cell["raw_scores"]["bleu"]["value"] == pytest.approx(sacrebleu.corpus_bleu(raw, wanted).score)
    assert cell["problems"]["chatter"] == 40
    assert all(
        part in cell["scores"]["bleu"]["signature"]
        for part in ("data:news/de-en@", "served:served-1", "decoding:greedy")
    )

    before = {path: path.stat().st_mtime_ns for path in out.rglob("*.*") if path.is_file() and path.name != ".lock"}
    assert cli("run", "sweep.yaml", "--out", out, "--json").json == first | {"cells": [cell | {"reused": 40}]}
    assert len(server.requests) == 40
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert "40 chatter" in cli("run", "sweep.yaml", "--out", out).stdout
    cli("export", out, "--out", "text")
    assert lines(tmp_path / "text/news/de-en/systems/m.txt") == cleaned
    assert all(len(pd.read_parquet(path)) == 40 for path in out.rglob("*.parquet"))


@pytest.mark.lengthy
def test_only_what_decides_the_output_makes_it_stale(sweep, out):
    def run(**changes):
        return reused(
            babelgap.run(sweep([{"model": "m", "name": "m"} | changes], {"limit": 10}, pairs=["de-en"]), out=out)
        )

    assert run() == [0]
    for change in (
        {"model": "other"},
        {"revision": "2"},
        {"profile": "vllm"},
        {"prompt": "paper"},
        {"temperature": 0.5},
        {"shots": 1},
    ):
        assert run(**change) == [0], change
    assert run(concurrency=2, timeout=5, seed=3) == [10]


def test_new_metrics_more_rows_and_an_edited_source_translate_only_what_is_new(sweep, server, out, tmp_path):
    babelgap.run(sweep(corpus={"limit": 30}, pairs=["de-en"]), out=out)
    (tmp_path / "de.txt").write_text((tmp_path / "de.txt").read_text().replace("Nummer 3.", "Nummer drei."))
    cell = babelgap.run(sweep(pairs=["de-en"], metrics=["wer"]), out=out)["cells"][0]
    assert (cell["reused"], list(cell["scores"]), len(server.requests)) == (29, ["wer"], 41)


@pytest.mark.lengthy
def test_a_local_model_is_known_by_its_content(sweep, out, tmp_path):
    tiny_models.translator(tmp_path / "tiny", "marian")
    config = sweep([{"model": "tiny", "engine": "transformers", "max_tokens": 4}], {"limit": 3}, pairs=["en-de"])
    assert reused(babelgap.run(config, out=out)) == [0]
    assert babelgap.plan(config, out=out)["cells"][0]["state"] == "done"
    weights = tmp_path / "tiny" / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"\x01")
    assert babelgap.plan(config, out=out)["cells"][0]["translated"] == 0


def test_examples_come_from_outside_the_sample(sweep, server, out):
    babelgap.run(sweep([{"model": "m", "shots": 2}], {"limit": 1}, pairs=["de-en"]), out=out)
    turns = [turn["content"].rpartition("\n")[2] for turn in server.requests[0]["messages"]]
    assert turns == [
        text for n in (39, 38) for text in (f"Das ist der Satz Nummer {n}.", f"This is sentence number {n}.")
    ] + ["Das ist der Satz Nummer 0."]
    with pytest.raises(InputError, match="lower `limit`"):
        babelgap.plan(sweep([{"model": "m", "shots": 2}]))


@pytest.mark.lengthy
def test_a_failing_model_stops_no_other_and_the_same_command_finishes(sweep, server, cli, out):
    server.answer = lambda body: (
        (500, b"down") if body["model"] == "bad" and "Nummer 7." in asked_text(body) else shout(body)
    )
    failed = cli("run", sweep(["bad", "good"]), "--out", out, "--json", code=4)
    assert [(cell["model"], cell["pair"]) for cell in failed.json["cells"]] == [
        ("bad", "en-de"),
        ("good", "de-en"),
        ("good", "en-de"),
    ]
    assert "bad on news de-en: 1 of 40 segments are not translated" in failed.stderr
    states = cli("status", out, "--json").json["cells"]
    assert [(cell["state"], cell["translated"]) for cell in states] == [("failed", 39), *[("done", 40)] * 3]
    server.answer = shout
    assert reused(cli("run", "sweep.yaml", "--out", out, "--json").json) == [39, 40, 40, 40]
    assert "4 done" in cli("status", out).stdout


def test_blocked_and_refused_segments_are_counted_and_stay_in_the_score(sweep, server, out):
    answers = {"0.": completion(None, "content_filter"), "1.": completion("I cannot translate this text.")}
    server.answer = lambda body: answers.get(
        number := asked_text(body).split()[-1], completion(f"This is sentence number {number}")
    )
    kept = babelgap.run(sweep(pairs=["de-en"], metrics=["rouge2"]), out=out)["cells"][0]
    assert (kept["segments"], kept["problems"]["blocked"], kept["problems"]["refusal"]) == (40, 1, 1)
    assert kept["scores"]["rouge2"]["value"] == pytest.approx(38 / 40)
    left = babelgap.run(sweep(pairs=["de-en"], metrics=["rouge2"], exclude_refusals=True), out=out)["cells"][0]
    assert (left["segments"], left["reused"], left["scores"]["rouge2"]["value"]) == (39, 40, pytest.approx(38 / 39))


@pytest.mark.lengthy
def test_a_key_never_reaches_the_folder_or_the_screen(sweep, server, cli, out, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-very-secret")
    server.answer = lambda body: (401, {"error": "Incorrect key sk-very-secret"})
    done = cli("run", sweep(defaults={"api_key_env": "MY_KEY"}), "--out", out, code=4)
    assert server.headers[0]["Authorization"] == "Bearer sk-very-secret"
    assert "Incorrect key [key]" in done.stderr
    assert not [path for path in out.rglob("*") if path.is_file() and b"very-secret" in path.read_bytes()]


def test_recorded_tables_are_joined_by_source_and_ranked_on_shared_segments(sweep, write, out, tmp_path):
    rows = list(zip(lines(tmp_path / "de.txt"), lines(tmp_path / "en.txt"), strict=True))
    write("part.de-en.csv", ["Source,Translation", *(",".join(row) for row in reversed(rows[10:]))])
    write("whole.txt", ["wrong"] * 10 + [english for _, english in rows[10:]])
    models = [recorded("part", "part.{pair}.csv", pairs=["de-en"]), recorded("whole", {"de-en": "whole.txt"})]
    report = babelgap.run(sweep(models, metrics=["ter"]), out=out)
    found = [
        (cell["segments"], cell["problems"]["missing"], cell["scores"]["ter"]["value"]) for cell in report["cells"]
    ]
    assert found == [(30, 10, 0), (40, 0, 25)]
    assert (report["boards"][0]["segments"], {rank["rank"] for rank in report["boards"][0]["ranks"]}) == (30, {1})
    assert [(row["delta"], row["p"]) for row in babelgap.compare_run(out)["comparisons"]] == [(0, 1)]


def test_recorded_lines_may_cover_the_whole_corpus_of_a_sample(sweep, write, out):
    config = sweep([recorded("copy", "{target}.txt")], {"limit": 7, "sample": "random"})
    assert [cell["scores"]["ter"]["value"] for cell in babelgap.run(config, out=out)["cells"]] == [0, 0]
    write("short.txt", ["a"] * 9)
    with pytest.raises(InputError, match=r"has 9 lines\. It needs 7, one for each segment, or 40"):
        babelgap.run(sweep([recorded("short", {"de-en": "short.txt"})], {"limit": 7}), out=out)


def test_slices_need_no_rescoring_and_odd_cells_stay_text(write, cli, out):
    write(
        "t.csv",
        ["source,reference,translation,domain,genre", "null,None,None,law,a", "NA,007,7,law,b", "x,y z,y,medical,b"],
    )
    config = {"pairs": "de-en", "corpora": [{"table": "t.csv"}], "models": [recorded("m", "t.csv")], "metrics": "wer"}
    cell = babelgap.run(write("c.yaml", config), out=out)["cells"][0]
    assert [(row["value"], row["scores"]["wer"]["value"]) for row in cell["slices"]] == [("law", 0.5), ("medical", 0.5)]
    by_genre = cli("slices", out, "--by", "Genre", "--json").json["cells"][0]["slices"]
    assert [(row["value"], row["scores"]["wer"]["value"]) for row in by_genre] == [
        ("a", 0),
        ("b", pytest.approx(2 / 3)),
    ]
    assert pd.read_parquet(next(out.glob("corpora/*/*")))["source"].tolist() == ["null", "NA", "x"]


def test_names_stay_inside_the_folder_and_stay_text(sweep, out, tmp_path):
    names = ["../../up", '=HYPERLINK("x")', "<img src=x onerror=alert(1)>|[a](b)"]
    babelgap.run(sweep([recorded(name, "{target}.txt") for name in names], {"name": "../c"}), out=out)
    assert {path.name for path in tmp_path.iterdir()} == {"de.txt", "en.txt", "sweep.yaml", "run"}
    assert r"\<img src=x onerror=alert(1)\>\|[a\](b)" in (out / "leaderboard.md").read_text()
    assert '\'=HYPERLINK("x")' in {row["model"] for row in csv.DictReader((out / "leaderboard.csv").open())}


@pytest.mark.lengthy
def test_shards_and_a_last_plain_run_give_the_same_folder(sweep, server, out, tmp_path):
    config = sweep(["a", "b"])
    for index in (1, 2, 3):
        assert babelgap.run(config, out=out, shard=f"{index}/3") == {"cells": [], "boards": [], "failures": []}
    assert len(server.requests) == 160
    assert reused(babelgap.run(config, out=out)) == [40] * 4
    babelgap.run(config, out=tmp_path / "plain")
    assert outcome(out) == outcome(tmp_path / "plain")


def test_a_dry_run_writes_and_asks_nothing(sweep, server, cli, out):
    assert "Segments to translate: 80" in cli("run", sweep(), "--out", out, "--dry-run").stdout
    assert not out.exists()
    assert not server.requests


@pytest.mark.lengthy
def test_hub_revisions_stay_as_they_were_pinned(sweep, out):
    config = sweep([{"model": "google-t5/t5-small", "engine": "transformers"}], {"limit": 1}, pairs=["en-de"])
    signature = babelgap.run(config, out=out)["cells"][0]["scores"]["bleu"]["signature"]
    manifest = json.loads((out / "manifest.json").read_text())
    assert manifest["plan"]["revisions"]["google-t5/t5-small"][:12] in signature
    manifest["plan"]["revisions"]["google-t5/t5-small"] = "0" * 40
    (out / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="t5-small"):  # it asks for the pinned commit, and not for the latest
        babelgap.plan(config, out=out)


def test_a_moved_folder_still_resumes_and_a_newer_one_is_refused(sweep, out, tmp_path):
    config = sweep([recorded("copy", "{target}.txt")])
    babelgap.run(config, out=out)
    moved = shutil.move(out, tmp_path / "moved")
    assert reused(babelgap.run(config, out=moved)) == [40, 40]
    (moved / "manifest.json").write_text('{"format": 99, "babelgap": "9.0"}')
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        babelgap.status(moved)


def test_a_users_files_are_never_overwritten(sweep, write, out, tmp_path):
    config, own = sweep([recorded("copy", "{target}.txt")]), write("data/news/de-en/source.txt", "mine")
    babelgap.run(config, out=out)
    with pytest.raises(InputError, match="--overwrite"):
        babelgap.export(out, out=tmp_path / "data")
    write("other/cells/notes.txt", "mine"), write("other/results.json", "mine")
    with pytest.raises(InputError, match="would overwrite"):
        babelgap.run(config, out=tmp_path / "other")
    assert own.read_text() == "mine"
