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
_LONGEST_FUNCTION_WORD = 3  # letters

# A sentence has no counterpart if all of these hold. They were chosen on NTREX's documents, with sentences taken out.
_SHORTEST_SENTENCE = 20  # letters. A shorter one says too little
_LITTLE_COVERED = 0.2  # the share of its letters that is covered, over that share in the rest of the text
_LESS_ALIKE = 0.07  # how much less like their partners its words are. Those of a clause that became a sentence are not
_UNLIKE_SENTENCE = 0.7  # its likeness to every sentence of the other side
_SAME_SENTENCE = 0.97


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
    def _is_covered(self) -> np.ndarray:
        return np.asarray(self._links.mutual & (self._links.likeness > _COVERED))

    @property
    def covered_share(self) -> float:
        """Give the share of its letters that are in words with a clear counterpart."""
        return float(self._is_covered @ self._word_lengths / self.letters)

    def has_counterpart(self, words: Span) -> bool:
        return bool(self._is_covered[self.text.words_in(words)].any())

    def unmatched_sentences(self) -> list[Span]:
        """Give the sentences that have no counterpart, as the rest of the text shows what one would look like."""
        if len(self.text.sentences) == 1:
            return []
        covered, covered_elsewhere = self._means_in_and_outside_sentences(self._is_covered)
        likeness, likeness_elsewhere = self._means_in_and_outside_sentences(self._links.likeness)
        is_unmatched = (
            (self._sentence_letters >= _SHORTEST_SENTENCE)
            & (covered < _LITTLE_COVERED * covered_elsewhere)
            & (likeness < likeness_elsewhere - _LESS_ALIKE)
            & (self._sentence_likeness < _UNLIKE_SENTENCE)
        )
        return self._spans_of_sentences(is_unmatched)

    @cached_property
    def repeats_earlier_sentence(self) -> np.ndarray:
        """Tell for each sentence whether it is long enough to tell, and says just what an earlier one does."""
        vectors = self.text.sentences
        is_repeat = [(vectors[:place] @ vector > _SAME_SENTENCE).any() for place, vector in enumerate(vectors)]
        return np.asarray(np.array(is_repeat) & (self._sentence_letters >= _SHORTEST_SENTENCE))

    def repeated_sentences(self, other: "Side") -> list[Span]:
        """Give the sentences that are said again, unless the other side has as many sentences or repeats as many."""
        has_more_sentences = len(self.text.sentences) > len(other.text.sentences)
        if not has_more_sentences or self.repeats_earlier_sentence.sum() <= other.repeats_earlier_sentence.sum():
            return []
        return self._spans_of_sentences(self.repeats_earlier_sentence)

    @cached_property
    def _sentence_letters(self) -> np.ndarray:
        return np.bincount(self.text.sentence_of, self._word_lengths, len(self.text.sentences))

    def _means_in_and_outside_sentences(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Average a value of each word, by its letters, within each sentence and within all the others."""
        sums = np.bincount(self.text.sentence_of, values * self._word_lengths, len(self.text.sentences))
        letters_elsewhere = self.letters - self._sentence_letters
        return sums / self._sentence_letters.clip(1), (sums.sum() - sums) / letters_elsewhere.clip(1)

    def _spans_of_sentences(self, is_chosen: np.ndarray) -> list[Span]:
        """Give the words of some sentences. Those that follow each other make one span."""
        words = np.flatnonzero(is_chosen[self.text.sentence_of])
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
    alignment: Alignment
    source: Side
    translation: Side
    length_gap: float  # the logarithm of the translation's length over what is usual for its source
    features: dict[str, float]


def coverage_of(alignment: Alignment, pair: Pair) -> Coverage:
    """Measure both sides of an alignment, and the features that the scores of omission and addition weigh."""
    sentence_likeness = alignment.source.sentences @ alignment.translation.sentences.T
    source = Side(alignment.source, alignment.forward, sentence_likeness.max(axis=1))
    translation = Side(alignment.translation, alignment.backward, sentence_likeness.max(axis=0))
    usual_letters = source.letters * length_ratio(pair.target, pair.source)
    length_gap = math.log((translation.letters + _LENGTH_SLACK) / (usual_letters + _LENGTH_SLACK))
    # Most features are gaps between the sides, since a free translation, or a language that the encoder knows less
    # well, leaves both unaligned alike.
    features = {
        "shorter": max(0.0, -length_gap),
        "likeness_gap": source.unlikeness - translation.unlikeness,
        "stretch_gap": math.log1p(source.stretch_size) - math.log1p(translation.stretch_size),
        "distance": 1 - alignment.similarity,
        "looping": max(0.0, translation.repeated_bigram_share - source.repeated_bigram_share),
        "repeats": math.log(max(1, translation.commonest_word_count / source.commonest_word_count)),
        "unlike": source.unlikeness,
    }
    return Coverage(alignment, source, translation, length_gap, features)
