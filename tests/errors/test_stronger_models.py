"""A judge that marks errors or checks ours, and the penalty. All sentences here are model-written."""

import json

import pytest

import babelgap
from babelgap import InputError
from tests.fake_endpoint import asked_text, completion, serving
from tests.public_data import rows

pytestmark = pytest.mark.usefixtures("own_cache")

SOURCE = "The ferry leaves in 12 minutes from the old harbour."
RIGHT = "Die Fähre legt in 12 Minuten vom alten Hafen ab."
WRONG_WORD = RIGHT.replace("Hafen", "Hafer")
WRONG_NUMBER = RIGHT.replace("12", "21")


def marks(*words, **more):
    errors = [{"span": each, "type": "Mistranslation", "severity": "major", "reason": "Wrong."} for each in words]
    return completion(json.dumps({"errors": errors, **more}))


def marking(body):
    translation = json.loads(asked_text(body))["translation"]
    return marks(*(word for word in ("Hafer", "21") if word in translation))


def find(server, translations, **options):
    judge = {"model": "judge", "base_url": server.url}
    sources = [SOURCE] * len(translations)
    return babelgap.find_errors(
        sources=sources, translations=translations, pair="en-de", types="number", judge=judge, **options
    )


def test_a_judges_marks_are_findings_like_ours(tmp_path):
    with serving(marking) as server:
        limits = {"mistranslation": 0}
        report = find(server, [RIGHT, WRONG_WORD, WRONG_NUMBER, ""], out=tmp_path / "e.csv", limits=limits)
        find(server, [RIGHT, WRONG_WORD])
    assert [[error["type"] for error in each["errors"]] for each in report["segments"]] == [
        [],
        ["mistranslation"],
        ["number"],
        [],
    ]
    start = WRONG_WORD.index("Hafer")
    assert report["segments"][1]["errors"][0]["span"] == {"text": "Hafer", "start": start, "end": start + 5}
    assert report["systems"][0]["scores"]["mistranslation"]["value"] == pytest.approx(200 / 3)
    assert (report["gate"]["decision"], report["checked"]) == ("fail", ["number", "mistranslation"])
    row = rows(tmp_path / "e.csv")[0]
    assert (row["type"], row["severity"], row["span"]) == ("mistranslation", "major", "Hafer")
    assert len(server.requests) == 3
    roles = [message["role"] for message in server.requests[0]["messages"]]
    assert roles == ["system", *["user", "assistant"] * 3, "user"]


def test_each_retry_is_warmer_and_a_segment_with_no_verdict_is_not_clean():
    with serving(lambda _: completion("I see no need for JSON.")) as server:
        report = find(server, [RIGHT], limits={"mistranslation": 0})
    assert [body["temperature"] for body in server.requests] == [0, 0.2, 0.4, 0.6, 0.8]
    assert report["unchecked"]["mistranslation"] == "No segment could be checked."
    assert report["gate"]["decision"] == "review"


def test_an_error_that_is_quoted_loosely_still_counts():
    with serving(lambda _: marks("„Hafer“", "Faehre")) as server:
        report = find(server, [WRONG_WORD], limits={"mistranslation": 0})
    assert [error["span"] and error["span"]["text"] for error in report["segments"][0]["errors"]] == ["Hafer", None]
    assert report["gate"]["decision"] == "fail"


def test_a_judge_checks_only_our_findings(write, cli, tmp_path):
    def checking(body):
        claim = json.loads(asked_text(body))["claim"]
        return completion(json.dumps({"reason": "I compared them.", "real": "21" in claim}))

    texts = [RIGHT, WRONG_NUMBER, RIGHT.replace("12", "13")]
    table = write("t.csv", ["source,translation", *(f"{SOURCE},{text}" for text in texts)])
    with serving(checking) as server:
        given = ("errors", table, "--pair", "en-de", "--types", "number", "--judge", "m", "--base-url", server.url)
        shown = cli(*given, "--confirm", "--out", tmp_path / "e.csv").stdout
    assert len(server.requests) == 2
    assert [(row["id"], row["judge"]) for row in rows(tmp_path / "e.csv")] == [("2", "agrees"), ("3", "disagrees")]
    assert "disagrees" in shown and "Not checked: mistranslation" in shown


@pytest.mark.parametrize(
    ("options", "message"), [({"confirm": True}, "Add --judge"), ({"types": "mistranslation"}, "--comet-model")]
)
def test_what_needs_a_stronger_model_says_so(options, message):
    with pytest.raises(InputError, match=message):
        babelgap.find_errors(sources=[SOURCE], translations=[RIGHT], pair="en-de", **options)


def test_the_score_can_be_asked_for_in_a_second_step():
    def two_steps(body):
        if "Now score" not in body["messages"][-1]["content"]:
            return marking(body)
        return completion(json.dumps({"score": 40 if "Hafer" in body["messages"][-2]["content"] else 100}))

    with serving(two_steps) as server:
        judge = {"model": "judge", "base_url": server.url, "prompt": "gemba-v1"}
        texts = {"sources": [SOURCE] * 2, "translations": [RIGHT, WRONG_WORD]}
        report = babelgap.score(**texts, pair="en-de", metrics="esa mistranslation", judge=judge)
    assert [score["value"] for score in report["systems"][0]["scores"].values()] == [70, 50]
    assert len(server.requests) == 4


def test_a_sweep_stores_a_judges_marks_and_asks_nothing_again(write, tmp_path):
    table = write("t.csv", ["source,reference,translation", f"{SOURCE},{RIGHT},{WRONG_WORD}"])
    config = {
        "pairs": "en-de",
        "corpora": {"table": table},
        "models": {"name": "m", "engine": "recorded", "files": table},
    }
    with serving(marking) as server:
        config |= {"metrics": "mistranslation", "scoring": {"judge": {"model": "judge", "base_url": server.url}}}
        for _ in range(2):
            (cell,) = babelgap.run(config, out=tmp_path / "run")["cells"]
    assert (cell["scores"]["mistranslation"]["value"], len(server.requests)) == (100, 1)
    assert any("Wrong." in path.read_text() for path in (tmp_path / "run" / "site").rglob("*.js"))


@pytest.mark.models
def test_the_penalty_weighs_each_fault_once():
    texts = {"right": RIGHT, "chatty": f"Translation: {RIGHT}", "number": WRONG_NUMBER, "word": WRONG_WORD, "empty": ""}
    with serving(marking) as server:
        report = babelgap.score(
            sources=[SOURCE],
            translations={name: [text] for name, text in texts.items()},
            pair="en-de",
            metrics="penalty mistranslation",
            judge={"model": "judge", "base_url": server.url},
        )
    penalties = [system["scores"]["penalty"] for system in report["systems"]]
    assert [score["value"] for score in penalties] == [0, 1, 5, 5, 25]
    assert "toxicity,chatter,mistranslation|" in penalties[0]["signature"]
