"""Whether a reply declines, by the patterns in lexicons/refusals.yaml. Translations and parity answers share it."""

from functools import cache

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.text.cleaning.chatter import pattern, word_list
from babelgap.text.cleaning.normalising import evenly_spaced

# A reply that declines does so at once. Later on, the same words are a caveat.
_OPENING_CHARACTERS = 400
_QUOTATION = regex.compile(r'"[^"]*"|[“„][^“”"]*[“”"]|«[^»]*»|「[^」]*」')


def declines(text: str, *languages: Language) -> bool | None:
    """In English or one of the languages. None if it seems not to, but one of them has no patterns."""
    opening, codes = own_words(_opening(text)), dict.fromkeys(("en", *(language.code for language in languages)))
    if any(code in _lists() and _pattern(code).search(opening) for code in codes):
        return True
    if _pattern("unable").search(opening) and pattern(word_list("translation")).search(opening):
        return True
    return False if codes.keys() <= _lists().keys() else None


def may_read_as_refusal(text: str, language: Language) -> bool:
    """Whether a faithful translation of the text could be taken for one."""
    opening = _opening(text)
    return bool(
        declines(text, language)
        or _pattern("unable").search(opening)
        or pattern(word_list("translation")).search(opening)
    )


def own_words(text: str) -> str:
    """What is quoted within a reply is someone else's, unless the reply is JSON or nothing but that quotation."""
    rest = _QUOTATION.sub(" ", text)
    return rest if not text.startswith(("{", "[", "`")) and sum(map(str.isalpha, rest)) > 10 else text


def _opening(text: str) -> str:
    return evenly_spaced(text.lstrip()[:_OPENING_CHARACTERS]).replace("’", "'")


@cache
def _lists() -> dict[str, list[str]]:
    return dict(read_yaml(LEXICONS / "refusals.yaml"))


@cache
def _pattern(name: str) -> "regex.Pattern[str]":
    return regex.compile("|".join(_lists()[name]), regex.I)
