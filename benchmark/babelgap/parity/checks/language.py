"""The language and the script of an answer."""

import regex

from babelgap.languages import Language
from babelgap.languages import language as named
from babelgap.text.language_check import likely_in_language
from babelgap.text.scripts import han_variant, letter_count, script_share

_READ_CHARACTERS = 4000
_NOT_PROSE = regex.compile(
    r"```.*?(?:```|$)|`[^`\n]*`|https?://\S+|\S+@\S+\.\w+|</?\w[^>]{0,80}>|\\[a-z]+|\b[A-Z]+[-_]?\d[\dA-Z-]*",
    regex.S | regex.A,
)
# Names and brands keep their Latin letters in most scripts.
_LATIN_NAME = regex.compile(r"\p{Latin}*[\p{Lu}&&\p{Latin}]\p{Latin}*", regex.V1)
# Languages that are written in several scripts, with the tag under which each of them is recognised.
_OTHER_SCRIPTS = {"sr": ("sr-Cyrl", "sr-Latn")}


def prose_of(text: str) -> str:
    """Without code, addresses and ids. Empty if nothing with letters is left."""
    prose = _NOT_PROSE.sub(" ", text[:_READ_CHARACTERS])
    return prose if letter_count(prose) else ""


def in_own_language(prose: str, language: Language) -> bool | None:
    """In whichever of the language's scripts, so that a wrong script is not also a wrong language."""
    spellings = [named(tag) for tag in _OTHER_SCRIPTS.get(language.code, ())] or [language]
    written = max(spellings, key=lambda each: script_share(prose, each.script) or 0)
    return likely_in_language(_without_names(prose, written), written)


def in_own_script(prose: str, language: Language) -> bool | None:
    share = script_share(_without_names(prose, language), language.script)
    if share is None:
        return None
    if share < 0.5:
        return False
    if language.script in ("Hans", "Hant"):
        variant = han_variant(prose)
        return None if variant is None else variant == language.script
    return True


def _without_names(prose: str, language: Language) -> str:
    if language.script == "Latn" or not script_share(prose, language.script):
        return prose
    return _LATIN_NAME.sub(" ", prose)
