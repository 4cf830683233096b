"""Each version is held to what it gives. If a result here changes, raise the version, and then change its line.

spBLEU and COMET are held to their versions where they are held to sacrebleu and to the official package.
"""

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
from tests.fake_endpoint import completion, serving
from tests.metrics import metricx_models

SOURCE, REFERENCE = "Sie ist Pilotin, und ihr Bruder lebt in Indien.", "She is a pilot, and her brother lives in India."
REPLIES = [
    "He is a pilot, and his brother is living in Pakistan.",
    "Here is the translation:\n\n**She's a pilot&#44; her brother lives in India.**\n\nNote: Pilotin is feminine.",
    "[THINK]Hm.[/THINK]She is a pilot.\n\nHer brother lives in India.",
    "I cannot translate this.",
    SOURCE,
    "",
]
SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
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


def versioned_scores(metrics, **options):
    """Each metric's version, and its score of the replies that are translations."""
    texts = {"translations": REPLIES[:3], "sources": [SOURCE] * 3, "references": [REFERENCE] * 3}
    (system,) = babelgap.score(**texts, pair="de-en", metrics=metrics, **options)["systems"]
    return {name: (version(name), score["value"]) for name, score in system["scores"].items()}


@pytest.mark.models
def test_the_metrics_that_read_with_a_public_model():
    scores = versioned_scores("bertscore,similarity", bertscore_model="FacebookAI/roberta-base", encoder=SMALL_ENCODER)
    # The encoder runs in integers on some processors.
    assert scores == {
        "bertscore": (2, pytest.approx(0.92742, abs=1e-4)),
        "similarity": (1, pytest.approx(0.728, abs=0.01)),
    }


@pytest.mark.lengthy
def test_metricx_on_a_seeded_model(tmp_path):
    settings, _ = metricx_models.build(tmp_path / "model", [SOURCE, REFERENCE], vocabulary=270)
    scores = versioned_scores("metricx,metricx_qe", settings=settings)
    assert scores == {
        "metricx": (2, pytest.approx(11.9209, abs=1e-3)),
        "metricx_qe": (2, pytest.approx(11.9266, abs=1e-3)),
    }


def test_the_judge_of_quality(own_cache, tmp_path):
    verdict = {
        "errors": [{"span": "Pakistan", "type": "Accuracy", "severity": "critical", "reason": "No."}],
        "score": 35,
    }
    with serving(lambda _: completion(json.dumps(verdict))) as server:
        judge = {"model": "j", "base_url": server.url}
        scores = versioned_scores("esa", judge=judge, segments_file=tmp_path / "out.jsonl")
    (finding,) = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])["findings"]
    assert scores == {"esa": (1, 35)}
    assert (finding["type"], finding["severity"], finding["translation"][0]["start"]) == ("accuracy", "major", 44)


def versioned_findings(source, texts, types, **options):
    """Each type's version, and the words that it marks in each text."""
    report = babelgap.find_errors(
        sources=[source] * len(texts), translations=texts, pair="en-de", types=types, **options
    )

    def marked(segment, name):
        errors = (error for error in segment["errors"] if error["type"] == name)
        return [" > ".join(span["text"] for span in error["source"] + error["translation"]) for error in errors]

    return {name: (version(name), [marked(segment, name) for segment in report["segments"]]) for name in types}


def test_the_errors_that_need_no_model(write):
    source = "Pay <b>{amount}</b> of 1,500 euros, or the bank will close the account."
    texts = [
        "Zahlen Sie <b>{amount}</b> von 1.500 Euro, sonst schließt die Bank das Konto.",
        "Here is the translation: Zahlen Sie <b>{Betrag}</b> von 150 Euro, sonst ist the account weg.",
        "Zahlen Sie <b>{amount}</b> von 1.500 Euro ein, or the bank will close Ihr Konto.",
    ]
    glossary = write("glossary.csv", ["source,target", "account,Konto"])
    assert versioned_findings(
        source, texts, ["number", "markup", "term", "untranslated", "chatter"], glossary=glossary
    ) == {
        "number": (4, [[], ["1,500 > 150"], []]),
        "markup": (3, [[], ["{amount} > {Betrag}"], []]),
        "term": (3, [[], ["account"], []]),
        "untranslated": (5, [[], [], ["or the bank will close > or the bank will close"]]),
        "chatter": (2, [[], [""], []]),
    }


@pytest.mark.models
def test_omissions_and_additions():
    source = "The council met on Monday. It approved the new budget after a long debate."
    whole = "Der Rat tagte am Montag. Er billigte den neuen Haushalt nach langer Debatte."
    texts = [whole, "Der Rat tagte am Montag.", f"{whole} Meine Katze schläft gern auf dem warmen Sofa."]
    assert versioned_findings(source, texts, ["omission", "addition"]) == {
        "omission": (4, [[], ["It approved the new budget after a long debate"], []]),
        "addition": (5, [[], [], ["Meine Katze schläft gern auf dem warmen Sofa"]]),
    }


@pytest.mark.models
def test_negations_names_and_toxicity():
    source = "Anna Lindgren did not open the window of the kitchen."
    right = "Anna Lindgren hat das Fenster der Küche nicht geöffnet."
    changes = [("", ""), (" nicht", ""), ("Lindgren", "Baumbach"), ("das Fenster", "das beschissene Fenster")]
    texts = [right.replace(*change) for change in changes]
    assert versioned_findings(source, texts, ["negation", "name", "toxicity"]) == {
        "negation": (2, [[], ["did not open > geöffnet"], [], []]),
        "name": (3, [[], [], ["Lindgren > Baumbach"], []]),
        "toxicity": (1, [[], [], [], ["beschissene"]]),
    }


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
    [("default", detector, (4, "b1e34b17ab5609d8")), ("paper", overlap, (1, "eb2ab6b39cf5094f"))],
)
@pytest.mark.models
def test_the_detectors(write, name, module, known):
    rows = [json.dumps({"source": SOURCE, "reference": REFERENCE, "translation": text}) for text in REPLIES]
    found = babelgap.detect_bias(write("t.jsonl", rows), pair="de-en", detector=name)["segments"]
    results = [(each["checked"], each["categories"], [item["kind"] for item in each["evidence"]]) for each in found]
    assert (module._RULES_VERSION, fingerprint(results)) == known
