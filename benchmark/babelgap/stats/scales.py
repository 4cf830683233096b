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
    priority: int = 0
    truncates: bool = False  # the last statistic then counts truncated segments

    def score(self, totals: Floats) -> Floats:
        return _FORMULAS[self.formula](totals)

    def segment_scores(self, statistics: Floats) -> list[float | None]:
        scores = bleu(statistics, effective_order=True) if self.formula == "bleu" else self.score(statistics)
        return [None if math.isnan(score) else score for score in scores.tolist()]

    @property
    def info(self) -> MetricInfo:
        return MetricInfo(
            label=self.label, higher_is_better=self.higher_is_better, decimals=self.decimals, priority=self.priority
        )

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest score that there can be."""
        return _BOUNDS[self.formula]

    @property
    def measures_quality(self) -> bool:
        """Whether it scores a translation as a whole, unlike the rate of one type of error."""
        return self.priority >= 0

    @property
    def counts_errors(self) -> bool:
        return not self.measures_quality and not self.higher_is_better

    @property
    def heading(self) -> str:
        return self.label + ("" if self.higher_is_better else " ↓")

    def number(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}.{self.decimals}f}"


def scales_of(*results: Mapping[str, Any]) -> dict[str, Scale]:
    """For showing the scores of some cells, systems or comparisons."""
    known = {name: info for each in results for name, info in each["metrics"].items()}
    return {name: Scale(name, **info) for name, info in known.items()}
