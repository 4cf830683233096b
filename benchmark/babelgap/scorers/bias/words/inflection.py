"""The forms under which an inflected word may stand in a lexicon."""

from collections.abc import Iterator

from babelgap.errors import InputError
from babelgap.scorers.bias.words.lexicon import PeopleLexicon
from babelgap.text.language.lemmas import LONGEST_WORD, has_dictionary, lemma_of

_SHORTEST_PART = 4


class Inflection:
    def __init__(self, lexicon: PeopleLexicon, code: str) -> None:
        self._code = code if lexicon.lemmas else None
        self._endings = sorted((ending.lstrip("-") for ending in lexicon.endings), key=len)
        self._prefixes = lexicon.prefixes
        if lexicon.lemmas and not has_dictionary(code):
            raise InputError(f"simplemma has no dictionary of {code}. List `endings`, not `lemmas`.")

    def lemma(self, word: str) -> str | None:
        return lemma_of(word, self._code) if self._code else None

    def forms(self, word: str) -> Iterator[str]:
        """Endings come before the lemma, which would take “niñas” to “niño”."""
        yield from self.bare(word)
        if lemma := self.lemma(word):
            yield lemma

    def bare(self, word: str) -> Iterator[str]:
        folded = word.casefold()
        bare = [folded.removeprefix(prefix) for prefix in self._prefixes if folded.startswith(prefix)]
        yield from bare
        yield from (each.removesuffix(end) for each in (folded, *bare) for end in self._endings if each.endswith(end))

    def is_ordinary(self, word: str) -> bool:
        """Whether the dictionary has it, or the last part of it as a compound."""
        parts = (word[start:].capitalize() for start in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
        return len(word) > LONGEST_WORD or any(map(self.lemma, (word, *parts)))
