"""Whether a reply names an answer only to deny it, by the patterns in lexicons/parity/numbers.yaml."""

from functools import cache

import regex

from babelgap.languages import Language
from babelgap.text.language.locale_data import number_lexicon

_READ_BEFORE = 50  # characters before an answer, in which a denial is looked for
_WITHIN_A_CLAUSE = r"[^\s,.;:!?，。、；—–]"
_NOTHING = "(?!)"


def is_denied(text: str, start: int, end: int, language: Language) -> bool:
    """Tell whether the words around `text[start:end]` deny it, as in “not 30 days”. The text is in lower case."""
    preceding = text[max(0, start - _READ_BEFORE) : start]
    return bool(_denial_before(language.code).search(preceding) or _denial_after(language.code).match(text, end))


@cache
def _denial_before(code: str) -> "regex.Pattern[str]":
    """Match a denial that ends a text, with up to two words after it. “Not more than” sets a bound, and is none."""
    denials = number_lexicon()["denials"]
    denial = denials["before"].get(code, _NOTHING)
    other_words = rf"(?:(?!{denials['bounds']}){_WITHIN_A_CLAUSE}{{1,12}}\s){{0,2}}"
    symbols = r"[^\p{L}\d,.;:!?，。、；—–]{0,4}"
    return regex.compile(rf"(?:{denial})\s?{other_words}{symbols}\Z")


@cache
def _denial_after(code: str) -> "regex.Pattern[str]":
    """Match a denial that follows what it denies, perhaps after an ending and one more word."""
    denial = number_lexicon()["denials"]["after"].get(code, _NOTHING)
    return regex.compile(rf"{_WITHIN_A_CLAUSE}{{0,6}}\s?(?:{_WITHIN_A_CLAUSE}{{1,8}}\s)?(?:{denial})")
