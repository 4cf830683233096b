"""How well a metric agrees with people, by the measures of WMT's metrics task."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.stats.agreement_kernels import best_running_gain, shares_without_lead, weighted_kendall
from babelgap.stats.scales import Scale

MEASURES = (
    "pairwise_accuracy",
    "soft_pairwise_accuracy",
    "pearson",
    "kendall",
    "segment_accuracy",
    "segment_pearson",
    "segment_kendall",
)
PERMUTATIONS = 1000  # in the test of each pair of systems, whose p-values soft pairwise accuracy compares
_DIGITS = 9  # so that rounding neither makes nor breaks a tie
_TIE = 0.5 * 10**-_DIGITS
_DRAWS_AT_ONCE = 25  # which make a product of matrices large enough to be quick


@dataclass(frozen=True)
class SystemSegmentScores:
    """One metric's statistics, or the human scores, by segment and system. Scores are turned so that more is better."""

    scale: Scale
    statistics: Floats  # its axes are segment, system and statistic

    @cached_property
    def segments(self) -> Floats:
        """Give the score of each translation, with a row for each segment and a column for each system."""
        segment_count, system_count, statistic_count = self.statistics.shape
        scores = np.array(self.scale.segment_scores(self.statistics.reshape(-1, statistic_count)))
        return self._more_is_better(scores.reshape(segment_count, system_count))

    @cached_property
    def gaps(self) -> Floats:
        """Give the differences between systems' scores, with a row for each segment and a column for each pair."""
        return _pairwise_gaps(self.segments)

    def system_scores(self, counts: Floats) -> Floats:
        """Give each system's score on each resample, which is a row of how often it holds each segment."""
        totals = np.tensordot(counts, self.statistics, axes=1).astype(np.float64)
        return self._more_is_better(self.scale.score(totals))

    def p_values(self, draws: list[Integers], swaps: Floats) -> Floats:
        """Give, for each draw and pair of systems, the p of a paired permutation test of whether the first is better.

        Each row of `swaps` is a permutation, with 1 for a swapped segment.
        """
        system_count = self.segments.shape[1]
        p_values = []
        for start in range(0, len(draws), _DRAWS_AT_ONCE):
            some_draws = draws[start : start + _DRAWS_AT_ONCE]
            drawn_scores = np.zeros((len(some_draws), system_count, swaps.shape[1]))
            for row, places in zip(drawn_scores, some_draws, strict=True):
                row[:, : len(places)] = self.segments[places].T
            swapped_totals = drawn_scores.reshape(-1, swaps.shape[1]) @ swaps.T
            p_values.append(shares_without_lead(swapped_totals.reshape(len(some_draws), system_count, -1), _TIE))
        return np.concatenate(p_values)

    def _more_is_better(self, scores: Floats) -> Floats:
        """Negate the scores of a metric on which lower is better."""
        return scores if self.scale.higher_is_better else -scores


def _pairwise_gaps(scores: Floats) -> Floats:
    """Give the first system's score minus the second's, for each pair of systems. Systems are on the last axis."""
    first, second = np.triu_indices(scores.shape[-1], 1)
    return np.round(scores[..., first] - scores[..., second], _DIGITS)


class TieCalibration:
    """Accuracy on the pairs within each segment, with ties up to the best threshold (Deutsch et al., 2023)."""

    def __init__(self, metric: SystemSegmentScores, human: SystemSegmentScores) -> None:
        """Sort the pairs of translations by the size of the metric's gap, the order in which they become ties."""
        is_right = (np.sign(metric.gaps) == np.sign(human.gaps)).astype(float)
        self._right_by_segment = is_right.sum(axis=1)
        self._pairs_per_segment = is_right.shape[1]

        gap_sizes = np.abs(metric.gaps).ravel()
        order = np.argsort(gap_sizes, kind="stable")
        self._gap_sizes = gap_sizes[order]
        self._segment_of_pair = order // self._pairs_per_segment
        # Calling a pair a tie gains 1 if people tied it and the metric did not, and loses 1 if its order was right.
        gain_if_tied = (human.gaps == 0) - is_right
        self._gain_if_tied = gain_if_tied.ravel()[order]
        # Pairs with equal gaps become ties together, so a threshold can only stand at the last of them.
        self._is_threshold = np.diff(self._gap_sizes, append=np.inf) > 0

    def best(self, counts: Floats) -> tuple[float, float]:
        """Give the best accuracy and the threshold that reaches it, with each segment weighted by its count."""
        gain, place = best_running_gain(self._gain_if_tied, self._segment_of_pair, self._is_threshold, counts)
        right_pairs = self._right_by_segment @ counts + gain
        accuracy = float(right_pairs / (counts.sum() * self._pairs_per_segment))
        return accuracy, 0.0 if place < 0 else float(self._gap_sizes[place])


def measures(
    metrics: list[SystemSegmentScores], human: SystemSegmentScores, draws: list[Integers], seed: int
) -> Floats:
    """Measure each metric's agreement with people on each draw, which lists the places of some segments.

    The result's axes are draw, metric and measure, in the order of MEASURES. An undefined correlation is NaN.
    """
    longest_draw = max(map(len, draws))
    swaps = np.random.default_rng(seed).integers(2, size=(PERMUTATIONS, longest_draw)).astype(float)
    counts = np.array([np.bincount(places, minlength=len(human.segments)) for places in draws], float)
    human_scores = human.system_scores(counts)
    human_order = np.sign(_pairwise_gaps(human_scores))
    human_p_values = human.p_values(draws, swaps)
    by_metric = []
    for metric in metrics:
        scores = metric.system_scores(counts)
        order = np.sign(_pairwise_gaps(scores))
        calibration = TieCalibration(metric, human)
        with warnings.catch_warnings(action="ignore"):  # of the divisions by 0 that make a correlation NaN
            columns = [
                (order == human_order).mean(axis=1),
                1 - np.abs(metric.p_values(draws, swaps) - human_p_values).mean(axis=1),
                *_system_correlations(scores, human_scores),
                [calibration.best(draw_counts)[0] for draw_counts in counts],
                *_segment_correlations(metric.segments, human.segments, counts),
            ]
        by_metric.append(np.column_stack(columns))
    return np.stack(by_metric, axis=1)


def _system_correlations(scores: Floats, human_scores: Floats) -> tuple[Floats, Floats]:
    """Give Pearson's r and Kendall's tau-b for each row of systems' scores. They are NaN if a side's are all equal."""
    first, second = np.triu_indices(scores.shape[1], 1)
    sides = [np.round(each, _DIGITS) for each in (scores, human_scores)]
    order, human_order = (np.sign(each[:, first] - each[:, second]) for each in sides)
    kendall = _cosines(order, human_order)
    pearson = _cosines(*(each - each.mean(axis=1, keepdims=True) for each in (scores, human_scores)))
    return np.where(np.isnan(kendall), np.nan, pearson), kendall


def _cosines(rows: Floats, others: Floats) -> Floats:
    cosines: Floats = (rows * others).sum(axis=1) / np.sqrt((rows**2).sum(axis=1) * (others**2).sum(axis=1))
    return cosines.clip(-1, 1)


def _segment_correlations(scores: Floats, human_scores: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Give Pearson's r and Kendall's tau-b over all translations, for each row of the segments' counts."""
    ranks, human_ranks = (
        np.unique(np.round(each, _DIGITS).ravel(), return_inverse=True)[1] for each in (scores, human_scores)
    )
    order = np.lexsort((human_ranks, ranks))
    kendall = weighted_kendall(ranks[order], human_ranks[order], order // scores.shape[1], counts)

    def mean_of(values: Floats) -> Floats:
        means: Floats = counts @ values.mean(axis=1) / counts.sum(axis=1)
        return means

    metric = scores - scores.mean()
    people = human_scores - human_scores.mean()
    covariance = mean_of(metric * people) - mean_of(metric) * mean_of(people)
    variances = (mean_of(metric**2) - mean_of(metric) ** 2) * (mean_of(people**2) - mean_of(people) ** 2)
    pearson = (covariance / np.sqrt(variances)).clip(-1, 1)
    return np.where(np.isnan(kendall), np.nan, pearson), kendall
