"""The interval of a mean paired difference between scores from 0 to 1, which stays open when every case agrees.

It is a Bayesian bootstrap in which each end gets one more case, the most extreme that there could be (Gaffke's bound).
Where scores are 0 or 1 and differ one way only, the upper end is Clopper and Pearson's.
"""

from functools import lru_cache

import numpy as np

from babelgap.arrays import Floats
from babelgap.stats.bootstrap import Bounds, block_sizes

_DRAWS = 20_000
_TAIL = 0.025  # on each side of a 95% interval
_LEAST_DIFFERENCE = -1.0
_MOST_DIFFERENCE = 1.0

# Differences that round to the same multiple of a width are taken as one value. An estimate of cases can be coarser.
_INTERVAL_GROUP_WIDTH = 0.01
_ESTIMATE_GROUP_WIDTH = 0.25

MOST_CASES = 100_000  # the search for enough cases goes no higher
_SEARCH_PRECISION = 50  # the search stops once it knows the number to one part in this many


def gap_interval(differences: Floats, seed: int, least: float = _LEAST_DIFFERENCE) -> Bounds:
    """Give the 95% interval of the mean of the cases' differences. `least` is the lowest that a case can have."""
    values, counts = _grouped(differences, _INTERVAL_GROUP_WIDTH)
    return _gaffke_interval(tuple(values), tuple(counts), seed, least)


def cases_to_settle(differences: Floats, limit: float, seed: int) -> int | None:
    """Estimate how many cases like these would put the whole interval on one side of the limit.

    Give None if not even MOST_CASES would. With no cases yet, it assumes that none will differ.
    """
    typical_differences = differences if len(differences) else np.zeros(1)
    values, counts = _grouped(typical_differences, _ESTIMATE_GROUP_WIDTH)

    def settles(case_count: int) -> bool:
        """Tell whether this many cases, in the same proportions, leave the limit outside the interval."""
        scaled_counts = counts * case_count / counts.sum()
        low, high = _gaffke_interval(tuple(values), tuple(scaled_counts), seed, _LEAST_DIFFERENCE)
        return high <= limit or low > limit

    too_few = len(differences)
    enough = MOST_CASES
    if too_few >= enough or not settles(enough):
        return None
    while enough - too_few > max(1, enough // _SEARCH_PRECISION):
        geometric_mean = int((max(too_few, 1) * enough) ** 0.5)
        middle = max(too_few + 1, geometric_mean)
        if settles(middle):
            enough = middle
        else:
            too_few = middle
    return enough


def _grouped(differences: Floats, width: float) -> tuple[Floats, Floats]:
    """Group the differences that round to the same multiple of `width`, and give each group's mean and count.

    A group shares one random weight, so that the work does not grow with the number of cases.
    """
    _, group_of_case, counts = np.unique(np.round(differences / width), return_inverse=True, return_counts=True)
    means = np.bincount(group_of_case, weights=differences) / counts
    return means, counts.astype(np.float64)


@lru_cache(maxsize=4096)  # most slices of a report have the same few counts
def _gaffke_interval(values: tuple[float, ...], counts: tuple[float, ...], seed: int, least: float) -> Bounds:
    """Give the 95% interval of the mean of values that occur `counts` times each, by a Bayesian bootstrap.

    One more case is added: it has the value `least` for the lower end, and the highest possible for the upper end.
    """
    random = np.random.default_rng(seed)
    counts_with_extra = np.append(counts, 1.0)
    with_lowest = np.append(values, least)
    with_highest = np.append(values, _MOST_DIFFERENCE)
    values_for_each_end = np.column_stack([with_lowest, with_highest])
    mean_blocks = []
    for rows in block_sizes(len(counts_with_extra), _DRAWS):
        weights = random.dirichlet(counts_with_extra, rows)
        mean_blocks.append(weights @ values_for_each_end)
    low_means, high_means = np.vstack(mean_blocks).T
    return float(np.quantile(low_means, _TAIL)), float(np.quantile(high_means, 1 - _TAIL))
