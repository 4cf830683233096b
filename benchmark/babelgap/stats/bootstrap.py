"""Bootstrap intervals. A resample is a row of counts, so all its totals are one matrix product."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from statistics import NormalDist

import numpy as np

from babelgap.arrays import Floats

Interval = tuple[float, float]

DEFAULT_SEED = 12345
INTERVAL_RESAMPLES = 1000
Z = NormalDist().inv_cdf(0.975)
# No resample lies outside the units' own range, which for fewer than these is too narrow. Student's interval is not.
_LEAST_FOR_PERCENTILES = 10
_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True)
class Sample:
    """A row of statistics for each segment, and the formula that scores their sum."""

    statistics: Floats
    score: Callable[[Floats], Floats]

    @cached_property
    def value(self) -> float:
        return float(self.score(self.statistics.sum(axis=0)))


def intervals(samples: Sequence[Sample], seed: int = DEFAULT_SEED) -> list[Interval | None]:
    """95% intervals of samples of one size. One segment has none."""
    if not samples or len(samples[0].statistics) < 2:
        return [None] * len(samples)
    size = len(samples[0].statistics)
    return [interval_of(scores, size) for scores in resampled_scores(samples, INTERVAL_RESAMPLES, seed)]


def interval_of(resampled: Floats, size: int) -> Interval:
    """The 95% interval of a figure, from its values in resamples of `size` independent units."""
    tail = NormalDist().cdf(-Z * widening(size))
    ordered = np.sort(resampled)  # sorting is quicker than the selection that np.quantile makes
    low, high = np.interp([tail, 1 - tail], np.linspace(0, 1, len(ordered)), ordered)
    if size < _LEAST_FOR_PERCENTILES:
        middle = resampled.mean()
        half_width = Z * widening(size) * resampled.std()
        low = min(low, middle - half_width)
        high = max(high, middle + half_width)
    return float(low), float(high)


def student_t(size: int) -> float:
    """How many standard errors a 95% interval reaches to each side of a mean of `size` values."""
    from scipy.special import stdtrit

    return float(stdtrit(size - 1, 0.975))


@cache
def widening(size: int) -> float:
    """The bootstrap is too narrow for a small sample by Student's t over z, and by its biased variance."""
    return student_t(size) / Z * math.sqrt(size / (size - 1))


def resampled_scores(samples: Sequence[Sample], resamples: int, seed: int) -> list[Floats]:
    """Every sample is drawn with the same segments, which is what pairs the systems."""
    size = len(samples[0].statistics)
    weights = (_counts(size, rows, seed, block) for block, rows in enumerate(block_sizes(size, resamples)))
    return [sample.score(totals) for sample, totals in zip(samples, weighted_totals(samples, weights), strict=True)]


def weighted_totals(samples: Sequence[Sample], weights: Iterator[Floats]) -> list[Floats]:
    together = np.hstack([sample.statistics for sample in samples])
    # Column by column in memory, as the formulas read them.
    totals = np.hstack([together.T @ block.T for block in weights]).T
    return np.hsplit(totals, np.cumsum([sample.statistics.shape[1] for sample in samples])[:-1])


def block_sizes(size: int, resamples: int) -> list[int]:
    rows = max(1, _BLOCK_CELLS // size)
    return [min(rows, resamples - done) for done in range(0, resamples, rows)]


@lru_cache(maxsize=2)
def _counts(size: int, rows: int, seed: int, block: int) -> Floats:
    drawn = np.random.default_rng([seed, block]).integers(size, size=(rows, size))
    drawn += np.arange(rows)[:, None] * size
    return np.bincount(drawn.ravel(), minlength=rows * size).reshape(rows, size).astype(np.float64)


def proportion_interval(count: float, total: float) -> Interval | None:
    """Wilson's 95% interval, which stays honest at none and at all."""
    if total <= 0:
        return None
    middle = (count + Z**2 / 2) / (total + Z**2)
    half = Z * (count * (total - count) / total + Z**2 / 4) ** 0.5 / (total + Z**2)
    return (0.0 if count == 0 else middle - half), (1.0 if count == total else middle + half)
