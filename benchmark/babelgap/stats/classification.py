"""Precision, recall and their kin, with intervals that respect repeated sentences; and Cohen's kappa."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from babelgap.arrays import Floats
from babelgap.results import Confusion
from babelgap.stats.bootstrap import (
    DEFAULT_SEED,
    INTERVAL_RESAMPLES,
    Sample,
    interval_of,
    proportion_interval,
    resampled_scores,
)

# Each measure's numerator and denominator, as weights of TP, FP, FN and TN.
_MEASURES = {
    "precision": ((1, 0, 0, 0), (1, 1, 0, 0)),
    "recall": ((1, 0, 0, 0), (1, 0, 1, 0)),
    "f1": ((2, 0, 0, 0), (2, 1, 1, 0)),
    "accuracy": ((1, 0, 0, 1), (1, 1, 1, 1)),
}


def confusion(
    truth: Sequence[bool], predicted: Sequence[bool], groups: Sequence[Hashable], weights: Sequence[float] | None = None
) -> Confusion:
    """Rows of one group are resampled together. The counts are of rows; the measures use the weights."""
    cells = np.array([2 * (not said) + (not true) for true, said in zip(truth, predicted, strict=True)], np.int64)
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    table = np.zeros((len(numbers), 4))
    np.add.at(table, (np.array([numbers[group] for group in groups], np.int64), cells), weights or 1)
    counts, totals = np.bincount(cells, minlength=4).tolist(), table.sum(axis=0)
    resampled = (
        resampled_scores([Sample(table, lambda each: each)], INTERVAL_RESAMPLES, DEFAULT_SEED)
        if len(table) > 1
        else None
    )
    values: dict[str, float | None] = {}
    intervals: dict[str, list[float] | None] = {}
    for name, (top, bottom) in _MEASURES.items():
        values[name] = float(totals @ top / (totals @ bottom)) if totals @ bottom else None
        intervals[name] = (
            _interval(resampled[0], top, bottom, counts, len(table)) if resampled and totals @ bottom else None
        )
    tp, fp, fn, tn = counts
    return Confusion(
        tp=tp,
        fp=fp,
        fn=fn,
        tn=tn,
        precision=values["precision"],
        recall=values["recall"],
        f1=values["f1"],
        accuracy=values["accuracy"],
        ci=intervals,
    )


def _interval(
    totals: Floats, top: Sequence[int], bottom: Sequence[int], counts: Sequence[int], size: int
) -> list[float]:
    defined = totals[totals @ np.array(bottom) > 0]
    low, high = interval_of(defined @ np.array(top) / (defined @ np.array(bottom)), size)
    if low == high:  # with no error, or no hit, every resample agrees, which is not certainty
        low, high = proportion_interval(float(np.dot(counts, top)), float(np.dot(counts, bottom))) or (low, high)
    return [low, high]


def cohens_kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float | None:
    """None where both gave one and the same label throughout, so that chance explains everything."""
    size, others = len(first), Counter(second)
    by_chance = sum(count * others[label] for label, count in Counter(first).items())
    agreed = sum(one == other for one, other in zip(first, second, strict=True))
    return (agreed * size - by_chance) / (size * size - by_chance) if by_chance < size * size else None


def weighted_kappa(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Cohen's kappa with quadratic weights, for ratings on a scale. None where nobody's ratings vary."""
    one, other = np.array(first), np.array(second)
    by_chance = one.var() + other.var() + (one.mean() - other.mean()) ** 2
    return float(1 - np.mean((one - other) ** 2) / by_chance) if by_chance else None
