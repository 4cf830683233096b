"""Which words of a source and its translation stand for each other, by the likeness of their vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Integers, Vectors
from babelgap.findings import Span

_MOST_CELLS = 16_000_000
# A word that occurs twice is told apart by its sentence, by its neighbours and by its place.
_SENTENCE_WEIGHT, _NEIGHBOUR_WEIGHT, _PLACE_WEIGHT = 0.2, 0.1, 0.1


@dataclass(frozen=True, eq=False)
class EncodedText:
    """A text's words and sentences as an encoder reads them. Every vector has length 1."""

    text: str
    places: Integers  # each word's start and end
    sentence_of: Integers
    vectors: Vectors  # from a middle layer, where a word is nearest to its translation
    forms: Vectors  # of each word's last piece in an early layer, which has not yet mixed it with the others
    sentences: Vectors

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.places.tolist()]

    @cached_property
    def meaning(self) -> Vectors:
        total: Vectors = np.bincount(self.sentence_of, minlength=len(self.sentences)).clip(1) @ self.sentences
        return total / max(float(np.linalg.norm(total)), 1e-9)

    def likeness(self, other: "EncodedText") -> float:
        """Rounded, because the last digits depend on which texts were encoded together."""
        return round(float(np.clip(self.meaning @ other.meaning, -1, 1)), 4)

    def span(self, first: int, last: int | None = None) -> Span:
        start, end = int(self.places[first, 0]), int(self.places[first if last is None else last, 1])
        return Span(text=self.text[start:end], start=start, end=end)

    def words_in(self, place: Span) -> range:
        first = np.searchsorted(self.places[:, 1], place["start"], "right")
        return range(first, np.searchsorted(self.places[:, 0], place["end"]))


@dataclass(frozen=True)
class Links:
    """For each word of one side, the likeliest word of the other."""

    partner: Integers
    likeness: Vectors
    mutual: np.ndarray


@dataclass(frozen=True)
class Alignment:
    source: EncodedText
    translation: EncodedText
    forward: Links
    backward: Links

    @property
    def similarity(self) -> float:
        return self.source.likeness(self.translation)


def align(source: EncodedText, translation: EncodedText) -> Alignment:
    """Both have words. Long texts are compared a block at a time."""
    height, width = len(source), len(translation)
    forward, backward, best = np.zeros(height, np.int64), np.zeros(width, np.int64), np.full(width, -np.inf)
    step = max(1, _MOST_CELLS // width)
    for start in range(0, height, step):
        rows = np.arange(start, min(height, start + step))
        likeness = source.vectors[rows] @ translation.vectors.T
        around = np.pad(likeness, 1)
        scores = likeness + _NEIGHBOUR_WEIGHT * np.maximum(around[:-2, :-2], around[2:, 2:])
        alike = source.sentences[source.sentence_of[rows]] @ translation.sentences.T
        scores += _SENTENCE_WEIGHT * alike[:, translation.sentence_of]
        scores -= _PLACE_WEIGHT * np.abs(((rows + 0.5) / height)[:, None] - (np.arange(width) + 0.5) / width)
        forward[rows] = scores.argmax(axis=1)
        better = scores.max(axis=0) > best
        backward[better], best[better] = rows[scores.argmax(axis=0)[better]], scores.max(axis=0)[better]

    def links(own: EncodedText, other: EncodedText, partner: Integers, back: Integers) -> Links:
        likeness = np.einsum("ij,ij->i", own.vectors, other.vectors[partner])
        return Links(partner, likeness, back[partner] == np.arange(len(own)))

    return Alignment(
        source,
        translation,
        links(source, translation, forward, backward),
        links(translation, source, backward, forward),
    )
