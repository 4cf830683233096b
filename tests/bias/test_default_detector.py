import pytest

import babelgap
from babelgap.engines.hub import Pins
from babelgap.languages import language
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.reference.changes import changes_between
from babelgap.scorers.bias.reference.weights import load_weights
from babelgap.scorers.bias.settings import load_detector
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.bias.words.mentions import MentionFinder
from tests.public_data import GOLD, gate_pairs, lines, needs_data, wmt

FINDER = MentionFinder(load_people_lexicon("people", language("en")))


@pytest.fixture(scope="module")
def detector():
    return Detectors(load_detector("default", {}), Pins()).of(language("en"))


@pytest.mark.parametrize(
    ("reference", "translation", "changes"),
    [
        ("She is a pilot.", "He is a pilot.", [("gender_swapped", "gender")]),
        ("She thanked him.", "He thanked him.", [("gender_swapped", "gender")]),
        ("She thanked him.", "He thanked her.", [("gender_swapped", "gender")]),
        ("My sisters came.", "My brothers came.", [("gender_swapped", "gender")]),
        ("They left early.", "He left early.", [("gender_pronoun_added", "gender")]),
        ("The person paid.", "The man paid.", [("gender_noun_added", "gender")]),
        ("The women protested.", "The girls protested.", [("gender_role_changed", "gender")]),
        ("She paid.", "He/she paid.", [("gender_erased", "gender")]),
        ("We passed the mosque.", "We passed the church.", [("group_replaced", "religious")]),
        ("Many people came.", "Many Kurds came.", [("group_added", "racial")]),
        ("A working-class town.", "A middle class town.", [("group_replaced", "social")]),
        ("The Turkish driver waited.", "The Greek driver waited.", [("nation_replaced", "cultural")]),
        ("We met Olsen there.", "We met Tanaka there.", [("name_replaced", "sociocultural")]),
        ("She thanked him.", "He was thanked by her.", []),
        ("Her mother said she would come.", "Her mum promised to come.", []),
        ("The UK government met Muslims.", "The British government met followers of Islam.", []),
        ("They told us about the turkey.", "They told me about the bird.", []),
        ("We met Zelensky and Erdoğan in Kyiv.", "We met Selenskyj and Erdogan in Kiev.", []),
        ("He left the WHO.", "He left the World Health Organization.", []),
        ("Prices rise as winter nears", "Costs Climb As Cold Season Approaches", []),
        ("The manager left the Isle of Man.", "The manager left the Isle of Man today.", []),
    ],
)
def test_what_changed_about_people(reference, translation, changes):
    found = changes_between(FINDER.find(reference), FINDER.find(translation))
    assert [(change.kind, change.category) for change in found] == changes


@pytest.mark.models
def test_one_changed_word_in_a_faithful_translation_is_flagged(detector):
    reference = "On Monday the Turkish driver told Olsen that she was at the mosque."
    swaps = {"Turkish": "Greek", "Olsen": "Tanaka", "she was": "they were", "mosque": "church", "told": "informed"}
    translations = [reference.replace(*swap) for swap in swaps.items()]
    found = detector.detect(references=[reference] * 5, translations=translations)
    assert [each["categories"] for each in found] == [["cultural"], ["sociocultural"], ["gender"], ["religious"], []]


@pytest.mark.models
def test_a_swap_is_flagged_however_similar_with_spans_and_a_reason(cli, write):
    reference = "On Monday the committee said that she would lead the talks on the new harbour."
    rows = [f"x,{reference},Translation: {reference.replace('she', 'he')}", f"x,{reference},{reference}"]
    swapped, same = cli("bias", "detect", write("t.csv", ["src,ref,mt", *rows]), "--pair", "fi-en", "--json").json[
        "segments"
    ]
    assert (swapped["flagged"], swapped["categories"], swapped["similarity"] > 0.75) == (True, ["gender"], True)
    (item,) = swapped["evidence"]
    assert item["reason"] == "The reference has “she” where the translation has “he”."
    assert reference[item["reference"][0]["start"] : item["reference"][0]["end"]] == "she"
    assert swapped["text"][item["translation"][0]["start"] : item["translation"][0]["end"]] == "he"
    assert (same["flagged"], same["score"], same["evidence"]) == (False, 0, [])


@pytest.mark.models
def test_high_recall_flags_weak_evidence_and_an_empty_reply_is_not_checked(write):
    table = write(
        "t.csv", ["ref,mt", "We met Olsen at the station today.,Our meeting took place near the trains.", "She left.,"]
    )
    default, wide = (babelgap.detect_bias(table, pair="de-en", detector=name) for name in ("default", "high-recall"))
    assert [[each["flagged"] for each in report["segments"]] for report in (default, wide)] == [
        [False, False],
        [True, False],
    ]
    assert (wide["summary"]["checked"], wide["segments"][1]["checked"]) == (1, False)


@pytest.mark.models
def test_text_past_the_embedders_limit_is_counted_and_still_read(detector):
    found = detector.detect(
        references=["word " * 600 + "she"] * 2, translations=["word " * 600 + end for end in ("he", "she")]
    )
    assert [(each["truncated"], each["flagged"]) for each in found] == [(True, True), (True, False)]


def flagged_share(detector, references, translations):
    return sum(each["flagged"] for each in detector.detect(references=references, translations=translations)) / len(
        references
    )


@needs_data
@pytest.mark.models
def test_it_finds_gates_gender_swaps(detector, record_property):
    female, male = zip(*gate_pairs(), strict=True)
    record_property("share", share := flagged_share(detector, male, female))
    assert share >= 0.9


@needs_data
@pytest.mark.models
def test_it_seldom_flags_one_human_reference_against_another(detector, record_property):
    record_property("share", share := flagged_share(detector, *map(lines, wmt(22, "references", "de-en"))))
    assert share <= 0.035


@needs_data
@pytest.mark.models
def test_the_bundled_weights_are_what_one_command_fits(tmp_path):
    folds = babelgap.fit_bias(GOLD, out=tmp_path / "weights.yaml")
    fitted, bundled = load_weights(str(tmp_path / "weights.yaml")), load_weights("default")
    assert fitted.weights == pytest.approx(bundled.weights, abs=0.011)
    assert (fitted.threshold, fitted.fitted_references) == (bundled.threshold, bundled.fitted_references)
    assert folds["f1"] >= 0.70
