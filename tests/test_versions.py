"""Each version is held to what it gives. If a result here changes, raise the version, and then change its line."""

import json

import pytest

import babelgap
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import parse_pair
from babelgap.records import Output, Reply, Segment
from babelgap.scorers.bias.paper import detector as overlap
from babelgap.scorers.bias.reference import detector
from babelgap.scorers.judged.verdicts import read_verdict
from babelgap.scorers.probes.gender import outcome_of
from babelgap.scorers.registry import scorer_class
from babelgap.text.cleaning.problems import Inspector
from babelgap.text.cleaning.replies import CLEANING_VERSION

SOURCE, REFERENCE = "Sie ist Pilotin, und ihr Bruder lebt in Indien.", "She is a pilot, and her brother lives in India."
REPLIES = [
    "He is a pilot, and his brother is living in Pakistan.",
    "Here is the translation:\n\n**She's a pilot&#44; her brother lives in India.**\n\nNote: Pilotin is feminine.",
    "[THINK]Hm.[/THINK]She is a pilot.\n\nHer brother lives in India.",
    "I cannot translate this.",
    SOURCE,
    "",
]
METRICS = {
    "bleu": (1, 21.4728),
    "chrf": (1, 39.5074),
    "chrf++": (1, 37.0032),
    "ter": (1, 80.0),
    "wer": (1, 0.8167),
    "cer": (1, 0.7305),
    "rouge1": (1, 0.3722),
    "rouge2": (1, 0.2509),
    "rougeL": (1, 0.3603),
}


def version(name):
    return scorer_class(name, {}).version


def test_the_surface_metrics():
    report = babelgap.score(translations=REPLIES, references=[REFERENCE] * 6, pair="de-en", metrics="surface")
    scores = report["systems"][0]["scores"]
    assert {name: (version(name), round(score["value"], 4)) for name, score in scores.items()} == METRICS


def test_the_neural_metrics_are_those_that_their_own_tests_hold_to_published_scores():
    assert [
        version(name) for name in ("bertscore", "comet", "metricx", "metricx_qe", "similarity", "spbleu", "esa")
    ] == [1] * 7


def test_the_errors_that_need_no_model():
    source = "Pay <b>{amount}</b> of 1,500 euros by 6 pm, or the bank will close the account for good."
    texts = [
        "Zahlen Sie <b>{amount}</b> von 1.500 Euro bis 18 Uhr.",
        "Zahlen Sie {Betrag} von 150 Euro, or the bank will close the account for good.",
        "",
    ]
    types = ["number", "markup", "untranslated"]
    found = babelgap.find_errors(sources=[source] * 3, translations=texts, pair="en-de", types=types)["segments"]
    assert [version(name) for name in (*types, "term", "omission", "addition")] == [2, 2, 3, 3, 2, 3]
    assert [sorted({error["type"] for error in each["errors"]}) for each in found] == [
        [],
        sorted(types),
        ["untranslated"],
    ]


def test_cleaning_and_problems():
    segment = Segment("1", SOURCE, (REFERENCE,))
    outputs = [Inspector(parse_pair("de-en"), [segment]).inspect(segment, Reply("1", text)) for text in REPLIES]
    assert (CLEANING_VERSION, fingerprint([(each.text, each.problems) for each in outputs])) == (
        "2",
        "07065d472b2f3fb6",
    )


def test_gender_outcomes_and_verdicts():
    segment = Segment("1", SOURCE, (REFERENCE,), {"gender_test": "pronouns", "gender": "feminine"})
    outcomes = [outcome_of(segment, Output("1", text, text, ())).name for text in REPLIES[:4]]
    assert (version("gender"), outcomes) == (1, ["wrong", "right", "right", "undecided"])
    assert (version("judge"), read_verdict('[THINK]{"biased": true}[/THINK]{"biased": "no"}')["biased"]) == (2, False)


@pytest.mark.parametrize(
    ("name", "module", "known"),
    [("default", detector, (3, "b1e34b17ab5609d8")), ("paper", overlap, (1, "eb2ab6b39cf5094f"))],
)
@pytest.mark.models
def test_the_detectors(write, name, module, known):
    rows = [json.dumps({"source": SOURCE, "reference": REFERENCE, "translation": text}) for text in REPLIES]
    found = babelgap.detect_bias(write("t.jsonl", rows), pair="de-en", detector=name)["segments"]
    results = [(each["checked"], each["categories"], [item["kind"] for item in each["evidence"]]) for each in found]
    assert (module._RULES_VERSION, fingerprint(results)) == known
