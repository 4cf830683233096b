"""chrF and chrF++, equal to sacrebleu's."""

from importlib.metadata import version
from string import punctuation

import numpy as np

from babelgap.arrays import Floats
from babelgap.scorers.base import Batch, Links
from babelgap.scorers.surface.ngrams import matches_with_each
from babelgap.scorers.surface.tokens import Tokens, WordCache
from babelgap.stats.formulas import chrf

_CHARACTER_ORDER = 6


class Chrf:
    def __init__(self, word_order: int) -> None:
        self._word_order = word_order
        self._words = WordCache(_split_off_punctuation)
        self.signature = (
            f"case:mixed|eff:yes|nc:{_CHARACTER_ORDER}|nw:{word_order}|space:no|version:{version('sacrebleu')}"
        )

    def statistics(self, batch: Batch) -> Floats:
        sides = (batch.hypotheses, batch.references)
        hypotheses, references = (Tokens.of_characters(["".join(text.split()) for text in side]) for side in sides)
        counts = _counts(hypotheses, references, batch.links, _CHARACTER_ORDER)
        if self._word_order:
            hypotheses, references = (Tokens.of([self._words.number(text.split()) for text in side]) for side in sides)
            counts = np.hstack([counts, _counts(hypotheses, references, batch.links, self._word_order)])
        return counts[batch.links.best(-chrf(counts))]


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
