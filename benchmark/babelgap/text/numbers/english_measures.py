"""What a measure in English units, such as miles or degrees Fahrenheit, would be in the units of a translation."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import number_lexicon, spellings
from babelgap.text.numbers.digits import Number, read_digits

_UNIT_WITHIN = 40  # characters after a number
_LARGEST_IN_WORDS = 20
_DEGREES = regex.compile(r"\s?(?:°|º|degree|f\b)")
_FEET_AND_INCHES = regex.compile(r"[\s-]?(?:ft|feet|foot|['′’])[\s,-]*(?P<inches>\d\d?)")
_INCHES_IN_FOOT = 12
_CENTIMETRES_IN_INCH = Decimal("2.54")
_METRES_IN_INCH = Decimal("0.0254")


class _Amount(NamedTuple):
    """A number that a unit may follow."""

    start: int
    end: int
    value: Decimal
    scale: int = 1


def conversions_in(text: str, numbers: Iterable[Number], language: Language) -> dict[int, list[Decimal]]:
    """Give, by the start of each number of a lower-case text, what it would be in other units.

    The list is empty for a number that no English unit follows.
    """
    amounts = []
    for number in numbers:
        value = read_digits(number.digits, ".")
        if value is not None:
            amounts.append(_Amount(number.start, number.digits_end, value, number.scale))
    if language.code == "en":
        amounts += _amounts_in_words(text, language)

    conversions: dict[int, list[Decimal]] = {}
    # From the last to the first, so that the inches of "5 ft 11" end up with the conversions of the whole height.
    for amount in sorted(amounts, key=lambda amount: amount.start, reverse=True):
        after = text[amount.end : amount.end + _UNIT_WITHIN]
        converted = _in_other_units(amount, after)
        height = _FEET_AND_INCHES.match(after)
        if height:
            inches = amount.value * _INCHES_IN_FOOT + int(height["inches"])
            converted += [inches * _CENTIMETRES_IN_INCH, inches * _METRES_IN_INCH]
            conversions[amount.end + height.start("inches")] = converted
        conversions[amount.start] = converted
    return conversions


def _amounts_in_words(text: str, english: Language) -> list[_Amount]:
    """Find the small numbers that a lower-case English text writes in words. The "a" of "a mile" is one."""
    values = {"a": Decimal(1), "an": Decimal(1)}
    for value in map(Decimal, range(1, _LARGEST_IN_WORDS + 1)):
        values |= dict.fromkeys(spellings(value, english, "cardinal"), value)
    words = regex.finditer(r"[a-z]+", text)
    return [_Amount(word.start(), word.end(), values[word[0]]) for word in words if word[0] in values]


def _in_other_units(amount: _Amount, after: str) -> list[Decimal]:
    """Convert an amount by the unit that opens the text after it, both with and without its scale word."""
    converted = []
    for unit, factors in _unit_factors():
        if unit.match(after):
            converted += [amount.value * scale * factor for factor in factors for scale in {1, amount.scale}]
    if _DEGREES.match(after):
        # Amounts have no sign, so the temperature may be above zero or below it.
        for degrees in (amount.value, -amount.value):
            converted += [abs(_celsius(degrees)), abs(_fahrenheit(degrees))]
    return converted


def _celsius(fahrenheit: Decimal) -> Decimal:
    return (fahrenheit - 32) * 5 / 9


def _fahrenheit(celsius: Decimal) -> Decimal:
    return celsius * 9 / 5 + 32


@cache
def _unit_factors() -> "list[tuple[regex.Pattern[str], list[Decimal]]]":
    """Give for each English unit a pattern for it after a number, and the factors that lead to other units."""
    end_of_range = r"(?:\s?(?:-|–|to|and|or)\s?[0-9.,]+)?"
    scale_word = r"(?:\s(?:thousand|million|billion))?"
    units = []
    for names, factors in number_lexicon()["conversions"].items():
        pattern = regex.compile(rf"{end_of_range}{scale_word}[\s-]?(?:{names})\b")
        units.append((pattern, [Decimal(str(factor)) for factor in factors]))
    return units
