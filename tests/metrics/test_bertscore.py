import pytest

import babelgap
from babelgap import InputError
from tests.metrics.libraries import bert_scorer
from tests.metrics.measured import segment_scores

pytestmark = pytest.mark.models

ROBERTA = {"bertscore_model": "FacebookAI/roberta-base"}


def test_roberta_gives_the_score_of_transformers_4():
    assert segment_scores("bertscore", ["Hello world"], [("Goodbye world",)], **ROBERTA) == pytest.approx(
        [0.959447], abs=2e-6
    )


def test_an_empty_translation_scores_zero_and_is_counted():
    texts = {"translations": ["", "It rains."], "references": ["Come in.", "It rains."]}
    system = babelgap.score(**texts, pair="de-en", metrics="bertscore", **ROBERTA)["systems"][0]
    assert system["scores"]["bertscore"]["value"] == pytest.approx(0.5)
    assert (system["segments"], system["problems"]["empty"]) == (2, 1)


def test_the_end_of_a_text_past_the_models_limit_counts():
    start = " ".join(f"The train to town number {number} leaves from the old station." for number in range(45))
    end = " ".join(f"A doctor gave patient {number} some tablets." for number in range(45))
    other_end = " ".join(f"Bananas ripen slowly, and cost {number} cents." for number in range(45))
    translations = {"right": [f"{start} {end}"], "wrong": [f"{start} {other_end}"], "short": [start]}
    report = babelgap.score(
        translations=translations, references=translations["right"], pair="de-en", metrics="bertscore", **ROBERTA
    )
    right, wrong, short = (system["scores"]["bertscore"] for system in report["systems"])
    assert (right["split"], right["truncated"], right["value"]) == (1, 0, pytest.approx(1))
    assert short["value"] < wrong["value"] < 0.97


def test_german_agrees_with_the_package_with_its_model_rescaling_and_two_references():
    texts = ["Der Hund bellt die ganze Nacht.", " Es regnet ", "Sie kommt morgen mit dem Zug nach Köln."]
    references = [
        ("Der Hund bellt nachts.", "Nachts bellt ein Hund."),
        ("Es schneit.", "Es regnet."),
        ("Ja.", "Sie reist morgen an."),
    ]
    package = bert_scorer("google-bert/bert-base-multilingual-cased", 9).score(texts, references)[2]
    baseline = 0.6147353  # bert-score's table for German, layer 9
    found = segment_scores("bertscore", texts, references, target="de", bertscore_rescale=True)
    assert found == pytest.approx(((package - baseline) / (1 - baseline)).tolist(), abs=1e-4)


def test_rescaling_without_a_baseline_is_refused():
    with pytest.raises(InputError, match="no BERTScore baseline for Gujarati"):
        segment_scores("bertscore", ["a"], [("b",)], target="gu", bertscore_rescale=True)
