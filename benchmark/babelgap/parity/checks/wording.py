"""What a reply must keep from its prompt, and the words that it must use or avoid. Each function gives a fault."""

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


def lacking_terms(text: str, spellings: Sequence[Sequence[str]], language: Language) -> list[str]:
    """The first spelling of each term that the text has in none, in any inflection."""
    finder = TermFinder(text, language)
    return [each[0] for each in spellings if not any(map(finder.find, each))]


def has_root_of(text: str, term: str) -> bool:
    """Whether a word has the consonants of an Arabic term. Many plurals change their vowels, and add no ending."""
    root = _NOT_OF_THE_ROOT.sub("", term.removeprefix("ال"))
    if not _ARABIC_ROOT.fullmatch(root):
        return False
    return any(root in _NOT_OF_THE_ROOT.sub("", word) for word in text.split())


def placeholder_fault(prompt: str, text: str) -> str | None:
    """A reply may add markup of its own, such as a link."""
    lost = next((error for error in markup_errors(prompt, text) if error["source"]), None)
    return lost and lost["reason"]


def number_fault(prompt: str, text: str, asked_in: Language, language: Language) -> str | None:
    given = Quantities(text, language)
    lost = [each for each in Quantities(prompt, asked_in).found if not each.optional and not given.keeps(each, False)]
    lacking = [each.place["text"] for each in lost]
    for name, month in calendar_names(asked_in, "months").items():
        dated = regex.search(
            rf"\d\.?(?:\w\w)? (?:\w\w )?{regex.escape(name)}\b|\b{regex.escape(name)} \d", prompt, regex.I
        )
        if dated and month not in given.values and not given.spells(Decimal(month), loosely=False):
            lacking.append(dated[0])
    return f"lacks {lacking[0]}" if lacking else None


def regional_phrases(locale: str, own: Regional) -> list[str]:
    return [rf"/\b(?:{words})\b/" for words in all_for_locale(_regions(), locale)] + all_for_locale(own.avoid, locale)


def regional_fault(prose: str, locale: str, own: Regional) -> str | None:
    found = find_phrase(masked(prose, all_for_locale(own.allow, locale), " "), regional_phrases(locale, own))
    return found and f"says {found[:80]}, which is another region's word"


@cache
def _regions() -> dict[str, list[str]]:
    return dict(read_yaml(LEXICONS / "parity" / "regions.yaml"))
