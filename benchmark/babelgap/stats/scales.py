"""Scores from summed statistics. Each formula takes any number of leading axes, so a bootstrap is one call."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from babelgap.arrays import Floats
from babelgap.results import MetricInfo

RATERS_PRIORITY = 9  # people's scores rank before any metric
BLEU_ORDER = 4
_CHRF_BETA_SQUARED = 4


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Divide, and give 0 where the bottom is 0."""
    result: Floats = np.divide(top, bottom, out=np.zeros(np.broadcast(top, bottom).shape), where=bottom > 0)
    return result


def bleu(totals: Floats, effective_order: bool = False) -> Floats:
    """Compute BLEU from both lengths, then the matches of each order, then the n-grams of each order.

    With `effective_order`, a text too short to have n-grams of every order is scored on those that it has.
    """
    length = totals[..., 0]
    reference_length = totals[..., 1]
    matches = totals[..., 2 : 2 + BLEU_ORDER]
    ngrams = totals[..., 2 + BLEU_ORDER :]
    # sacrebleu's `exp` smoothing: the first order with no match counts a half, the next a quarter, and so on.
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    log_precisions = np.log(np.where(ngrams > 0, ratio(smoothed, ngrams), 1))
    orders = (ngrams > 0).sum(axis=-1)
    log_brevity_penalty = np.minimum(0, 1 - ratio(reference_length, length))
    score = 100 * np.exp(log_brevity_penalty + log_precisions.sum(axis=-1) / np.maximum(orders, 1))
    has_score = matches.any(axis=-1) & (effective_order | (orders == BLEU_ORDER))
    return np.where(has_score, score, 0.0)


def chrf(totals: Floats) -> Floats:
    """Compute chrF from three counts for each order: the hypothesis's n-grams, the reference's, and the matches."""
    precision_sum = np.zeros(totals.shape[:-1])
    recall_sum = np.zeros(totals.shape[:-1])
    orders = np.zeros(totals.shape[:-1])
    # Added in sacrebleu's order: rounding decides which of two equally good references is taken.
    for column in range(0, totals.shape[-1], 3):
        ngrams = totals[..., column]
        reference_ngrams = totals[..., column + 1]
        matches = totals[..., column + 2]
        precision_sum += ratio(matches, ngrams)
        recall_sum += ratio(matches, reference_ngrams)
        orders += (ngrams > 0) & (reference_ngrams > 0)
    precision = ratio(precision_sum, orders)
    recall = ratio(recall_sum, orders)
    return 100 * ratio((1 + _CHRF_BETA_SQUARED) * precision * recall, _CHRF_BETA_SQUARED * precision + recall)


def ter(totals: Floats) -> Floats:
    """Compute TER from the edits and the reference's length. Against an empty reference, any edit gives 100."""
    edits = totals[..., 0]
    length = totals[..., 1]
    return np.where(length > 0, 100 * ratio(edits, length), 100.0 * (edits > 0))


def error_rate(totals: Floats) -> Floats:
    """Compute WER or CER from the edits and the reference's length. With no length it is the edits, as in jiwer."""
    return ratio(totals[..., 0], np.maximum(totals[..., 1], 1))


def mean(totals: Floats) -> Floats:
    """Compute a mean from a sum and a count. It is NaN if the count is 0."""
    return np.where(totals[..., 1] > 0, ratio(totals[..., 0], totals[..., 1]), np.nan)


def rate(totals: Floats) -> Floats:
    return 100 * mean(totals)


_FORMULAS: dict[str, Callable[[Floats], Floats]] = {
    each.__name__: each for each in (bleu, chrf, ter, error_rate, mean, rate)
}
_BOUNDS = {
    "bleu": (0.0, 100.0),
    "chrf": (0.0, 100.0),
    "rate": (0.0, 100.0),
    "ter": (0.0, math.inf),
    "error_rate": (0.0, math.inf),
    "mean": (-math.inf, math.inf),
}


@dataclass(frozen=True)
class Scale:
    """How a metric's statistics become a score, and how that is shown. A run stores it, so reports need no scorer."""

    name: str
    label: str
    formula: str = "mean"
    higher_is_better: bool = True
    decimals: int = 4
    priority: int = 0  # a board ranks by the metric with the highest
    truncates: bool = False  # the last statistic then counts truncated segments, as in runs of scorer version 1
    splits: bool = False  # or else those that were scored in parts
    measures_quality: bool = True  # it scores a translation as a whole, unlike the rate of one type of error

    def score(self, totals: Floats) -> Floats:
        return _FORMULAS[self.formula](totals)

    def segment_scores(self, statistics: Floats) -> list[float | None]:
        """Score each segment by itself. One that has no score gets None."""
        scores = bleu(statistics, effective_order=True) if self.formula == "bleu" else self.score(statistics)
        return [None if math.isnan(score) else score for score in scores.tolist()]

    @property
    def info(self) -> MetricInfo:
        """Give what a report needs to show this metric's scores."""
        return MetricInfo(
            label=self.label,
            higher_is_better=self.higher_is_better,
            decimals=self.decimals,
            priority=self.priority,
            measures_quality=self.measures_quality,
        )

    @property
    def bounds(self) -> tuple[float, float]:
        """Give the lowest and the highest score that there can be."""
        return _BOUNDS[self.formula]

    @property
    def counts_errors(self) -> bool:
        return not self.measures_quality and not self.higher_is_better

    @property
    def heading(self) -> str:
        return self.label + ("" if self.higher_is_better else " ↓")

    def number(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.{self.decimals}f}"


def scales_of(*results: Mapping[str, Any]) -> dict[str, Scale]:
    """Rebuild the scales of some cells, systems or comparisons, as far as showing their scores needs."""
    known = {name: info for each in results for name, info in each["metrics"].items()}
    return {name: Scale(name, **info) for name, info in known.items()}
