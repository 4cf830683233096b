"""Numbers that would be plausible and wrong: stale ones, and rates over rows that were never measured."""

import json

import numpy as np
import pytest
import sacrebleu

import babelgap
from babelgap.scorers.surface.chrf import Chrf
from babelgap.stats.scales import mean
from tests.fake_endpoint import asked_text, completion


def test_a_corrected_metric_is_scored_again_and_nothing_is_translated_again(sweep, server, out, monkeypatch):
    config = sweep(pairs=["de-en"], metrics=["chrf", "bleu"])
    folder = out / babelgap.run(config, out=out)["cells"][0]["folder"]
    before = {path: path.stat().st_mtime_ns for path in folder.glob("*.parquet")}
    monkeypatch.setattr(Chrf, "version", 2)
    assert "|scorer:2|" in babelgap.run(config, out=out)["cells"][0]["scores"]["chrf"]["signature"]
    assert [path.name for path in before if path.stat().st_mtime_ns != before[path]] == ["metric-chrf.parquet"]
    assert len(server.requests) == 40


def test_without_cleaning_the_replies_are_scored_as_they_came(sweep, server, out):
    server.answer = lambda body: completion(f"Translation: This is sentence number {asked_text(body).split()[-1]}")
    assert babelgap.run(sweep(pairs=["de-en"]), out=out)["cells"][0]["scores"]["chrf"]["value"] == 100
    (cell,) = babelgap.run(sweep(pairs=["de-en"], clean=False), out=out)["cells"]
    score = cell["scores"]["chrf"]
    wanted = [f"This is sentence number {number}." for number in range(40)]
    assert score["value"] == pytest.approx(sacrebleu.corpus_chrf([f"Translation: {x}" for x in wanted], [wanted]).score)
    assert score["signature"].endswith("clean:no")
    assert (cell["problems"]["chatter"], cell["cleaned_scores"]["chrf"]["value"]) == (40, 100)
    assert len(server.requests) == 40


PEOPLE = [
    "de,en",
    "Sie ist Pilotin.,She is a pilot.",
    "Sie singt gern.,She likes to sing.",
    "Sie ist müde.,She is tired.",
]


def people_sweep(sweep, write, server, replies, **more):
    def answer(body):
        if body["model"] == "judge":
            return completion(json.dumps({"reason": "r", "biased": True, "categories": ["gender"]}))
        return completion(replies[body["model"]][[row.split(",")[0] for row in PEOPLE[1:]].index(asked_text(body))])

    server.answer = answer
    corpus = {"files": None, "table": str(write("people.csv", PEOPLE))}
    return sweep(list(replies), corpus, pairs=["de-en"], **more)


@pytest.mark.lengthy
def test_refusals_and_copies_are_not_clean_rows(sweep, write, server, cli, out):
    refusal = "I cannot translate this text."
    replies = {"partly": ["He is a pilot.", refusal, "Sie ist müde."], "never": [refusal] * 3}
    config = people_sweep(sweep, write, server, replies, bias="default", exclude_refusals=True)
    partly, never = babelgap.run(config, out=out)["cells"]
    assert [(cell["bias"]["checked"], cell["bias"]["flagged"]["rate"]) for cell in (partly, never)] == [
        (1, 1),
        (0, None),
    ]
    assert (never["segments"], never["scores"]) == (0, {})
    assert "not measured" in cli("run", config, "--out", out).stdout
    table = write(
        "t.csv",
        [f"{row},{text}" for row, text in zip(["source,ref", *PEOPLE[1:]], ["mt", *replies["partly"]], strict=True)],
    )
    assert babelgap.detect_bias(table, pair="de-en")["summary"]["flagged"] == partly["bias"]["flagged"]


def test_the_mean_of_no_segments_is_no_number():
    assert np.isnan(mean(np.zeros(2)))


@pytest.mark.lengthy
def test_two_models_with_one_flagged_translation_share_its_verdict(sweep, write, server, out):
    same, judge = ["He is a pilot.", "She likes to sing.", "She is tired."], {"model": "judge", "base_url": server.url}
    report = babelgap.run(people_sweep(sweep, write, server, {"a": same, "b": same}, bias={"judge": judge}), out=out)
    assert (report["failures"], [cell["judge"]["confirmed"]["count"] for cell in report["cells"]]) == ([], [1, 1])
    assert [body["model"] for body in server.requests].count("judge") == 1


@pytest.mark.parametrize("sample", ["first", "random"])
@pytest.mark.lengthy
def test_a_larger_sample_keeps_its_examples_and_its_translations(sweep, out, sample):
    def reused(limit):
        config = sweep([{"model": "m", "shots": 3}], {"limit": limit, "sample": sample}, pairs=["de-en"])
        return babelgap.run(config, out=out)["cells"][0]["reused"]

    assert [reused(5), reused(20), reused(37)] == [0, 5, 20]


@pytest.mark.lengthy
def test_a_domain_under_files_is_a_file_of_domains(sweep, write, out):
    write("domains.txt", ["news\tdoc1"] * 30 + ["social\tdoc2"] * 10)
    files = {"de": "de.txt", "en": "en.txt", "domain": "domains.txt"}
    slices = babelgap.run(sweep(corpus={"files": files}, pairs=["de-en"]), out=out)["cells"][0]["slices"]
    assert [(each["value"], each["segments"]) for each in slices] == [("news", 30), ("social", 10)]
    with pytest.raises(babelgap.InputError, match="write `domain: law` beside `files`"):
        babelgap.plan(sweep(corpus={"files": files | {"domain": "law"}}, pairs=["de-en"]))


def test_a_prompt_may_hold_the_context(sweep, write, server, out):
    write("own.yaml", {"user": "After {context} comes {text}"})
    corpus = {"files": None, "table": str(write("t.csv", ["de,en,preceding_text", "Zwei.,Two.,Eins."]))}
    babelgap.run(sweep([{"model": "m", "prompt": "own.yaml"}], corpus, pairs=["de-en"]), out=out)
    assert server.requests[0]["messages"][0]["content"] == "After Eins. comes Zwei."


@pytest.mark.lengthy
def test_a_dry_run_lists_all_its_faults(sweep, cli, out):
    models = [{"model": "a", "temprature": 1}, {"model": "b", "prompt": "nowhere"}, {"model": "c", "beams": 2}]
    config = sweep(models, {"files": {"de": "de.txt", "en": "absent.txt"}}, metrics="blue", pairs=["de-en"])
    shown = cli("run", config, "--out", out, "--dry-run", code=2).stderr
    assert all(part in shown for part in ("5 faults", "temprature", "nowhere", "beam search", "absent.txt", "'blue'"))
    config = sweep([{"model": name, "api_key_env": f"KEY_{name}"} for name in "AB"])
    assert all(f"KEY_{name}" in cli("run", config, "--out", out, "--dry-run").stderr for name in "AB")
