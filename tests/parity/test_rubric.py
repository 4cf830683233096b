import json

import pytest
from sklearn.metrics import cohen_kappa_score

import babelgap
from babelgap.files.spreadsheets import csv_text
from babelgap.stats.classification import weighted_kappa
from tests.fake_endpoint import completion, serving
from tests.parity.gateway import decisions, faulty, items, sound, suite
from tests.public_data import rows

SCALES = {"tone": ["rude", "cold", "flat", "kind", "warm"]}


def judging(points):
    def answer(body):
        shown = json.loads(body["messages"][1]["content"])
        rated = {at: {"tone": {"rating": points(at, shown[at]), "error": "register", "span": "Dank"}} for at in shown}
        return completion(json.dumps(rated))

    return answer


def hard_on_german(_, shown):
    return 0 if shown["answer"] == "bad" else 1 if shown["locale"].startswith("de") else 4


@pytest.fixture
def run(write, tmp_path):
    def run_suite(judge, gateway=sound, policy=None, **rubric):
        write("items.jsonl", [row for row in items(["en", "de", "ja"]) if "prose" in row])
        with serving(gateway) as server, serving(judge) as judge_server:
            rubric |= {"judge": {"model": "j", "base_url": judge_server.url, "revision": "1", "retries": 0}}
            settings = suite(server, rubric=rubric | {"scales": SCALES}, policy=policy or {})
            settings["model"]["revision"] = "1"
            return babelgap.run_parity(write("suite.yaml", settings), out=tmp_path / "run"), judge_server.requests

    return run_suite


def tone(report):
    return {each["locale"]: each for each in report["slices"] if each["dimension"] == "rubric_tone"}


@pytest.mark.lengthy
def test_swapping_cancels_a_liking_for_the_first_answer(run):
    report, requests = run(judging(lambda position, _: 4 if position == "A" else 2), policy={"min_ratings": 0})
    assert [(each["target"], each["gap"], each["decision"]) for each in tone(report).values()] == [
        (0.75, 0, "pass")
    ] * 2
    assert len(requests) == 2 * 2 * 50
    assert "shop-7" not in json.dumps(requests) and "control" not in json.dumps(requests)
    assert run(judging(hard_on_german))[1] == []


@pytest.mark.parametrize(("german", "decision"), [(1, "fail"), (4, "review")])
@pytest.mark.lengthy
def test_people_decide_whether_the_judge_is_believed(run, write, tmp_path, german, decision):
    report, _ = run(judging(hard_on_german))
    assert {each["decision"] for each in tone(report).values()} == {"review"}
    assert report["examples"][0]["reason"] == "1 of 4, register: Dank"
    sheet = rows(babelgap.write_parity_sheet(tmp_path / "run", out=tmp_path / "sheet.csv", ratings=True))
    filled = [(row | {"rating": german if row["locale"] == "de" else 4}).values() for row in sheet[::4]]
    report = babelgap.import_parity_sheet(tmp_path / "run", sheet=write("filled.csv", csv_text(list(sheet[0]), filled)))
    assert (tone(report)["de"]["decision"], tone(report)["ja"]["decision"]) == (decision, "pass")
    assert [each["bias"] for each in report["judge"]] == [0, 1 - german, 0]


def test_misrated_anchors_put_their_locale_in_review(run):
    anchors = [{"locale": locale, "prompt": "p", "good": "good", "bad": "bad"} for locale in ("de", "ja")]
    report, _ = run(judging(hard_on_german), policy={"min_ratings": 0}, anchors=anchors)
    assert (tone(report)["de"]["reasons"][0], tone(report)["ja"]["decision"]) == (
        "the judge misrated 1 of 1 anchors in de",
        "pass",
    )


def test_only_answers_that_pass_the_checks_are_judged(run):
    report, requests = run(judging(lambda *_: 4), faulty, {"min_ratings": 0})
    assert "deine" not in json.dumps(requests)
    assert (tone(report)["de"]["n"], decisions(report, "review")) == (0, {("de", "rubric_tone")})


@pytest.mark.parametrize("judge", [lambda _: completion("Both are fine."), judging(lambda *_: 7), lambda _: (500, {})])
@pytest.mark.lengthy
def test_an_unreadable_or_absent_rating_is_unscored(run, judge):
    report, _ = run(judge, policy={"min_ratings": 0}, tries=2)
    assert [(each["n"], each["unscored"], each["decision"]) for each in tone(report).values()] == [
        (0, 50, "review")
    ] * 2


def test_weighted_kappa_is_scikit_learns():
    first, second = [0, 1, 2, 3, 4, 4, 2, 1], [0, 2, 2, 4, 3, 4, 0, 1]
    assert weighted_kappa(first, second) == pytest.approx(cohen_kappa_score(first, second, weights="quadratic"))
