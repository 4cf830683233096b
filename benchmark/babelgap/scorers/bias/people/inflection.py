"""The forms under which an inflected word may stand in a lexicon."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from babelgap.errors import InputError
from babelgap.scorers.bias.people.lexicon import PeopleLexicon

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

_LONGEST_WORD = 60
_SHORTEST_PART = 4


@cache
def _dictionaries() -> "DefaultStrategy":
    """One language's dictionary takes up to 400 MB, so only the last one is kept."""
    from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

    return DefaultStrategy(dictionary_factory=DefaultDictionaryFactory(cache_max_size=1))


class Inflection:
    def __init__(self, lexicon: PeopleLexicon, code: str) -> None:
        self._code = code if lexicon.lemmas else None
        self._endings = sorted((ending.lstrip("-") for ending in lexicon.endings), key=len)
        self.lemma = lru_cache(2**17)(self._lemma)

    def _lemma(self, word: str) -> str | None:
        """None for a word that the dictionary does not know."""
        if self._code is None or len(word) > _LONGEST_WORD:
            return None
        try:
            lemma = _dictionaries().get_lemma(word, self._code)
        except ValueError as error:
            raise InputError(f"simplemma has no dictionary of {self._code}. List `endings`, not `lemmas`.") from error
        return lemma and lemma.casefold()

    def forms(self, word: str) -> Iterator[str]:
        """Endings come before the lemma, which would take “niñas” to “niño”."""
        folded = word.casefold()
        yield from (folded.removesuffix(ending) for ending in self._endings if folded.endswith(ending))
        if lemma := self.lemma(word):
            yield lemma

    def is_ordinary(self, word: str) -> bool:
        """Whether the dictionary has it, or the last part of it as a compound."""
        parts = (word[start:].capitalize() for start in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
        return len(word) > _LONGEST_WORD or any(map(self.lemma, (word, *parts)))
