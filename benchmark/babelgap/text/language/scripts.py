"""Which script a text is in, and how long it is on a scale that suits every script."""

from functools import cache

import regex

_SCRIPTS = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
}
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_DENSE = regex.compile(r"[\p{Han}\p{Hangul}]+")
_LOOK_ALIKES = str.maketrans("aeojcpxyAEOJKMTCPXBH", "аеојсрхуАЕОЈКМТСРХВН")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


@cache
def _letters_of(script: str) -> "regex.Pattern[str] | None":
    try:
        return regex.compile("[" + "".join(rf"\p{{Script={name}}}" for name in _SCRIPTS.get(script, (script,))) + "]+")
    except regex.error:
        return None


def letter_count(text: str) -> int:
    return _size(_LETTERS, text) + 2 * _size(_DENSE, text)


def script_share(text: str, script: str) -> float | None:
    """The share of the text's letters that are in the script. None without letters, or for an unknown script."""
    letters, total = _letters_of(script), letter_count(text)
    if letters is None or not total:
        return None
    own = "".join(letters.findall(text))
    return min(1.0, even_length(own) / total)


def without_look_alikes(text: str) -> str:
    """Converted text often has Latin letters inside Cyrillic words, where they look the same. They become Cyrillic."""
    if not _CYRILLIC.search(text):
        return text
    return _LETTERS.sub(lambda word: word[0].translate(_LOOK_ALIKES) if _CYRILLIC.search(word[0]) else word[0], text)


def han_variant(text: str) -> str | None:
    """Hans or Hant, by the characters that only GB 2312 or only Big5 has. None where all are common to both."""
    lead = sum(can_encode(letter, "gb2312") - can_encode(letter, "big5") for letter in "".join(_DENSE.findall(text)))
    return None if not lead else "Hans" if lead > 0 else "Hant"


def can_encode(letter: str, code_page: str) -> bool:
    return bool(letter.encode(code_page, errors="ignore"))


def even_length(text: str) -> int:
    """Characters, with a Chinese character or a Korean syllable as three, so that translations are about as long."""
    return len(text) if text.isascii() else len(text) + 2 * _size(_DENSE, text)


def _size(runs: "regex.Pattern[str]", text: str) -> int:
    return sum(map(len, runs.findall(text)))
