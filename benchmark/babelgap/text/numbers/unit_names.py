"""Which unit or currency a number has, in words or in signs, by CLDR's names for them in each language."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import regex
from rapidfuzz.distance import Postfix, Prefix

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.text.language.locale_data import locale_of

if TYPE_CHECKING:
    from babel import Locale

_COUNTS = (1, 2, 5, 1.5)  # which take the singular and each of the usual plurals
_DOLLARS = ("CAD", "AUD")  # what their names share shows where a language puts a currency's noun
_SHORTEST_STEM = 4  # letters. A shorter name must stand whole
_LONGEST_LATIN_WORD = 2  # letters
_LONGEST_ENDING = 4  # letters
_SYMBOL_WITHIN = 8  # characters before a number
_SYMBOL_BEFORE = regex.compile(r"(?r)(?P<symbol>\p{Sc}|\b[a-z]{3})\s?\Z")


@dataclass(frozen=True)
class Unit:
    name: str
    dimension: str
    size: Decimal | None = None  # in the first unit of its dimension. Currencies and temperatures have none


class NamedUnits(NamedTuple):
    """All that the words or signs beside a number may mean, as "pounds" may mean a weight or money."""

    units: frozenset[Unit]
    start: int  # with the number
    end: int


class _UnitNames(NamedTuple):
    unit: Unit
    symbols: list[str]
    words: set[str]
    abbreviations: set[str]


def units_beside(lower: str, start: int, end: int, language: Language) -> NamedUnits:
    """Read the unit of the number that stands between two places of a lower-case text."""
    pattern, units_by_name = _names(language)
    before = _SYMBOL_BEFORE.search(lower, max(0, start - _SYMBOL_WITHIN), start)
    if before and before["symbol"] in _currency_symbols():
        return NamedUnits(units_by_name[before["symbol"]], before.start(), end)
    after = pattern.match(lower, end)
    if after:
        return NamedUnits(units_by_name[after["name"]], start, after.end())
    return NamedUnits(frozenset(), start, end)


@cache
def _names(language: Language) -> "tuple[regex.Pattern[str], dict[str, frozenset[Unit]]]":
    """Give a pattern for a unit's name or stem after a number, and the units that each of those may mean."""
    whole: dict[str, set[Unit]] = {}
    stems: dict[str, set[Unit]] = {}
    named = list(_named_units(locale_of(language)))
    for unit, symbols, words, _ in named:
        for name in (*symbols, *words):
            whole.setdefault(name, set()).add(unit)
        for word in words:
            if language.spaced and len(word) > _SHORTEST_STEM:
                stems.setdefault(word[:-1], set()).add(unit)
    for unit, _, _, abbreviations in named:
        for abbreviation in abbreviations:
            # A short one in Latin letters is as often a word, such as "in". It only adds a meaning to a symbol.
            is_telling = len(abbreviation) > (_LONGEST_LATIN_WORD if abbreviation.isascii() else 1)
            if is_telling or abbreviation in whole:
                whole.setdefault(abbreviation, set()).add(unit)
    units_by_name = {name: frozenset(whole.get(name, set()) | stems.get(name, set())) for name in (*whole, *stems)}
    # "5 millions de dollars", "3-day", 5 万多美元. A square or a cube is another unit.
    lead = r"\s?(?:-(?=\w\w))?(?:de |d['’]|di |of |[多余个個])?"
    # Korean writes a particle right after the unit, and 周年 is an anniversary.
    letter = r"[\p{L}\p{M}]" if language.spaced and language.code != "ko" else r"\p{Latin}"
    names = rf"(?P<name>\L<whole>)|(?P<name>\L<stems>){letter}{{0,{_LONGEST_ENDING}}}"
    pattern = regex.compile(
        rf"{lead}(?:{names})(?!{letter}|[²³23]|(?<=[周週])年|['’]\w\w)", whole=whole, stems=list(stems) or ["\0"]
    )
    return pattern, units_by_name


@cache
def _table() -> dict[str, Any]:
    return dict(read_yaml(LEXICONS / "units.yaml"))


@cache
def _currency_symbols() -> set[str]:
    return {symbol for symbols in _table()["currencies"].values() for symbol in symbols}


def _named_units(locale: "Locale | None") -> Iterator[_UnitNames]:
    """Give each unit and currency with its lower-case names in a locale. With no locale, they have only symbols."""
    for dimension, rows in _table()["units"].items():
        for name, (size, *symbols) in rows.items():
            unit = Unit(name, dimension, size and Decimal(str(size)))
            if locale:
                yield _UnitNames(unit, symbols, _unit_words(name, "long", locale), _unit_words(name, "short", locale))
            else:
                yield _UnitNames(unit, symbols, set(), set())
    for code, symbols in _table()["currencies"].items():
        yield _UnitNames(Unit(code, "money"), symbols, _currency_words(code, locale) if locale else set(), set())


def _unit_words(name: str, length: str, locale: "Locale") -> set[str]:
    """Give what a locale writes after the number for a unit, in each plural form."""
    from babel.units import format_unit

    words = set()
    for count in _COUNTS:
        phrase = format_unit(count, name, length, "0", locale=locale)  # type: ignore[arg-type]
        after_number = regex.fullmatch(r"\d\s?(\D+?)\.?", phrase)
        if after_number and after_number[1] != name:  # Babel gives the id where it has no name
            words.add(after_number[1].lower())
    if locale.language == "en":
        words |= {word.replace("meter", "metre").replace("liter", "litre") for word in words}
    return words


def _currency_words(code: str, locale: "Locale") -> set[str]:
    """Give a currency's names in a locale, and the noun of each alone: "US dollars" and "dollars"."""
    from babel.numbers import get_currency_name

    names = {get_currency_name(code, count, locale).lower() for count in _COUNTS}
    one_dollar, other_dollar = (get_currency_name(dollar, 1, locale).lower() for dollar in _DOLLARS)
    noun_is_first = Prefix.similarity(one_dollar, other_dollar) >= _SHORTEST_STEM
    nouns = {regex.split(r"[\s-]+", name)[0 if noun_is_first else -1] for name in names}
    # Chinese and Japanese have no space before the noun.
    dollar = one_dollar[len(one_dollar) - Postfix.similarity(one_dollar, other_dollar) :].strip()
    if not dollar.isascii() and any(name.endswith(dollar) for name in names):
        nouns.add(dollar)
    if code == "GBP":  # which people call by the word for the weight, whatever CLDR has
        nouns |= _unit_words("mass-pound", "long", locale)
    if code == "CNY" and locale.language in ("zh", "ja"):
        nouns.add("元")
    return names | nouns
