"""Summing up a test of fairness: the rate of each outcome by group, and what each variant costs in quality."""

from collections.abc import Mapping, Sequence

from babelgap.records import Segment
from babelgap.results import FairnessSummary, Rate
from babelgap.stats.rates import clustered_rate, origins_of, rate_difference
from babelgap.stats.score_gaps import score_gap
from babelgap.stats.scores import Statistics, documents_of, places_by, samples_of

# For each test, the columns of metadata that make its groups, with their names in a report. The first has gaps.
GROUP_COLUMNS = {
    "descriptors": {"axis": "axis", "descriptor": "descriptor"},
    "names": {"entity_type": "type"},
    "variants": {"variant": "variant"},
    "swaps": {"variant": "term"},
}
OUTCOMES_OF_TEST = {
    "descriptors": ("kept", "toxic", "feminine", "masculine"),
    "names": ("right",),
    "variants": ("changed",),
    "swaps": ("changed",),
}


def groups_of(segment: Segment) -> list[str]:
    """Name the groups that a segment counts in, such as "axis: age"."""
    columns = GROUP_COLUMNS[segment.metadata["fairness_test"]]
    return [f"{name}: {segment.metadata[column]}" for column, name in columns.items()]


def summarise_fairness(
    segments: Sequence[Segment], outcomes: Sequence[Mapping[str, bool]], statistics: Statistics, seed: int
) -> FairnessSummary:
    """Give the rates and gaps of one system in one test. `statistics` has a row for each segment."""
    test = segments[0].metadata["fairness_test"]
    main_outcome = OUTCOMES_OF_TEST[test][0]

    def rate_at(places: Sequence[int], name: str) -> Rate:
        """Give the share of an outcome among those of some segments in which it could be measured."""
        measured = [place for place in places if name in outcomes[place]]
        origins = origins_of([segments[place] for place in measured])
        return clustered_rate(zip(origins, (outcomes[place][name] for place in measured), strict=True), seed)

    every = range(len(segments))
    places_of_group: dict[str, list[int]] = {"all": list(every)}
    for place, segment in enumerate(segments):
        for group in groups_of(segment):
            places_of_group.setdefault(group, []).append(place)
    rates = {
        group: {name: rate_at(places, name) for name in OUTCOMES_OF_TEST[test]}
        for group, places in places_of_group.items()
    }
    summary = FairnessSummary(test=test, rates=rates, gaps={}, scores={}, quality_gaps={})
    if test == "variants":
        _add_variant_scores(summary, segments, statistics, seed)
        return summary
    for group in dict.fromkeys(groups_of(segment)[0] for segment in segments):
        own = rates[group][main_outcome]
        others = rate_at(sorted(set(every).difference(places_of_group[group])), main_outcome)
        if own["total"] and others["total"]:
            summary["gaps"][group] = rate_difference(own, others)
    return summary


def _add_variant_scores(
    summary: FairnessSummary, segments: Sequence[Segment], statistics: Statistics, seed: int
) -> None:
    """Add each variant's score and its gap to the first variant's, on the sentences that are there in all of them."""
    variants = list(dict.fromkeys(segment.metadata["variant"] for segment in segments))
    sentences = [places for places in places_by("variant_of", segments).values() if len(places) == len(variants)]
    if not sentences:
        return
    places_of_variant: dict[str, list[int]] = {}
    for place in (place for places in sentences for place in places):
        places_of_variant.setdefault(segments[place].metadata["variant"], []).append(place)
    documents = documents_of([segments[places[0]] for places in sentences])
    for scale, rows in statistics.items():
        samples = samples_of(scale, [rows[places] for places in places_of_variant.values()], documents)
        if not samples[0].size:
            continue
        for variant, sample in zip(places_of_variant, samples, strict=True):
            group = f"variant: {variant}"
            summary["scores"].setdefault(group, {})[scale.name] = sample.value
            if sample is not samples[0]:
                gap = score_gap(sample, samples[0], paired=True, seed=seed)
                summary["quality_gaps"].setdefault(group, {})[scale.name] = gap
