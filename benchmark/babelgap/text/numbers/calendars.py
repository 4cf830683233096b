"""The Gregorian years that a year of another calendar may be."""

from decimal import Decimal
from typing import NamedTuple

import regex

from babelgap.languages import Language

# The year before each era's first.
_ERAS = {
    **dict.fromkeys(("明治", "meiji"), 1867),
    **dict.fromkeys(("大正", "taisho", "taishō"), 1911),
    **dict.fromkeys(("昭和", "showa", "shōwa"), 1925),
    **dict.fromkeys(("平成", "heisei"), 1988),
    **dict.fromkeys(("令和", "reiwa"), 2018),
    **dict.fromkeys(("民國", "民国"), 1911),
}
_ERA_BEFORE = regex.compile(r"(?r)(\L<eras>)\s?\Z", eras=_ERAS)


class _Calendar(NamedTuple):
    languages: tuple[str, ...]
    years: range  # only these numbers are taken for its years
    epoch: float  # the Gregorian year, with its fraction, in which its year 0 would have begun
    year_length: float = 1  # in Gregorian years


_CALENDARS = {
    "Buddhist": _Calendar(("th", "lo", "km"), range(2101, 2700), -543),
    "Solar Hijri": _Calendar(("fa", "ps"), range(1200, 1500), 621.22),
    "Hijri": _Calendar(("ar", "fa", "ur", "ms", "id"), range(1200, 1500), 621.5774, 0.970224),
    "Hebrew": _Calendar(("he",), range(5500, 5900), -3760.3),
    "Ethiopian": _Calendar(("am", "ti"), range(1900, 2100), 7.7),
    "Vikram Samvat": _Calendar(("ne",), range(1950, 2150), -56.7),
}


def gregorian_years(year: Decimal, before: str, language: Language) -> list[Decimal]:
    """Convert a year by the era that is named before it, or else by each calendar that its language uses.

    Most calendars' years lie across two Gregorian ones.
    """
    era = _ERA_BEFORE.search(before.lower())
    if era:
        return [year + _ERAS[era[1]]]
    years = set()
    for calendar in _CALENDARS.values():
        if language.code in calendar.languages and calendar.years.start <= year < calendar.years.stop:
            first_day = calendar.epoch + float(year) * calendar.year_length
            last_day = first_day + calendar.year_length * 364 / 365
            years |= {int(first_day), int(last_day)}
    return [Decimal(each) for each in sorted(years)]
