import pytest
import sacrebleu

import babelgap


def scored(translation, reference, pair, metric, **options):
    report = babelgap.score(translations=[translation], references=[reference], pair=pair, metrics=metric, **options)
    return report["systems"][0]["scores"][metric]["value"]


@pytest.mark.parametrize(
    ("translation", "reference", "pair", "named"),
    [
        ("L&#39;hôtel n&#39;ouvre qu&#39;en été.", "L'hôtel n'ouvre qu'en été.", "en-fr", "HTML entities"),
        ("Mieszkam w\u00a0Krakowie z\u00a0bratem.", "Mieszkam w Krakowie z bratem.", "en-pl", "no-break spaces"),
        ("ฉันชอบกินข้าว", "ฉัน\u200bชอบ\u200bกิน\u200bข้าว", "en-th", "zero-width characters"),
    ],
)
def test_unseen_differences_are_named_and_cleaning_evens_them_out(caplog, translation, reference, pair, named):
    assert [scored(translation, reference, pair, name, clean=True) for name in ("chrf", "wer")] == [100, 0]
    assert not caplog.text
    assert scored(translation, reference, pair, "wer") > 0
    assert named in caplog.text


@pytest.mark.parametrize("pieces", ["The har@@ bour mas@@ ter is {}", "▁The ▁har bour ▁mas ter ▁is ▁{}"])
def test_subwords_are_scored_as_given_with_a_warning(caplog, pieces):
    given, wanted = pieces.format("here"), pieces.format("away")
    assert scored(given, wanted, "de-en", "bleu") == pytest.approx(sacrebleu.corpus_bleu([given], [[wanted]]).score)
    assert "subword pieces" in caplog.text


def test_texts_in_memory_with_a_reversed_pair_are_refused():
    texts = ["Der Laden ist heute wegen eines Wasserschadens geschlossen."] * 5
    with pytest.raises(babelgap.InputError, match="references are not in English"):
        babelgap.score(translations=texts, references=texts, pair="de-en")
