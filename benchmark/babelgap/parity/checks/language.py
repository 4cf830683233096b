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
# Converted text often has Latin letters inside Cyrillic words, where they look the same.
_LOOK_ALIKES = str.maketrans("aeojcpxyAEOJKMTCPXBH", "аеојсрхуАЕОЈКМТСРХВН")
_WORD = regex.compile(r"\p{L}+")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")
# The detector confuses these on one sentence, but each has letters that the others lack.
_COMMON_CYRILLIC = "абвгдежзиклмнопрстуфхцчш"
_ALPHABETS = {"ru": "ёйщъыьэюя", "uk": "ґєіїйщьюя", "bg": "йщъьюяѝ", "sr": "ђјљњћџ", "mk": "ѓѕјљњќџѐѝ"}
_MOST_STRAYS = 0.01


def prose_of(text: str) -> str:
    """Without code, addresses and ids. Empty if nothing with letters is left."""
    prose = _NOT_PROSE.sub(" ", text[:_READ_CHARACTERS])
    prose = _WORD.sub(lambda word: word[0].translate(_LOOK_ALIKES) if _CYRILLIC.search(word[0]) else word[0], prose)
    return prose if letter_count(prose) else ""


def in_own_language(prose: str, language: Language) -> bool | None:
    """In whichever of the language's scripts, so that a wrong script is not also a wrong language."""
    spellings = [named(tag) for tag in _OTHER_SCRIPTS.get(language.code, ())] or [language]
    written = max(spellings, key=lambda each: script_share(prose, each.script) or 0)
    prose = _without_names(prose, written)
    if written.script == "Cyrl" and written.code in _ALPHABETS:
        letters = _CYRILLIC.findall(prose.lower())
        strays = sum(letter not in _COMMON_CYRILLIC + _ALPHABETS[written.code] for letter in letters)
        if strays > _MOST_STRAYS * len(letters):
            return False
    return likely_in_language(prose, written)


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
