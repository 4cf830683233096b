"""A word's dictionary form, from simplemma."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

LONGEST_WORD = 60  # letters. A longer word is not looked up


@cache
def _dictionaries() -> "DefaultStrategy":
    """Give simplemma's look-up. A language's dictionary takes up to 400 MB, so only one direction's two are kept."""
    from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

    return DefaultStrategy(dictionary_factory=DefaultDictionaryFactory(cache_max_size=2))


@cache
def has_dictionary(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in SUPPORTED_LANGUAGES


@lru_cache(2**18)
def lemma_of(word: str, code: str) -> str | None:
    """Give a word's dictionary form without letter case. None if the dictionaries lack the word or the language."""
    if len(word) > LONGEST_WORD or not has_dictionary(code):
        return None
    lemma = _dictionaries().get_lemma(word, code)
    return lemma and lemma.casefold()


def is_ordinary_word(word: str, code: str) -> bool:
    """Tell whether the dictionary has the word, and not only as a name. False for a language that has none."""
    if len(word) > LONGEST_WORD or not has_dictionary(code):
        return False
    lemma = _dictionaries().get_lemma(word.lower(), code)
    if lemma is None:
        return False
    # German gives every noun a capital, so there a name cannot be told by it.
    return lemma.islower() or code == "de"


def is_only_a_word(word: str, code: str) -> bool:
    """Tell whether the dictionary has a word in small letters, and not also with its capital, as it has "Smith"."""
    if not is_ordinary_word(word, code):
        return False
    lemma = _dictionaries().get_lemma(word, code)
    return bool(lemma and lemma.islower())
