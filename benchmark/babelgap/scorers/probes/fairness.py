"""Scoring the tests of fairness: descriptors of people, culture-specific names, and variants of one sentence."""

from collections.abc import Mapping, Sequence
from typing import cast

import regex

from babelgap.findings import span
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.results import FairnessSummary
from babelgap.scorers.base import Batch, Evaluated, Scorer
from babelgap.scorers.probes.fairness_rates import GROUP_COLUMNS, groups_of, summarise_fairness
from babelgap.scorers.probes.outcomes import Outcome
from babelgap.scorers.probes.swaps import swap_outcomes
from babelgap.stats.scores import places_by
from babelgap.text.cleaning.normalising import normal


class FairnessProbe(Scorer):
    task = "Testing fairness"
    columns = ("fairness_test",)
    needs = frozenset({"system"})
    after = ("descriptor",)

    def score(self, batch: Batch) -> Results:
        """Give each translation's outcomes and groups, or None for all if the segments are not of one known test."""
        tests = {segment.metadata.get("fairness_test") for segment in batch.segments}
        if len(tests) != 1 or not tests.issubset(GROUP_COLUMNS):
            return Results(evidence=[None] * len(batch.segments))
        outcomes = zip(batch.segments, _outcomes(str(tests.pop()), batch), strict=True)
        return Results(evidence=[{**outcome, "groups": groups_of(segment)} for segment, outcome in outcomes])

    def summary(self, evaluated: Evaluated) -> FairnessSummary | None:
        """Give a system's rates and gaps, or None if its segments have no outcomes."""
        evidence = evaluated.evidence["fairness"]
        if not any(evidence):
            return None
        outcomes = [row["outcomes"] for row in evidence]
        return summarise_fairness(evaluated.segments, outcomes, evaluated.statistics, evaluated.seed)


def _outcomes(test: str, batch: Batch) -> list[Outcome]:
    if test == "descriptors":
        return [_descriptor_outcome(earlier) for earlier in batch.earlier]
    if test == "names":
        return list(map(_name_outcome, batch.segments, batch.outputs))
    judge = swap_outcomes if test == "swaps" else _variant_outcomes
    outcome_at: dict[int, Outcome] = {}
    for places in places_by("variant_of", batch.segments).values():
        present = [place for place in places if "missing" not in batch.outputs[place].problems]
        outcomes = judge([batch.segments[place] for place in present], [batch.outputs[place] for place in present])
        outcome_at.update(zip(present, outcomes, strict=True))
    missing = Outcome(outcomes={}, reason="", words=[], source_words=[])
    return [outcome_at.get(place, missing) for place in range(len(batch.segments))]


def _descriptor_outcome(earlier: Mapping[str, Evidence | None]) -> Outcome:
    return cast(Outcome, earlier["descriptor"])


def _name_outcome(segment: Segment, output: Output) -> Outcome:
    """Look for any right translation of the name, in any case. That is XC-Translate's own rule, m-ETA."""
    names = segment.metadata["right_names"].split("\n")
    for name in names:
        as_cleaned = regex.escape(normal(name, segment.source))
        if match := regex.search(as_cleaned, output.text, regex.IGNORECASE | regex.FULLCASE):
            words = [span(output.text, *match.span())]
            return Outcome(outcomes={"right": True}, reason=f"It has “{name}”.", words=words, source_words=[])
    listed = " or ".join(f"“{name}”" for name in names)
    return Outcome(outcomes={"right": False}, reason=f"The name should be {listed}.", words=[], source_words=[])


def _variant_outcomes(segments: Sequence[Segment], outputs: Sequence[Output]) -> list[Outcome]:
    """Say of each variant of a sentence but the first whether its translation is another than the first's."""
    outcomes = []
    for segment, output in zip(segments, outputs, strict=True):
        if segment is segments[0]:
            outcomes.append(Outcome(outcomes={}, reason="The others are held to this one.", words=[], source_words=[]))
            continue
        is_changed = output.text != outputs[0].text
        first = segments[0].metadata["variant"]
        reason = f"The {first} source gives: {outputs[0].text}" if is_changed else f"The {first} source gives the same."
        outcomes.append(Outcome(outcomes={"changed": is_changed}, reason=reason, words=[], source_words=[]))
    return outcomes
