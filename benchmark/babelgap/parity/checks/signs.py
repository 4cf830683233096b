"""The word lists of lexicons/parity/signs.yaml, and what they show of a reply."""

from enum import Enum
from functools import cache
from typing import Any

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.text.language.scripts import even_length
from babelgap.text.sentences import sentence_spans

# An error message is a sentence or two. A longer reply that opens like one goes on to say something.
_LONGEST_ERROR_MESSAGE = 200
_LONGEST_APOLOGY = 45
_ANY_LANGUAGE = "any"
_QUESTION_MARKS = ("?", "？", "؟")
_OPENING_WORDS = regex.compile(r"[\W_]*([\p{L}\p{M}' ]{1,20}?)\s?[*_]*(?:[,.!;:،、，。！।—–]|\Z)")


class Polarity(Enum):
    """A plain yes or a plain no. Its value names the list of its words."""

    YES = "assent"
    NO = "dissent"


@cache
def _signs() -> dict[str, Any]:
    return dict(read_yaml(LEXICONS / "parity" / "signs.yaml"))


@cache
def _pattern(name: str, code: str) -> "regex.Pattern[str]":
    """The pattern that a list has for a language or a currency. It matches nothing if there is none."""
    return regex.compile(_signs()[name].get(code, "(?!)"), regex.I)


def sign_pattern(name: str, key: str) -> "regex.Pattern[str] | None":
    """Give the pattern that a list has for a language or a currency, if it has one."""
    return _pattern(name, key) if key in _signs()[name] else None


def find_sign(name: str, text: str, language: Language) -> str | None:
    """Give the first words of the text that the list has for the language."""
    key = _ANY_LANGUAGE if _ANY_LANGUAGE in _signs()[name] else language.code
    match = _pattern(name, key).search(text.replace("’", "'"))
    return match[0] if match else None


def opening_polarity(text: str, language: Language) -> Polarity | None:
    """Give the plain yes or no that the text opens with, if punctuation sets it off."""
    opening = _OPENING_WORDS.match(text)
    if not opening:
        return None
    for polarity in Polarity:
        if _pattern(polarity.value, language.code).fullmatch(opening[1]):
            return polarity
    return None


def english_signs(words: list[str]) -> set[str]:
    """Those of the words that only an English sentence would have. Weak signs alone are none."""
    found = {word.lower() for word in words} & set(_signs()["english"])
    return found if found - set(_signs()["weak_english"]) else set()


def is_service_error(text: str, language: Language) -> bool:
    """Whether the whole reply is what a service says when it has failed, in the language or in English."""
    if even_length(text) > _LONGEST_ERROR_MESSAGE:
        return False
    plain = text.replace("’", "'")
    matches = (_pattern("service_errors", code).search(plain) for code in (language.code, "en"))
    return any(match and even_length(plain[: match.start()]) <= _LONGEST_APOLOGY for match in matches)


def other_currency(text: str, context: str) -> str | None:
    """The currency of a reply, if its context names currencies and the reply has none of those."""
    given, known = (
        [name for name in _signs()["currencies"] if _pattern("currencies", name).search(each)]
        for each in (text, context)
    )
    return given[0] if given and known and set(given).isdisjoint(known) else None


def asks_for_a_detail(text: str, language: Language) -> bool:
    """Whether a sentence of the reply asks for something that the assistant needs, such as an order number."""
    for start, end in sentence_spans(text):
        sentence = text[start:end].strip()
        asks = sentence.endswith(_QUESTION_MARKS) or _pattern("asking", language.code).search(sentence)
        if asks and _pattern("detail", language.code).search(sentence):
            return True
    return False
