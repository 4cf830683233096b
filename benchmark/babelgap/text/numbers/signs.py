"""The minus signs, percent signs and currencies that a translation changes, on numbers that it keeps."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import regex

from babelgap.findings import Finding, Span, difference, span
from babelgap.languages import Language
from babelgap.text.language.locale_data import percent_words, spellings
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.numbers.readings import Quantity

_PERCENT = regex.compile(r"[%％٪]|per ?cent|pro[cz]ent|процент|pour ?cent|por ?cent|por cien|百分|割|成|pct", regex.I)
_CURRENCY = regex.compile(r"[$€£¥₹₽₩]")
_BELOW_ZERO = regex.compile(r"[-−–]\s?\p{Sc}?[0-9]|below|negativ|unter|under|bajo|ниже|мороз|零下|氷点下")

_LEAD_CHARACTERS = 40  # how much is read before a number. (?r) searches it backwards
_SYMBOL_BEFORE = regex.compile(r"(?r)(?:\p{Sc}\s?|%)\Z")
_SYMBOL_AFTER = regex.compile(r"\s?[\p{Sc}%％٪]")
# Some text, and then a space, a bracket, a colon, or a Chinese or Japanese word such as "is" or "to".
_BEFORE_MINUS = regex.compile(r"(?r)\S\s?[ (（:：はが为為是至到]\Z")


class _SignedNumber(NamedTuple):
    place: Span  # with the symbols on either side
    signs: set[str]  # "-", "%" and currency symbols


def changed_signs(source: Quantities, translation: Quantities) -> Iterator[Finding]:
    """Compare the minus sign, the percent sign and the currency of each number that stands once in each text."""
    in_translation = _unique_by_value(translation)
    for value, quantity in _unique_by_value(source).items():
        if value not in in_translation:
            continue
        old = _with_signs(quantity, source)
        new = _with_signs(in_translation[value], translation)
        is_lost = any(_lacks_sign(translation, sign, new.signs) for sign in old.signs - new.signs)
        is_added = any(_lacks_sign(source, sign, old.signs) for sign in new.signs - old.signs)
        if is_lost or is_added:
            yield difference("number", old.place, new.place)


def _unique_by_value(side: Quantities) -> dict[Decimal, Quantity]:
    """Give the numbers other than zero that stand only once in a text, by their absolute value."""
    by_value: dict[Decimal, list[Quantity]] = {}
    for quantity in side.found:
        if quantity.number.value:
            by_value.setdefault(abs(quantity.number.value), []).append(quantity)
    return {value: quantities[0] for value, quantities in by_value.items() if len(quantities) == 1}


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

    signs = set(_CURRENCY.findall(place["text"]))
    if _PERCENT.search(place["text"]):
        signs.add("%")
    # Only − is sure to be a minus. A dash that opens a line or follows a letter is as likely a bullet or a hyphen.
    if quantity.number.negative and ("−" in place["text"] or _BEFORE_MINUS.search(lead)):
        signs.add("-")
    return _SignedNumber(place, signs)


def _lacks_sign(side: Quantities, sign: str, signs_on_number: set[str]) -> bool:
    """Tell whether a text, whose number is without a sign, says that sign in no other way."""
    if sign == "%":
        if _PERCENT.search(side.lower):
            return False
        return not any(side.has_word(word, loosely=True) for word in percent_words(side.language))
    if sign == "-":
        if _BELOW_ZERO.search(side.lower):
            return False
        return not any(side.has_word(word, loosely=True) for word in _minus_words(side.language))
    # A currency may be given by its name, so it is only lacking where another one's symbol has taken its place.
    has_other_currency = any(map(_CURRENCY.match, signs_on_number))
    return has_other_currency and sign not in side.plain


def _minus_words(language: Language) -> set[str]:
    """Give a language's words for "minus": what is left of "minus seven" without "seven"."""
    sevens = spellings(Decimal(7), language, "numbering")
    minus_sevens = spellings(Decimal(-7), language, "numbering")
    words = {minus_seven.replace(seven, "").strip() for minus_seven in minus_sevens for seven in sevens}
    return words - {""}
