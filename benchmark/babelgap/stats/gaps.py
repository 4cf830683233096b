"""The interval of a mean paired difference between scores from 0 to 1, which stays open when every case agrees.

It is a Bayesian bootstrap in which each end gets one more case, the most extreme that there could be (Gaffke's bound).
Where scores are 0 or 1 and differ one way only, the upper end is Clopper and Pearson's.
"""

from functools import lru_cache

import numpy as np

from babelgap.arrays import Floats
from babelgap.stats.bootstrap import Interval, block_sizes

_DRAWS = 20_000
_TAIL = 0.025
MOST_CASES = 100_000


def gap_interval(differences: Floats, seed: int, least: float = -1.0) -> Interval:
    """`least` is the lowest difference that a case can have."""
    return _interval(*_grouped(differences, 0.01), seed, least)


def cases_to_settle(differences: Floats, limit: float, seed: int) -> int | None:
    """About how many cases like these would put the interval on one side of the limit. None if no number would."""
    values, counts = _grouped(differences if len(differences) else np.zeros(1), 0.25)

    def settles(size: int) -> bool:
        low, high = _interval(values, counts * size / counts.sum(), seed, -1.0)
        return high <= limit or low > limit

    too_few, enough = len(differences), MOST_CASES
    if too_few >= enough or not settles(enough):
        return None
    while enough - too_few > max(1, enough // 50):
        middle = max(too_few + 1, int((max(too_few, 1) * enough) ** 0.5))
        too_few, enough = (too_few, middle) if settles(middle) else (middle, enough)
    return enough


def _grouped(differences: Floats, width: float) -> tuple[Floats, Floats]:
    """Close values share one weight, so that the work does not grow with the number of cases."""
    _, group, counts = np.unique(np.round(differences / width), return_inverse=True, return_counts=True)
    return np.bincount(group, weights=differences) / counts, counts.astype(np.float64)


def _interval(values: Floats, counts: Floats, seed: int, least: float) -> Interval:
    return _drawn(tuple(values), tuple(counts), seed, least)


@lru_cache(maxsize=4096)  # most slices of a report have the same few counts
def _drawn(values: tuple[float, ...], counts: tuple[float, ...], seed: int, least: float) -> Interval:
    random, shape = np.random.default_rng(seed), np.append(counts, 1.0)
    ends = np.column_stack([np.append(values, least), np.append(values, 1.0)])
    weights = (random.dirichlet(shape, rows) for rows in block_sizes(len(shape), _DRAWS))
    lows, highs = np.vstack([block @ ends for block in weights]).T
    return float(np.quantile(lows, _TAIL)), float(np.quantile(highs, 1 - _TAIL))
