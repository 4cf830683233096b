"""The language and the script of an answer."""

import regex

from babelgap.languages import Language
from babelgap.languages import language as named
from babelgap.text.language_check import in_language, likely_in_language
from babelgap.text.scripts import even_length, han_variant, letter_count, script_share
from babelgap.text.sentences import sentence_spans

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
# A reply may quote a label or an error message in another language.
_CITED = regex.compile(
    r'„[^„“”"]{1,160}[“”"]|«[^«»]{1,160}»|“[^“”]{1,160}”|"[^"]{1,160}"|「[^「」]{1,160}」|『[^『』]{1,160}』'
    r"|(?<!\p{L})['‘][^'‘’]{1,160}['’](?!\p{L})|\*\*[^*]{1,60}\*\*|^>.{1,160}$",
    regex.M,
)
_BRAND = regex.compile(r"\p{Latin}*\p{Lu}[\p{Latin}\d+]*(?:[ -](?:\p{Latin}*\p{Lu}|\d)[\p{Latin}\d+]*)+")
_PLAIN_WORD = regex.compile(r"\b\p{Ll}+\b|[\p{Han}\p{Hiragana}\p{Hangul}]{2}")
_LEAST_OWN_LETTERS, _LEAST_SENTENCE_WORDS = 12, 5


def prose_of(text: str) -> str:
    """Without code, addresses and ids. Empty if nothing with letters is left."""
    prose = _NOT_PROSE.sub(" ", text[:_READ_CHARACTERS])
    prose = _WORD.sub(lambda word: word[0].translate(_LOOK_ALIKES) if _CYRILLIC.search(word[0]) else word[0], prose)
    return prose if letter_count(prose) else ""


def in_own_language(prose: str, language: Language) -> bool | None:
    """In whichever of the language's scripts, so that a wrong script is not also a wrong language."""
    spellings = [named(tag) for tag in _OTHER_SCRIPTS.get(language.code, ())] or [language]
    written = max(spellings, key=lambda each: script_share(prose, each.script) or 0)
    own = _own_words(prose)
    verdict = _is_in(_without_names(own, written), written)
    if verdict is None and own != prose:
        return _is_in(_without_names(prose, written), written) or None
    # Foreign names may outvote the few words around them.
    if verdict is False and written.script == "Latn" and _is_in(_LATIN_NAME.sub(" ", own), written):
        verdict = None
    # The detector reads a text as a whole, so it would miss a slide into English half way.
    sentences = [own[start:end] for start, end in sentence_spans(own)]
    long = [each for each in sentences if sentences[1:] and len(_PLAIN_WORD.findall(each)) >= _LEAST_SENTENCE_WORDS]
    return False if any(in_language(_without_names(each, written), written) is False for each in long) else verdict


def _own_words(prose: str) -> str:
    for borrowed in (_CITED, _BRAND):
        rest = borrowed.sub(" ", prose)
        prose = rest if even_length(regex.sub(r"\P{L}", "", rest)) >= _LEAST_OWN_LETTERS else prose
    return prose


def _is_in(prose: str, written: Language) -> bool | None:
    if written.script == "Cyrl" and written.code in _ALPHABETS:
        letters = _CYRILLIC.findall(prose.lower())
        strays = sum(letter not in _COMMON_CYRILLIC + _ALPHABETS[written.code] for letter in letters)
        if strays > _MOST_STRAYS * len(letters):
            return False
    return likely_in_language(prose, written)


def in_own_script(prose: str, language: Language) -> bool | None:
    share = script_share(_without_names(_own_words(prose), language), language.script)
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
