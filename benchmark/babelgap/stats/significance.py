"""Paired tests of the difference between two systems, and Holm's adjustment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from babelgap.arrays import Floats
from babelgap.stats.bootstrap import (
    DEFAULT_SEED,
    Interval,
    Sample,
    block_sizes,
    interval_of,
    resampled_scores,
    weighted_totals,
    widening,
)

Test = Literal["bootstrap", "randomization"]

ALPHA = 0.05
_LEAST_RESAMPLES = 10_000
_ROUNDING = 1e-10


@dataclass(frozen=True)
class Difference:
    first: int
    second: int
    delta: float
    ci: Interval | None
    p: float
    p_adjusted: float


def differences(
    families: Sequence[Sequence[Sample]],
    pairs: Sequence[tuple[int, int]],
    test: Test = "bootstrap",
    seed: int = DEFAULT_SEED,
    slices: int = 1,
) -> list[list[Difference]]:
    """A family is one metric's samples, a system each, on the same segments. Holm's adjustment runs within it.

    `slices` is the number of such calls whose p-values will be adjusted together.
    """
    samples = [sample for family in families for sample in family]
    size, systems = len(samples[0].statistics), len(families[0])
    # With too few resamples, no p-value could stay under ALPHA once adjusted.
    resamples = max(_LEAST_RESAMPLES, int(2 * len(pairs) * slices / ALPHA))
    resampled = resampled_scores(samples, resamples, seed)
    swapped = _swapped_totals(samples, resamples, seed) if test == "randomization" else None
    results = []
    for offset in range(0, len(samples), systems):
        found = []
        for first, second in pairs:
            a, b = samples[offset + first], samples[offset + second]
            delta, deltas = a.value - b.value, resampled[offset + first] - resampled[offset + second]
            if swapped is not None:
                moved = swapped[offset + second] - swapped[offset + first]
                chance = a.score(a.statistics.sum(axis=0) + moved) - b.score(b.statistics.sum(axis=0) - moved)
            else:
                chance = (deltas - deltas.mean()) * widening(max(size, 2))
            p = (1 + np.count_nonzero(np.abs(chance) >= abs(delta) - _ROUNDING)) / (1 + resamples)
            least = least_p(a, b)
            found.append((first, second, delta, interval_of(deltas, size) if size > 1 else None, min(1, max(p, least))))
        adjusted = holm([row[4] for row in found])
        results.append([Difference(*row[:4], float(row[4]), p) for row, p in zip(found, adjusted, strict=True)])
    return results


def least_p(first: Sample, second: Sample) -> float:
    """The lowest p that two systems can have. The k units in which they differ may all fall one way by chance."""
    differing = np.count_nonzero((first.statistics != second.statistics).any(axis=1))
    return 2.0 ** (1 - int(differing))


def holm(values: Sequence[float]) -> list[float]:
    order = np.argsort(values, kind="stable")
    adjusted = np.empty(len(values))
    adjusted[order] = np.maximum.accumulate(np.asarray(values)[order] * np.arange(len(values), 0, -1))
    return [min(1.0, float(value)) for value in adjusted]


def _swapped_totals(samples: Sequence[Sample], resamples: int, seed: int) -> list[Floats]:
    size, random = len(samples[0].statistics), np.random.default_rng(seed)
    coins = (random.integers(2, size=(rows, size), dtype=bool) for rows in block_sizes(size, resamples))
    return weighted_totals(samples, (block.astype(np.float64) for block in coins))
