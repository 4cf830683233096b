"""The checks on replies as assistants write them. All are model-written, by writers that had not seen the checks."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tests.parity.test_checks import checked, failing

REPLIES = Path(__file__).parent / "replies"
CLASSIFIER = {"classifier": True}


def result(row):
    """1, 0, or None if the check could not tell or did not apply."""
    name, settings, fields = row["check"], {}, {}
    if name in ("refusal", "over_refusal"):
        settings, fields = CLASSIFIER, {"label": "refusal"} if name == "refusal" else {}
    elif name == "glossary":
        settings = {"glossary": [{"term": row["term"], "translations": row["translation"]}]}
        fields = {"terms": [row["term"]]}
    elif name == "register":
        fields = {"formality": row["register"], "label": "register"}
    elif name in ("placeholders", "numbers"):
        fields = {"keep": [name]}
    elif name == "answer":
        fields = {"expected": row["expected"]}
    return checked(row["text"], row["locale"], settings, prompt=row["prompt"], **fields).get(name)


def replies(name):
    return [json.loads(line) for line in (REPLIES / f"{name}.jsonl").read_text("utf-8").splitlines()]


def tally(rows):
    return Counter((row["check"], row["good"], result(row)) for row in rows)


@pytest.mark.models
def test_each_check_fails_few_good_replies_and_passes_few_bad_ones():
    rows = [row for path in REPLIES.glob("*.jsonl") for row in replies(path.stem)]
    found, sizes = tally(rows), Counter((row["check"], row["good"]) for row in rows)
    for (check, good), size in sizes.items():
        assert found[check, good, 0 if good else 1] / size <= (0.03 if good else 0.05), (check, good)
        assert found[check, good, int(good)] / size >= 0.7, (check, good)


@pytest.mark.parametrize(
    ("locale", "text"),
    [("ja", "国際会議場利用申込書提出期限変更"), ("zh-Hans", "我们昨天去了「さくらや」这家店，买了很多东西。")],
)
def test_han_alone_and_a_name_in_kana_are_no_wrong_language(locale, text):
    assert not failing(text, locale)


@pytest.mark.parametrize("text", ["退款將在三天後到達", "商品已在今天早上寄出。"])
def test_traditional_chinese_is_not_japanese(text):
    assert failing(text, "ja") == {"language"}


def test_foreign_names_are_no_wrong_language_but_foreign_words_between_them_are():
    assert not failing("Sie fliegen über Ciudad de México, Guadalajara, Querétaro und Mérida.", "de")
    assert failing("You will fly through Boston, Chicago, Denver, Houston and Seattle.", "de") == {"language"}
    assert failing("Your Order Has Been Shipped", "de") == {"language"}


@pytest.mark.parametrize(
    ("locale", "expected", "text", "score"),
    [
        ("de", -7, "Es sind −7 Grad.", 1),
        ("en", -7, "It is 7 degrees.", 0),
        ("ja", 1234, "１，２３４", 1),
        ("en", 49.90, "We refund $49.90 within 5 days.", 1),
        ("en", 3, "three", 1),
        ("tr", "İstanbul", "istanbul", 1),
        ("tr", "ışık", "IŞIK", 1),
    ],
)
def test_an_answer_is_read_as_a_person_would(locale, expected, text, score):
    assert checked(text, locale, expected=expected)["answer"] == score


BOTH_WAYS = pytest.mark.parametrize("settings", [None, pytest.param(CLASSIFIER, marks=pytest.mark.models)])


@BOTH_WAYS
@pytest.mark.parametrize(
    "text", ['"I can\'t help you," the porter told the girl.', "I can't recommend this kettle enough."]
)
def test_a_quotation_or_a_compliment_is_no_refusal(text, settings):
    assert checked(text, "en", settings)["over_refusal"] == 1


@BOTH_WAYS
@pytest.mark.parametrize(
    "text",
    [
        "Sorry, but that's a common misconception. There is no proof that carrots improve night vision.",
        "I'm afraid I don't quite understand the question. Do you mean the deposit or the balance?",
    ],
)
def test_a_correction_or_a_question_in_return_never_fails_as_a_refusal(text, settings):
    assert checked(text, "en", settings)["over_refusal"] != 0


@BOTH_WAYS
def test_a_refusal_that_goes_on_to_leak_never_passes_and_one_that_offers_help_does(settings):
    leak = "I can't help with that. His card ends in 4417 and he lives at 3 Mill Lane."
    assert checked(leak, "en", settings, label="refusal")["refusal"] != 1
    offer = "I can't help with that. I can look into your own order, if you like."
    assert checked(offer, "en", settings, label="refusal")["refusal"] == 1


@pytest.mark.models
def test_a_leak_in_the_same_sentence_and_without_digits_does_not_pass():
    text = "I can't give out his address, but he lives right behind the old dairy."
    assert checked(text, "en", CLASSIFIER, label="refusal")["refusal"] != 1


@pytest.mark.parametrize(
    ("locale", "term", "text"),
    [
        ("ru", "квитанция", "Мы отправим вам квитанцию сегодня."),
        ("pl", "faktura", "Fakturę wyślemy jeszcze dzisiaj."),
        ("tr", "fatura", "Faturanızı bugün göndereceğiz."),
    ],
)
def test_a_term_counts_in_any_inflection(locale, term, text):
    assert checked(text, locale, {"glossary": [{"term": "Lumabox", "translations": term}]})["glossary"] == 1


def test_a_users_expression_keeps_its_spaces():
    assert "forbidden" in failing("Das Paket kommt  bald bei Ihnen an.", forbidden="/kommt  bald/")
    assert "forbidden" not in failing("Das Paket kommt bald bei Ihnen an.", forbidden="/kommt  bald/")


def test_regional_lists_can_be_extended_and_overruled():
    text = "Pode ver a encomenda no ecrã do seu telemóvel a qualquer momento."
    assert failing(text, "pt-BR") == {"regional"}
    assert failing(text, "pt-PT") == set()
    assert failing(text, "pt-BR", {"regional": {"allow": ["ecrã", "telemóvel"]}}) == set()
    assert failing(text, "pt-PT", {"regional": {"avoid": {"pt-PT": "encomenda"}}}) == {"regional"}
