"""Scores and slices from per-segment statistics. Nothing here reads a text."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.errors import InputError, suggest
from babelgap.records import Segment
from babelgap.results import Score, Slice
from babelgap.stats.bootstrap import Sample, intervals, proportion_interval
from babelgap.stats.scales import Scale

Statistics = Mapping[Scale, Floats]


def scored_rows(*systems: Floats) -> list[Floats]:
    """Those of the segments that every one of the systems has a score for."""
    unscored = np.isnan([rows[:, 0] for rows in systems]).any(axis=0)
    return [rows[~unscored] if unscored.any() else rows for rows in systems]


def documents_of(segments: Sequence[Segment]) -> Integers | None:
    """Each segment's document as a number. A segment with none is its own.

    It is None where the segments are all that can be resampled: there is one document, or one for each segment.
    """
    numbers: dict[object, int] = {}
    names = (segment.metadata.get("document", "").strip() or place for place, segment in enumerate(segments))
    found = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
    return found if 1 < len(numbers) < len(segments) else None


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
        found |= dict(zip(alike, score_intervals(list(alike), list(alike.values()), seed), strict=True))
    scores = {}
    for scale, sample in samples.items():
        totals, interval = sample.statistics.sum(axis=0), found[scale]
        score = scores[scale.name] = Score(value=sample.value, signature=signatures[scale.name], ci=interval)
        unscored = int(np.isnan(statistics[scale][:, 0]).sum())
        score["segments"] = len(statistics[scale]) - unscored
        score["resampled"] = resampled_unit(documents)
        if scale.truncates:
            score["truncated"] = int(totals[-1])
        if unscored:
            score["unscored"] = unscored
        if scale.formula == "bleu" and totals[1]:
            score["length_ratio"] = float(totals[0] / totals[1])
            score["brevity_penalty"] = math.exp(min(0, 1 - totals[1] / totals[0])) if totals[0] else 0.0
    return scores


def score_intervals(scales: Sequence[Scale], samples: Sequence[Sample], seed: int) -> list[list[float] | None]:
    """The interval of each sample's score, within what its scale allows. The samples are of one size."""
    listed: list[list[float] | None] = []
    for scale, sample, interval in zip(scales, samples, intervals(samples, seed), strict=True):
        if interval is None:
            listed.append(None)
            continue
        low, high = interval
        # Resampling no errors gives no errors, however few the segments.
        if scale.formula == "rate" and (wilson := proportion_interval(*sample.statistics.sum(axis=0)[:2])):
            low = min(low, 100 * wilson[0])
            high = max(high, 100 * wilson[1])
        least, most = scale.bounds
        listed.append([max(low, least), min(high, most)])
    return listed


def resampled_unit(documents: Integers | None) -> str:
    return "segment" if documents is None else "document"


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
