"""How well a metric agrees with people, by the measures of WMT's metrics task."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Floats, Integers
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
        """Give each system's score on a resample that holds each segment as often as `counts` says."""
        totals = np.einsum("n,nsk->sk", counts, self.statistics)  # a weighted sum over the segments
        return self._more_is_better(self.scale.score(totals))

    def p_values(self, places: Integers, swaps: Floats) -> Floats:
        """Give each pair of systems the p-value of a paired permutation test of whether the first is better.

        The test is on the segments at `places`. Each row of `swaps` is a permutation, with 1 for a swapped segment.
        """
        swapped_totals = swaps[:, : len(places)] @ self.segments[places]
        # A permutation leaves the first system's lead at least as large if it had no lead on the swapped segments.
        is_as_extreme = _pairwise_gaps(swapped_totals) <= 0
        return np.asarray(is_as_extreme.mean(axis=0))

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
        self._threshold_places = np.flatnonzero(np.diff(self._gap_sizes, append=np.inf))

    def best(self, counts: Floats) -> tuple[float, float]:
        """Give the best accuracy and the threshold that reaches it, with each segment weighted by its count."""
        running_gain = np.cumsum(self._gain_if_tied * counts[self._segment_of_pair])
        gains = np.r_[0, running_gain[self._threshold_places]]  # the first is for a threshold of 0
        best = int(gains.argmax())
        right_pairs = self._right_by_segment @ counts + gains[best]
        accuracy = float(right_pairs / (counts.sum() * self._pairs_per_segment))
        if best == 0:
            return accuracy, 0.0
        threshold = self._gap_sizes[self._threshold_places[best - 1]]
        return accuracy, float(threshold)


def measures(
    metrics: list[SystemSegmentScores], human: SystemSegmentScores, draws: list[Integers], seed: int
) -> Floats:
    """Measure each metric's agreement with people on each draw, which lists the places of some segments.

    The result's axes are draw, metric and measure, in the order of MEASURES. An undefined correlation is NaN.
    """
    longest_draw = max(map(len, draws))
    swaps = np.random.default_rng(seed).integers(2, size=(PERMUTATIONS, longest_draw)).astype(float)
    calibrations = [TieCalibration(metric, human) for metric in metrics]
    with warnings.catch_warnings(action="ignore"):
        return np.array([_measures_of_draw(metrics, calibrations, human, places, swaps) for places in draws])


def _measures_of_draw(
    metrics: list[SystemSegmentScores],
    calibrations: list[TieCalibration],
    human: SystemSegmentScores,
    places: Integers,
    swaps: Floats,
) -> list[list[float]]:
    """Give each metric's agreement with people on the segments at `places`, as a row in the order of MEASURES."""
    counts = np.bincount(places, minlength=len(human.segments)).astype(float)
    human_scores = human.system_scores(counts)
    human_order = np.sign(_pairwise_gaps(human_scores))
    human_p_values = human.p_values(places, swaps)
    human_segment_scores = human.segments[places].ravel()
    rows = []
    for metric, calibration in zip(metrics, calibrations, strict=True):
        metric_scores = metric.system_scores(counts)
        metric_order = np.sign(_pairwise_gaps(metric_scores))
        pairwise_accuracy = float(np.mean(metric_order == human_order))
        soft_accuracy = float(1 - np.abs(metric.p_values(places, swaps) - human_p_values).mean())
        pearson, kendall = _correlations(metric_scores, human_scores)
        segment_accuracy, _ = calibration.best(counts)
        segment_pearson, segment_kendall = _correlations(metric.segments[places].ravel(), human_segment_scores)
        rows.append(
            [pairwise_accuracy, soft_accuracy, pearson, kendall, segment_accuracy, segment_pearson, segment_kendall]
        )
    return rows


def _correlations(metric_scores: Floats, human_scores: Floats) -> tuple[float, float]:
    """Give Pearson's r and Kendall's tau. Both are NaN if either side's scores are all equal."""
    if np.ptp(metric_scores) == 0 or np.ptp(human_scores) == 0:
        return np.nan, np.nan
    from scipy.stats import kendalltau  # which takes a second, and most runs have no ratings

    pearson = np.corrcoef(metric_scores, human_scores)[0, 1]
    kendall = kendalltau(np.round(metric_scores, _DIGITS), np.round(human_scores, _DIGITS)).statistic
    return float(pearson), float(kendall)
