import pytest

from babelgap.languages import language, parse_pair
from babelgap.records import Segment, Translation
from babelgap.text.language_check import in_language
from babelgap.text.problems import Inspector, count_problems
from tests.public_data import lines, needs_data, ntrex

SHOP = Segment("1", "Der Laden ist heute geschlossen.", ("The shop is closed today.",))


def inspect(text, finish="stop", segment=SHOP, pair="de-en"):
    return Inspector(parse_pair(pair), [segment]).inspect(segment, Translation("1", text, finish))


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
def test_the_language_check_on_news(code, other):
    own, wrong = ([in_language(text, language(code)) for text in lines(ntrex(name))[:300]] for name in (code, other))
    assert own.count(False) <= 3
    assert wrong.count(False) >= 270
