import pytest

from babelgap import InputError
from babelgap.inputs.recorded import recorded_translations
from babelgap.languages import parse_pair
from babelgap.records import Corpus, Segment

# Its third row was blank.
CORPUS = Corpus([Segment("1", "Bank", ()), Segment("2", "Ja", ()), Segment("4", "Bank", ())], [], [1, 2, 4], 4, {})


def read(path):
    return [each.text for each in recorded_translations(path, CORPUS, parse_pair("de-en"), "ours")]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("m.txt", ["bank", "yes", "bench"]),
        ("m.txt", ["bank", "yes", "", "bench", ""]),
        ("m.csv", ["id,mt", "4,bench", "1,bank", "2,yes"]),
        ("m.csv", ["id,src,mt", "4,Bank,bench", "1,Bank,bank", "2,Ja,yes"]),
        ("m.csv", ["id,src,mt", "0,Bank,bank", "1,Ja,yes", "3,Bank,bench"]),
        (
            "m.csv",
            [
                "pair,system,src,mt",
                "de-fr,ours,Ja,oui",
                "de-en,theirs,Ja,aye",
                *(f"de-en,ours,{row}" for row in ("Bank,bank", "Ja,yes", "Bank,bench")),
            ],
        ),
    ],
)
def test_each_translation_finds_its_segment(write, name, lines):
    assert read(write(name, lines)) == ["bank", "yes", "bench"]


def test_one_row_serves_a_repeated_source_and_an_absent_one_is_missing(write):
    assert read(write("m.csv", ["src,mt", "Bank,bank"])) == ["bank", None, "bank"]


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("m.txt", ["bank", "yes", "bench", ""], "the last 1 of them blank"),
        ("m.csv", ["id,mt", "0,bank", "1,yes", "2,", "3,bench"], "count from 1"),
        ("m.csv", ["model,src,mt", "a,Ja,yes", "b,Ja,aye"], "several systems: a, b"),
    ],
)
def test_what_could_be_misaligned_is_refused(write, name, lines, cause):
    with pytest.raises(InputError, match=cause):
        read(write(name, lines))
