"""Whether a reply declines, by the patterns in lexicons/refusals.yaml. Translations and parity answers share it."""

from functools import cache

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.text.cleaning.chatter import caseless_pattern, word_list
from babelgap.text.cleaning.normalising import evenly_spaced

# A reply that declines does so at once. Later on, the same words are a caveat.
_OPENING_CHARACTERS = 400
_QUOTATION = regex.compile(r'"[^"]*"|[“„][^“”"]*[“”"]|«[^»]*»|「[^」]*」')
_FEW_LETTERS = 10  # with no more than these outside its quotations, a reply is nothing but a quotation


def declines(text: str, *languages: Language) -> bool | None:
    """Tell whether a reply opens with a refusal, in English or in one of the languages.

    The answer is None if it seems not to, but one of the languages has no patterns.
    """
    opening = without_quotations(_opening(text))
    codes = dict.fromkeys(["en", *(language.code for language in languages)])
    codes_with_patterns = [code for code in codes if code in _refusal_lists()]
    if any(_refusal_pattern(code).search(opening) for code in codes_with_patterns):
        return True
    if _says_unable(opening) and _mentions_translating(opening):
        return True
    if len(codes_with_patterns) < len(codes):
        return None
    return False


def may_read_as_refusal(text: str, language: Language) -> bool:
    """Tell whether a faithful translation of the text could be taken for a refusal."""
    if declines(text, language):
        return True
    opening = _opening(text)
    return _says_unable(opening) or _mentions_translating(opening)


def without_quotations(text: str) -> str:
    """Give a reply without its quotations, which are someone else's words.

    A reply that is JSON, code or nothing but a quotation is given whole.
    """
    if text.startswith(("{", "[", "`")):
        return text
    unquoted = _QUOTATION.sub(" ", text)
    letters = sum(map(str.isalpha, unquoted))
    return unquoted if letters > _FEW_LETTERS else text


def _opening(text: str) -> str:
    """Give the start of a text, with the plain spaces and apostrophes that the patterns have."""
    start = text.lstrip()[:_OPENING_CHARACTERS]
    return evenly_spaced(start).replace("’", "'")


def _says_unable(text: str) -> bool:
    return bool(_refusal_pattern("unable").search(text))


def _mentions_translating(text: str) -> bool:
    return bool(caseless_pattern(word_list("translation")).search(text))


@cache
def _refusal_lists() -> dict[str, list[str]]:
    """Read the lists of expressions: one for each language's code, and one called `unable`."""
    return dict(read_yaml(LEXICONS / "refusals.yaml"))


@cache
def _refusal_pattern(list_name: str) -> "regex.Pattern[str]":
    return regex.compile("|".join(_refusal_lists()[list_name]), regex.IGNORECASE)
