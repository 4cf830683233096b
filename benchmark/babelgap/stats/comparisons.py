"""Systems against each other, on the segments that a metric has scored for all of them: tests and ranks."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TypeVar, cast

from babelgap.arrays import Integers
from babelgap.results import Comparison, Ranking
from babelgap.stats.ranks import rank_systems
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, samples_of, score_intervals, scored_rows
from babelgap.stats.significance import ALPHA, Difference, Test, differences

Systems = Mapping[str, Statistics]  # by name. Their rows are the same segments in the same order
C = TypeVar("C", bound=Comparison)


def shared_size(systems: Systems, scale: Scale) -> int:
    """The number of segments that the metric has scored for every system."""
    return len(scored_rows(*(statistics[scale] for statistics in systems.values()))[0])


def shared_scores(systems: Systems, scale: Scale) -> dict[str, float]:
    """Each system's score on the segments that the metric has scored for every system."""
    samples = samples_of(scale, [statistics[scale] for statistics in systems.values()], None)
    return {name: sample.value for name, sample in zip(systems, samples, strict=True)}


def paired_tests(
    systems: Systems,
    scale: Scale,
    pairs: Sequence[tuple[str, str]],
    test: Test,
    seed: int,
    documents: Integers | None,
    slices: int = 1,
) -> list[Comparison]:
    """The test of each pair, with p adjusted among them. There is none if the systems share no scored segment."""
    size = shared_size(systems, scale)
    if not size or not pairs:
        return []
    names = list(systems)
    samples = samples_of(scale, [statistics[scale] for statistics in systems.values()], documents)
    numbered = [(names.index(a), names.index(b)) for a, b in pairs]
    (tested,) = differences([samples], numbered, test, seed, slices)
    return [_comparison(difference, names, scale, size) for difference in tested]


def _comparison(difference: Difference, names: Sequence[str], scale: Scale, size: int) -> Comparison:
    interval = None
    if difference.ci:
        least, most = scale.bounds
        interval = [max(difference.ci[0], least - most), min(difference.ci[1], most - least)]
    return Comparison(
        a=names[difference.first],
        b=names[difference.second],
        metric=scale.name,
        delta=difference.delta,
        ci=interval,
        p=difference.p,
        p_adjusted=difference.p_adjusted,
        segments=size,
    )


def is_significant(comparison: Comparison) -> bool:
    """Whether the two systems can be told apart. Boards, the site and `compare` all ask this."""
    return comparison["p_adjusted"] < ALPHA


def turned_round(comparison: C) -> C:
    """The same comparison, as b against a."""
    interval = comparison["ci"]
    # Subtracting from zero, unlike negating, never gives the -0.0 that would be printed with its sign.
    turned = {
        "a": comparison["b"],
        "b": comparison["a"],
        "delta": 0.0 - comparison["delta"],
        "ci": interval and [0.0 - interval[1], 0.0 - interval[0]],
    }
    return cast(C, {**comparison, **turned})


def rankings(
    systems: Systems,
    scale: Scale,
    names: Sequence[str],
    comparisons: Sequence[Comparison],
    seed: int,
    documents: Integers | None,
) -> list[Ranking]:
    """The ranks of the systems in `names`, best first. `comparisons` has every pair of those on this metric."""
    every = samples_of(scale, [statistics[scale] for statistics in systems.values()], documents)
    sample_of = dict(zip(systems, every, strict=True))
    samples = [sample_of[name] for name in names]
    tested = [
        Difference(names.index(row["a"]), names.index(row["b"]), row["delta"], None, row["p"], row["p_adjusted"])
        for row in comparisons
    ]
    ranks = rank_systems([sample.value for sample in samples], tested, scale.higher_is_better)
    intervals = score_intervals([scale] * len(names), samples, seed)
    size = shared_size(systems, scale)
    rows = [
        cast(Ranking, {"name": name, "metric": scale.name, **asdict(rank), "segments": size, "ci": interval})
        for name, rank, interval in zip(names, ranks, intervals, strict=True)
    ]
    return sorted(rows, key=lambda row: row["rank"])
