"""chrF and chrF++, equal to sacrebleu's."""

from importlib.metadata import version
from string import punctuation
from typing import Any

import numpy as np
from sacrebleu.metrics import CHRF

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Links, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.ngrams import matches_with_each
from babelgap.scorers.surface.tokens import Tokens, WordCache
from babelgap.stats.scales import Scale, chrf

_CHARACTER_ORDER = 6


class Chrf(Surface):
    scale = Scale("chrf", "chrF", "chrf", decimals=2, priority=2)
    _word_order = 0

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._words = WordCache(_split_off_punctuation)
        self.signature = self.signed(
            f"case:mixed|eff:yes|nc:{_CHARACTER_ORDER}|nw:{self._word_order}|space:no|version:{version('sacrebleu')}"
        )

    def by_library(self, text: str, references: tuple[str, ...]) -> Floats:
        return sacrebleu_statistics(CHRF(word_order=self._word_order), text, references)

    def statistics(self, batch: Batch) -> Floats:
        sides = (batch.hypotheses, batch.references)
        hypotheses, references = (Tokens.of_characters(["".join(text.split()) for text in side]) for side in sides)
        counts = _counts(hypotheses, references, batch.links, _CHARACTER_ORDER)
        if self._word_order:
            hypotheses, references = (Tokens.of([self._words.number(text.split()) for text in side]) for side in sides)
            counts = np.hstack([counts, _counts(hypotheses, references, batch.links, self._word_order)])
        return counts[batch.links.best(-chrf(counts))]


class ChrfWithWords(Chrf):
    scale = Scale("chrf++", "chrF++", "chrf", decimals=2, priority=1)
    _word_order = 2


def _counts(hypotheses: Tokens, references: Tokens, links: Links, order: int) -> Floats:
    wanted = references.ngram_counts(order)[links.reference]
    # An order that the reference is too short for does not count against the hypothesis.
    given = hypotheses.ngram_counts(order)[links.hypothesis] * (wanted > 0)
    matches = matches_with_each(hypotheses, references, links, order)
    return np.stack([given, wanted, matches], axis=-1).reshape(len(matches), -1).astype(np.float64)


def _split_off_punctuation(word: str) -> tuple[str, ...]:
    if len(word) > 1 and word[-1] in punctuation:
        return word[:-1], word[-1]
    if len(word) > 1 and word[0] in punctuation:
        return word[0], word[1:]
    return (word,)
