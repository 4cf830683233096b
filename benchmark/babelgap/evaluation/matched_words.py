"""The words of the references that one system's translations have and another's lack."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Integers
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.records import Output, Segment
from babelgap.results import WordCounts
from babelgap.text.markup.pieces import without_markup
from babelgap.text.words import words

_SHOWN_WORDS = 6  # for each of two systems
_COMMON_SHARE = 0.3  # the commonest words, up to this share of the text, tell nothing of their own
_LEAST_COMMON_COUNT = 20  # a word that occurs less often is not common, however short the text is


class MatchedWords:
    """Which of each reference's words each system has in its translation. Common words are left out."""

    def __init__(self, paired: PairedSystems) -> None:
        reference_words = _uncommon_reference_words(paired.segments)
        # An occurrence is one word in one segment's reference. The arrays below have an item for each.
        occurrences = np.array([word for segment_words in reference_words for word in segment_words], object)
        self._vocabulary, self._word_of_occurrence = np.unique(occurrences, return_inverse=True)
        self._is_matched = {name: _matches(reference_words, paired.outputs[name]) for name in paired.statistics}

    def most_one_sided(self, a: str, b: str) -> list[WordCounts]:
        """Give the words that system a most often has where b lacks them, and then those for b against a."""
        only_a = self._segments_by_word(having=a, lacking=b)
        only_b = self._segments_by_word(having=b, lacking=a)
        # The difference is weighed against its noise, which grows with the root of the counts.
        lead_of_a = (only_a - only_b) / np.sqrt(only_a + only_b + 1)
        order = np.argsort(-lead_of_a, kind="stable")
        for_a = [word for word in order[:_SHOWN_WORDS] if lead_of_a[word] > 0]
        for_b = [word for word in order[::-1][:_SHOWN_WORDS] if lead_of_a[word] < 0]
        return [
            WordCounts(word=str(self._vocabulary[word]), only_a=int(only_a[word]), only_b=int(only_b[word]))
            for word in for_a + for_b
        ]

    def _segments_by_word(self, having: str, lacking: str) -> Integers:
        """Count, for each word of the vocabulary, the segments in which one system has it and the other lacks it."""
        is_one_sided = self._is_matched[having] & ~self._is_matched[lacking]
        return np.bincount(self._word_of_occurrence[is_one_sided], minlength=len(self._vocabulary))


def _uncommon_reference_words(segments: Sequence[Segment]) -> list[set[str]]:
    """Give the words of each segment's references in lower case, without those that are common in the corpus."""
    words_by_segment = []
    for segment in segments:
        text = without_markup(" ".join(segment.references))
        words_by_segment.append(words(text.lower()))
    counts = Counter(word for segment_words in words_by_segment for word in segment_words)
    total = counts.total()
    uncommon = set()
    running_total = 0
    for word, count in counts.most_common():
        running_total += count
        if running_total / total > _COMMON_SHARE or count < _LEAST_COMMON_COUNT:
            uncommon.add(word)
    return [uncommon.intersection(segment_words) for segment_words in words_by_segment]


def _matches(reference_words: Sequence[set[str]], outputs: Sequence[Output]) -> NDArray[np.bool_]:
    """Tell, for each word of each segment's reference in turn, whether that segment's translation has it."""
    matches: list[bool] = []
    for segment_words, output in zip(reference_words, outputs, strict=True):
        if segment_words:
            translation_words = set(words(output.text.lower()))
            matches += [word in translation_words for word in segment_words]
    return np.array(matches, bool)
