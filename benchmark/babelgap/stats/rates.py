"""Shares of a total, and the difference of two."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.records import Segment
from babelgap.results import Estimate, Rate
from babelgap.stats.bootstrap import Sample, intervals, proportion_interval
from babelgap.stats.scales import mean

_ANY_SHARE = (0.0, 1.0)  # the interval where nothing narrows it


def rate(count: int, total: int) -> Rate:
    """Give the share of hits among independent observations, with Wilson's interval."""
    share = count / total if total else None
    interval = proportion_interval(count, total)
    return Rate(count=count, total=total, rate=share, ci=list(interval) if interval else None)


def rate_difference(first: Rate, second: Rate) -> Estimate:
    """Give the first rate minus the second, with Newcombe's interval. Their samples are independent and not empty."""
    assert first["rate"] is not None and first["ci"]
    assert second["rate"] is not None and second["ci"]
    first_low, first_high = first["ci"]
    second_low, second_high = second["ci"]
    gap = first["rate"] - second["rate"]
    reach_below = math.hypot(first["rate"] - first_low, second_high - second["rate"])
    reach_above = math.hypot(first_high - first["rate"], second["rate"] - second_low)
    return Estimate(value=gap, ci=[gap - reach_below, gap + reach_above])


@dataclass(frozen=True)
class Origin:
    """Where an observation comes from. Those of one unit are alike, and so are those of one segment."""

    unit: Hashable  # its document, or its segment if it has none
    segment: Hashable


def origins_of(segments: Sequence[Segment], corpus: str = "") -> list[Origin]:
    """Give each segment's origin. It is known by its text, so that it is the same for every model and direction."""
    documents = [segment.metadata.get("document", "").strip() for segment in segments]
    # The segments of a single document are all that there is to resample.
    has_several_documents = len(set(documents)) > 1
    origins = []
    for segment, document in zip(segments, documents, strict=True):
        text = segment.source or segment.references
        unit = (corpus, document) if document and has_several_documents else text
        origins.append(Origin(unit=unit, segment=text))
    return origins


def clustered_rate(observations: Iterable[tuple[Origin, bool]], seed: int) -> Rate:
    """Give the share of hits among observations that are not independent, with an interval that resamples their units.

    Resampling cannot show what was never seen, so the interval also covers Wilson's for the distinct segments.
    """
    hits_by_unit = Counter[Hashable]()
    observations_by_unit = Counter[Hashable]()
    segments = set()
    for origin, is_hit in observations:
        observations_by_unit[origin.unit] += 1
        if is_hit:
            hits_by_unit[origin.unit] += 1
        segments.add(origin.segment)
    hit_count = hits_by_unit.total()
    total = observations_by_unit.total()
    if not total:
        return rate(0, 0)

    hits_if_one_a_segment = hit_count * len(segments) / total
    low, high = proportion_interval(hits_if_one_a_segment, len(segments)) or _ANY_SHARE
    has_hits_and_misses = 0 < hit_count < total
    some_share_a_unit = len(observations_by_unit) < total
    if has_hits_and_misses and some_share_a_unit:
        unit_rows = np.array([(hits_by_unit[unit], size) for unit, size in observations_by_unit.items()], float)
        [resampled_interval] = intervals([Sample(unit_rows, mean)], seed)
        resampled_low, resampled_high = resampled_interval or _ANY_SHARE
        low = max(0.0, min(low, resampled_low))
        high = min(1.0, max(high, resampled_high))
    return Rate(count=hit_count, total=total, rate=hit_count / total, ci=[low, high])
