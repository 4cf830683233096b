"""Findings against the errors that raters marked in MQM or ESA: each type's precision and recall."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import regex

from babelgap.errors import InputError
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.files.marks import Mark
from babelgap.findings import Finding, Span, overlap, span
from babelgap.inputs.systems import SystemOutputs
from babelgap.results import HumanAgreement, TypeAccuracy
from babelgap.scorers.human_score_files import SegmentRating
from babelgap.scorers.human_scores import HumanScores
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.rates import Origin, clustered_rate, origins_of
from babelgap.text.cleaning.normalising import normal

ANY_TYPE = "any"
_MAJOR_ERRORS = "major errors"
# What the name of a raters' category holds, if it is about what one of our types looks for.
_CATEGORY_OF_TYPE = {
    "omission": "omission",
    "addition": "addition",
    "untranslated": "untranslated|non-translation|source language fragment",
    "term": "terminology",
    "name": "named entity",
    "markup": "markup",
    "mistranslation": "mistranslation",
    "bias": "gender",
}

RatingsOfSystem = list[list[SegmentRating]]  # for each segment


@dataclass(frozen=True)
class _PlacedMark:
    mark: Mark
    words: Span | None  # in the text that findings refer to. None if the rater named no words, or cleaning took them


@dataclass(frozen=True)
class _RatedSegment:
    origin: Origin
    marks: list[_PlacedMark]
    findings: Mapping[str, list[Finding]]  # by each type that could check it. Under `any`, each fault is there once


def marked_ratings(human: HumanScores, systems: Sequence[SystemOutputs]) -> list[RatingsOfSystem]:
    """Find each system's ratings. Refuse a file that has none of them, or no marked words."""
    by_system = [
        human.ratings_of(each.name, "", each.pair, each.segments, [text or "" for text in each.texts])
        for each in systems
    ]
    every = [rating for system in by_system for ratings in system for rating in ratings]
    if not every:
        raise InputError(
            f"{human.path} rates none of these translations. Name each system as it does: {', '.join(human.systems)}."
        )
    if any(rating.marks is None for rating in every):
        raise InputError(f"{human.path} has scores, but no marked words. Give MQM's TSV file, or ESA's export.")
    return by_system


def agreement_with_marks(
    systems: Sequence[EvaluatedSystem], ratings: Sequence[RatingsOfSystem], types: Sequence[str]
) -> HumanAgreement:
    """Measure each type of finding, and all together, on the segments that people rated."""
    rated = [segment for each in zip(systems, ratings, strict=True) for segment in _rated_segments(*each)]
    return HumanAgreement(rated=len(rated), types={name: _accuracy(rated, name) for name in (*types, ANY_TYPE)})


def _rated_segments(system: EvaluatedSystem, by_segment: RatingsOfSystem) -> Iterator[_RatedSegment]:
    """Put the marks of all of a segment's raters beside its findings."""
    for place, origin in enumerate(origins_of(system.segments)):
        output = system.outputs[place]
        if not by_segment[place] or "missing" in output.problems:
            continue
        source = system.segments[place].source or ""
        marks = []
        for rating in by_segment[place]:
            as_rated = {"source": rating.source or source, "translation": rating.translation or output.raw}
            as_checked = {"source": normal(source, source), "translation": output.text}
            marks += [_placed(each, as_rated[each.side], as_checked[each.side]) for each in rating.marks or ()]
        findings = {name: each.findings_at(place) for name, each in system.results.items() if each.has_checked(place)}
        yield _RatedSegment(origin, marks, findings | {ANY_TYPE: system.findings_at(place)})


def _placed(mark: Mark, as_rated: str, as_checked: str) -> _PlacedMark:
    """Find a mark's words in the cleaned text, as near as may be to where they stood in the text that was rated."""
    if mark.start is None:
        return _PlacedMark(mark, None)
    start = mark.start
    words = normal(as_rated[start : mark.end], as_rated).split()
    matches = regex.finditer(r"\s*".join(map(regex.escape, words)), as_checked) if words else ()
    nearest = min(matches, key=lambda match: abs(match.start() - start), default=None)
    return _PlacedMark(mark, span(as_checked, *nearest.span()) if nearest else None)


def _lies_on(finding: Finding, placed: _PlacedMark) -> bool:
    """Tell whether a finding and a mark share any character, or both say that something is missing."""
    if placed.words and any(overlap(words, placed.words) for words in finding[placed.mark.side]):
        return True
    # What is missing is marked in the source, at its place in the translation, or nowhere.
    is_in_source = placed.words is not None and placed.mark.side == "source"
    finds_loss = bool(finding["source"]) and not finding["translation"]
    return finds_loss and "omission" in placed.mark.category and not is_in_source


def _accuracy(rated: Sequence[_RatedSegment], name: str) -> TypeAccuracy:
    """Give a type's precision, and its recall of the raters' own category for it, or else of their major errors."""
    category = regex.compile(_CATEGORY_OF_TYPE.get(name, "(?!)"))
    has_category = any(category.search(each.mark.category) for segment in rated for each in segment.marks)
    right: list[tuple[Origin, bool]] = []
    found: list[tuple[Origin, bool]] = []
    for segment in rated:
        if name not in segment.findings:
            continue
        findings = segment.findings[name]
        for each in findings:
            right.append((segment.origin, any(_lies_on(each, mark) for mark in segment.marks)))
        for placed in segment.marks:
            is_sought = category.search(placed.mark.category) if has_category else placed.mark.is_major
            if is_sought:
                found.append((segment.origin, any(_lies_on(each, placed) for each in findings)))
    return TypeAccuracy(
        precision=clustered_rate(right, DEFAULT_SEED),
        recall=clustered_rate(found, DEFAULT_SEED),
        recall_of=f"errors of {name}" if has_category else _MAJOR_ERRORS,
    )
