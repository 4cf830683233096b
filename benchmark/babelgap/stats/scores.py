"""Scores, slices and comparisons from per-segment statistics. Nothing here reads a text."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from babelgap.arrays import Floats
from babelgap.errors import InputError, suggest
from babelgap.records import Segment
from babelgap.results import CompareReport, Comparison, Ranking, Score, Slice
from babelgap.stats.bootstrap import Sample, intervals
from babelgap.stats.formulas import FORMULAS
from babelgap.stats.ranks import rank_systems
from babelgap.stats.significance import Test, differences

Statistics = Mapping[str, Floats]  # by metric


def full_signature(segments: Sequence[Segment], metric: str, *context: str) -> str:
    counts = {len(segment.references) for segment in segments}
    return "|".join((f"nrefs:{counts.pop() if len(counts) == 1 else 'var'}", metric, *context))


def scores_of(statistics: Statistics, signatures: Mapping[str, str], seed: int) -> dict[str, Score]:
    samples = [Sample(rows, FORMULAS[name].score) for name, rows in statistics.items() if len(rows)]
    scores = {}
    for name, sample, interval in zip(statistics, samples, intervals(samples, seed), strict=False):
        scores[name] = Score(value=sample.value, signature=signatures[name], ci=list(interval) if interval else None)
        if FORMULAS[name].neural:
            scores[name]["truncated"] = int(sample.statistics[:, -1].sum())
    return scores


def take(statistics: Statistics, places: Sequence[int]) -> Statistics:
    return {name: rows[np.array(places, np.int64)] for name, rows in statistics.items()}


def check_columns(columns: Sequence[str], segments: Sequence[Segment]) -> None:
    known = {name for segment in segments for name in segment.metadata}
    for column in columns:
        if column not in known:
            fix = suggest(column, known) if known else "Give a table with that column."
            raise InputError(f"There is no column {column} to slice by. {fix}")


def slices_of(
    statistics: Statistics,
    signatures: Mapping[str, str],
    segments: Sequence[Segment],
    columns: Sequence[str],
    seed: int,
) -> list[Slice]:
    slices = []
    for column in columns:
        groups: dict[str, list[int]] = {}
        for place, segment in enumerate(segments):
            groups.setdefault(segment.metadata.get(column, ""), []).append(place)
        for value, places in sorted(groups.items()):
            marked = {name: f"{signature}|slice:{column}={value}" for name, signature in signatures.items()}
            scores = scores_of(take(statistics, places), marked, seed)
            slices.append(Slice(column=column, value=value, segments=len(places), scores=scores))
    return slices


def compare_systems(systems: Mapping[str, Statistics], baseline: str | None, test: Test, seed: int) -> CompareReport:
    """The systems' rows are the same segments in the same order. Ranks need every pair, so a baseline gives none."""
    names = list(systems)
    if baseline is not None and baseline not in names:
        raise InputError(f"The baseline {baseline} is not among the systems. {suggest(baseline, names)}")
    pairs = list(combinations(range(len(names)), 2))
    if baseline is not None:
        pairs = [(place, names.index(baseline)) for place, name in enumerate(names) if name != baseline]
    metrics = list(systems[names[0]])
    families = [[Sample(systems[name][metric], FORMULAS[metric].score) for name in names] for metric in metrics]
    tested = differences(families, pairs, test, seed) if pairs else [[] for _ in metrics]
    report = CompareReport(comparisons=[], ranks=[], segments=len(families[0][0].statistics), test=test)
    for metric, family, found in zip(metrics, families, tested, strict=True):
        report["comparisons"] += [
            Comparison(
                a=names[row.first],
                b=names[row.second],
                metric=metric,
                delta=row.delta,
                ci=list(row.ci) if row.ci else None,
                p=row.p,
                p_adjusted=row.p_adjusted,
            )
            for row in found
        ]
        if baseline is None:
            ranks = rank_systems([sample.value for sample in family], found, FORMULAS[metric].higher_is_better)
            report["ranks"] += [
                Ranking(
                    name=name,
                    metric=metric,
                    value=rank.value,
                    rank=rank.rank,
                    best=rank.best,
                    worst=rank.worst,
                    cluster=rank.cluster,
                )
                for name, rank in sorted(zip(names, ranks, strict=True), key=lambda ranked: ranked[1].rank)
            ]
    return report
