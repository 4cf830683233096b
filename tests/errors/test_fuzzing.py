"""The readers of numbers, markup and ICU on seeded nonsense. BABELGAP_FUZZ sets the number of texts, for a long run."""

import os
import random

import pytest

from babelgap.languages import parse_pair
from babelgap.text.markup.changes import markup_errors
from babelgap.text.markup.pieces import without_markup
from babelgap.text.numbers.changes import number_errors

TEXTS = int(os.environ.get("BABELGAP_FUZZ", "600"))
NUMBERS = [
    *"0123456789.,:/-+−%$€°' \u00a0",
    "000",
    "12",
    "1e9",
    "9" * 40,
    "km",
    "mg",
    " pm",
    "million ",
    "万",
    "億",
    "٣",
    "½",
    "İ",
]
MARKUP = [
    *"{}<>/%#'\"\\$()[]&;= a1",
    "{n, plural, ",
    "select, ",
    "one {",
    "other {",
    "=0 {",
    "offset:1 ",
    "<b>",
    "</b>",
]
MARKUP += ["%s", "%1$d", "%(a)s", "{{", "}}", "$t(", "&amp;", "%#@a@"]
PAIRS = [parse_pair(pair) for pair in ("en-de", "en-zh", "ar-en", "fr-hi", "ja-ru")]


def texts(parts):
    chance = random.Random(0)
    for _ in range(TEXTS):
        source = chance.choices(parts, k=chance.randint(1, 30))
        translation = [chance.choice(parts) if chance.random() < 0.2 else part for part in source]
        yield "".join(source), "".join(translation), chance.choice(PAIRS)


def assert_spans_quote_their_texts(findings, source, translation):
    for finding in findings:
        for side, text in (("source", source), ("translation", translation)):
            assert all(text[span["start"] : span["end"]] == span["text"] for span in finding[side]), (source, text)


@pytest.mark.parametrize("parts", [NUMBERS, NUMBERS + MARKUP], ids=["alone", "with markup"])
def test_numbers(parts):
    for source, translation, pair in texts(parts):
        assert_spans_quote_their_texts(number_errors(source, translation, pair), source, translation)


def test_markup_and_icu():
    for source, translation, _ in texts(MARKUP):
        assert_spans_quote_their_texts(markup_errors(source, translation), source, translation)
        assert markup_errors(source, source) == [], source
        assert len(without_markup(source)) == len(source), source
