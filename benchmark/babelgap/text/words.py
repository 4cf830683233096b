"""Words in any script. Python's own `re` would break Indic words at their vowel signs."""

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_SPACED = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
WORD = regex.compile(rf"[{_UNSPACED}&&[\p{{L}}\p{{N}}]]\p{{M}}*|{_SPACED}+(?:[\u200c\u200d]{_SPACED}+)*", regex.V1)
_GRAPHEME = regex.compile(r"(?!\s)\X")


def words(text: str) -> list[str]:
    """Runs of letters and digits. In scripts without spaces, each letter with its marks."""
    return WORD.findall(text)


def graphemes(text: str) -> list[str]:
    return _GRAPHEME.findall(text)
