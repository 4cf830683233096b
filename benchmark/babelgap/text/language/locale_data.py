"""What CLDR knows of a language's numbers and dates, and how long its texts usually are."""

import contextlib
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language

if TYPE_CHECKING:
    from babel import Locale

# CLDR spells an Arabic number in one way. Each of these changes gives another that is as right.
_ARABIC_FORMS = [
    (regex.compile(pattern), other_form)
    for pattern, other_form in (
        (r"ة مائة", "مائة"),  # hundreds as one word
        (r"مائ", "مئ"),
        (r"إثن", "اثن"),
        (r"(?<=ثلاث|أربع|خمس|ست|سبع|تسع)ة\b", ""),  # before a feminine noun
        (r"(?<=ثنت?)ا\b|[او](?=ن\b)", "ي"),  # as an object, or after a preposition
        (r"(?<=(?:ئت|لف)[اي])ن\Z", ""),  # two hundred or two thousand of something
    )
]
_MATCHES_NOTHING = "(?!)"
_END_OF_SPELT_NUMBERS = 10**13
_COUNTS_FOR_PLURAL_FORMS = (1, 2, 5)  # which take the singular and the usual plurals


@cache
def locale_of(language: Language) -> "Locale | None":
    """Find CLDR's nearest locale: with the language's script and region, with its script, or with neither."""
    from babel import Locale, UnknownLocaleError

    names = [f"{language.code}_{language.script}", language.code]
    if language.region:
        names.insert(0, f"{language.code}_{language.script}_{language.region}")
    for name in names:
        with contextlib.suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return None


@cache
def decimal_mark(language: Language) -> str:
    """Give the character that a language writes before the decimals of a number."""
    from babel.numbers import get_decimal_symbol

    locale = locale_of(language)
    return get_decimal_symbol(locale) if locale else "."


@cache
def number_lexicon() -> dict[str, Any]:
    """Read the bundled words for numbers and units, which CLDR lacks."""
    return dict(read_yaml(LEXICONS / "parity" / "numbers.yaml"))


@cache
def dual_forms(language: Language) -> "regex.Pattern[str]":
    """Give a pattern for the nouns that say “two” by their ending alone, as Arabic's يومين says “two days”."""
    forms = number_lexicon()["duals"].get(language.code, _MATCHES_NOTHING)
    letter = r"[\p{L}\p{M}]"
    return regex.compile(rf"(?<!{letter})(?:{forms})\p{{M}}?(?!{letter})")


@cache
def scale_words(language: Language) -> dict[str, int]:
    """Give the words that multiply the number before them, such as million and 万, each with its factor."""
    locale = locale_of(language)
    from_cldr = _compact_format_words(locale) if locale else {}
    return from_cldr | dict(number_lexicon()["scales"].get(language.code, {}))


def _compact_format_words(locale: "Locale") -> dict[str, int]:
    """Take the scale words from CLDR's short forms of large numbers: "00 million" for 10,000,000 gives million."""
    factors = {}
    for formats_by_plural_form in locale.compact_decimal_formats.values():
        for formats_by_magnitude in formats_by_plural_form.values():
            for magnitude, number_format in formats_by_magnitude.items():
                digit_count = number_format.pattern.count("0")
                positive_format = number_format.pattern.partition(";")[0]
                text = regex.sub(r"[0'.\u200f]", "", positive_format)
                word = " ".join(text.lower().split())
                if digit_count and word:
                    factors[word] = int(magnitude) // 10 ** (digit_count - 1)
    return factors


@cache
def calendar_names(language: Language, kind: str) -> dict[str, int]:
    """Give every lower-case name of the `months`, or of the `days` of the week, with its number, counted from 1."""
    locale = locale_of(language)
    if not locale:
        return {}
    widths = ["wide"]
    if kind == "months" or not language.spaced:
        widths.append("abbreviated")
    offset = 1 if kind == "days" else 0  # Babel counts days from 0
    numbers = {}
    for context in ("format", "stand-alone"):
        for width in widths:
            for number, name in getattr(locale, kind)[context][width].items():
                if not any(map(str.isdigit, name)):
                    numbers[name.lower().rstrip(".")] = number + offset
    return numbers


@cache
def countries(language: Language) -> dict[str, str]:
    """Give each country's code by its lower-case name in a language."""
    locale = locale_of(language)
    territories = locale.territories if locale else {}
    return {name.lower(): code for code, name in territories.items() if code.isalpha()}


@cache
def percent_words(language: Language) -> list[str]:
    """Give a language's word for "percent", in its singular and plural forms."""
    from babel.units import format_unit

    locale = locale_of(language)
    if not locale:
        return []
    phrases = [format_unit(count, "percent", "long", "0", locale=locale) for count in _COUNTS_FOR_PLURAL_FORMS]
    return sorted({regex.sub(r"\d", "", phrase).strip().lower() for phrase in phrases})


@cache
def _speller(language: Language) -> Any:
    """Give the engine that writes a language's numbers in words by CLDR's rules, or None if there are no rules."""
    from unicode_rbnf import RbnfEngine

    names = [f"{language.code}_{language.script}", f"{language.code}_{language.region}", language.code]
    if language.code == "nb":
        names.append("no")
    for name in names:
        if name in RbnfEngine.get_supported_languages():
            return RbnfEngine.for_language(name)
    return None


def has_number_words(language: Language) -> bool:
    """Tell whether `spellings` can write numbers in this language."""
    return _speller(language) is not None


@lru_cache(2**14)
def spellings(value: Decimal, language: Language, kind: str = "") -> frozenset[str]:
    """Write a whole number in lower-case words, in every case and gender. `kind` may ask for the `cardinal` ones alone.

    There is no spelling for a fraction, for a huge number, or in a language that CLDR has no rules for.
    """
    speller = _speller(language)
    if not speller or value != int(value) or abs(value) >= _END_OF_SPELT_NUMBERS:
        return frozenset()
    words = set()
    for name, ruleset in speller.rulesets.items():
        if name.startswith(f"spellout-{kind}") and not ruleset.is_private:
            with contextlib.suppress(Exception):  # some of CLDR's rules are beyond the library
                word = "".join(speller.iter_format_number(int(value), ruleset_name=name))
                words.add(word.replace("\N{SOFT HYPHEN}", "").lower())
    if language.code == "ar":
        for pattern, other_form in _ARABIC_FORMS:
            words |= {pattern.sub(other_form, word) for word in words}
    return frozenset(word for word in words if word and not any(map(str.isdecimal, word)))


def length_ratio(language: Language, other: Language) -> float:
    """Give how many times as long a text usually is in one language as in the other, by `even_length`."""
    lengths = _relative_lengths()
    return float(lengths.get(language.code, 1.0) / lengths.get(other.code, 1.0))


@cache
def _relative_lengths() -> dict[str, float]:
    return dict(read_yaml(LEXICONS / "parity" / "lengths.yaml"))
