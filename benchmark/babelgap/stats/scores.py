"""Scores, slices and comparisons from per-segment statistics. Nothing here reads a text."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import cast

import numpy as np

from babelgap.arrays import Floats
from babelgap.errors import InputError, suggest
from babelgap.records import Segment
from babelgap.results import CompareReport, Comparison, Ranking, Score, Slice
from babelgap.stats.bootstrap import Interval, Sample, intervals
from babelgap.stats.ranks import rank_systems
from babelgap.stats.scales import Scale
from babelgap.stats.significance import Difference, Test, differences

Statistics = Mapping[Scale, Floats]


def scored_rows(*systems: Floats) -> list[Floats]:
    """Those of the segments that every one of the systems has a score for."""
    unscored = np.isnan([rows[:, 0] for rows in systems]).any(axis=0)
    return [rows[~unscored] if unscored.any() else rows for rows in systems]


def scores_of(statistics: Statistics, signatures: Mapping[str, str], seed: int) -> dict[str, Score]:
    """A metric that has scored no segment is left out."""
    samples = {
        scale: Sample(kept, scale.score) for scale, rows in statistics.items() if len(kept := scored_rows(rows)[0])
    }
    found: dict[Scale, Interval | None] = {}
    for size in {len(sample.statistics) for sample in samples.values()}:
        alike = {scale: sample for scale, sample in samples.items() if len(sample.statistics) == size}
        found |= dict(zip(alike, intervals(list(alike.values()), seed), strict=True))
    scores = {}
    for scale, sample in samples.items():
        score = scores[scale.name] = Score(
            value=sample.value, signature=signatures[scale.name], ci=_listed(found[scale])
        )
        if scale.truncates:
            score["truncated"] = int(sample.statistics[:, -1].sum())
        if unscored := len(statistics[scale]) - len(sample.statistics):
            score["unscored"] = unscored
    return scores


def _listed(interval: Interval | None) -> list[float] | None:
    return list(interval) if interval else None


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
    families = {
        scale: [Sample(rows, scale.score) for rows in scored_rows(*(own[scale] for own in systems.values()))]
        for scale in systems[names[0]]
    }
    sizes = {scale: size for scale, family in families.items() if (size := len(family[0].statistics))}
    tested: dict[Scale, list[Difference]] = {}
    for size in set(sizes.values()) if pairs else ():
        alike = [scale for scale in sizes if sizes[scale] == size]
        tested |= dict(zip(alike, differences([families[scale] for scale in alike], pairs, test, seed), strict=True))
    segments, metrics = len(next(iter(systems[names[0]].values()), ())), {scale.name: scale.info for scale in sizes}
    report = CompareReport(comparisons=[], ranks=[], segments=segments, test=test, metrics=metrics)
    for scale, size in sizes.items():
        found = tested.get(scale, [])
        report["comparisons"] += [
            Comparison(
                a=names[row.first],
                b=names[row.second],
                metric=scale.name,
                delta=row.delta,
                ci=_listed(row.ci),
                p=row.p,
                p_adjusted=row.p_adjusted,
                segments=size,
            )
            for row in found
        ]
        if baseline is None:
            ranks = rank_systems([sample.value for sample in families[scale]], found, scale.higher_is_better)
            report["ranks"] += [
                cast(Ranking, {"name": name, "metric": scale.name} | asdict(rank))
                for name, rank in sorted(zip(names, ranks, strict=True), key=lambda ranked: ranked[1].rank)
            ]
    return report
