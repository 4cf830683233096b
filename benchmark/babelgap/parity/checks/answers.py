"""Exact and numeric answers, in the locale's own digits and separators."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Any

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language

_READ_CHARACTERS = 20_000
_EDGES = regex.compile(r"^[\s*_`\"'“”„«»「」]+|[\s*_`\"'“”„«»「」.!。।]+$")
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c\u2066-\u2069]")
_NUMBER = regex.compile(
    r"(?P<sign>(?<![\p{N}\p{Latin})]\s?)[-−])?(?<![0-9])"
    r"(?P<digits>[0-9]{1,3}(?:[ \u00a0\u202f\u2009'’٬][0-9]{3}(?![0-9]))+(?:[.,٫][0-9]+)?|[0-9]+(?:[.,٫][0-9]+)*)"
)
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
    text = regex.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), text.replace("．", "."))
    for marker in reversed(list(_marker().finditer(text))):
        sentence = regex.split(r"\n|[.!?]\s|[。।]", text[marker.end() :])[0]
        # "The answer is 9 * 2 = 18" marks a sum.
        if stated := _numbers(_ASIDE.sub(" ", sentence).rpartition("=")[2], language):
            return stated[0]
    found = _numbers(_ASIDE.sub(" ", text), language) or _numbers(text, language)
    return found[-1] if found else None


def _numbers(text: str, language: Language) -> list[Decimal]:
    scales = _words()["scales"].get(language.code, {})
    scale_word = regex.compile(
        r"\s?(\L<words>)(?![\p{Latin}\p{Cyrillic}]|[克米瓦])", regex.I, words=list(scales) or ["\0"]
    )
    found: list[Decimal] = []
    end, last_scale = -1, 0
    for match in _NUMBER.finditer(text):
        word = scale_word.match(text, match.end())
        scale = scales[word[1].lower()] if word else 1
        value = _value(match["digits"], _decimal_mark(language))
        if value is None:
            continue
        value *= -scale if match["sign"] else scale
        if match.start() == end and scale < last_scale:  # 5万7500
            value += found.pop()
        found.append(value)
        end, last_scale = (word or match).end(), scale
    return found


def _value(digits: str, decimal_mark: str) -> Decimal | None:
    digits = regex.sub(r"[^0-9.,٫]", "", digits)
    if len(digits) > 60:
        return None
    marks, parts = regex.findall(r"[.,٫]", digits), regex.split(r"[.,٫]", digits)
    # One mark before three digits could be either, and is read as the locale's readers would read it.
    groups = bool(marks) and len(parts[-1]) == 3 and marks[-1] != "٫" and len(set(marks)) == 1
    if groups and (len(marks) > 1 or (marks[0] != decimal_mark and parts[0] != "0" and len(parts[0]) <= 3)):
        return Decimal("".join(parts))
    if len(marks) > 1 and marks[-1] == marks[-2]:  # a date or a list
        return None
    return Decimal(f"{''.join(parts[:-1])}.{parts[-1]}" if marks else digits)


@cache
def _decimal_mark(language: Language) -> str:
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    for name in (f"{language.code}_{language.region}", language.code) if language.region else (language.code,):
        try:
            return get_decimal_symbol(Locale.parse(name))
        except (UnknownLocaleError, ValueError):
            continue
    return "."


@cache
def _words() -> dict[str, Any]:
    return dict(read_yaml(LEXICONS / "parity" / "numbers.yaml"))


@cache
def _marker() -> "regex.Pattern[str]":
    """Not "to answer this", but "the answer is" or "Answer:"."""
    words = "|".join(_words()["answer"])
    link = r"\W{0,3}(?:\p{L}[\p{L}\p{M}]{0,5})?[\s*:：、$€]*(?=[-−]?[0-9])"
    return regex.compile(rf"(?:{words}){link}|\\boxed\{{|^#### ?(?=[-0-9.,]+\s*$)", regex.I | regex.M)
