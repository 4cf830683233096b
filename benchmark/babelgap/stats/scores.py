"""Scores, slices and comparisons from per-segment statistics. Nothing here reads a text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import cast

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.errors import InputError, suggest
from babelgap.records import Segment
from babelgap.results import CompareReport, Comparison, Ranking, Score, Slice
from babelgap.stats.bootstrap import Interval, Sample, intervals, proportion_interval
from babelgap.stats.ranks import rank_systems
from babelgap.stats.scales import Scale
from babelgap.stats.significance import Difference, Test, differences

Statistics = Mapping[Scale, Floats]
_LEAST_DOCUMENTS = 5


def scored_rows(*systems: Floats) -> list[Floats]:
    """Those of the segments that every one of the systems has a score for."""
    unscored = np.isnan([rows[:, 0] for rows in systems]).any(axis=0)
    return [rows[~unscored] if unscored.any() else rows for rows in systems]


def documents_of(segments: Sequence[Segment]) -> Integers | None:
    """Each segment's document as a number, if there are enough to resample. A segment with none is its own."""
    numbers: dict[object, int] = {}
    names = (segment.metadata.get("document", "").strip() or place for place, segment in enumerate(segments))
    found = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
    return found if _LEAST_DOCUMENTS <= len(numbers) < len(segments) else None


def samples_of(scale: Scale, systems: Sequence[Floats], documents: Integers | None) -> list[Sample]:
    """Statistics add up, so a document is resampled as one long segment."""
    if documents is None:
        return [Sample(rows, scale.score) for rows in scored_rows(*systems)]
    own, *scored = scored_rows(documents[:, None].astype(float), *systems)
    order = np.argsort(own[:, 0], kind="stable")
    starts = np.unique(own[order, 0], return_index=True)[1]
    return [Sample(np.add.reduceat(rows[order], starts) if len(rows) else rows, scale.score) for rows in scored]


def scores_of(
    statistics: Statistics, signatures: Mapping[str, str], seed: int, documents: Integers | None = None
) -> dict[str, Score]:
    """A metric that has scored no segment is left out."""
    every = {scale: samples_of(scale, [rows], documents)[0] for scale, rows in statistics.items()}
    samples = {scale: sample for scale, sample in every.items() if len(sample.statistics)}
    found: dict[Scale, list[float] | None] = {}
    for size in {len(sample.statistics) for sample in samples.values()}:
        alike = {scale: sample for scale, sample in samples.items() if len(sample.statistics) == size}
        found |= dict(zip(alike, _intervals(list(alike), list(alike.values()), seed), strict=True))
    scores = {}
    for scale, sample in samples.items():
        totals, interval = sample.statistics.sum(axis=0), found[scale]
        score = scores[scale.name] = Score(value=sample.value, signature=signatures[scale.name], ci=interval)
        score["resampled"] = _unit(documents)
        if scale.truncates:
            score["truncated"] = int(totals[-1])
        if unscored := int(np.isnan(statistics[scale][:, 0]).sum()):
            score["unscored"] = unscored
        if scale.formula == "bleu" and totals[1]:
            score["length_ratio"] = float(totals[0] / totals[1])
            score["brevity_penalty"] = math.exp(min(0, 1 - totals[1] / totals[0])) if totals[0] else 0.0
    return scores


def _intervals(scales: Sequence[Scale], samples: Sequence[Sample], seed: int) -> list[list[float] | None]:
    found = intervals(samples, seed)
    for place, (scale, sample, interval) in enumerate(zip(scales, samples, found, strict=True)):
        # Resampling no errors gives no errors, however few the segments.
        if scale.formula == "rate" and interval and (wilson := proportion_interval(*sample.statistics.sum(axis=0)[:2])):
            found[place] = min(interval[0], 100 * wilson[0]), max(interval[1], 100 * wilson[1])
    return list(map(_listed, found))


def _unit(documents: Integers | None) -> str:
    return "segment" if documents is None else "document"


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


def places_by(column: str, segments: Sequence[Segment]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for place, segment in enumerate(segments):
        groups.setdefault(segment.metadata.get(column, ""), []).append(place)
    return dict(sorted(groups.items()))


def slices_of(
    statistics: Statistics,
    signatures: Mapping[str, str],
    segments: Sequence[Segment],
    columns: Sequence[str],
    seed: int,
) -> list[Slice]:
    slices = []
    for column in columns:
        for value, places in places_by(column, segments).items():
            marked = {name: f"{signature}|slice:{column}={value}" for name, signature in signatures.items()}
            scores = scores_of(take(statistics, places), marked, seed, documents_of([segments[n] for n in places]))
            slices.append(Slice(column=column, value=value, segments=len(places), scores=scores))
    return slices


def compare_systems(
    systems: Mapping[str, Statistics], baseline: str | None, test: Test, seed: int, documents: Integers | None = None
) -> CompareReport:
    """The systems' rows are the same segments in the same order. Ranks need every pair, so a baseline gives none."""
    names = list(systems)
    if baseline is not None and baseline not in names:
        raise InputError(f"The baseline {baseline} is not among the systems. {suggest(baseline, names)}")
    pairs = list(combinations(range(len(names)), 2))
    if baseline is not None:
        pairs = [(place, names.index(baseline)) for place, name in enumerate(names) if name != baseline]
    rows = {scale: [own[scale] for own in systems.values()] for scale in systems[names[0]]}
    families = {scale: samples_of(scale, own, documents) for scale, own in rows.items()}
    sizes = {scale: size for scale, family in families.items() if (size := len(family[0].statistics))}
    tested: dict[Scale, list[Difference]] = {}
    for size in set(sizes.values()) if pairs else ():
        alike = [scale for scale in sizes if sizes[scale] == size]
        tested |= dict(zip(alike, differences([families[scale] for scale in alike], pairs, test, seed), strict=True))
    segments, metrics = len(next(iter(systems[names[0]].values()), ())), {scale.name: scale.info for scale in sizes}
    report = CompareReport(
        comparisons=[], ranks=[], segments=segments, test=test, metrics=metrics, resampled=_unit(documents)
    )
    for scale in sizes:
        found, size = tested.get(scale, []), len(scored_rows(*rows[scale])[0])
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
            every = zip(names, ranks, _intervals([scale] * len(names), families[scale], seed), strict=True)
            report["ranks"] += [
                cast(Ranking, {"name": name, "metric": scale.name, **asdict(rank), "segments": size, "ci": interval})
                for name, rank, interval in sorted(every, key=lambda ranked: ranked[1].rank)
            ]
    return report
