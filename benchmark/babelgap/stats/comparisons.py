"""Systems against each other, on the segments that a metric has scored for all of them: tests and ranks."""

from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from babelgap.arrays import Integers
from babelgap.results import Comparison, Ranking
from babelgap.stats.bootstrap import Sample
from babelgap.stats.ranks import rank_systems
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, is_scored_for_all, samples_of, score_intervals
from babelgap.stats.significance import ALPHA, PairedDifference, Test, differences

Systems = Mapping[str, Statistics]  # by name. Their rows are the same segments in the same order
AnyComparison = TypeVar("AnyComparison", bound=Comparison)


def shared_size(systems: Systems, scale: Scale) -> int:
    """Count the segments that the metric has scored for every system."""
    is_shared = is_scored_for_all([statistics[scale] for statistics in systems.values()])
    return int(is_shared.sum())


def shared_scores(systems: Systems, scale: Scale) -> dict[str, float]:
    """Give each system's score on the segments that the metric has scored for every system."""
    samples = _shared_samples(systems, scale, documents=None)
    return {name: sample.value for name, sample in samples.items()}


def _shared_samples(systems: Systems, scale: Scale, documents: Integers | None) -> dict[str, Sample]:
    """Give each system's sample of the segments that the metric has scored for every system."""
    samples = samples_of(scale, [statistics[scale] for statistics in systems.values()], documents)
    return dict(zip(systems, samples, strict=True))


def paired_tests(
    systems: Systems,
    scale: Scale,
    pairs: Sequence[tuple[str, str]],
    test: Test,
    seed: int,
    documents: Integers | None,
    slices: int = 1,
) -> list[Comparison]:
    """Test each named pair of systems, with p adjusted among the pairs. Give none if they share no scored segment.

    `slices` is the number of such calls whose p-values will be adjusted together.
    """
    segment_count = shared_size(systems, scale)
    if not segment_count or not pairs:
        return []
    names = list(systems)
    samples = list(_shared_samples(systems, scale, documents).values())
    numbered_pairs = [(names.index(first), names.index(second)) for first, second in pairs]
    [tested_pairs] = differences([samples], numbered_pairs, test, seed, slices)
    return [_comparison(difference, names, scale, segment_count) for difference in tested_pairs]


def _comparison(difference: PairedDifference, names: Sequence[str], scale: Scale, segment_count: int) -> Comparison:
    """Make the record of one test, with the systems named and the interval cut to what the scale allows."""
    interval = None
    if difference.ci:
        low, high = difference.ci
        least_score, most_score = scale.bounds
        widest_gap = most_score - least_score
        interval = [max(low, -widest_gap), min(high, widest_gap)]
    return Comparison(
        a=names[difference.first],
        b=names[difference.second],
        metric=scale.name,
        delta=difference.delta,
        ci=interval,
        p=difference.p,
        p_adjusted=difference.p_adjusted,
        segments=segment_count,
    )


def is_significant(comparison: Comparison) -> bool:
    """Tell whether the two systems can be told apart. Boards, the site and `compare` all ask this."""
    return comparison["p_adjusted"] < ALPHA


def turned_round(comparison: AnyComparison) -> AnyComparison:
    """Give the same comparison as b against a."""
    turned = dict(comparison)
    turned["a"] = comparison["b"]
    turned["b"] = comparison["a"]
    # Subtracting from zero, unlike negating, never gives the -0.0 that would be printed with its sign.
    turned["delta"] = 0.0 - comparison["delta"]
    if comparison["ci"]:
        low, high = comparison["ci"]
        turned["ci"] = [0.0 - high, 0.0 - low]
    return cast(AnyComparison, turned)


def rankings(
    systems: Systems,
    scale: Scale,
    names: Sequence[str],
    comparisons: Sequence[Comparison],
    seed: int,
    documents: Integers | None,
) -> list[Ranking]:
    """Rank the systems in `names` on one metric, best first. `comparisons` has every pair of those on this metric."""
    sample_by_name = _shared_samples(systems, scale, documents)
    samples = [sample_by_name[name] for name in names]
    tested_pairs = [_numbered_difference(comparison, names) for comparison in comparisons]
    ranks = rank_systems([sample.value for sample in samples], tested_pairs, scale.higher_is_better)
    intervals = score_intervals([scale] * len(names), samples, seed)
    segment_count = shared_size(systems, scale)
    rows = [
        Ranking(
            name=name,
            metric=scale.name,
            value=rank.value,
            rank=rank.rank,
            best=rank.best,
            worst=rank.worst,
            cluster=rank.cluster,
            segments=segment_count,
            ci=interval,
        )
        for name, rank, interval in zip(names, ranks, intervals, strict=True)
    ]
    return sorted(rows, key=lambda row: row["rank"])


def _numbered_difference(comparison: Comparison, names: Sequence[str]) -> PairedDifference:
    """Give a comparison as ranking takes it: with the systems' places in `names`, and with no interval."""
    return PairedDifference(
        first=names.index(comparison["a"]),
        second=names.index(comparison["b"]),
        delta=comparison["delta"],
        ci=None,
        p=comparison["p"],
        p_adjusted=comparison["p_adjusted"],
    )
