"""Paired tests of the difference between two systems, and Holm's adjustment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from babelgap.arrays import Floats
from babelgap.stats.bootstrap import (
    DEFAULT_SEED,
    Bounds,
    Sample,
    block_sizes,
    interval_of,
    resampled_scores,
    weighted_totals,
    widening,
)

Test = Literal["bootstrap", "randomization"]

ALPHA = 0.05  # an adjusted p-value under this is significant
_LEAST_RESAMPLES = 10_000
_ROUNDING = 1e-10  # two differences this close are equal but for rounding


@dataclass(frozen=True)
class PairedDifference:
    """The test of one pair of systems, which are known by their places in a list."""

    first: int
    second: int
    delta: float  # the first system's score minus the second's
    ci: Bounds | None
    p: float
    p_adjusted: float


@dataclass(frozen=True)
class _ResampledSystem:
    """One system's sample on one metric, with what the random draws made of it."""

    sample: Sample
    bootstrap_scores: Floats
    swapped_totals: Floats | None  # in each round of randomization, the totals of the units that it swaps


def differences(
    families: Sequence[Sequence[Sample]],
    pairs: Sequence[tuple[int, int]],
    test: Test = "bootstrap",
    seed: int = DEFAULT_SEED,
    slices: int = 1,
) -> list[list[PairedDifference]]:
    """Test each pair of systems in each family, and adjust the p-values within the family by Holm's method.

    A family is one metric's samples, a system each, on the same segments. A pair is two places in a family.
    `slices` is the number of such calls whose p-values will be adjusted together.
    """
    # With too few resamples, no p-value could stay under ALPHA once adjusted.
    resamples = max(_LEAST_RESAMPLES, int(2 * len(pairs) * slices / ALPHA))
    samples = [sample for family in families for sample in family]
    resampled = _resample_systems(samples, test, resamples, seed)
    family_size = len(families[0])
    family_starts = range(0, len(samples), family_size)
    return [_test_pairs(resampled[start : start + family_size], pairs) for start in family_starts]


def _resample_systems(samples: Sequence[Sample], test: Test, resamples: int, seed: int) -> list[_ResampledSystem]:
    """Make the same random draws for all the samples. Either test needs the bootstrap's, for its interval."""
    bootstrap_scores = resampled_scores(samples, resamples, seed)
    swapped_totals: Sequence[Floats | None] = [None] * len(samples)
    if test == "randomization":
        swapped_totals = _swapped_totals(samples, resamples, seed)
    return [
        _ResampledSystem(sample, scores, totals)
        for sample, scores, totals in zip(samples, bootstrap_scores, swapped_totals, strict=True)
    ]


def _swapped_totals(samples: Sequence[Sample], resamples: int, seed: int) -> list[Floats]:
    """Toss a coin for each unit in each round of randomization, and give each sample's totals of the chosen units."""
    size = samples[0].size
    random = np.random.default_rng(seed)
    coin_blocks = (
        random.integers(2, size=(rows, size), dtype=bool).astype(np.float64) for rows in block_sizes(size, resamples)
    )
    return weighted_totals(samples, coin_blocks)


def _test_pairs(systems: Sequence[_ResampledSystem], pairs: Sequence[tuple[int, int]]) -> list[PairedDifference]:
    """Give each pair of systems its difference, interval and p-value, with p adjusted among the pairs."""
    p_values = [_p_value(systems[first], systems[second]) for first, second in pairs]
    return [
        PairedDifference(
            first=first,
            second=second,
            delta=systems[first].sample.value - systems[second].sample.value,
            ci=_difference_interval(systems[first], systems[second]),
            p=p,
            p_adjusted=p_adjusted,
        )
        for (first, second), p, p_adjusted in zip(pairs, p_values, holm(p_values), strict=True)
    ]


def _difference_interval(first: _ResampledSystem, second: _ResampledSystem) -> Bounds | None:
    """Give the 95% interval of the first system's score minus the second's. A single unit has none."""
    if first.sample.size > 1:
        return interval_of(first.bootstrap_scores - second.bootstrap_scores, first.sample.size)
    return None


def _p_value(first: _ResampledSystem, second: _ResampledSystem) -> float:
    """Give the two-sided p-value: how often chance alone sets two systems at least as far apart as these are."""
    observed_delta = first.sample.value - second.sample.value
    chance_deltas = _deltas_by_chance(first, second)
    as_extreme = int(np.count_nonzero(np.abs(chance_deltas) >= abs(observed_delta) - _ROUNDING))
    p = (1 + as_extreme) / (1 + len(chance_deltas))  # the observed difference counts as one more draw
    p = max(p, least_p(first.sample, second.sample))
    return min(1.0, p)


def _deltas_by_chance(first: _ResampledSystem, second: _ResampledSystem) -> Floats:
    """Give the difference of two systems' scores in each draw, as it would be if they were equally good."""
    if first.swapped_totals is not None and second.swapped_totals is not None:
        # Randomization: the systems exchange their translations of the chosen units.
        moved_to_first = second.swapped_totals - first.swapped_totals
        first_scores = first.sample.score(first.sample.totals + moved_to_first)
        second_scores = second.sample.score(second.sample.totals - moved_to_first)
        return first_scores - second_scores
    # The bootstrap: the resampled differences are centred on zero, and widened for a small sample.
    deltas = first.bootstrap_scores - second.bootstrap_scores
    centred_deltas: Floats = deltas - deltas.mean()
    return centred_deltas * widening(max(first.sample.size, 2))


def least_p(first: Sample, second: Sample) -> float:
    """Give the lowest p that two systems can have. The units in which they differ may all fall one way by chance."""
    differs_by_unit = (first.statistics != second.statistics).any(axis=1)
    differing_count = int(np.count_nonzero(differs_by_unit))
    return 2.0 ** (1 - differing_count)


def holm(values: Sequence[float]) -> list[float]:
    """Adjust p-values for their number by Holm's method, and give them in the order that they came in."""
    smallest_first = np.argsort(values, kind="stable")
    multipliers = np.arange(len(values), 0, -1)
    multiplied = np.asarray(values)[smallest_first] * multipliers
    adjusted = np.empty(len(values))
    adjusted[smallest_first] = np.maximum.accumulate(multiplied)  # so that no p-value overtakes a larger one
    return [min(1.0, float(p)) for p in adjusted]
