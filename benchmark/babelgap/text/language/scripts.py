"""Which script a text is in, and how long it is on a scale that suits every script."""

from functools import cache

import regex

# The scripts of language tags that Unicode knows under other names, or as several.
_UNICODE_SCRIPTS = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
}
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_DENSE_LETTERS = regex.compile(r"[\p{Han}\p{Hangul}]+")
_EXTRA_FOR_DENSE_LETTER = 2  # so that each counts as three
_LATIN_TO_CYRILLIC = str.maketrans("aeojcpxyAEOJKMTCPXBH", "аеојсрхуАЕОЈКМТСРХВН")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


@cache
def _script_pattern(script: str) -> "regex.Pattern[str] | None":
    """Give a pattern for a run of a script's characters, or None if Unicode has no such script."""
    names = _UNICODE_SCRIPTS.get(script, (script,))
    properties = "".join(rf"\p{{Script={name}}}" for name in names)
    try:
        return regex.compile(f"[{properties}]+")
    except regex.error:
        return None


def letter_count(text: str) -> int:
    """Count the letters and their marks, with a Chinese character or a Korean syllable as three."""
    return _matched_length(_LETTERS, text) + _EXTRA_FOR_DENSE_LETTER * _matched_length(_DENSE_LETTERS, text)


def script_share(text: str, script: str) -> float | None:
    """Give the share of the text's letters that are in the script. None without letters, or for an unknown script."""
    pattern = _script_pattern(script)
    all_letters = letter_count(text)
    if pattern is None or not all_letters:
        return None
    in_script = "".join(pattern.findall(text))
    # A script's own digits and punctuation could take the share past 1.
    return min(1.0, even_length(in_script) / all_letters)


def without_look_alikes(text: str) -> str:
    """Make Cyrillic of the Latin letters inside Cyrillic words, where they look the same. Converted text has many."""
    if not _CYRILLIC.search(text):
        return text
    return _LETTERS.sub(_wholly_cyrillic, text)


def _wholly_cyrillic(word: "regex.Match[str]") -> str:
    """Replace the Latin look-alikes in a word, if it has any Cyrillic letter."""
    if _CYRILLIC.search(word[0]):
        return word[0].translate(_LATIN_TO_CYRILLIC)
    return word[0]


def han_variant(text: str) -> str | None:
    """Give Hans or Hant, by whether GB 2312 or Big5 has more of the text's characters. None if they have as many."""
    characters = "".join(_DENSE_LETTERS.findall(text))
    simplified = sum(can_encode(character, "gb2312") for character in characters)
    traditional = sum(can_encode(character, "big5") for character in characters)
    if simplified == traditional:
        return None
    return "Hans" if simplified > traditional else "Hant"


def can_encode(letter: str, code_page: str) -> bool:
    return bool(letter.encode(code_page, errors="ignore"))


def even_length(text: str) -> int:
    """Count characters, with a Chinese character or a Korean syllable as three, so translations are about as long."""
    if text.isascii():
        return len(text)
    return len(text) + _EXTRA_FOR_DENSE_LETTER * _matched_length(_DENSE_LETTERS, text)


def _matched_length(pattern: "regex.Pattern[str]", text: str) -> int:
    """Count the characters in all of a pattern's matches."""
    return sum(map(len, pattern.findall(text)))
