"""A word's dictionary form, from simplemma."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

LONGEST_WORD = 60


@cache
def _dictionaries() -> "DefaultStrategy":
    """One language's dictionary takes up to 400 MB, so only those of one direction are kept."""
    from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

    return DefaultStrategy(dictionary_factory=DefaultDictionaryFactory(cache_max_size=2))


@cache
def has_dictionary(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in SUPPORTED_LANGUAGES


@lru_cache(2**18)
def lemma_of(word: str, code: str) -> str | None:
    """None for a word or a language that the dictionaries do not know."""
    lemma = _dictionaries().get_lemma(word, code) if len(word) <= LONGEST_WORD and has_dictionary(code) else None
    return lemma and lemma.casefold()


def is_ordinary_word(word: str, code: str) -> bool:
    """Whether the dictionary has the word, and not only as a name. False for a language that has no dictionary."""
    if len(word) > LONGEST_WORD or not has_dictionary(code):
        return False
    lemma = _dictionaries().get_lemma(word.lower(), code)
    if lemma is None:
        return False
    # German gives every noun a capital, so there a name cannot be told by it.
    return lemma.islower() or code == "de"
