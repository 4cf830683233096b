"""The numbers, signs, dates and amounts that a translation changes, loses or invents."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import product

from babelgap.findings import Finding, difference
from babelgap.languages import Pair
from babelgap.text.language.locale_data import has_number_words
from babelgap.text.numbers.number_words import changed_number_words
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.numbers.readings import Quantity
from babelgap.text.numbers.signs import changed_signs, changed_units
from babelgap.text.numbers.unit_names import Unit

_ROUNDING = Decimal("0.07")  # the share by which a converted measure may be off
_LARGEST_IMPLIED = 1  # up to it, an article or the singular may say the number
# These have a form of the noun for two, or words for it that CLDR lacks.
_MAY_IMPLY_TWO = ("ar", "he", "sl", "mt")
_NEARBY_NUMBERS = 20  # on either side
_ROUND_NUMBER_DIGITS = 2  # a number with no more significant digits is often written in words


def number_errors(source: str, translation: str, pair: Pair) -> list[Finding]:
    """Find the numbers that differ between a source and its translation: in digits, signs, units or words."""
    in_source = Quantities(source, pair.source)
    in_translation = Quantities(translation, pair.target)
    return [
        *_changed_digits(in_source, in_translation),
        *changed_signs(in_source, in_translation),
        *changed_units(in_source, in_translation),
        *changed_number_words(in_source, in_translation),
    ]


def _changed_digits(source: Quantities, translation: Quantities) -> Iterator[Finding]:
    """Find the numbers in digits that only one text has. Lost and added ones are paired, in order, as changes."""
    lost = _lacking(source, translation)
    added = _lacking(translation, source)
    # Where the only number has gone and another has come, a word that merely looks like one of them excuses nothing.
    has_one_number_each = len(source.found) == len(translation.found) == 1
    for old, new in zip(lost, added, strict=False):
        is_excused = not has_one_number_each and _may_be_absent(old, translation) and source.keeps(new, loosely=True)
        if not is_excused:
            yield difference("number", old.place, new.place)
    for old in lost[len(added) :]:
        if not _may_be_absent(old, translation):
            yield difference("number", old.place, None)
    for new in added[len(lost) :]:
        if not _may_be_absent(new, source):
            yield difference("number", None, new.place)


def _lacking(side: Quantities, other: Quantities) -> list[Quantity]:
    """Give the numbers of one text that the other has neither as they are nor converted to other units."""
    strays = _strays(side, other)
    lacking = [quantity for quantity in strays if not _is_accounted_for(quantity, side, other)]
    if lacking or len(side.found) != len(other.found):
        return lacking

    # Where each text has as many numbers, one that differs is changed, even if it is there a second time.
    other_strays = _strays(other, side)
    if len(other_strays) != 1 or _is_accounted_for(other_strays[0], other, side):
        return []
    at_same_place = side.found[other.found.index(other_strays[0])]
    return strays or [at_same_place]


def _strays(side: Quantities, other: Quantities) -> list[Quantity]:
    """Give the numbers of one text that the other lacks, or has only in words."""
    return [
        quantity
        for quantity in side.found
        if quantity.values.isdisjoint(other.values) or not other.keeps(quantity, loosely=False)
    ]


def _is_accounted_for(quantity: Quantity, side: Quantities, other: Quantities) -> bool:
    """Tell whether the other text has a number of `side`: as it is, or converted in either direction."""
    if other.keeps(quantity, loosely=False):
        return True
    # "A mile" is no number in digits, and has conversions all the same.
    if _any_rounds_to(other.conversions_of_words, quantity.values):
        return True
    return any(_is_converted(quantity, side, each, other) for each in _near_its_place(quantity, side, other))


def _near_its_place(quantity: Quantity, side: Quantities, other: Quantities) -> list[Quantity]:
    """Give the other text's numbers that are about as far through it, so that a long text takes no longer for each."""
    place = quantity.number.start * len(other.text) / len(side.text)
    nearest = bisect_left(other.found, place, key=lambda each: each.number.start)
    return other.found[max(0, nearest - _NEARBY_NUMBERS) : nearest + _NEARBY_NUMBERS]


def _is_converted(quantity: Quantity, side: Quantities, counterpart: Quantity, other: Quantities) -> bool:
    """Tell whether two numbers, one of each text, are the same measure in different units."""
    units = side.unit_of(quantity).units
    other_units = other.unit_of(counterpart).units
    if not _has_plain_unit(units) or not _has_plain_unit(other_units):
        forward = side.conversions.get(quantity.number.start, [])
        backward = other.conversions.get(counterpart.number.start, [])
        if _any_rounds_to(forward, counterpart.values) or _any_rounds_to(backward, quantity.values):
            return True
    for unit, other_unit in product(units, other_units):
        if unit == other_unit or unit.dimension != other_unit.dimension or not unit.size or not other_unit.size:
            continue
        ratio = unit.size / other_unit.size
        if _any_rounds_to([value * ratio for value in quantity.values], counterpart.values):
            return True
        if _any_rounds_to([value / ratio for value in counterpart.values], quantity.values):
            return True
    return False


def _has_plain_unit(units: Collection[Unit]) -> bool:
    """Tell whether a number's unit is known, and converts by a factor. Degrees and "5 ft 11" do not."""
    return bool(units) and not any(unit.dimension == "temperature" or unit.name == "length-foot" for unit in units)


def _any_rounds_to(measures: Collection[Decimal], values: Collection[Decimal]) -> bool:
    """Tell whether one of the values is one of the exact measures, roughly or to the nearest whole number."""
    for measure in measures:
        for value in values:
            if abs(measure - value) <= _ROUNDING * measure or (round(measure) == value and value > 1):
                return True
    return False


def _may_be_absent(quantity: Quantity, other: Quantities) -> bool:
    """Tell whether the other text has an excuse for not having a number in digits."""
    values = [max(reading) for reading in quantity.readings]
    if quantity.optional or min(values, default=0) <= _LARGEST_IMPLIED:
        return True
    if 2 in values and other.language.code in _MAY_IMPLY_TWO:  # noqa: PLR2004
        return True
    # A round number may be there in words, which cannot be read in every language.
    if not has_number_words(other.language) and any(map(_is_round, values)):
        return True
    return other.keeps(quantity, loosely=True)


def _is_round(value: Decimal) -> bool:
    significant_digits = f"{value:f}".strip("0.")
    return len(significant_digits) <= _ROUND_NUMBER_DIGITS
