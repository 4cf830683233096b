"""Scores and slices from per-segment statistics. Nothing here reads a text."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Floats, Integers
from babelgap.errors import InputError, suggest
from babelgap.records import Segment
from babelgap.results import Score, Slice
from babelgap.stats.bootstrap import Sample, intervals, proportion_interval
from babelgap.stats.scales import Scale

Statistics = Mapping[Scale, Floats]  # for each metric, a row for each segment. An unscored segment's row is NaN


def is_scored_for_all(systems: Sequence[Floats]) -> NDArray[np.bool_]:
    """Tell of each segment whether every system has a score for it. An unscored segment's row is NaN."""
    is_unscored = np.isnan([rows[:, 0] for rows in systems])
    return np.asarray(~is_unscored.any(axis=0))


def scored_rows(*systems: Floats) -> list[Floats]:
    """Give each system's rows of statistics for only those segments that every system has a score for."""
    is_shared = is_scored_for_all(systems)
    if is_shared.all():
        return list(systems)  # with no copy made
    return [rows[is_shared] for rows in systems]


def documents_of(segments: Sequence[Segment]) -> Integers | None:
    """Give each segment's document as a number. A segment with none is a document to itself.

    Give None where the segments are all that can be resampled: there is one document, or one for each segment.
    """
    number_by_document: dict[str | int, int] = {}
    numbers = []
    for place, segment in enumerate(segments):
        document = segment.metadata.get("document", "").strip() or place
        if document not in number_by_document:
            number_by_document[document] = len(number_by_document)
        numbers.append(number_by_document[document])
    if 1 < len(number_by_document) < len(segments):
        return np.array(numbers, np.int64)
    return None


def samples_of(scale: Scale, systems: Sequence[Floats], documents: Integers | None) -> list[Sample]:
    """Give each system's sample to resample, from the segments that every system has a score for.

    With `documents`, a sample has a row for each document. Statistics add up, so a document is one long segment.
    """
    scored_systems = scored_rows(*systems)
    if documents is not None:
        scored_documents = documents[is_scored_for_all(systems)]
        scored_systems = _summed_by_document(scored_systems, scored_documents)
    return [Sample(rows, scale.score) for rows in scored_systems]


def _summed_by_document(systems: list[Floats], documents: Integers) -> list[Floats]:
    """Add up each system's rows of statistics within each document. `documents` has a number for each row."""
    if not len(documents):
        return systems
    order = np.argsort(documents, kind="stable")
    _, document_starts = np.unique(documents[order], return_index=True)
    return [np.add.reduceat(rows[order], document_starts) for rows in systems]


def scores_of(
    statistics: Statistics, signatures: Mapping[str, str], seed: int, documents: Integers | None = None
) -> dict[str, Score]:
    """Give one system's score and interval on each metric, by name. A metric that has scored no segment is left out."""
    samples = {}
    for scale, rows in statistics.items():
        [sample] = samples_of(scale, [rows], documents)
        if sample.size:
            samples[scale] = sample
    interval_by_scale = _intervals_by_scale(samples, seed)

    scores = {}
    for scale, sample in samples.items():
        unscored_count = int(np.isnan(statistics[scale][:, 0]).sum())
        score = Score(
            value=sample.value,
            signature=signatures[scale.name],
            ci=interval_by_scale[scale],
            segments=len(statistics[scale]) - unscored_count,
            resampled=resampled_unit(documents),
        )
        if scale.truncates:
            score["truncated"] = int(sample.totals[-1])
        if scale.splits:
            score["truncated"] = 0
            score["split"] = int(sample.totals[-1])
        if unscored_count:
            score["unscored"] = unscored_count
        if scale.formula == "bleu":
            _add_bleu_lengths(score, sample)
        scores[scale.name] = score
    return scores


def _intervals_by_scale(samples: Mapping[Scale, Sample], seed: int) -> dict[Scale, list[float] | None]:
    """Give the interval of each metric's sample. Samples of one size are resampled together, which is quicker."""
    interval_by_scale: dict[Scale, list[float] | None] = {}
    for size in {sample.size for sample in samples.values()}:
        scales = [scale for scale, sample in samples.items() if sample.size == size]
        intervals_of_size = score_intervals(scales, [samples[scale] for scale in scales], seed)
        interval_by_scale.update(zip(scales, intervals_of_size, strict=True))
    return interval_by_scale


def _add_bleu_lengths(score: Score, sample: Sample) -> None:
    """Add the length ratio and the brevity penalty to a BLEU score, unless its references are all empty."""
    length, reference_length = sample.totals[:2]
    if not reference_length:
        return
    score["length_ratio"] = float(length / reference_length)
    score["brevity_penalty"] = math.exp(min(0, 1 - reference_length / length)) if length else 0.0


def score_intervals(scales: Sequence[Scale], samples: Sequence[Sample], seed: int) -> list[list[float] | None]:
    """Give the interval of each sample's score, within what its scale allows. The samples are of one size."""
    bounded_intervals: list[list[float] | None] = []
    for scale, sample, interval in zip(scales, samples, intervals(samples, seed), strict=True):
        if interval is None:
            bounded_intervals.append(None)
            continue
        low, high = interval
        if scale.formula == "rate":
            # Resampling no errors gives no errors, however few the segments, so Wilson's interval is covered too.
            count, total = sample.totals[:2]
            wilson = proportion_interval(count, total)
            if wilson:
                low = min(low, 100 * wilson[0])
                high = max(high, 100 * wilson[1])
        least, most = scale.bounds
        bounded_intervals.append([max(low, least), min(high, most)])
    return bounded_intervals


def resampled_unit(documents: Integers | None) -> str:
    """Name what an interval resamples: documents if the segments are grouped in them, and otherwise segments."""
    return "segment" if documents is None else "document"


def statistics_at(statistics: Statistics, places: Sequence[int]) -> Statistics:
    """Give each metric's statistics for only the segments at these places."""
    row_numbers = np.array(places, np.int64)
    return {scale: rows[row_numbers] for scale, rows in statistics.items()}


def check_columns(columns: Sequence[str], segments: Sequence[Segment]) -> None:
    """Refuse a column to slice by that no segment has in its metadata."""
    metadata_columns = {name for segment in segments for name in segment.metadata}
    for column in columns:
        if column not in metadata_columns:
            fix = suggest(column, metadata_columns) if metadata_columns else "Give a table with that column."
            raise InputError(f"There is no column {column} to slice by. {fix}")


def places_by(column: str, segments: Sequence[Segment]) -> dict[str, list[int]]:
    """Group the segments' places by their value in a column of metadata, in the order of the values."""
    places_by_value: dict[str, list[int]] = {}
    for place, segment in enumerate(segments):
        value = segment.metadata.get(column, "")
        places_by_value.setdefault(value, []).append(place)
    return dict(sorted(places_by_value.items()))


def slices_of(
    statistics: Statistics,
    signatures: Mapping[str, str],
    segments: Sequence[Segment],
    columns: Sequence[str],
    seed: int,
) -> list[Slice]:
    """Score each slice, which is the segments that have one value in one of these columns of metadata."""
    slices = []
    for column in columns:
        for value, places in places_by(column, segments).items():
            slice_signatures = {name: f"{signature}|slice:{column}={value}" for name, signature in signatures.items()}
            documents = documents_of([segments[place] for place in places])
            scores = scores_of(statistics_at(statistics, places), slice_signatures, seed, documents)
            slices.append(Slice(column=column, value=value, segments=len(places), scores=scores))
    return slices
