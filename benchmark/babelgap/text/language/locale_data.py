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


@cache
def locale_of(language: Language) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    for parts in ((language.script, language.region), (language.script,), ()):
        name = "_".join(filter(None, (language.code, *parts)))
        with contextlib.suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return None


@cache
def decimal_mark(language: Language) -> str:
    from babel.numbers import get_decimal_symbol

    locale = locale_of(language)
    return get_decimal_symbol(locale) if locale else "."


@cache
def number_lexicon() -> dict[str, Any]:
    return dict(read_yaml(LEXICONS / "parity" / "numbers.yaml"))


@cache
def dual_forms(language: Language) -> "regex.Pattern[str]":
    """The nouns that say “two” by their ending alone, as Arabic's يومين says “two days”."""
    forms = number_lexicon()["duals"].get(language.code, "(?!)")
    return regex.compile(rf"(?<![\p{{L}}\p{{M}}])(?:{forms})\p{{M}}?(?![\p{{L}}\p{{M}}])")


@cache
def scale_words(language: Language) -> dict[str, int]:
    """Those that multiply the number before them, such as million and 万."""
    locale, found = locale_of(language), {}
    for by_count in locale.compact_decimal_formats.values() if locale else ():
        for size, form in (each for forms in by_count.values() for each in forms.items()):
            zeros = form.pattern.count("0")
            if zeros and (word := regex.sub(r"[0'.\u200f]", "", form.pattern.partition(";")[0]).strip().lower()):
                found[" ".join(word.split())] = int(size) // 10 ** (zeros - 1)
    return found | dict(number_lexicon()["scales"].get(language.code, {}))


@cache
def calendar_names(language: Language, kind: str) -> dict[str, int]:
    """The `months` or the `days` of the week, in every form, from 1."""
    locale = locale_of(language)
    forms = [getattr(locale, kind)[use] for use in ("format", "stand-alone") if locale]
    widths = ("wide", "abbreviated") if kind == "months" or not language.spaced else ("wide",)
    named = (each for form in forms for width in widths for each in form[width].items())
    return {name.lower().rstrip("."): n + (kind == "days") for n, name in named if not any(map(str.isdigit, name))}


@cache
def percent_words(language: Language) -> list[str]:
    from babel.units import format_unit

    locale = locale_of(language)
    names = (format_unit(count, "percent", "long", "0", locale=locale) for count in (1, 2, 5) if locale)
    return sorted({regex.sub(r"\d", "", name).strip().lower() for name in names})


@cache
def _speller(language: Language) -> Any:
    from unicode_rbnf import RbnfEngine

    names = (
        f"{language.code}_{language.script}",
        f"{language.code}_{language.region}",
        language.code,
        {"nb": "no"}.get(language.code),
    )
    name = next((name for name in names if name in RbnfEngine.get_supported_languages()), None)
    return name and RbnfEngine.for_language(name)


def has_number_words(language: Language) -> bool:
    return _speller(language) is not None


@lru_cache(2**14)
def spellings(value: Decimal, language: Language, kind: str = "") -> frozenset[str]:
    """A whole number in words, in every case and gender. `kind` may ask for the `cardinal` ones alone."""
    speller, found = _speller(language), set()
    rules = speller.rulesets.items() if speller and value == int(value) and abs(value) < 10**13 else ()
    for name in (name for name, own in rules if name.startswith(f"spellout-{kind}") and not own.is_private):
        with contextlib.suppress(Exception):  # some of CLDR's rules are beyond the library
            found.add("".join(speller.iter_format_number(int(value), ruleset_name=name)).replace("\xad", "").lower())
    if language.code == "ar":
        for pattern, other_form in _ARABIC_FORMS:
            found |= {pattern.sub(other_form, word) for word in found}
    return frozenset(word for word in found if word and not any(map(str.isdecimal, word)))


def length_ratio(language: Language, other: Language) -> float:
    """How much longer a text is in one language than in the other, by `even_length`."""
    return float(_lengths().get(language.code, 1.0) / _lengths().get(other.code, 1.0))


@cache
def _lengths() -> dict[str, float]:
    return dict(read_yaml(LEXICONS / "parity" / "lengths.yaml"))
