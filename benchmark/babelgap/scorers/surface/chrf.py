"""chrF and chrF++, equal to sacrebleu's."""

from collections.abc import Sequence
from importlib.metadata import version
from string import punctuation
from typing import Any

import numpy as np
from sacrebleu.metrics import CHRF

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, ReferenceLinks, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.tokens import Tokens, WordCache
from babelgap.stats.scales import Scale, chrf

_CHARACTER_ORDER = 6


class Chrf(Surface):
    scale = Scale("chrf", "chrF", "chrf", decimals=2, priority=2)
    most_for_library = 90_000
    _word_order = 0

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._words = WordCache(_split_off_punctuation)
        self.signature = self.signed(
            f"case:mixed|eff:yes|nc:{_CHARACTER_ORDER}|nw:{self._word_order}|space:no|version:{version('sacrebleu')}"
        )

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> Floats:
        """Have sacrebleu compute one hypothesis's n-gram counts against its best reference."""
        return sacrebleu_statistics(CHRF(word_order=self._word_order), hypothesis, references)

    def statistics(self, batch: Batch) -> Floats:
        """Give each hypothesis's n-gram counts with its best reference: of characters, and for chrF++ of words too."""
        hypothesis_characters = _characters_without_spaces(batch.hypotheses)
        reference_characters = _characters_without_spaces(batch.references)
        counts = _counts(hypothesis_characters, reference_characters, batch.links, _CHARACTER_ORDER)
        if self._word_order:
            hypothesis_words = Tokens.of([self._words.number(text.split()) for text in batch.hypotheses])
            reference_words = Tokens.of([self._words.number(text.split()) for text in batch.references])
            word_counts = _counts(hypothesis_words, reference_words, batch.links, self._word_order)
            counts = np.hstack([counts, word_counts])
        best_links = batch.links.best(-chrf(counts))  # `best` takes the lowest
        return counts[best_links]


class ChrfWithWords(Chrf):
    scale = Scale("chrf++", "chrF++", "chrf", decimals=2, priority=1)
    _word_order = 2


def _characters_without_spaces(texts: Sequence[str]) -> Tokens:
    return Tokens.of_characters(["".join(text.split()) for text in texts])


def _counts(hypotheses: Tokens, references: Tokens, links: ReferenceLinks, order: int) -> Floats:
    """Give a row for each link, with three counts for each n up to `order`: hypothesis, reference, matched n-grams."""
    from babelgap.scorers.surface.ngrams import matches_with_each  # which takes half a second

    in_reference = references.ngram_counts(order)[links.reference]
    in_hypothesis = hypotheses.ngram_counts(order)[links.hypothesis]
    # An order that the reference is too short for does not count against the hypothesis.
    in_hypothesis = np.where(in_reference > 0, in_hypothesis, 0)
    matches = matches_with_each(hypotheses, references, links, order)
    by_link_and_order = np.stack([in_hypothesis, in_reference, matches], axis=-1)
    return by_link_and_order.reshape(len(matches), -1).astype(np.float64)


def _split_off_punctuation(word: str) -> tuple[str, ...]:
    """Split one punctuation mark off a word's end, or else off its start, as chrF++ does."""
    if len(word) > 1 and word[-1] in punctuation:
        return word[:-1], word[-1]
    if len(word) > 1 and word[0] in punctuation:
        return word[0], word[1:]
    return (word,)
