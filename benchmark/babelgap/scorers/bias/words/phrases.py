"""Finding the terms of a list in a text."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from babelgap.findings import Span, span
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.words import WORD

_BETWEEN_WORDS_OF_A_PHRASE = regex.compile(r"[\s'’/-]*|\.")


class PhraseMatch(NamedTuple):
    term: str  # as it is listed
    span: Span


class PhraseFinder:
    """Finds whole words and phrases, in any case and any script."""

    def __init__(
        self,
        terms: Iterable[str],
        exact_capitals: bool = False,
        base_forms: Callable[[str], Iterable[str]] = lambda word: (),
    ) -> None:
        """With `exact_capitals`, each capital in a term must be one in the text too. `base_forms` undoes inflection."""
        self._exact_capitals = exact_capitals
        self._base_forms = base_forms
        self._term_of: dict[tuple[str, ...], str] = {}  # by its words, case-folded
        for term in terms:
            key = tuple(WORD.findall(nfc(term).casefold()))
            if key:
                self._term_of[key] = term
        self._openings = {key[:length] for key in self._term_of for length in range(1, len(key) + 1)}
        # A phrase's words are themselves inflected, so they are also known by their other forms.
        phrase_words = [word for key in self._term_of if len(key) > 1 for word in key]
        self._phrase_word_of = {form: word for word in phrase_words for form in base_forms(word)}
        self._phrase_word_of |= {word: word for word in phrase_words}

    def find_all(self, text: str) -> list[PhraseMatch]:
        """Find every term in a text, also one that lies within a longer one."""
        return [match for matches in self._matches_by_first_word(text) for match in matches]

    def find_longest(self, text: str) -> list[PhraseMatch]:
        """Find terms that do not overlap, from left to right. A phrase hides the terms within it."""
        chosen: list[PhraseMatch] = []
        for matches in self._matches_by_first_word(text):
            longest = matches[-1]
            if not chosen or longest.span["start"] >= chosen[-1].span["end"]:
                chosen.append(longest)
        return chosen

    def _matches_by_first_word(self, text: str) -> Iterator[list[PhraseMatch]]:
        """Give, for each word at which any term starts, all the terms that start there, from the shortest."""
        words = list(WORD.finditer(text))
        key_words = [self._as_in_a_phrase(nfc(word[0])) for word in words]
        for first, first_word in enumerate(words):
            matches = []
            if term := self._one_word_term(first_word):
                matches.append(PhraseMatch(term, span(text, *first_word.span())))
            for last in range(first + 1, len(words)):
                key = tuple(key_words[first : last + 1])
                if key not in self._openings:
                    break
                if not _BETWEEN_WORDS_OF_A_PHRASE.fullmatch(text, words[last - 1].end(), words[last].start()):
                    break
                phrase = self._term_of.get(key)
                if phrase and self._capitals_fit(phrase, words[first : last + 1]):
                    matches.append(PhraseMatch(phrase, span(text, first_word.start(), words[last].end())))
            if matches:
                yield matches

    def _one_word_term(self, word: regex.Match[str]) -> str | None:
        """Give the one-word term that a word is a form of.

        It is looked up apart from the phrases, since one that has the word too (“Guayana Francesa”) must not hide it.
        """
        written = nfc(word[0])
        for form in (written.casefold(), *self._base_forms(written)):
            term = self._term_of.get((form,))
            if term and self._capitals_fit(term, [word]):
                return term
        return None

    def _as_in_a_phrase(self, word: str) -> str:
        """Give the form that a word has in a listed phrase, or else the word itself, case-folded."""
        folded = word.casefold()
        if folded in self._phrase_word_of:
            return self._phrase_word_of[folded]
        for form in self._base_forms(word):
            if form in self._phrase_word_of:
                return self._phrase_word_of[form]
        return folded

    def _capitals_fit(self, term: str, words: list[regex.Match[str]]) -> bool:
        """Tell whether the text's words have a capital wherever the term has one, if capitals must be exact."""
        if not self._exact_capitals:
            return True
        term_letters = "".join(WORD.findall(term))
        text_letters = "".join(word[0] for word in words)
        letter_pairs = zip(term_letters, text_letters, strict=False)
        return all(in_text.isupper() for in_term, in_text in letter_pairs if in_term.isupper())
