"""Bootstrap intervals. A resample is a row of counts, so all its totals are one matrix product."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from statistics import NormalDist

import numpy as np

from babelgap.arrays import Floats

Bounds = tuple[float, float]

ANY_VALUE: Bounds = (-math.inf, math.inf)
DEFAULT_SEED = 12345
INTERVAL_RESAMPLES = 1000
_UPPER_QUANTILE = 0.975  # where a 95% interval ends
Z = NormalDist().inv_cdf(_UPPER_QUANTILE)
_LEAST_FOR_INTERVAL = 2  # units. Every resample of a single one is the same
# No resample lies outside the units' own range, which for fewer than these is too narrow. Student's interval is not.
_LEAST_FOR_PERCENTILES = 10
_HALVINGS = 56  # which leave no doubt in any digit of a float
_BLOCK_CELLS = 4_000_000  # resamples are drawn in blocks of about this many numbers, to bound the memory


@dataclass(frozen=True)
class Sample:
    """A row of statistics for each unit (a segment or a document), and the formula that scores their sum."""

    statistics: Floats
    score: Callable[[Floats], Floats]

    @property
    def size(self) -> int:
        """Give the number of units."""
        return len(self.statistics)

    @property
    def totals(self) -> Floats:
        """Give each statistic's sum over the units."""
        return np.asarray(self.statistics.sum(axis=0))

    @cached_property
    def value(self) -> float:
        """Give the score of the whole sample."""
        return float(self.score(self.totals))


def intervals(samples: Sequence[Sample], seed: int = DEFAULT_SEED) -> list[Bounds | None]:
    """Give the 95% interval of each sample's score. The samples are of one size, and a single unit has no interval."""
    if not samples or samples[0].size < _LEAST_FOR_INTERVAL:
        return [None] * len(samples)
    size = samples[0].size
    return [interval_of(scores, size) for scores in resampled_scores(samples, INTERVAL_RESAMPLES, seed)]


def interval_of(resampled: Floats, size: int, within: Bounds = ANY_VALUE) -> Bounds:
    """Give the 95% interval of a figure, from its values in resamples of `size` independent units.

    It is the percentile interval, made wider the fewer the units are. `within` is the range that the figure can have.
    """
    standard_errors = Z * widening(size)
    tail = NormalDist().cdf(-standard_errors)
    ordered = np.sort(resampled)  # sorting is quicker than the selection that np.quantile makes
    low, high = np.interp([tail, 1 - tail], _even_shares(len(ordered)), ordered)
    if size < _LEAST_FOR_PERCENTILES:
        middle = resampled.mean()
        half_width = standard_errors * resampled.std()
        low = min(low, middle - half_width)
        high = max(high, middle + half_width)
    least, most = within
    return max(float(low), least), min(float(high), most)


@lru_cache(maxsize=8)
def _even_shares(count: int) -> Floats:
    return np.linspace(0, 1, count)


@cache
def student_t(size: int) -> float:
    """Give how many standard errors a 95% interval reaches to each side of a mean of `size` values.

    It is found by halving, since scipy takes longer to import than a small command takes to run.
    """
    degrees = size - 1
    low = 0.0
    high = math.pi / 2
    for _ in range(_HALVINGS):
        angle = (low + high) / 2
        if _share_within(angle, degrees) < 2 * _UPPER_QUANTILE - 1:
            low = angle
        else:
            high = angle
    return math.sqrt(degrees) * math.tan(high)


def _share_within(angle: float, degrees: int) -> float:
    """Give the share of Student's distribution within sqrt(degrees) * tan(angle) of 0 (Abramowitz and Stegun, 26.7)."""
    is_odd = degrees % 2
    powers = np.arange(2 + is_odd, degrees - 1, 2)
    series = 1 + np.cumprod((powers - 1) / powers * math.cos(angle) ** 2).sum() if degrees > 1 else 0
    if is_odd:
        return float(2 / math.pi * (angle + math.sin(angle) * math.cos(angle) * series))
    return float(math.sin(angle) * series)


@cache
def widening(size: int) -> float:
    """Give the factor by which a bootstrap of `size` units is too narrow.

    One part is Student's t over z, and the other makes up for the bootstrap's biased variance.
    """
    return student_t(size) / Z * math.sqrt(size / (size - 1))


def resampled_scores(samples: Sequence[Sample], resamples: int, seed: int) -> list[Floats]:
    """Give each sample's scores in the resamples. All are drawn with the same units, which pairs the systems."""
    size = samples[0].size
    count_blocks = (
        _resample_counts(size, rows, seed, block_number)
        for block_number, rows in enumerate(block_sizes(size, resamples))
    )
    totals_by_sample = weighted_totals(samples, count_blocks)
    return [sample.score(totals) for sample, totals in zip(samples, totals_by_sample, strict=True)]


def weighted_totals(samples: Sequence[Sample], weight_blocks: Iterator[Floats]) -> list[Floats]:
    """Sum each sample's statistics once for every row of weights, which has a weight for each unit.

    The rows of weights come in blocks. Each sample gets an array with a row of totals for each of them.
    """
    side_by_side = np.hstack([sample.statistics for sample in samples])
    # Transposed twice, so that the totals lie column by column in memory, as the formulas read them.
    totals = np.hstack([side_by_side.T @ block.T for block in weight_blocks]).T
    last_columns = np.cumsum([sample.statistics.shape[1] for sample in samples])
    return np.hsplit(totals, last_columns[:-1])


def block_sizes(size: int, resamples: int) -> list[int]:
    """Split the resamples of `size` units into blocks that fit in memory, and give how many each block has."""
    most_rows = max(1, _BLOCK_CELLS // size)
    return [min(most_rows, resamples - done) for done in range(0, resamples, most_rows)]


@lru_cache(maxsize=8)  # a board draws for its whole test set and for each slice, again for every metric
def _resample_counts(size: int, rows: int, seed: int, block_number: int) -> Floats:
    """Draw a block of resamples, with replacement. Each is a row of how often each of `size` units was drawn."""
    drawn_units = np.random.default_rng([seed, block_number]).integers(size, size=(rows, size))
    # Each row gets a range of numbers to itself, so that one bincount counts all the rows.
    drawn_units += np.arange(rows)[:, None] * size
    counts = np.bincount(drawn_units.ravel(), minlength=rows * size)
    return counts.reshape(rows, size).astype(np.float64)


def proportion_interval(count: float, total: float) -> Bounds | None:
    """Give Wilson's 95% interval for a share, which stays honest at none and at all. A total of 0 has none."""
    if total <= 0:
        return None
    middle = (count + Z**2 / 2) / (total + Z**2)
    half_width = Z * (count * (total - count) / total + Z**2 / 4) ** 0.5 / (total + Z**2)
    low = 0.0 if count == 0 else middle - half_width
    high = 1.0 if count == total else middle + half_width
    return low, high
