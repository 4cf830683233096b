"""Precision, recall and their kin, with intervals that respect repeated sentences; and Cohen's kappa."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.results import Confusion
from babelgap.stats.bootstrap import (
    DEFAULT_SEED,
    INTERVAL_RESAMPLES,
    Sample,
    interval_of,
    proportion_interval,
    resampled_scores,
)

# The four outcomes of a prediction, as columns of a table: true and false positives, false and true negatives.
_OUTCOMES = _TP, _FP, _FN, _TN = range(4)


@dataclass(frozen=True)
class _OutcomeRatio:
    """A measure such as precision. Its numerator and its denominator are weights of TP, FP, FN and TN."""

    numerator: tuple[int, int, int, int]
    denominator: tuple[int, int, int, int]


_MEASURES = {
    "precision": _OutcomeRatio(numerator=(1, 0, 0, 0), denominator=(1, 1, 0, 0)),
    "recall": _OutcomeRatio(numerator=(1, 0, 0, 0), denominator=(1, 0, 1, 0)),
    "f1": _OutcomeRatio(numerator=(2, 0, 0, 0), denominator=(2, 1, 1, 0)),
    "accuracy": _OutcomeRatio(numerator=(1, 0, 0, 1), denominator=(1, 1, 1, 1)),
}


def confusion(
    truth: Sequence[bool], predicted: Sequence[bool], groups: Sequence[Hashable], weights: Sequence[float] | None = None
) -> Confusion:
    """Count the right and wrong predictions, and give precision, recall, F1 and accuracy with their intervals.

    Rows of one group are resampled together. The counts are of rows, and the measures use the weights.
    """
    outcomes = np.array([_outcome(*row) for row in zip(truth, predicted, strict=True)], np.int64)
    counts = np.bincount(outcomes, minlength=len(_OUTCOMES)).tolist()
    by_group = Sample(_outcomes_by_group(outcomes, groups, weights), score=lambda totals: totals)
    totals = by_group.totals
    resampled_totals = None
    if by_group.size > 1:
        [resampled_totals] = resampled_scores([by_group], INTERVAL_RESAMPLES, DEFAULT_SEED)

    values: dict[str, float | None] = dict.fromkeys(_MEASURES)
    intervals: dict[str, list[float] | None] = dict.fromkeys(_MEASURES)
    for name, measure in _MEASURES.items():
        denominator = totals @ measure.denominator
        if not denominator:
            continue
        values[name] = float(totals @ measure.numerator / denominator)
        if resampled_totals is not None:
            intervals[name] = _measure_interval(measure, resampled_totals, counts, by_group.size)
    return Confusion(
        tp=counts[_TP],
        fp=counts[_FP],
        fn=counts[_FN],
        tn=counts[_TN],
        precision=values["precision"],
        recall=values["recall"],
        f1=values["f1"],
        accuracy=values["accuracy"],
        ci=intervals,
    )


def _outcome(is_positive: bool, predicted_positive: bool) -> int:
    """Give the column of one prediction: a true or false positive, or a false or true negative."""
    if predicted_positive:
        return _TP if is_positive else _FP
    return _FN if is_positive else _TN


def _outcomes_by_group(outcomes: Integers, groups: Sequence[Hashable], weights: Sequence[float] | None) -> Floats:
    """Sum the predictions' weights, with a row for each group and a column for each outcome. No weights means 1."""
    group_numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    group_of_prediction = np.array([group_numbers[group] for group in groups], np.int64)
    table = np.zeros((len(group_numbers), len(_OUTCOMES)))
    np.add.at(table, (group_of_prediction, outcomes), weights or 1)
    return table


def _measure_interval(
    measure: _OutcomeRatio, resampled_totals: Floats, counts: Sequence[int], group_count: int
) -> list[float]:
    """Give a measure's 95% interval, from the outcomes' totals in those resamples where it is defined."""
    numerator = np.array(measure.numerator)
    denominator = np.array(measure.denominator)
    defined_totals = resampled_totals[resampled_totals @ denominator > 0]
    shares = (defined_totals @ numerator) / (defined_totals @ denominator)
    low, high = interval_of(shares, group_count, within=(0.0, 1.0))
    if low == high:  # with no error, or no hit, every resample agrees, which is not certainty
        wilson = proportion_interval(float(np.dot(counts, numerator)), float(np.dot(counts, denominator)))
        if wilson:
            return list(wilson)
    return [low, high]


def cohens_kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float | None:
    """Give Cohen's kappa: how far two raters' labels agree beyond chance.

    It is None where both gave one and the same label throughout, so that chance explains everything.
    """
    size = len(first)
    agreements = sum(one == other for one, other in zip(first, second, strict=True))
    # Chance is how often any label of the first rater's equals any label of the second's.
    second_counts = Counter(second)
    equal_pairings = sum(count * second_counts[label] for label, count in Counter(first).items())
    all_pairings = size * size
    if equal_pairings == all_pairings:
        return None
    return (agreements * size - equal_pairings) / (all_pairings - equal_pairings)


def weighted_kappa(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Give Cohen's kappa with quadratic weights, for ratings on a scale. It is None if all ratings are the same."""
    first_ratings = np.array(first)
    second_ratings = np.array(second)
    mean_gap = first_ratings.mean() - second_ratings.mean()
    chance_disagreement = first_ratings.var() + second_ratings.var() + mean_gap**2
    if not chance_disagreement:
        return None
    disagreement = np.mean((first_ratings - second_ratings) ** 2)
    return float(1 - disagreement / chance_disagreement)
