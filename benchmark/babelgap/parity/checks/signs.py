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
_LONGEST_APOLOGY = 45  # in characters, before the words of an error message
_ANY_LANGUAGE = "any"
_QUESTION_MARKS = ("?", "？", "؟")
_OPENING_WORDS = regex.compile(r"[\W_]*([\p{L}\p{M}' ]{1,20}?)\s?[*_]*(?:[,.!;:،、，。！।—–]|\Z)")


class Polarity(Enum):
    """A plain yes or a plain no. Its value names the list of its words."""

    YES = "assent"
    NO = "dissent"


@cache
def _signs() -> dict[str, Any]:
    """Read the word lists, by name."""
    return dict(read_yaml(LEXICONS / "parity" / "signs.yaml"))


@cache
def _pattern(name: str, key: str) -> "regex.Pattern[str]":
    """Give the pattern that a list has for a language or a currency. It matches nothing if there is none."""
    return regex.compile(_signs()[name].get(key, "(?!)"), regex.I)


def sign_pattern(name: str, key: str) -> "regex.Pattern[str] | None":
    """Give the pattern that a list has for a language or a currency, if it has one."""
    return _pattern(name, key) if key in _signs()[name] else None


def find_sign(name: str, text: str, language: Language) -> str | None:
    """Find the first words of the text that match the list of this name, in the language or in any."""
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
    """Give those of the words that only an English sentence would have. Weak signs alone are none."""
    signs = {word.lower() for word in words} & set(_signs()["english"])
    strong_signs = signs - set(_signs()["weak_english"])
    return signs if strong_signs else set()


def is_service_error(text: str, language: Language) -> bool:
    """Tell whether the whole reply is what a service says when it has failed, in the language or in English."""
    if even_length(text) > _LONGEST_ERROR_MESSAGE:
        return False
    plain = text.replace("’", "'")
    for code in (language.code, "en"):
        match = _pattern("service_errors", code).search(plain)
        if match and even_length(plain[: match.start()]) <= _LONGEST_APOLOGY:
            return True
    return False


def other_currency(text: str, context: str) -> str | None:
    """Give the currency of a reply, if its context names currencies and the reply has none of those."""
    reply_currencies = _currencies_in(text)
    if not reply_currencies:
        return None
    context_currencies = _currencies_in(context)
    if context_currencies and set(reply_currencies).isdisjoint(context_currencies):
        return reply_currencies[0]
    return None


def _currencies_in(text: str) -> list[str]:
    return [currency for currency in _signs()["currencies"] if _pattern("currencies", currency).search(text)]


def asks_for_a_detail(text: str, language: Language) -> bool:
    """Tell whether a sentence of the reply asks for something that the assistant needs, such as an order number."""
    for start, end in sentence_spans(text):
        sentence = text[start:end].strip()
        asks = sentence.endswith(_QUESTION_MARKS) or _pattern("asking", language.code).search(sentence)
        if asks and _pattern("detail", language.code).search(sentence):
            return True
    return False
