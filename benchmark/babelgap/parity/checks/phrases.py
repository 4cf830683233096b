"""Words and patterns that an answer must, or must not, hold."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from babelgap.errors import InputError
from babelgap.text.cleaning.normalising import nfc

_SECONDS = 2  # that a user's pattern may take on one text
# Where words run together, or take particles and prefixes without a space, a phrase has no boundary to look for.
_BOUNDED = (
    r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Hangul}"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Arabic}\p{Hebrew}]]"
)


def checked_phrase(phrase: str) -> str:
    """Give the phrase back, or raise ValueError if it is a faulty expression or would match every text."""
    try:
        if _compiled(phrase).search(""):
            raise ValueError(f"{phrase!r} matches every text")
    except regex.error as error:
        raise ValueError(f"{phrase} is not a regular expression ({error})") from error
    return phrase


def find_phrase(text: str, phrases: Iterable[str]) -> str | None:
    """Find the first match. A phrase is whole words in any case, or a regular expression between slashes."""
    for phrase in phrases:
        try:
            if match := _compiled(phrase).search(text, timeout=_SECONDS):
                return match[0]
        except TimeoutError as error:
            raise InputError(f"The pattern {phrase} takes over {_SECONDS} s on one answer. Simplify it.") from error
    return None


def masked(text: str, phrases: Iterable[str], mask: str) -> str:
    """Put the mask in the place of every match of the phrases. If a pattern is too slow, all the text is masked."""
    text = nfc(text)
    for phrase in phrases:
        try:
            text = _compiled(phrase).sub(lambda _: mask, text, timeout=_SECONDS)
        except TimeoutError:
            return mask
    return text


@lru_cache(maxsize=4096)
def _compiled(phrase: str) -> "regex.Pattern[str]":
    """Make the pattern of a phrase. Its words may have any white space between them, and either kind of apostrophe."""
    phrase = nfc(phrase).strip()
    expression = phrase[1:-1]
    if expression and phrase.startswith("/") and phrase.endswith("/"):
        return regex.compile(expression, regex.I)
    has_bounded_start = regex.match(_BOUNDED, phrase, regex.V1)
    has_bounded_end = regex.search(rf"{_BOUNDED}\p{{M}}*$", phrase, regex.V1)
    start = rf"(?<!{_BOUNDED}\p{{M}}*)" if has_bounded_start else ""
    end = rf"(?!{_BOUNDED}|\p{{M}})" if has_bounded_end else ""
    word_patterns = [regex.sub("['’]", "['’]", regex.escape(word)) for word in phrase.split()]
    return regex.compile(start + r"\s+".join(word_patterns) + end, regex.I | regex.V1)
