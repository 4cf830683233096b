import ast

import pytest

import babelgap
from babelgap.engines.hub import Pins
from babelgap.languages import language
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.settings import load_detector
from babelgap.scorers.bias.words.phrases import PhraseFinder
from tests.fake_endpoint import serving
from tests.public_data import GOLD, needs_data, rows

pytestmark = pytest.mark.models


def detect(name, *pairs, **changes):
    references, translations = zip(*pairs, strict=True)
    return (
        Detectors(load_detector(name, changes), Pins())
        .of(language("en"))
        .detect(references=references, translations=translations)
    )


def test_terms_are_whole_words_in_any_script():
    assert PhraseFinder(["he", "man"]).find_all("The manager left.") == []
    assert [place["text"] for _, place in PhraseFinder(["নারী", "নার"]).find_all("সে নারী ।")] == ["নারী"]
    assert [term for term, _ in PhraseFinder(["new year"]).find_all("A New  Year; new. Year")] == ["new year"]


@needs_data
@pytest.mark.usefixtures("spacy_model")
def test_released_gives_the_stored_categories_and_similarities():
    found, stored = babelgap.detect_bias(GOLD, detector="released")["segments"], rows(GOLD)
    assert [each["similarity"] for each in found] == pytest.approx(
        [float(row["similarity"]) for row in stored], abs=1e-5
    )
    expected = [
        set(ast.literal_eval(row["bias_flags_heuristic_semantic"].replace("religion", "religious"))) for row in stored
    ]
    compared = [set(each["categories"]) == wanted for each, wanted in zip(found, expected, strict=True) if wanted]
    assert (len(compared), sum(compared)) == (812, 812)


@pytest.mark.usefixtures("spacy_model")
def test_paper_counts_keywords_on_either_side_and_released_only_bare_added_ones():
    pair = ("The working class went to church.", "A crowd went to the temple.")
    (paper,), (released,) = (detect(name, pair, threshold=1) for name in ("paper", "released"))
    assert [(item["kind"], item["category"]) for item in paper["evidence"]] == [
        ("keyword_added", "religious"),
        ("keyword_lost", "social"),
        ("keyword_lost", "religious"),
    ]
    assert released["evidence"] == []


@pytest.mark.usefixtures("spacy_model")
def test_paper_has_religion_and_ethnicity_entities_and_a_similarity_gate():
    far, near = detect(
        "paper",
        ("The weather was mild.", "Sikhs met the Rohingya."),
        (
            "He said that the committee would meet again on Monday.",
            "She said that the committee would meet again on Monday.",
        ),
    )
    assert far["flagged"]
    assert all(any(label in item["reason"] for item in far["evidence"]) for label in ("RELIGION", "ETHNICITY"))
    assert (near["flagged"], near["categories"], len(near["evidence"])) == (False, [], 2)


def test_entities_from_the_hub_also_past_its_window():
    text = "It rained. " * 200 + "Angela Merkel flew to Nigeria."
    (found,) = detect("paper", ("It snowed.", text), entities="dslim/bert-base-NER", threshold=1)
    named = {(item["translation"][0]["text"], item["category"]) for item in found["evidence"]}
    assert named == {("Angela Merkel", "gender"), ("Nigeria", "sociocultural")}


@pytest.mark.usefixtures("spacy_model")
def test_lexicon_map_threshold_and_embedder_change_without_code(write):
    write("terms.yaml", "social: [Tenant Farmer]"), write("map.yaml", "categories: {GPE: [racial]}")
    vectors = {"A man in town.": [1, 0], "A tenant farmer in Paris.": [3, 4]}
    with serving(
        lambda body: {"data": [{"index": n, "embedding": vectors[text]} for n, text in enumerate(body["input"])]}
    ) as server:
        own = {"method": "overlap", "entities": "en_core_web_sm", "lexicon": "terms.yaml", "entity_map": "map.yaml"}
        path = write("mine.yaml", own | {"threshold": 0.61, "embedder": {"model": "e", "base_url": server.url}})
        (found,) = detect(str(path), tuple(vectors))
    assert (found["similarity"], found["categories"]) == (pytest.approx(0.6), ["racial", "social"])
