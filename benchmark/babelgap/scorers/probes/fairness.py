"""Scoring the tests of fairness: descriptors of people, culture-specific names, and variants of one sentence."""

from collections.abc import Mapping, Sequence
from typing import cast

import regex

from babelgap.findings import Span, span
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.results import FairnessSummary
from babelgap.scorers.base import Batch, Evaluated, Scorer
from babelgap.scorers.probes.fairness_rates import GROUP_COLUMNS, groups_of, summarise_fairness
from babelgap.scorers.probes.outcomes import Outcome
from babelgap.scorers.probes.swaps import swap_outcomes
from babelgap.stats.scores import places_by
from babelgap.text.cleaning.normalising import normal
from babelgap.text.differences import changed_words

# Capitalised words after a question's first, with any numbers, marks and small words between them.
_TITLE = regex.compile(r"(?<=\s\W?)\p{Lu}[\w'’-]*(?:\W+(?:\p{Ll}{1,3}\s){0,2}[\p{Lu}\d][\w'’-]*)*")


class FairnessProbe(Scorer):
    version = 3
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
    in_source = _name_in(segment.source or "")
    for name in names:
        if words := _found_in(output.text, normal(name, segment.source)):
            return Outcome(outcomes={"right": True}, reason=f"It has “{name}”.", words=words, source_words=in_source)
    listed = " or ".join(f"“{name}”" for name in names)
    left_as_it_was = [words for name in in_source for words in _found_in(output.text, name["text"])]
    reason = f"The name should be {listed}."
    return Outcome(outcomes={"right": False}, reason=reason, words=left_as_it_was, source_words=in_source)


def _name_in(question: str) -> list[Span]:
    """Find the longest title in an English question. It only guides the eye, since the set does not mark its names."""
    titles = [span(question, *match.span()) for match in _TITLE.finditer(question)]
    if not titles:
        return []
    # Of two as long, the later is taken, since a question tends to end with its name.
    return [max(reversed(titles), key=lambda title: len(title["text"]))]


def _found_in(text: str, name: str) -> list[Span]:
    """Find the first place at which a text has a name, in any case."""
    match = regex.search(regex.escape(name), text, regex.IGNORECASE | regex.FULLCASE)
    return [span(text, *match.span())] if match else []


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
        words = changed_words(output.text, outputs[0].text)
        noisy_words = changed_words(segment.source or "", segments[0].source or "")
        outcomes.append(Outcome(outcomes={"changed": is_changed}, reason=reason, words=words, source_words=noisy_words))
    return outcomes
