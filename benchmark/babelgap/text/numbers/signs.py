"""The minus signs, percent signs, units and currencies that a translation changes, on numbers that it keeps."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import regex

from babelgap.findings import Finding, Span, difference, span
from babelgap.languages import Language
from babelgap.text.language.locale_data import percent_words, spellings
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.numbers.readings import Quantity
from babelgap.text.numbers.unit_names import NamedUnits

_PERCENT = regex.compile(
    r"(?i)[%％٪]|[0-9一二三四五六七八九]\s?[割成折]|per ?cent|pro[cz]ent|процент|pour ?cent|por ?cent|por cien|百分|pct"
    r"|في الم(?:ائ|ئ)ة|بالم(?:ائ|ئ)ة|퍼센트|फ़?ीसदी"
)
# A minus before a number that no other precedes, a word for "below zero", or one for a fall.
_BELOW_ZERO = regex.compile(
    r"(?<![0-9]\s?)[-−–]\s?\p{Sc}?[0-9]|negativ|мороз|零下|氷点下|\b(?:below|unter|under|bajo|ниже)\b"
    r"|\b(?:fell|fall|drop|declin|decreas|down|sank|gesunken|rückgang|baiss|ca[íy]|сниж|сниз)|下降|下跌|減少|减少"
)

_LEAD_CHARACTERS = 40  # how much is read before a number. (?r) searches it backwards
_SYMBOL_BEFORE = regex.compile(r"(?r)(?:\p{Sc}\s?|%)\Z")
_SYMBOL_AFTER = regex.compile(r"\s?[\p{Sc}%％٪]")
# Some text, and then a space, a bracket, a colon, or a Chinese or Japanese word such as "is" or "to".
_BEFORE_MINUS = regex.compile(r"(?r)\S\s?[ (（:：はが为為是至到]\Z")


class _SignedNumber(NamedTuple):
    place: Span  # with the symbols on either side
    signs: set[str]  # "-" and "%"


def changed_signs(source: Quantities, translation: Quantities) -> Iterator[Finding]:
    """Compare the minus sign and the percent sign of each number that stands once in each text."""
    in_translation = _unique_by_value(translation)
    for value, quantity in _unique_by_value(source).items():
        if value not in in_translation:
            continue
        old = _with_signs(quantity, source)
        new = _with_signs(in_translation[value], translation)
        is_lost = any(_lacks_sign(translation, sign) for sign in old.signs - new.signs)
        is_added = any(_lacks_sign(source, sign) for sign in new.signs - old.signs)
        if is_lost or is_added:
            yield difference("number", old.place, new.place)


def changed_units(source: Quantities, translation: Quantities) -> Iterator[Finding]:
    """Find the numbers that keep their value but not their unit or currency.

    A number with no unit that can be read may have any, since its unit may stand elsewhere in the sentence.
    """
    in_translation = _by_value(translation)
    for value, quantities in _by_value(source).items():
        if value not in in_translation:
            continue
        old_units = [source.unit_of(quantity) for quantity in quantities]
        new_units = [translation.unit_of(quantity) for quantity in in_translation[value]]
        lost = _like_none_of(old_units, new_units)
        added = _like_none_of(new_units, old_units)
        for old, new in zip(lost, added, strict=False):
            yield difference(
                "number", span(source.text, old.start, old.end), span(translation.text, new.start, new.end)
            )


def _like_none_of(own: Sequence[NamedUnits], others: Sequence[NamedUnits]) -> list[NamedUnits]:
    return [each for each in own if each.units and all(each.units.isdisjoint(other.units) for other in others)]


def _by_value(side: Quantities) -> dict[Decimal, list[Quantity]]:
    """Give the numbers of a text other than zero, by their absolute value."""
    by_value: dict[Decimal, list[Quantity]] = {}
    for quantity in side.found:
        if quantity.number.value:
            by_value.setdefault(abs(quantity.number.value), []).append(quantity)
    return by_value


def _unique_by_value(side: Quantities) -> dict[Decimal, Quantity]:
    return {value: quantities[0] for value, quantities in _by_value(side).items() if len(quantities) == 1}


def _with_signs(quantity: Quantity, side: Quantities) -> _SignedNumber:
    """Read the signs that stand on either side of a number of the text."""
    start = quantity.place["start"]
    end = quantity.place["end"]
    lead = side.plain[max(0, start - _LEAD_CHARACTERS) : start]
    if symbol := _SYMBOL_BEFORE.search(lead):
        start -= len(symbol[0])
    if symbol := _SYMBOL_AFTER.match(side.plain, end):
        end = symbol.end()
    place = span(side.text, start, end)

    signs = set()
    if _PERCENT.search(place["text"]):
        signs.add("%")
    # Only − is sure to be a minus. A dash that follows a letter or a line break is as likely a hyphen or a bullet.
    if quantity.number.negative and ("−" in place["text"] or not lead or _BEFORE_MINUS.search(lead)):
        signs.add("-")
    return _SignedNumber(place, signs)


def _lacks_sign(side: Quantities, sign: str) -> bool:
    """Tell whether a text, whose number is without a sign, says that sign in no other way."""
    if sign == "%":
        pattern, words = _PERCENT, set(percent_words(side.language))
    else:
        pattern, words = _BELOW_ZERO, _minus_words(side.language)
    return not pattern.search(side.lower) and not any(side.has_word(word, loosely=True) for word in words)


def _minus_words(language: Language) -> set[str]:
    """Give a language's words for "minus": what is left of "minus seven" without "seven"."""
    sevens = spellings(Decimal(7), language, "numbering")
    minus_sevens = spellings(Decimal(-7), language, "numbering")
    words = {minus_seven.replace(seven, "").strip() for minus_seven in minus_sevens for seven in sevens}
    return words - {""}
