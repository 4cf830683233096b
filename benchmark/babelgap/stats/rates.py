"""Shares of a total, and the difference of two."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.records import Segment
from babelgap.results import GenderGap, Rate
from babelgap.stats.bootstrap import Sample, intervals, proportion_interval
from babelgap.stats.scales import mean


def rate(count: int, total: int) -> Rate:
    """The share of hits among independent observations, with Wilson's interval."""
    interval = proportion_interval(count, total)
    return Rate(
        count=count, total=total, rate=count / total if total else None, ci=list(interval) if interval else None
    )


def rates_apart(first: Rate, second: Rate) -> GenderGap:
    """For independent samples, with Newcombe's interval."""
    assert first["rate"] is not None and second["rate"] is not None and first["ci"] and second["ci"]
    value = first["rate"] - second["rate"]
    below = math.hypot(first["rate"] - first["ci"][0], second["ci"][1] - second["rate"])
    above = math.hypot(first["ci"][1] - first["rate"], second["rate"] - second["ci"][0])
    return GenderGap(value=value, ci=[value - below, value + above])


@dataclass(frozen=True)
class Origin:
    """Where an observation comes from. Those of one unit are alike, and so are those of one segment."""

    unit: Hashable  # its document, or its segment if it has none
    segment: Hashable


def origins_of(segments: Sequence[Segment], corpus: str = "") -> list[Origin]:
    """The origin of each segment. It is known by its text, so that it is the same for every model and direction."""
    documents = {segment.metadata.get("document", "").strip() for segment in segments}
    origins = []
    for segment in segments:
        text = segment.source or segment.references
        # The segments of a single document are all that there is to resample.
        document = segment.metadata.get("document", "").strip() if len(documents) > 1 else ""
        origins.append(Origin(unit=(corpus, document) if document else text, segment=text))
    return origins


def clustered_rate(observations: Iterable[tuple[Origin, bool]], seed: int) -> Rate:
    """The share of hits among observations that are not independent, with an interval that resamples their units.

    Resampling cannot show what was never seen, so the interval also covers Wilson's for the distinct segments.
    """
    hits, sizes, segments = Counter[Hashable](), Counter[Hashable](), set[Hashable]()
    for origin, is_hit in observations:
        hits[origin.unit] += is_hit
        sizes[origin.unit] += 1
        segments.add(origin.segment)
    count, total = hits.total(), sizes.total()
    if not total:
        return rate(0, 0)
    low, high = proportion_interval(count * len(segments) / total, len(segments)) or (0.0, 1.0)
    if 0 < count < total and len(sizes) < total:
        by_unit = np.array([(hits[unit], size) for unit, size in sizes.items()], float)
        resampled = intervals([Sample(by_unit, mean)], seed)[0] or (0.0, 1.0)
        low = max(0.0, min(low, resampled[0]))
        high = min(1.0, max(high, resampled[1]))
    return Rate(count=count, total=total, rate=count / total, ci=[low, high])
