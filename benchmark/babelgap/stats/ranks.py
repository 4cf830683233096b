"""Rank ranges, and clusters of systems that cannot be told apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from babelgap.stats.significance import ALPHA, PairedDifference


@dataclass(frozen=True)
class Rank:
    value: float  # the system's score, on the segments that the systems share
    rank: int  # by score alone
    best: int  # its rank if only the systems that are significantly better are above it
    worst: int  # its rank if only the systems that are significantly worse are below it
    cluster: int


def rank_systems(
    scores: Sequence[float], differences: Sequence[PairedDifference], higher_is_better: bool
) -> list[Rank]:
    """Give each system its rank, the range of ranks that the tests leave open, and its cluster.

    `differences` has the test of every pair. The ranks are in the order of `scores`.
    """
    sign = 1 if higher_is_better else -1
    merits = [sign * score for score in scores]  # more is better
    systems = range(len(scores))
    wins = _significant_wins(differences, sign)
    best_first = sorted(systems, key=lambda system: -merits[system])
    cluster_of = _clusters(best_first, wins)
    ranks = []
    for system in systems:
        higher_scores = sum(merit > merits[system] for merit in merits)
        loss_count = sum((other, system) in wins for other in systems)
        win_count = sum((system, other) in wins for other in systems)
        ranks.append(
            Rank(
                value=scores[system],
                rank=1 + higher_scores,
                best=1 + loss_count,
                worst=len(scores) - win_count,
                cluster=cluster_of[system],
            )
        )
    return ranks


def _significant_wins(differences: Sequence[PairedDifference], sign: int) -> set[tuple[int, int]]:
    """Give the winner and the loser of each pair that differs significantly. `sign` is -1 if lower is better."""
    wins = set()
    for difference in differences:
        if difference.p_adjusted < ALPHA:
            if difference.delta * sign > 0:
                wins.add((difference.first, difference.second))
            else:
                wins.add((difference.second, difference.first))
    return wins


def _clusters(best_first: Sequence[int], wins: set[tuple[int, int]]) -> dict[int, int]:
    """Give each system its cluster, from 1. One ends where all systems above significantly beat all those below."""
    cluster_of = {}
    cluster = 1
    for place, system in enumerate(best_first):
        above = best_first[:place]
        from_here_down = best_first[place:]
        if above and wins.issuperset(product(above, from_here_down)):
            cluster += 1
        cluster_of[system] = cluster
    return cluster_of
