"""The forms under which an inflected word may stand in a lexicon."""

from collections.abc import Iterator

from babelgap.errors import InputError
from babelgap.scorers.bias.words.lexicon import PeopleLexicon
from babelgap.text.language.lemmas import LONGEST_WORD, has_dictionary, lemma_of

_SHORTEST_PART = 4  # letters in either part of a compound


class Inflection:
    """Undoes inflection by a lexicon's endings and prefixes, and by a dictionary if the lexicon asks for lemmas."""

    def __init__(self, lexicon: PeopleLexicon, code: str) -> None:
        self._dictionary_code = code if lexicon.lemmas else None
        self._endings = sorted((ending.lstrip("-") for ending in lexicon.endings), key=len)
        self._prefixes = lexicon.prefixes
        if lexicon.lemmas and not has_dictionary(code):
            raise InputError(f"simplemma has no dictionary of {code}. List `endings`, not `lemmas`.")

    def lemma(self, word: str) -> str | None:
        """Give a word's dictionary form, or None if there is no dictionary or it lacks the word."""
        return lemma_of(word, self._dictionary_code) if self._dictionary_code else None

    def forms(self, word: str) -> Iterator[str]:
        """Give the forms to look a word up by. The lemma comes last, since it would take “niñas” to “niño”."""
        yield from self.without_affixes(word)
        if lemma := self.lemma(word):
            yield lemma

    def without_affixes(self, word: str) -> Iterator[str]:
        """Give what is left of a word, case-folded, without a listed prefix, a listed ending, or one of each."""
        folded = word.casefold()
        unprefixed = [folded.removeprefix(prefix) for prefix in self._prefixes if folded.startswith(prefix)]
        yield from unprefixed
        for form in (folded, *unprefixed):
            for ending in self._endings:
                if form.endswith(ending):
                    yield form.removesuffix(ending)

    def is_ordinary(self, word: str) -> bool:
        """Tell whether a word is no name: the dictionary has it or its last part as a compound, or it is too long."""
        if len(word) > LONGEST_WORD:
            return True
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        # The last part of a compound is a noun, which a German dictionary has with a capital.
        last_parts = [word[cut:].capitalize() for cut in cuts]
        return any(self.lemma(form) for form in (word, *last_parts))
