"""The numbers that a reply states, in the locale's own digits, separators and words."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import dual_forms, number_lexicon, spellings
from babelgap.text.numbers.digits import ascii_digits, numbers_in
from babelgap.text.terms.matching import folded

SMALL_NUMBERS = range(101)  # those that are read in words, whichever number is expected
CENTS_IN_A_UNIT = 100
_READ_FOR_A_MINUS = 12  # characters before a number
# Arabic may write the ending of an object, and short vowels. CLDR has neither, and puts a space after “and”.
_ARABIC_EXTRAS = regex.compile(r"\u064bا|ا\u064b|[\u064b-\u0652]|(?<=\bو) ")
# What stands between an amount and its cents: the currency, and perhaps “and”.
_BEFORE_CENTS = regex.compile(r"\s?[\p{L}\p{M}\p{Sc}]{1,12},?\s?(?:\p{L}{1,3}\s?)?")
_UNIT_AFTER = regex.compile(r"[\s*_-]*([\p{Sc}%°]|\p{Han}|\p{Hangul}|\p{Katakana}{1,3}|\p{L}{1,3})")
_CURRENCY_BEFORE = regex.compile(r"(?r)\p{Sc}\s?\Z")


class StatedNumber(NamedTuple):
    """A number with its place in a text. A list of them sorts by place."""

    start: int
    end: int
    value: Decimal


def normalised(text: str, language: Language) -> str:
    """Give the text as numbers are read in it: in lower case, with ASCII digits, and Arabic without its vowels."""
    return folded(ascii_digits(_ARABIC_EXTRAS.sub("", text)), language)


def numbers_in_digits(text: str, language: Language) -> list[StatedNumber]:
    """Find the numbers in digits. Words such as “minus” or “below zero” make one negative."""
    numbers = []
    for number in numbers_in(text, language):
        if number.value is None:  # a date or a list
            continue
        is_negative = _has_minus_word(text, number.start, number.end)
        numbers.append(StatedNumber(number.start, number.end, -abs(number.value) if is_negative else number.value))
    return numbers


def _has_minus_word(text: str, start: int, end: int) -> bool:
    """Tell whether a word before or after the number at this place makes it negative."""
    before, after = _minus_patterns()
    return bool(before.search(text, max(0, start - _READ_FOR_A_MINUS), start) or after.match(text, end))


@cache
def _minus_patterns() -> "tuple[regex.Pattern[str], regex.Pattern[str]]":
    """Give the patterns for a word such as “minus” before a number, and for “below zero” after one and its unit."""
    words = number_lexicon()["negative"]
    return regex.compile(rf"(?:{words['before']})\s?\Z"), regex.compile(rf"\s?\S{{0,10}}\s(?:{words['after']})")


def numbers_in_words(text: str, expected: Decimal, language: Language) -> list[StatedNumber]:
    """Find the words for small numbers, and for the whole part of the expected one.

    The longest words win, so that “twenty-three” is not three.
    """
    values = _values_by_word(expected, language)
    edge = r"[\p{L}\p{M}-]" if language.spaced else "[〇一二三四五六七八九十百千万萬]"
    matches = regex.finditer(rf"(?<!{edge})\L<words>(?!{edge})", text, words=list(values) or ["\0"])
    numbers = [StatedNumber(*match.span(), values[match[0]]) for match in matches]
    duals = [StatedNumber(*match.span(), Decimal(2)) for match in dual_forms(language).finditer(text)]
    return numbers + duals


def _values_by_word(expected: Decimal, language: Language) -> dict[str, Decimal]:
    """Give the number words to look for. Zero and one have other meanings, so they count only if they are expected."""
    whole = Decimal(int(expected))
    kind = "" if whole == expected else "cardinal"  # a whole number may be an ordinal too
    values = _small_number_words(language) | dict.fromkeys(spellings(whole, language, kind), whole)
    return {normalised(word, language): value for word, value in values.items() if value == expected or value > 1}


@cache
def _small_number_words(language: Language) -> dict[str, Decimal]:
    return {
        word: Decimal(number) for number in SMALL_NUMBERS for word in spellings(Decimal(number), language, "cardinal")
    }


def with_its_half(number: StatedNumber, text: str) -> StatedNumber:
    """Give the number with the “and a half” that follows it, perhaps after its unit."""
    half = _and_a_half().match(text, number.end)
    return StatedNumber(number.start, half.end(), number.value + Decimal("0.5")) if half else number


@cache
def _and_a_half() -> "regex.Pattern[str]":
    return regex.compile(rf"\s?(?:[\p{{L}}\p{{M}}]{{1,12}}\s?)??(?:{number_lexicon()['and_a_half']})")


def with_their_cents(numbers: Sequence[StatedNumber], text: str) -> list[StatedNumber]:
    """Make one number of each amount and its cents, as in “77 euros and 50 cents”."""
    joined: list[StatedNumber] = []
    for number in numbers:
        is_cents = 0 < number.value < CENTS_IN_A_UNIT and _word_for_cents().match(text, number.end)
        if is_cents and joined and _BEFORE_CENTS.fullmatch(text, joined[-1].end, number.start):
            amount = joined.pop()
            cents = (number.value / CENTS_IN_A_UNIT).copy_sign(amount.value)
            joined.append(StatedNumber(amount.start, number.end, amount.value + cents))
        else:
            joined.append(number)
    return joined


@cache
def _word_for_cents() -> "regex.Pattern[str]":
    return regex.compile(rf"\s?(?:{number_lexicon()['hundredths']})")


def unit_of(number: StatedNumber, text: str) -> str:
    """Give the currency sign before a number, or else the sign or the first letters after it. It may be empty."""
    currency = _CURRENCY_BEFORE.search(text, max(0, number.start - 2), number.start)
    unit = currency or _UNIT_AFTER.match(text, number.end)
    return unit[0].strip(" *_-") if unit else ""
