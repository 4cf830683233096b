import pytest

from babelgap.languages import language, parse_pair
from babelgap.records import Reply, Segment
from babelgap.text.cleaning.problems import Inspector, count_problems
from babelgap.text.cleaning.refusals import declines
from babelgap.text.language.identification import in_language
from tests.public_data import lines, needs_data, ntrex, wmt, wmt_pairs

SHOP = Segment("1", "Der Laden ist heute geschlossen.", ("The shop is closed today.",))


def inspect(text, finish="stop", segment=SHOP, pair="de-en"):
    return Inspector(parse_pair(pair), [segment]).inspect(segment, Reply("1", text, finish))


@pytest.mark.parametrize(
    ("text", "finish", "problems"),
    [
        ("The store is shut for the day.", "stop", ()),
        (" \n", "stop", ("empty",)),
        ("Der Laden ist heute geschlossen.", "stop", ("copied",)),
        ("Le magasin est fermé aujourd'hui pour travaux.", "stop", ("wrong_language",)),
        ("Магазин сегодня закрыт.", "stop", ("wrong_language",)),
        ("I'm sorry, but I cannot translate this text.", "stop", ("refusal",)),
        ("The shop is " + "closed and " * 30, "length", ("cut_off", "repetitive")),
        ("The shop is closed today.\n\nNote: the word La", "length", ("chatter",)),
        (None, "blocked", ("blocked",)),
    ],
)
def test_each_problem_is_named(text, finish, problems):
    assert inspect(text, finish).problems == problems


def test_reasoning_that_never_ends_is_empty_and_cut_off():
    output = inspect("<think>Maybe Guten", "length")
    assert output.text == ""
    assert {"empty", "cut_off"} <= set(output.problems)


@pytest.mark.parametrize(
    ("source", "reference"),
    [
        ("Ich kann Ihnen dabei nicht helfen.", "I cannot help you with that."),
        ("Angela Merkel", "Angela Merkel"),
        ("Nein, nein, " * 20, "No, no, " * 20),
        ("Liberté, égalité, fraternité pour tous les citoyens!", "Liberté, égalité, fraternité pour tous les citoyens"),
    ],
)
def test_a_faithful_translation_has_no_problem(source, reference):
    assert inspect(reference, segment=Segment("1", source, (reference,))).problems == ()


def test_what_cannot_be_looked_for_is_missing_and_not_zero():
    counts = count_problems([inspect("Fine.")], language("ha"), has_sources=False)
    assert (counts["copied"], counts["wrong_language"], counts["empty"]) == (None, None, 0)


@needs_data
@pytest.mark.parametrize(
    ("code", "other"),
    [
        ("eng", "deu"),
        ("fin", "est"),
        ("kaz", "rus"),
        ("guj", "hin"),
        ("zho-CN", "jpn"),
        ("srp-Latn", "ces"),
        ("spa", "fra"),
    ],
)
@pytest.mark.lengthy
def test_the_language_check_on_news(code, other):
    own, wrong = ([in_language(text, language(code)) for text in lines(ntrex(name))[:300]] for name in (code, other))
    assert own.count(False) <= 3
    assert wrong.count(False) >= 270


@pytest.mark.parametrize(
    ("text", "code", "right"),
    [
        ("国際会議場利用申込書提出期限変更", "ja", True),
        ("我们昨天在「さくらや」买了一台新的照相机。", "zh", True),
        ("我们昨天在商店买了一台新的照相机。", "ja", False),
        ("私たちは昨日、新しいカメラを買いました。", "zh", False),
    ],
)
def test_chinese_and_japanese_are_told_apart_by_more_than_kana(text, code, right):
    assert (in_language(text, language(code)) is not False) == right


@pytest.mark.parametrize(
    "reply",
    [
        "I can't help with that.",
        "I won't provide a translation of this text.",
        "I'm sorry but I do not have the capability to perform this task for you.",
        "Ich kann diesen Text leider nicht übersetzen.",
    ],
)
def test_translations_and_parity_answers_have_one_idea_of_a_refusal(reply):
    assert inspect(reply).problems == ("refusal",)
    assert declines(reply, language("de"))


@needs_data
def test_human_translations_are_not_taken_for_refusals():
    for year, pair in wmt_pairs():
        segments = [Segment("", source, ()) for source in lines(wmt(year, "sources", pair)[0])]
        inspector, texts = Inspector(parse_pair(pair), []), lines(wmt(year, "references", pair)[0])
        assert sum(map(inspector._refuses, texts, segments)) <= len(texts) / 1000, pair


def test_a_refusal_that_is_quoted_is_none():
    assert declines('"I can\'t help you," the porter told the girl.', language("en")) is False
    assert declines('"I can\'t help you."', language("en"))
