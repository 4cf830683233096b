"""Words in any script. Python's own `re` would break Indic words at their vowel signs."""

import regex

_UNSPACED_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_UNSPACED_LETTER_WITH_MARKS = rf"[{_UNSPACED_SCRIPT}&&[\p{{L}}\p{{N}}]]\p{{M}}*"
_SPACED_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED_SCRIPT}]"  # or digit, or mark
_JOINER = r"[\u200c\u200d]"  # part of Persian and Indic spelling
_SPACED_WORD = rf"{_SPACED_LETTER}+(?:{_JOINER}{_SPACED_LETTER}+)*"
WORD = regex.compile(f"{_UNSPACED_LETTER_WITH_MARKS}|{_SPACED_WORD}", regex.V1)
_UNSPACED_START = regex.compile(f"{_UNSPACED_SCRIPT}|ー")
_GRAPHEME = regex.compile(r"(?!\s)\X")


def words(text: str) -> list[str]:
    """Give the runs of letters and digits. In scripts without spaces, each letter with its marks is a word."""
    return WORD.findall(text)


def graphemes(text: str) -> list[str]:
    """Give the characters as a reader sees them, each with its marks, and without the white space."""
    return _GRAPHEME.findall(text)


def is_unspaced(word: str) -> bool:
    """Tell whether a word is in a script that has no spaces between its words."""
    return bool(_UNSPACED_START.match(word))
