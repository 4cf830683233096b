"""The inner loops of agreement with people, which run once for each of a thousand resamples."""

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Floats, Integers
from babelgap.compiled import compiled


@compiled
def shares_without_lead(totals: Floats, tie: float) -> Floats:
    """Give, for each draw and pair of systems, the share of permutations in which the first's total is no higher.

    Those leave its lead at least as large. The axes of `totals` are draw, system and permutation.
    """
    draws, systems, permutations = totals.shape
    shares = np.empty((draws, systems * (systems - 1) // 2))
    for draw in range(draws):
        pair = 0
        for first in range(systems):
            for second in range(first + 1, systems):
                count = 0
                for permutation in range(permutations):
                    count += totals[draw, first, permutation] - totals[draw, second, permutation] <= tie
                shares[draw, pair] = count / permutations
                pair += 1
    return shares


@compiled
def best_running_gain(
    gains: Floats, segments: Integers, may_stop: NDArray[np.bool_], counts: Floats
) -> tuple[float, int]:
    """Give the highest running sum of some gains, each weighed by its segment's count, and the place that reaches it.

    The place is -1 if no sum is above 0.
    """
    running = 0.0
    best = 0.0
    best_place = -1
    for place in range(len(gains)):
        running += gains[place] * counts[segments[place]]
        if running > best and may_stop[place]:
            best = running
            best_place = place
    return best, best_place


@compiled
def weighted_kendall(ranks: Integers, other_ranks: Integers, segments: Integers, counts: Floats) -> Floats:
    """Give Kendall's tau-b of two rankings, for each row of how often the items' segments are drawn.

    The items are sorted by the first ranking and then by the other. So a pair is discordant if its earlier item has
    the higher other rank, and a Fenwick tree counts those.
    """
    levels = other_ranks.max() + 1
    taus = np.full(len(counts), np.nan)
    for draw in range(len(counts)):
        tree = np.zeros(levels + 1)
        at_level = np.zeros(levels)
        seen = same_rank = same_in_both = 0.0
        discordant = tied = tied_in_other = tied_in_both = 0.0
        for item in range(len(ranks)):
            level = other_ranks[item]
            if item and ranks[item] != ranks[item - 1]:
                same_rank = same_in_both = 0.0
            elif item and level != other_ranks[item - 1]:
                same_in_both = 0.0
            weight = counts[draw, segments[item]]
            if not weight:
                continue
            among_copies = weight * (weight - 1) / 2
            discordant += weight * (seen - _sum_up_to(tree, level))
            tied += weight * same_rank + among_copies
            tied_in_other += weight * at_level[level] + among_copies
            tied_in_both += weight * same_in_both + among_copies
            _add_at(tree, level, weight)
            at_level[level] += weight
            seen += weight
            same_rank += weight
            same_in_both += weight
        pairs = seen * (seen - 1) / 2
        if pairs > max(tied, tied_in_other):
            untied = pairs - tied - tied_in_other + tied_in_both
            taus[draw] = (untied - 2 * discordant) / np.sqrt((pairs - tied) * (pairs - tied_in_other))
    return taus


@compiled
def _sum_up_to(tree: Floats, level: int) -> float:
    total = 0.0
    node = level + 1
    while node:
        total += tree[node]
        node &= node - 1
    return total


@compiled
def _add_at(tree: Floats, level: int, weight: float) -> None:
    node = level + 1
    while node < len(tree):
        tree[node] += weight
        node += node & -node
