"""Exact and numeric answers, in the locale's own digits and separators."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

import regex

from babelgap.languages import Language
from babelgap.text.locale_data import number_lexicon
from babelgap.text.numbers import ascii_digits, numbers_in

_READ_CHARACTERS = 20_000
_EDGES = regex.compile(r"^[\s*_`\"'“”„«»「」]+|[\s*_`\"'“”„«»「」.!。।]+$")
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c\u2066-\u2069]")
_ASIDE = regex.compile(r"[(（][^()（）]*[)）]")


def same_text(text: str, accepted: Sequence[str]) -> bool:
    """Apart from letter case, spacing, and the quotes or full stop around it."""
    return _plain(text) in map(_plain, accepted)


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text)).casefold().split())
    return _EDGES.sub("", text[:_READ_CHARACTERS]) or text


def final_number(text: str, language: Language) -> Decimal | None:
    """The number that the reply marks as its answer, or else its last one."""
    text = _DIRECTION_MARKS.sub("", text[-_READ_CHARACTERS:]).replace("{,}", ",").replace("\\,", " ")
    text = ascii_digits(text)
    for marker in reversed(list(_marker().finditer(text))):
        sentence = regex.split(r"\n|[.!?]\s|[。।]", text[marker.end() :])[0]
        # "The answer is 9 * 2 = 18" marks a sum.
        if stated := _numbers(_ASIDE.sub(" ", sentence).rpartition("=")[2], language):
            return stated[0]
    found = _numbers(_ASIDE.sub(" ", text), language) or _numbers(text, language)
    return found[-1] if found else None


def _numbers(text: str, language: Language) -> list[Decimal]:
    return [number.value for number in numbers_in(text, language) if number.value is not None]


@cache
def _marker() -> "regex.Pattern[str]":
    """Not "to answer this", but "the answer is" or "Answer:"."""
    words = "|".join(number_lexicon()["answer"])
    link = r"\W{0,3}(?:\p{L}[\p{L}\p{M}]{0,5})?[\s*:：、$€]*(?=[-−]?[0-9])"
    return regex.compile(rf"(?:{words}){link}|\\boxed\{{|^#### ?(?=[-0-9.,]+\s*$)", regex.I | regex.M)
