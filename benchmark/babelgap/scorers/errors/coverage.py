"""How much of a source its translation covers, and how much of the translation the source supports."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from babelgap.findings import Span
from babelgap.languages import Pair
from babelgap.text.alignment import Alignment, EncodedText, WordLinks
from babelgap.text.language.locale_data import length_ratio
from babelgap.text.language.scripts import even_length

FEATURES = {
    "omission": ("shorter", "likeness_gap", "stretch_gap"),
    "addition": ("distance", "looping", "repeats", "unlike"),
}

# The weights in lexicons/words/ were fitted with these numbers, so a change to one needs a new fit.
# The first three are cosine likenesses of a word to its nearest word on the other side.
_ALIGNED = 0.8
_UNALIGNED = 0.5
_COVERED = 0.6
_MUTUAL_DISCOUNT = 0.6  # two words that are each other's nearest are less likely to be unaligned
_BREAK_EVEN = 0.45  # a stretch goes on over words that are this unaligned, on the whole
_LENGTH_SLACK = 8  # letters, so that short texts do not have wild ratios
_SHORT_SENTENCE = 25  # letters. A shorter sentence says too little to be sure that it has no counterpart
_LONGEST_FUNCTION_WORD = 3  # letters


class Side:
    """A source or a translation, with how well each of its words and sentences is matched on the other side."""

    def __init__(self, text: EncodedText, links: WordLinks, sentence_likeness: np.ndarray) -> None:
        self.text = text
        self._links = links
        self._sentence_likeness = sentence_likeness
        self._word_lengths = np.array([even_length(word) for word in text.words])
        self._lower_words = [word.lower() for word in text.words]
        self.letters = int(self._word_lengths.sum())
        self.unaligned_stretch, self.stretch_size = self._most_unaligned_stretch()

    @property
    def unlikeness(self) -> float:
        """Give the mean distance of its words from their nearest ones, with each word weighed by its length."""
        return float(1 - self._links.likeness @ self._word_lengths / self._word_lengths.sum())

    def _most_unaligned_stretch(self) -> tuple[Span, float]:
        """Find the run of words with the most unaligned letters, as the subarray with the largest sum."""
        weakness = np.clip((_ALIGNED - self._links.likeness) / (_ALIGNED - _UNALIGNED), 0, 1)
        # A word that is not its nearest word's nearest is at least half unaligned.
        unaligned = np.where(self._links.mutual, _MUTUAL_DISCOUNT * weakness, 0.5 + weakness / 2)
        running_sums = np.r_[0, np.cumsum((unaligned - _BREAK_EVEN) * self._word_lengths)]
        best_sum_ending_at = running_sums - np.minimum.accumulate(running_sums)
        end = max(1, int(best_sum_ending_at.argmax()))
        start = int(running_sums[:end].argmin())
        return self.text.span(start, end - 1), float(best_sum_ending_at.max())

    @cached_property
    def unmatched_by_sentence(self) -> np.ndarray:
        """Score each sentence from 0 to 1 for having no counterpart. One is a small share of a long paragraph."""
        count = len(self.text.sentences)
        if count == 1:
            return np.zeros(1)
        is_covered = self._links.mutual & (self._links.likeness > _COVERED)
        letters = np.bincount(self.text.sentence_of, self._word_lengths, count)
        covered_letters = np.bincount(self.text.sentence_of, self._word_lengths * is_covered, count)
        uncovered_share = 1 - covered_letters / letters.clip(1)
        distance = (1 - self._sentence_likeness).clip(0, 1)
        long_enough = (letters / _SHORT_SENTENCE).clip(0, 1)
        scores: np.ndarray = uncovered_share * distance * long_enough
        return scores

    def unmatched_sentences(self, least_score: float) -> list[Span]:
        """Give the sentences that have no counterpart. Those that follow each other make one span."""
        words = np.flatnonzero(self.unmatched_by_sentence[self.text.sentence_of] >= least_score)
        runs = np.split(words, np.flatnonzero(np.diff(words) > 1) + 1)
        return [self.text.span(int(run[0]), int(run[-1])) for run in runs if len(run)]

    @property
    def repeated_bigram_share(self) -> float:
        bigrams = list(pairwise(self._lower_words))
        return 1 - len(set(bigrams)) / len(bigrams) if bigrams else 0.0

    @property
    def commonest_word_count(self) -> int:
        counts = Counter(word for word in self._lower_words if len(word) > _LONGEST_FUNCTION_WORD)
        return max(counts.values(), default=1)

    def repeated_bigrams(self) -> Span | None:
        """Give the stretch from the first pair of words that came before to the last such pair."""
        seen = set()
        repeats = []
        for place, bigram in enumerate(pairwise(self._lower_words)):
            if bigram in seen:
                repeats.append(place)
            seen.add(bigram)
        return self.text.span(repeats[0], repeats[-1] + 1) if repeats else None


@dataclass(frozen=True)
class Coverage:
    source: Side
    translation: Side
    features: dict[str, float]


def coverage_of(alignment: Alignment, pair: Pair) -> Coverage:
    """Measure both sides of an alignment, and the features that the scores of omission and addition weigh."""
    sentence_likeness = alignment.source.sentences @ alignment.translation.sentences.T
    source = Side(alignment.source, alignment.forward, sentence_likeness.max(axis=1))
    translation = Side(alignment.translation, alignment.backward, sentence_likeness.max(axis=0))
    usual_letters = source.letters * length_ratio(pair.target, pair.source)
    # Most features are gaps between the sides, since a free translation, or a language that the encoder knows less
    # well, leaves both unaligned alike.
    features = {
        "shorter": max(0.0, math.log((usual_letters + _LENGTH_SLACK) / (translation.letters + _LENGTH_SLACK))),
        "likeness_gap": source.unlikeness - translation.unlikeness,
        "stretch_gap": math.log1p(source.stretch_size) - math.log1p(translation.stretch_size),
        "distance": 1 - alignment.similarity,
        "looping": max(0.0, translation.repeated_bigram_share - source.repeated_bigram_share),
        "repeats": math.log(max(1, translation.commonest_word_count / source.commonest_word_count)),
        "unlike": source.unlikeness,
    }
    return Coverage(source, translation, features)
