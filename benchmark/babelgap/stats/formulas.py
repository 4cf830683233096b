"""Scores from summed statistics. Each formula takes any number of leading axes, so a bootstrap is one call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from babelgap.arrays import Floats

BLEU_ORDER = 4
_CHRF_BETA_SQUARED = 4


@dataclass(frozen=True)
class Formula:
    label: str
    score: Callable[[Floats], Floats]
    higher_is_better: bool = True
    decimals: int = 2
    neural: bool = False  # the last statistic then counts truncated segments
    one_segment: Callable[[Floats], Floats] | None = None
    version: int = 1  # raise it with any change to a result, and stored runs are scored again

    def segment_scores(self, statistics: Floats) -> Floats:
        return (self.one_segment or self.score)(statistics)


def ratio(top: Floats, bottom: Floats) -> Floats:
    result: Floats = np.divide(top, bottom, out=np.zeros(np.broadcast(top, bottom).shape), where=bottom > 0)
    return result


def bleu(totals: Floats, effective_order: bool = False) -> Floats:
    """From both lengths, then matches by order, then n-grams by order."""
    length, reference_length = totals[..., 0], totals[..., 1]
    matches, ngrams = totals[..., 2 : 2 + BLEU_ORDER], totals[..., 2 + BLEU_ORDER :]
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    logs = np.log(np.where(ngrams > 0, ratio(smoothed, ngrams), 1))
    orders = (ngrams > 0).sum(axis=-1)
    brevity = np.minimum(0, 1 - ratio(reference_length, length))
    scored = matches.any(axis=-1) & (effective_order | (orders == BLEU_ORDER))
    return np.where(scored, 100 * np.exp(brevity + logs.sum(axis=-1) / np.maximum(orders, 1)), 0.0)


def chrf(totals: Floats) -> Floats:
    """From the hypothesis's n-grams, the reference's and the matches, for each order."""
    precision, recall, orders = (np.zeros(totals.shape[:-1]) for _ in range(3))
    # Added in sacrebleu's order: rounding decides which of two equally good references is taken.
    for column in range(0, totals.shape[-1], 3):
        ngrams, reference_ngrams, matches = (totals[..., column + step] for step in range(3))
        precision += ratio(matches, ngrams)
        recall += ratio(matches, reference_ngrams)
        orders += (ngrams > 0) & (reference_ngrams > 0)
    precision, recall = ratio(precision, orders), ratio(recall, orders)
    return 100 * ratio((1 + _CHRF_BETA_SQUARED) * precision * recall, _CHRF_BETA_SQUARED * precision + recall)


def ter(totals: Floats) -> Floats:
    edits, length = totals[..., 0], totals[..., 1]
    return np.where(length > 0, 100 * ratio(edits, length), 100.0 * (edits > 0))


def error_rate(totals: Floats) -> Floats:
    """Against an empty reference it is the number of insertions, as in jiwer."""
    return ratio(totals[..., 0], np.maximum(totals[..., 1], 1))


def mean(totals: Floats) -> Floats:
    """Of no segments there is none."""
    return np.where(totals[..., 1] > 0, ratio(totals[..., 0], totals[..., 1]), np.nan)


FORMULAS = {
    "bleu": Formula("BLEU", bleu, one_segment=partial(bleu, effective_order=True)),
    "chrf": Formula("chrF", chrf),
    "chrf++": Formula("chrF++", chrf),
    "ter": Formula("TER", ter, higher_is_better=False),
    "wer": Formula("WER", error_rate, higher_is_better=False, decimals=3),
    "cer": Formula("CER", error_rate, higher_is_better=False, decimals=3),
    "rouge1": Formula("ROUGE-1", mean, decimals=3),
    "rouge2": Formula("ROUGE-2", mean, decimals=3),
    "rougeL": Formula("ROUGE-L", mean, decimals=3),
    "bertscore": Formula("BERTScore", mean, decimals=4, neural=True),
    "comet": Formula("COMET", mean, decimals=4, neural=True),
}
