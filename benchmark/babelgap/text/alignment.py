"""Which words of a source and its translation stand for each other, by the likeness of their vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Integers, Vectors
from babelgap.findings import Span, span

_MOST_WORD_PAIRS = 16_000_000  # that are scored at a time, which bounds the memory for long texts
# A word that occurs twice is told apart by its sentence, by its neighbours and by its place.
_SENTENCE_WEIGHT = 0.2
_NEIGHBOUR_WEIGHT = 0.1
_PLACE_WEIGHT = 0.1
_LEAST_NORM = 1e-9  # so that a text with no sentences is not divided by zero


@dataclass(frozen=True, eq=False)
class EncodedText:
    """A text's words and sentences as an encoder reads them. Every vector has length 1."""

    text: str
    places: Integers  # each word's start and end
    sentence_of: Integers  # each word's row in `sentences`
    vectors: Vectors  # from a middle layer, where a word is nearest to its translation
    forms: Vectors  # of each word's last piece in an early layer, which has not yet mixed it with the others
    sentences: Vectors

    def __len__(self) -> int:
        """Give the number of words."""
        return len(self.places)

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.places.tolist()]

    @cached_property
    def meaning(self) -> Vectors:
        """Give one vector of length 1 for the whole text, from its sentences', each weighed by its number of words."""
        word_counts = np.bincount(self.sentence_of, minlength=len(self.sentences)).clip(1)
        total: Vectors = word_counts @ self.sentences
        return total / max(float(np.linalg.norm(total)), _LEAST_NORM)

    def likeness(self, other: "EncodedText") -> float:
        """Give the cosine of two whole texts' vectors.

        It is rounded, because the last digits depend on which texts were encoded together.
        """
        cosine = float(np.clip(self.meaning @ other.meaning, -1, 1))
        return round(cosine, 4)

    def span(self, first: int, last: int | None = None) -> Span:
        """Give the characters of the word at one index, or of the words from `first` to `last`, both included."""
        if last is None:
            last = first
        return span(self.text, int(self.places[first, 0]), int(self.places[last, 1]))

    def words_in(self, place: Span) -> range:
        """Give the indices of the words that overlap a span."""
        starts = self.places[:, 0]
        ends = self.places[:, 1]
        first = np.searchsorted(ends, place["start"], "right")
        after_last = np.searchsorted(starts, place["end"])
        return range(first, after_last)


@dataclass(frozen=True)
class WordLinks:
    """For each word of one side, the likeliest word of the other."""

    partner: Integers  # that word's index
    likeness: Vectors  # the cosine of the two words' vectors
    mutual: np.ndarray  # whether the word is its partner's partner


@dataclass(frozen=True)
class Alignment:
    source: EncodedText
    translation: EncodedText
    forward: WordLinks  # from each word of the source
    backward: WordLinks  # from each word of the translation

    @property
    def similarity(self) -> float:
        return self.source.likeness(self.translation)


def align(source: EncodedText, translation: EncodedText) -> Alignment:
    """Link each word of either text with its likeliest word in the other. Both texts must have words."""
    source_partners = np.zeros(len(source), np.int64)
    translation_partners = np.zeros(len(translation), np.int64)
    best_scores = np.full(len(translation), -np.inf)
    # Long texts are compared a block of source words at a time.
    block_size = max(1, _MOST_WORD_PAIRS // len(translation))
    for start in range(0, len(source), block_size):
        block = np.arange(start, min(len(source), start + block_size))
        scores = _link_scores(source, block, translation)
        source_partners[block] = scores.argmax(axis=1)
        best_in_block = scores.max(axis=0)
        is_better = best_in_block > best_scores
        translation_partners[is_better] = block[scores.argmax(axis=0)[is_better]]
        best_scores[is_better] = best_in_block[is_better]

    forward = _links(source, translation, source_partners, translation_partners)
    backward = _links(translation, source, translation_partners, source_partners)
    return Alignment(source, translation, forward, backward)


def _link_scores(source: EncodedText, source_words: Integers, translation: EncodedText) -> Vectors:
    """Score how well some words of the source, a row each, fit the words of the translation, a column each."""
    word_likeness = source.vectors[source_words] @ translation.vectors.T
    padded = np.pad(word_likeness, 1)
    likeness_of_previous_words = padded[:-2, :-2]
    likeness_of_next_words = padded[2:, 2:]
    scores: Vectors = word_likeness + _NEIGHBOUR_WEIGHT * np.maximum(likeness_of_previous_words, likeness_of_next_words)

    sentence_likeness = source.sentences[source.sentence_of[source_words]] @ translation.sentences.T
    scores += _SENTENCE_WEIGHT * sentence_likeness[:, translation.sentence_of]

    # How far through its text each word is, from 0 to 1.
    source_places = (source_words + 0.5) / len(source)
    translation_places = (np.arange(len(translation)) + 0.5) / len(translation)
    scores -= _PLACE_WEIGHT * np.abs(source_places[:, None] - translation_places)
    return scores


def _links(text: EncodedText, other: EncodedText, partners: Integers, other_partners: Integers) -> WordLinks:
    """Make one text's links, from each of its words' partners and each of the other text's."""
    likeness = np.einsum("ij,ij->i", text.vectors, other.vectors[partners])
    mutual = other_partners[partners] == np.arange(len(text))
    return WordLinks(partners, likeness, mutual)
