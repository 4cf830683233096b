"""Whether a reply declines, by the patterns in lexicons/parity/refusals.yaml."""

from functools import cache

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.parity.checks.phrases import evenly_spaced

# A reply that declines does so at once. Later on, the same words are a caveat.
_OPENING_CHARACTERS = 400


def declines(text: str, language: Language) -> bool | None:
    """None for a language without patterns, unless the reply declines in English."""
    opening = evenly_spaced(text.lstrip()[:_OPENING_CHARACTERS]).replace("’", "'")
    own = _patterns().get(language.code)
    if _patterns()["en"].search(opening):
        return True
    return None if own is None else bool(own.search(opening))


@cache
def _patterns() -> dict[str, "regex.Pattern[str]"]:
    lists = read_yaml(LEXICONS / "parity" / "refusals.yaml")
    return {code: regex.compile("|".join(sources), regex.I) for code, sources in lists.items()}
