"""What a reply must keep from its prompt, and the words that it must use or avoid."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.parity.checks.phrases import find_phrase, masked
from babelgap.parity.suite.locales import all_for_locale
from babelgap.parity.suite.settings import Regional
from babelgap.text.language.locale_data import calendar_names
from babelgap.text.markup.changes import markup_errors
from babelgap.text.numbers.quantities import Quantities
from babelgap.text.terms.matching import TermFinder

_NOT_OF_THE_ROOT = regex.compile(r"[اأإآويىة\p{M}]")
_ARABIC_ROOT = regex.compile(r"\p{Arabic}{3,}")


def lacking_terms(text: str, terms: Sequence[Sequence[str]], language: Language) -> list[str]:
    """Give the terms that the text lacks in every inflection. Each term is a list of spellings, named by the first."""
    finder = TermFinder(text, language)
    return [spellings[0] for spellings in terms if not any(finder.find(spelling) for spelling in spellings)]


def has_root_of(text: str, term: str) -> bool:
    """Tell whether a word has the consonants of an Arabic term. Many plurals change their vowels, and add no ending."""
    root = _NOT_OF_THE_ROOT.sub("", term.removeprefix("ال"))
    if not _ARABIC_ROOT.fullmatch(root):
        return False
    return any(root in _NOT_OF_THE_ROOT.sub("", word) for word in text.split())


def placeholder_fault(prompt: str, text: str) -> str | None:
    """Describe a placeholder or tag of the prompt that a reply loses. It may add markup of its own, such as a link."""
    for error in markup_errors(prompt, text):
        if error["source"]:
            return error["reason"]
    return None


def number_fault(prompt: str, text: str, prompt_language: Language, language: Language) -> str | None:
    """Describe the first number of the prompt, or month of a date, that a reply has neither in digits nor in words."""
    reply_quantities = Quantities(text, language)
    for quantity in Quantities(prompt, prompt_language).found:
        if not quantity.optional and not reply_quantities.keeps(quantity, loosely=False):
            return f"lacks {quantity.place['text']}"
    for month_name, month in calendar_names(prompt_language, "months").items():
        date = _date_with(month_name, prompt)
        if date and month not in reply_quantities.values and not reply_quantities.spells(Decimal(month), loosely=False):
            return f"lacks {date}"
    return None


def _date_with(month_name: str, text: str) -> str | None:
    """Find a month's name beside a digit, as in “3rd of May” or “May 3”. Alone, it may be another word."""
    name = regex.escape(month_name)
    date = regex.search(rf"\d\.?(?:\w\w)? (?:\w\w )?{name}\b|\b{name} \d", text, regex.I)
    return date[0] if date else None


def regional_phrases(locale: str, settings: Regional) -> list[str]:
    """Give the phrases of other regions that a locale should avoid: the bundled ones, and the suite's."""
    bundled = [rf"/\b(?:{words})\b/" for words in all_for_locale(_regions(), locale)]
    return bundled + all_for_locale(settings.avoid, locale)


def regional_fault(prose: str, locale: str, settings: Regional) -> str | None:
    """Describe a word of another region in the prose, unless the suite allows it."""
    without_allowed = masked(prose, all_for_locale(settings.allow, locale), " ")
    phrase = find_phrase(without_allowed, regional_phrases(locale, settings))
    return f"says {phrase[:80]}, which is another region's word" if phrase else None


@cache
def _regions() -> dict[str, list[str]]:
    """Read the patterns of the words that each locale should avoid."""
    return dict(read_yaml(LEXICONS / "parity" / "regions.yaml"))
