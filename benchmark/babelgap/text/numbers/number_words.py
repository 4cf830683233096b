"""The months, days of the week and numbers in words that a translation replaces with others."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache

import regex

from babelgap.findings import Finding, Span, difference, span
from babelgap.languages import Language
from babelgap.text.language.locale_data import calendar_names, spellings
from babelgap.text.numbers.quantities import Quantities

_KINDS_OF_WORD = ("months", "days", "cardinal")
_CARDINALS = (*range(3, 21), *range(30, 100, 10))
_TEENS = range(11, 20)
_SHORTEST_WORD = 3  # letters, in a script with spaces
_DIGIT = regex.compile(r"[0-9]")
_DATE_REACH = 7  # characters from a month's name to its day or its year


def changed_number_words(source: Quantities, translation: Quantities) -> Iterator[Finding]:
    """Find a month, a day or a number in words that stands in the translation in place of another.

    Only one for another counts, since a translation is free to say “last week” or “a few”.
    """
    for kind in _KINDS_OF_WORD:
        in_source = _places_by_value(source, kind)
        if not in_source:
            continue
        in_translation = _places_by_value(translation, kind)
        lost = _unsaid(in_source, in_translation, translation, kind)
        added = _unsaid(in_translation, in_source, source, kind)
        for old, new in zip(lost, added, strict=False):
            yield difference("number", old, new)


def _places_by_value(side: Quantities, kind: str) -> dict[int, Span]:
    """Find the months, the days or the cardinal numbers that a text names, each at its last place."""
    pattern, values = _word_pattern(side.language, kind)
    places = {}
    for word in pattern.finditer(side.lower):
        if word[0] not in values:
            continue
        # “May” and “Mars” are months only beside a number.
        reach_start = max(0, word.start() - _DATE_REACH)
        if kind == "months" and not _DIGIT.search(side.plain, reach_start, word.end() + _DATE_REACH):
            continue
        places[values[word[0]]] = span(side.text, *word.span())
    return places


def _unsaid(places: dict[int, Span], other_places: dict[int, Span], other: Quantities, kind: str) -> list[Span]:
    """Give the places of the values that the other text neither names exactly nor says in a looser way."""
    return [place for value, place in places.items() if value not in other_places and not _says(other, value, kind)]


def _says(side: Quantities, value: int, kind: str) -> bool:
    """Tell whether a text has a month, a day or a cardinal number in any form: inflected, or in digits."""
    if kind == "cardinal":
        if Decimal(value) in side.values or side.spells(Decimal(value), loosely=True):
            return True
        # A teen may be written as "ten" and another word.
        return value in _TEENS and side.spells(Decimal(10), loosely=True)
    names = [name for name, number in calendar_names(side.language, kind).items() if number == value]
    if any(side.has_word(name, loosely=True) for name in names):
        return True
    # A month may be one part of a date in digits.
    return kind == "months" and any(
        value in quantity.values and quantity.number.value != value for quantity in side.found
    )


@cache
def _word_pattern(language: Language, kind: str) -> "tuple[regex.Pattern[str], dict[str, int]]":
    """Give a pattern for a language's months, days or cardinal numbers as whole words, and each word's value."""
    values: dict[str, int] = {}
    if kind != "cardinal":
        values = calendar_names(language, kind)
    elif language.spaced:
        for value in _CARDINALS:
            values |= dict.fromkeys(spellings(Decimal(value), language, kind), value)

    if language.spaced:
        words = [word for word in values if len(word) >= _SHORTEST_WORD]
        part_of_word = r"[\p{L}\p{M}-]"
    else:
        words = list(values)
        part_of_word = r"\p{Latin}"
    # An empty list would match everywhere, so it is given a word that no text has.
    pattern = regex.compile(rf"(?<!{part_of_word})\L<words>(?!{part_of_word})", words=words or ["\0"])
    return pattern, values
