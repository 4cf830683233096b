"""How well a metric agrees with people, by the measures of WMT's metrics task."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.stats.scales import Scale

MEASURES = (
    *("pairwise_accuracy", "soft_pairwise_accuracy", "pearson", "kendall"),
    *("segment_accuracy", "segment_pearson", "segment_kendall"),
)
PERMUTATIONS = 1000
_DIGITS = 9  # so that rounding neither makes nor breaks a tie


@dataclass(frozen=True)
class Scored:
    """One metric's statistics, or the human scores, by segment and system. Scores are turned so that more is better."""

    scale: Scale
    statistics: Floats

    @cached_property
    def segments(self) -> Floats:
        flat = self.statistics.reshape(-1, self.statistics.shape[-1])
        return self._turned(np.reshape(np.array(self.scale.segment_scores(flat)), self.statistics.shape[:2]))

    @cached_property
    def gaps(self) -> Floats:
        return _gaps(self.segments)

    def systems(self, counts: Floats) -> Floats:
        return self._turned(self.scale.score(np.einsum("n,nsk->sk", counts, self.statistics)))

    def p_values(self, places: Integers, swaps: Floats) -> Floats:
        """For each pair of systems, of a paired permutation test of whether the first is better."""
        moved = swaps[:, : len(places)] @ self.segments[places]
        return np.asarray((_gaps(moved) <= 0).mean(axis=0))

    def _turned(self, scores: Floats) -> Floats:
        return scores if self.scale.higher_is_better else -scores


def _gaps(scores: Floats) -> Floats:
    first, second = np.triu_indices(scores.shape[-1], 1)
    return np.round(scores[..., first] - scores[..., second], _DIGITS)


class TieCalibration:
    """Accuracy on the pairs within each segment, with ties up to the best threshold (Deutsch et al., 2023)."""

    def __init__(self, metric: Scored, human: Scored) -> None:
        ordered = (np.sign(metric.gaps) == np.sign(human.gaps)).astype(float)
        order = np.argsort(np.abs(metric.gaps), axis=None, kind="stable")
        self._right, self._pairs, self._segment = ordered.sum(axis=1), ordered.shape[1], order // ordered.shape[1]
        self._gain, self._sizes = ((human.gaps == 0) - ordered).ravel()[order], np.abs(metric.gaps).ravel()[order]
        self._ends = np.flatnonzero(np.diff(self._sizes, append=np.inf))

    def best(self, counts: Floats) -> tuple[float, float]:
        """The accuracy and the threshold."""
        gains = np.r_[0, np.cumsum(self._gain * counts[self._segment])[self._ends]]
        best = int(gains.argmax())
        accuracy = (self._right @ counts + gains[best]) / (counts.sum() * self._pairs)
        return float(accuracy), float(self._sizes[self._ends[best - 1]]) if best else 0.0


def measures(metrics: list[Scored], human: Scored, draws: list[Integers], seed: int) -> Floats:
    """MEASURES, for each draw of segments and each metric. An undefined correlation is NaN."""
    swaps = np.random.default_rng(seed).integers(2, size=(PERMUTATIONS, max(map(len, draws)))).astype(float)
    calibrations = [TieCalibration(metric, human) for metric in metrics]

    def of_draw(places: Integers) -> Iterator[list[float]]:
        counts = np.bincount(places, minlength=len(human.segments)).astype(float)
        wanted, sure = human.systems(counts), human.p_values(places, swaps)
        for metric, calibration in zip(metrics, calibrations, strict=True):
            given = metric.systems(counts)
            yield [
                float(np.mean(np.sign(_gaps(given)) == np.sign(_gaps(wanted)))),
                float(1 - np.abs(metric.p_values(places, swaps) - sure).mean()),
                *_correlations(given, wanted),
                calibration.best(counts)[0],
                *_correlations(metric.segments[places].ravel(), human.segments[places].ravel()),
            ]

    with warnings.catch_warnings(action="ignore"):
        return np.array([list(of_draw(places)) for places in draws])


def _correlations(given: Floats, wanted: Floats) -> tuple[float, float]:
    if not np.ptp(given) or not np.ptp(wanted):
        return np.nan, np.nan
    both = np.round(given, _DIGITS), np.round(wanted, _DIGITS)
    from scipy.stats import kendalltau  # which takes a second, and most runs have no ratings

    return float(np.corrcoef(given, wanted)[0, 1]), float(kendalltau(*both).statistic)
