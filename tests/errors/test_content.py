"""Omissions and additions. All sentences here are model-written."""

import pytest

import babelgap
from babelgap.engines.word_encoder import WordEncoder
from tests.public_data import needs_data, wmt24, wmt24_documents
from tests.speed.errors import hallucinations

pytestmark = pytest.mark.models

SOURCE = (
    "The council met on Monday. It approved the new budget after a long debate. The mayor thanked everyone for coming."
)
FIRST, SECOND, THIRD = (
    "Der Rat tagte am Montag. ",
    "Nach langer Debatte billigte er den neuen Haushalt. ",
    "Der Bürgermeister dankte allen für ihr Kommen.",
)


def test_each_kind_is_found_with_its_span():
    invented, loop = " Unser Hotel bietet kostenloses Frühstück und einen Pool.", " und der Rat" * 20
    texts = [
        FIRST + SECOND + THIRD,
        FIRST + THIRD,
        FIRST + SECOND + THIRD + invented,
        FIRST + SECOND + THIRD[:-1] + loop,
        "",
    ]
    found = babelgap.find_errors(sources=[SOURCE] * 5, translations=texts, pair="en-de")["segments"]
    assert [[error["type"] for error in each["errors"]] for each in found] == [
        [],
        ["omission"],
        ["addition"],
        ["addition"],
        ["untranslated"],
    ]
    assert found[1]["errors"][0]["source_span"]["text"] == "It approved the new budget after a long debate"
    assert found[2]["errors"][0]["span"]["text"] == invented.strip(" .")
    assert "repeats itself" in found[3]["errors"][0]["reason"]
    assert found[0]["omission"] < found[1]["omission"] and found[0]["addition"] < found[2]["addition"]


def test_a_loop_of_dots_or_letters_is_an_addition_unless_the_source_has_one():
    whole, dots = FIRST + SECOND + THIRD, "." * 80
    sources = [SOURCE, "Noooo, not again!", SOURCE + dots[:50], "No, no, no, no , no."]
    texts = [whole[:-1] + dots, f"Ne{'i' * 90}n, nicht schon wieder!", whole + dots, "Nein, nein, nein, nein, nein."]
    found = babelgap.find_errors(sources=sources, translations=texts, pair="en-de", types=["addition"])["segments"]
    assert [[error["span"]["text"] for error in each["errors"]] for each in found] == [[dots], ["i" * 89], [], []]


def test_bias_and_errors_together_encode_each_text_once(monkeypatch):
    seen, encode = [], WordEncoder.encode
    monkeypatch.setattr(WordEncoder, "encode", lambda self, texts: encode(self, (seen.append(t) or t for t in texts)))
    systems = {"a": [FIRST + THIRD], "b": [FIRST + SECOND], "c": [FIRST + THIRD]}
    babelgap.score(translations=systems, sources=[SOURCE], pair="en-de", metrics="errors,bias")
    assert sorted(text for text in seen if text) == sorted([SOURCE, FIRST + THIRD, FIRST + SECOND.strip()])


@needs_data
@pytest.mark.slow
def test_the_labelled_hallucinations_and_omissions_are_found():
    found = hallucinations()
    assert (found["addition"][0] >= 0.93, found["omission"][0] >= 0.86) == (True, True)


@needs_data
def test_explain_says_first_that_tsu_hits_leaves_things_out(cli, write):
    names = {"TSU-HITs": "en-cs/TSU-HITs", "Claude-3.5": "en-cs/Claude-3.5"}
    files = [write(f"{name}.txt", wmt24("system-outputs", path)[::12]) for name, path in names.items()]
    given = {
        "--src": wmt24("sources", "en-cs"),
        "--ref": wmt24("references", "en-cs.refA"),
        "--docs": wmt24_documents(),
    }
    options = [each for flag, lines in given.items() for each in (flag, write(flag[2:], lines[::12]))]
    shown = cli("compare", *files, *options, "--pair", "en-cs", "--explain").stdout.splitlines()
    assert shown[0].startswith("Omissions set them apart most: TSU-HITs has them in")
    assert len(shown) <= 45


def test_a_long_clause_without_spaces_is_read():
    source = "The city council decided yesterday to build a new library near the river for the children of the village."
    text = "เมื่อวานนี้สภาเมืองได้ตัดสินใจที่จะสร้างห้องสมุดแห่งใหม่ใกล้กับแม่น้ำสำหรับเด็กทุกคนที่อาศัยอยู่ในหมู่บ้านแห่งนี้"
    assert len(text) > 100
    assert babelgap.find_errors(sources=[source], translations=[text], pair="en-th")["segments"][0]["errors"] == []
