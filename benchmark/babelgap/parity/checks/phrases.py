"""Words and patterns that an answer must, or must not, hold."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from babelgap.errors import InputError
from babelgap.text.cleaning.normalising import nfc

_SECONDS = 2
# Where words run together, or take particles and prefixes without a space, a phrase has no boundary to look for.
_BOUNDED = (
    r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Hangul}"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Arabic}\p{Hebrew}]]"
)


def checked_phrase(phrase: str) -> str:
    try:
        if _compiled(phrase).search(""):
            raise ValueError(f"{phrase!r} matches every text")
    except regex.error as error:
        raise ValueError(f"{phrase} is not a regular expression ({error})") from error
    return phrase


def find_phrase(text: str, phrases: Iterable[str]) -> str | None:
    """The first match. A phrase is whole words in any case, or a regular expression between slashes."""
    for phrase in phrases:
        try:
            if found := _compiled(phrase).search(text, timeout=_SECONDS):
                return found[0]
        except TimeoutError as error:
            raise InputError(f"The pattern {phrase} takes over {_SECONDS} s on one answer. Simplify it.") from error
    return None


def masked(text: str, phrases: Iterable[str], mask: str) -> str:
    text = nfc(text)
    for phrase in phrases:
        try:
            text = _compiled(phrase).sub(lambda _: mask, text, timeout=_SECONDS)
        except TimeoutError:
            return mask
    return text


@lru_cache(maxsize=4096)
def _compiled(phrase: str) -> "regex.Pattern[str]":
    phrase = nfc(phrase).strip()
    if len(phrase) > 2 and phrase[0] == phrase[-1] == "/":
        return regex.compile(phrase[1:-1], regex.I)
    before = rf"(?<!{_BOUNDED}\p{{M}}*)" if regex.match(_BOUNDED, phrase, regex.V1) else ""
    after = rf"(?!{_BOUNDED}|\p{{M}})" if regex.search(rf"{_BOUNDED}\p{{M}}*$", phrase, regex.V1) else ""
    words = r"\s+".join(regex.sub("['’]", "['’]", regex.escape(word)) for word in phrase.split())
    return regex.compile(before + words + after, regex.I | regex.V1)
