"""Rank ranges, and clusters of systems that cannot be told apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.stats.significance import ALPHA, Difference


@dataclass(frozen=True)
class Rank:
    value: float  # on the segments that the systems share
    rank: int
    best: int
    worst: int
    cluster: int


def rank_systems(values: Sequence[float], found: Sequence[Difference], higher_is_better: bool) -> list[Rank]:
    """`found` covers every pair. A cluster ends where all systems above are significantly better than all below."""
    sign, systems = (1 if higher_is_better else -1), range(len(values))
    beats = {
        (row.first, row.second) if row.delta * sign > 0 else (row.second, row.first)
        for row in found
        if row.p_adjusted < ALPHA
    }
    order = sorted(systems, key=lambda system: -sign * values[system])
    cuts = [cut for cut in systems[1:] if all((a, b) in beats for a in order[:cut] for b in order[cut:])]
    return [
        Rank(
            value=values[system],
            rank=1 + sum(sign * value > sign * values[system] for value in values),
            best=1 + sum((other, system) in beats for other in systems),
            worst=len(values) - sum((system, other) in beats for other in systems),
            cluster=1 + sum(cut <= order.index(system) for cut in cuts),
        )
        for system in systems
    ]
