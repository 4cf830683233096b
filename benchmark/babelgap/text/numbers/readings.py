"""Every way in which one number of a text may be read: as an amount, a date, a time or a year."""

from dataclasses import dataclass
from decimal import Decimal

import regex
from anyascii import anyascii

from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.text.numbers.calendars import gregorian_years
from babelgap.text.numbers.digits import Number, read_digits

# How many characters around a number's digits are read.
_BEFORE = 8
_AFTER = 24

_RUN_OF_DIGITS = regex.compile("[0-9]{1,60}")
_SHORT_DATE = regex.compile(r"\d\d?\.(?:\d\d|\d(?=\.))\.?")  # 31.12 or 3.5., which could also be decimals
_RANGE_JOINT = regex.compile(r"\s?(?:[-–~〜至到/]|\p{L}{1,5})\s?\p{Sc}?")  # a dash, or a short word such as "to"
# Million, billion and trillion as loan words, in any script and however they are spelt.
_BORROWED_SCALE_WORDS = {
    10**6: regex.compile(r"m[ie]l+[iyj]*[oa]?n"),
    10**9: regex.compile(r"m[ie]l+[iyj]*a+rd|b[ie]l+[iyj]*[oa]?n"),
    10**12: regex.compile(r"tr[ie]l+[iyj]*[oa]?n"),
}
_LONGEST_ABBREVIATION = 3  # letters. A scale word that is no longer may be a unit: 5m may be metres

_MINUTES = regex.compile(r"\s?[:hч時时点點]\s?([0-5][0-9])(?![0-9])")
_FOUR_DIGIT_TIME = regex.compile(r"0[0-9][0-5][0-9]")  # 0730
_HOUR_WORD = regex.compile(
    r"""
    (?: \s? (?:[-–]|\p{L}{1,5}) \s? [0-9:.]+ )?  # the end of a range, as in "9 bis 17 Uhr"
    \s? (?:h\b|uhr|hod|час|[時时点點]|น\.|hora|heure)
    """,
    regex.IGNORECASE | regex.VERBOSE,
)
_AM_OR_PM = regex.compile(
    r"""
    (?: [:.][0-9]{2} )?                       # minutes
    (?: \s? (?:[-–]|to|and) \s? [0-9:.]+ )?   # the end of a range, as in "6 to 8 pm"
    \s? (?P<half>[ap]) \.? \s? m\b
    """,
    regex.IGNORECASE | regex.VERBOSE,
)
_NOON = 12
_HOURS_IN_DAY = 24
_MINUTES_IN_HOUR = 60

# (?r) searches backwards, from the number.
_BEFORE_SHORT_YEAR = regex.compile(
    r"""(?r)
    (?: (?<![0-9]) (?P<century>[12][0-9]) [0-9]{2} \s? [-–/] \s?  # the start of a range, as in 1914-18
      | ['’]                                                      # '90
      | \p{Lu}                                                    # FY19
    ) \Z""",
    regex.VERBOSE,
)
# What makes a decade of a year: 1990s, 1990-х, 1990er, 1990年代, 1990. aastad, 1990. léta.
_AFTER_FULL_DECADE = regex.compile(r"['’]?s|-|er|\s?年代|\.\s?(?:aasta|l)")
_AFTER_SHORT_DECADE = regex.compile(r"s|er|\s?年代|\.\s?let|-[хе]")
_DECADE = 10
_CENTURY = 100
# Only numbers between these are taken for years.
_FIRST_DECADE = 1800
_END_OF_DECADES = 2030

_END_OF_NAME = regex.compile(r"(?r)\p{Latin}-?\Z")
_CHINESE_CENTURY = regex.compile(r"\s?世[纪紀]")
_PERCENT = regex.compile(r"\s?(?:%|per ?cent)")
_TENTHS = regex.compile(r"\s?[成割]")  # 7成 is 70%
_TENTHS_TO_PAY = regex.compile(r"\s?折")  # 7折 is 30% off, and 75折 is 25% off
# Vietnamese and Portuguese number the days of the week, from 2 for Monday.
_BEFORE_WEEKDAY = regex.compile(r"(?r)thứ \Z", regex.IGNORECASE)
_AFTER_WEEKDAY = regex.compile(r"\.?[ªa][ -]feira", regex.IGNORECASE)
_NUMBERED_WEEKDAYS = ("2", "3", "4", "5", "6", "7")


@dataclass(frozen=True)
class Quantity:
    """A number of a text, with all that it may mean."""

    number: Number
    place: Span
    readings: list[frozenset[Decimal]]  # it is kept if all the values of any one are
    optional: bool  # as in G20, which may be translated by a name that has no digits
    weekday: int | None  # from 1 for Monday, if it may name one

    @property
    def values(self) -> set[Decimal]:
        """Give the values of all its readings."""
        return set().union(*self.readings)


def read_quantity(number: Number, following: Number | None, text: str, plain: str, language: Language) -> Quantity:
    """Find every reading of a number, from what stands around it and from the number that follows it.

    `plain` is the text with ASCII digits and blanks for its markup.
    """
    before = plain[max(0, number.start - _BEFORE) : number.start]
    after = plain[number.digits_end : number.digits_end + _AFTER]
    parts = [Decimal(part) for part in _RUN_OF_DIGITS.findall(number.digits)]

    minutes = _MINUTES.match(after)
    if minutes:
        parts.append(Decimal(minutes[1]))
        readings = _as_time(parts, after) or [parts]
        end = number.digits_end + minutes.end()
    else:
        scales = _possible_scales(number, following, plain, after)
        readings = _as_amount_or_date(number, parts, scales, after)
        if _FOUR_DIGIT_TIME.fullmatch(number.digits):
            parts = [Decimal(number.digits[:2]), Decimal(number.digits[2:])]
        readings += _as_time(parts, after)
        end = number.end
    if len(parts) == 1 and number.scale == 1:
        readings += [[year] for year in _other_forms_of_year(parts[0], before, after, language)]
    if number.value:
        readings += [[share] for share in _as_percentages(number.value, after)]

    place = span(text, number.start, end)
    optional = _is_optional(number, before, after)
    return Quantity(number, place, list(map(frozenset, readings)), optional, _weekday(number, before, after))


def _as_percentages(value: Decimal, after: str) -> list[Decimal]:
    """Read a number of tenths, as Chinese and Japanese give a share or a discount."""
    if _TENTHS.match(after):
        return [value * 10]
    if _TENTHS_TO_PAY.match(after):
        to_pay = value * 10 if value < _DECADE else value
        return [to_pay, 100 - to_pay]
    return []


def _weekday(number: Number, before: str, after: str) -> int | None:
    is_named_so = _BEFORE_WEEKDAY.search(before) or _AFTER_WEEKDAY.match(after)
    return int(number.digits) - 1 if is_named_so and number.digits in _NUMBERED_WEEKDAYS else None


def _possible_scales(number: Number, following: Number | None, plain: str, after: str) -> set[int]:
    """Give every factor that a number's digits may be meant to be multiplied by."""
    scales = {number.scale}
    if number.scale > 1:
        word = plain[number.digits_end : number.end].strip()
        may_be_unit = len(word) <= _LONGEST_ABBREVIATION and not regex.match(r"\p{Han}|bn", word)
        if may_be_unit:
            scales.add(1)
        return scales
    if following and _RANGE_JOINT.fullmatch(plain, number.end, following.start):
        scales.add(following.scale)  # 5 to 6 million
    after_in_latin = anyascii(after).lower().strip()
    return scales | {factor for factor, word in _BORROWED_SCALE_WORDS.items() if word.match(after_in_latin)}


def _as_amount_or_date(number: Number, parts: list[Decimal], scales: set[int], after: str) -> list[list[Decimal]]:
    """Read a number as one amount, with either decimal mark and at each scale, and as its parts if it may be a date."""
    amounts = {read_digits(number.digits, mark) for mark in ".,"}
    readings = [[amount * scale] for amount in amounts if amount is not None for scale in scales]
    is_amount = bool(readings)
    if number.value:
        readings.append([abs(number.value)])
    if len(parts) <= 1:
        return readings

    # A date, a time, or numbers side by side.
    with_next_character = number.digits + after[:1].strip(" ,;)")
    if not is_amount or " " in number.digits or _SHORT_DATE.fullmatch(with_next_character):
        nonzero_parts = [part for part in parts if part]
        readings.append(nonzero_parts or parts)
    return readings


def _as_time(parts: list[Decimal], after: str) -> list[list[Decimal]]:
    """Read a number's parts as a time of day, on both clocks: 6 pm is 18:00, and 18:00 may be called six.

    Each reading is an hour, with its minutes unless they are zero. There is none if the number is no time.
    """
    if not parts:
        return []
    hour, *minutes = parts
    if len(minutes) > 1 or hour > _HOURS_IN_DAY:
        return []
    am_or_pm = _AM_OR_PM.match(after)
    has_minutes = bool(minutes) and minutes[0] < _MINUTES_IN_HOUR
    if not (am_or_pm or has_minutes or _HOUR_WORD.match(after)):
        return []

    hours = {hour}
    if am_or_pm and _differs_on_24_hour_clock(hour, am_or_pm["half"]):
        hours.add((hour + _NOON) % _HOURS_IN_DAY)
    elif hour > _NOON:
        hours.add(hour - _NOON)
    spoken_minutes = [count for count in minutes if count]
    return [[clock_hour, *spoken_minutes] for clock_hour in hours]


def _differs_on_24_hour_clock(hour: Decimal, half_of_day: str) -> bool:
    """Tell whether an hour with "a" for am or "p" for pm is twelve hours off: 6 pm is 18, and 12 am is 0."""
    is_pm = half_of_day in "pP"
    if hour == _NOON:
        return not is_pm
    return is_pm


def _other_forms_of_year(value: Decimal, before: str, after: str, language: Language) -> list[Decimal]:
    """Give the other numbers by which a year or a decade may be called.

    The '90s are the 1990s, the 1900s are the 20th century, and Japan's Heisei 15 is 2003.
    """
    if value < _CENTURY and (lead := _BEFORE_SHORT_YEAR.search(before)):
        if lead["century"]:
            return [int(lead["century"]) * _CENTURY + value]
        return [1900 + value, 2000 + value]
    if _FIRST_DECADE <= value < _END_OF_DECADES and value % _DECADE == 0 and _AFTER_FULL_DECADE.match(after):
        decade = value % _CENTURY
        century = value // _CENTURY + 1
        return [decade or century]
    if _DECADE <= value < _CENTURY and value % _DECADE == 0 and _AFTER_SHORT_DECADE.match(after):
        return [1900 + value, 2000 + value]
    return gregorian_years(value, before, language)


def _is_optional(number: Number, before: str, after: str) -> bool:
    """Tell whether a translation may well do without the number: in G20, in 20世纪90年代 ("the 1990s"), or in 100%."""
    if _END_OF_NAME.search(before) or _CHINESE_CENTURY.match(after):
        return True
    return number.digits == "100" and bool(_PERCENT.match(after))
