"""Which words of a source and its translation stand for each other, by the likeness of their vectors."""

from collections.abc import Container, Iterable, Sequence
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
# A word is translated if its likeness to its partner is above this. A link that holds only one way needs more.
_TRANSLATED_IF_MUTUAL = 0.62
_TRANSLATED_IF_ONE_WAY = 0.72
_SURROUNDING_WORDS = 3  # on either side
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

    def gap_after(self, word: int) -> str:
        """Give the characters between a word and the next one."""
        return self.text[self.places[word, 1] : self.places[word + 1, 0]]

    def runs(self, words: Iterable[int], across: Container[str]) -> list[list[int]]:
        """Group words with their neighbours, where what stands between the two is one of the `across` strings."""
        runs: list[list[int]] = []
        for word in words:
            if runs and runs[-1][-1] == word - 1 and self.gap_after(word - 1) in across:
                runs[-1].append(word)
            else:
                runs.append([word])
        return runs

    def words_around(self, words: Sequence[int], reach: int) -> list[int]:
        """Give some consecutive words with up to `reach` more on either side, as far as their sentence goes."""
        around = range(max(0, words[0] - reach), min(len(self), words[-1] + reach + 1))
        first, last = self.sentence_of[[words[0], words[-1]]]
        return [word for word in around if first <= self.sentence_of[word] <= last]

    def sentences_with(self, words: Sequence[int] | Integers, without: Sequence[Span] = ()) -> str:
        """Give the text of the sentences that hold any of some words, with some of their characters left out."""
        left_out = {place for each in without for place in range(each["start"], each["end"])}
        texts = []
        for sentence in np.unique(self.sentence_of[np.asarray(words)]):
            first, after_last = np.searchsorted(self.sentence_of, (sentence, sentence + 1))
            places = range(self.places[first, 0], self.places[after_last - 1, 1])
            texts.append("".join(self.text[place] for place in places if place not in left_out))
        return ". ".join(texts)


@dataclass(frozen=True)
class WordLinks:
    """For each word of one side, the likeliest word of the other."""

    partner: Integers  # that word's index
    likeness: Vectors  # the cosine of the two words' vectors
    mutual: np.ndarray  # whether the word is its partner's partner


@dataclass(frozen=True)
class AlignedSide:
    """A source or a translation, with the links from its words to the other's. A check of one serves for both."""

    text: EncodedText
    other: EncodedText
    links: WordLinks

    def partners(self, words: Sequence[int]) -> set[int]:
        """Give the words of the other text that some words are aligned with."""
        return {int(self.links.partner[word]) for word in words}

    def is_translated(self, words: Sequence[int]) -> bool:
        """Tell whether any of some words is much like its partner in the other text."""
        for word in words:
            least_likeness = _TRANSLATED_IF_MUTUAL if self.links.mutual[word] else _TRANSLATED_IF_ONE_WAY
            if self.links.likeness[word] > least_likeness:
                return True
        return False

    def likeness_around(self, words: Sequence[int]) -> float:
        """Give the mean likeness of the words around some others to their partners, or 0 if there are none.

        Where it is low, a change in the middle is part of a larger fault, or of a free translation.
        """
        start = max(0, words[0] - _SURROUNDING_WORDS)
        end = min(len(self.text), words[-1] + _SURROUNDING_WORDS + 1)
        likenesses = [self.links.likeness[word] for word in range(start, end) if word not in words]
        return float(np.mean(likenesses)) if likenesses else 0.0


@dataclass(frozen=True)
class Alignment:
    source: EncodedText
    translation: EncodedText
    forward: WordLinks  # from each word of the source
    backward: WordLinks  # from each word of the translation

    @property
    def similarity(self) -> float:
        return self.source.likeness(self.translation)

    @property
    def source_side(self) -> AlignedSide:
        return AlignedSide(self.source, self.translation, self.forward)

    @property
    def translation_side(self) -> AlignedSide:
        return AlignedSide(self.translation, self.source, self.backward)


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
