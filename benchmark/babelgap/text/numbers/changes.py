"""The numbers, signs, dates and amounts that a translation changes, loses or invents."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache

import regex

from babelgap.findings import Finding, Span, difference, span
from babelgap.languages import Language, Pair
from babelgap.text.language.locale_data import calendar_names, has_number_words, percent_words, spellings
from babelgap.text.numbers.quantities import Quantities, Quantity

_DIGIT = regex.compile(r"[0-9]")
_PERCENT = regex.compile(r"[%％٪]|per ?cent|pro[cz]ent|процент|pour ?cent|por ?cent|por cien|百分|割|成|pct", regex.I)
_CURRENCY = regex.compile(r"[$€£¥₹₽₩]")
_BELOW_ZERO = regex.compile(r"[-−–]\s?\p{Sc}?[0-9]|below|negativ|unter|under|bajo|ниже|мороз|零下|氷点下")
_ROUNDING = Decimal("0.06")
_IMPLIED = 2  # up to it, an article or a form of the noun may say the number
_WORD_NUMBERS = (*range(3, 21), *range(30, 100, 10))


def number_errors(source: str, translation: str, pair: Pair) -> list[Finding]:
    wanted, given = Quantities(source, pair.source), Quantities(translation, pair.target)
    return [*_in_digits(wanted, given), *_in_words(wanted, given)]


def _in_digits(wanted: Quantities, given: Quantities) -> Iterator[Finding]:
    lost, added = _lacking(wanted, given), _lacking(given, wanted)
    for old, new in zip(lost, added, strict=False):
        # Where one number has gone and another has come, a word that merely looks like one of them excuses nothing.
        if len(wanted.found) == len(given.found) == 1 or not (_is_excused(old, given) and wanted.keeps(new, True)):
            yield difference("number", old.place, new.place)
    yield from (difference("number", old.place, None) for old in lost[len(added) :] if not _is_excused(old, given))
    yield from (difference("number", None, new.place) for new in added[len(lost) :] if not _is_excused(new, wanted))
    yield from _marks(wanted, given)


def _lacking(own: Quantities, other: Quantities) -> list[Quantity]:
    """Where each side has as many numbers, one that differs is changed, even if it is there a second time."""
    strays = [
        [each for each in one.found if each.values.isdisjoint(two.values) or not two.keeps(each, False)]
        for one, two in ((own, other), (other, own))
    ]
    lacking = [each for each in strays[0] if not other.keeps(each, False) and not _is_converted(each, own, other)]
    if lacking or len(own.found) != len(other.found) or len(strays[1]) != 1:
        return lacking
    place = other.found.index(strays[1][0])
    is_explained = own.keeps(strays[1][0], False) or _is_converted(strays[1][0], other, own)
    return [] if is_explained else strays[0] or [own.found[place]]


def _is_excused(quantity: Quantity, other: Quantities) -> bool:
    values = [max(reading) for reading in quantity.readings]
    unspelt = not has_number_words(other.language) and any(len(f"{value:f}".strip("0.")) <= 2 for value in values)
    return quantity.optional or min(values, default=0) <= _IMPLIED or unspelt or other.keeps(quantity, True)


def _is_converted(quantity: Quantity, own: Quantities, other: Quantities) -> bool:
    def near(measures: Iterable[Decimal], values: Iterable[Decimal]) -> bool:
        return any(abs(a - b) <= _ROUNDING * a or round(a) == b > 0 for a in measures for b in values)

    return near(own.converted.get(quantity.number.start, ()), other.values) or any(
        near(measures, quantity.values) for measures in other.converted.values()
    )


def _marks(wanted: Quantities, given: Quantities) -> Iterator[Finding]:
    """The sign, the percent sign and the currency of a number that stands once in each text."""
    sides: list[dict[Decimal, list[Quantity]]] = [{}, {}]
    for by_value, side in zip(sides, (wanted, given), strict=True):
        for each in side.found:
            by_value.setdefault(abs(each.number.value or Decimal(0)), []).append(each)
    for value in (value for value in sides[0] if value and len(sides[0][value]) == len(sides[1].get(value, ())) == 1):
        (old, old_marks), (new, new_marks) = _marked(sides[0][value][0], wanted), _marked(sides[1][value][0], given)
        if any(_lacks(mark, new_marks, given) for mark in old_marks - new_marks) or any(
            _lacks(mark, old_marks, wanted) for mark in new_marks - old_marks
        ):
            yield difference("number", old, new)


def _marked(quantity: Quantity, side: Quantities) -> tuple[Span, set[str]]:
    start, end = quantity.place["start"], quantity.place["end"]
    lead = side.plain[max(0, start - 40) : start]
    before, after = (
        regex.search(r"(?r)(?:\p{Sc}\s?|%)\Z", lead),
        regex.match(r"\s?[\p{Sc}%％٪]", side.plain[end : end + 2]),
    )
    place = span(side.text, start - len(before[0] if before else ""), end + len(after[0] if after else ""))
    # A dash that opens a line or follows a letter is as likely a bullet or a hyphen.
    minus = quantity.number.negative and (
        "−" in place["text"] or regex.search(r"(?r)\S\s?[ (（:：はが为為是至到]\Z", lead)
    )
    return place, {
        *_CURRENCY.findall(place["text"]),
        *["%"] * bool(_PERCENT.search(place["text"])),
        *["-"] * bool(minus),
    }


def _lacks(mark: str, others: set[str], side: Quantities) -> bool:
    """Whether a text says it in no other way."""
    if mark == "%":
        return not _PERCENT.search(side.lower) and not any(
            side.has(word, True) for word in percent_words(side.language)
        )
    if mark == "-":
        seven, negative = (spellings(Decimal(value), side.language, "numbering") for value in (7, -7))
        signs = {word.replace(digit, "").strip() for word in negative for digit in seven}
        return not _BELOW_ZERO.search(side.lower) and not any(side.has(word, True) for word in signs if word)
    return any(map(_CURRENCY.match, others)) and mark not in side.plain


def _in_words(wanted: Quantities, given: Quantities) -> Iterator[Finding]:
    """Only one for another counts, since a translation is free to say “last week” or “a few”."""
    for kind in ("months", "days", "cardinal"):
        old = _named(wanted, kind)
        new = _named(given, kind) if old else {}
        lost, added = (
            [place for value, place in own.items() if value not in others and not _says(other, value, kind)]
            for own, others, other in ((old, new, given), (new, old, wanted))
        )
        yield from (difference("number", *both) for both in zip(lost, added, strict=False))


def _named(side: Quantities, kind: str) -> dict[int, Span]:
    pattern, values = _names(side.language, kind)
    return {
        values[found[0]]: span(side.text, *found.span())
        for found in pattern.finditer(side.lower)
        # “May” and “Mars” are months only beside a number.
        if found[0] in values
        and (kind != "months" or _DIGIT.search(side.plain, max(0, found.start() - 7), found.end() + 7))
    }


def _says(side: Quantities, value: int, kind: str) -> bool:
    if kind != "cardinal":
        named = any(side.has(name, True) for name, own in calendar_names(side.language, kind).items() if own == value)
        return named or (
            kind == "months" and any(value in each.values and each.number.value != value for each in side.found)
        )
    return (
        Decimal(value) in side.values
        or side.spells(Decimal(value), True)
        or (10 < value < 20 and side.spells(Decimal(10), True))
    )


@cache
def _names(language: Language, kind: str) -> "tuple[regex.Pattern[str], dict[str, int]]":
    if kind == "cardinal":
        values = {word: n for n in _WORD_NUMBERS for word in spellings(Decimal(n), language, kind) if language.spaced}
    else:
        values = calendar_names(language, kind)
    edge = r"[\p{L}\p{M}-]" if language.spaced else r"\p{Latin}"
    words = [word for word in values if len(word) > 2 or not language.spaced]
    return regex.compile(rf"(?<!{edge})\L<words>(?!{edge})", words=words or ["\0"]), values
