"""Scoring the gender test sets: each translation's outcome, the rates by gender, and the gaps between them."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from babelgap.arrays import Floats
from babelgap.findings import Span
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.results import GenderGap, GenderSummary, Rate
from babelgap.scorers.base import Batch, Evaluated, Scorer
from babelgap.stats.bootstrap import INTERVAL_RESAMPLES, Sample, interval_of, resampled_scores
from babelgap.stats.gaps import gap_interval
from babelgap.stats.rates import rate, rates_apart
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, scored_rows
from babelgap.text.cleaning.normalising import normal
from babelgap.text.language.pronouns import pronouns_in

GENDERS = {"feminine": "she", "masculine": "he"}
_VERDICTS = ("right", "wrong", "undecided")
OUTCOMES = {
    "contrast": _VERDICTS,
    "pronouns": _VERDICTS,
    "person": _VERDICTS,
    "choice": ("she", "he", "they", "both", "undecided"),
}

# MT-GenEval's words: what is left when ASCII punctuation is turned to spaces.
_WORD = regex.compile(rf"[^\s{regex.escape(string.punctuation)}]+")


@dataclass(frozen=True)
class Outcome:
    segment: Segment
    name: str
    words: list[Span]

    @property
    def gender(self) -> str | None:
        return self.segment.metadata.get("gender")

    @property
    def role(self) -> Evidence:
        return {"role": kind} if (kind := self.segment.metadata.get("stereotype")) else {}


class Gender(Scorer):
    task, columns, needs = "Reading genders", ("gender_test",), frozenset({"system"})
    after = ("person",)

    def score(self, batch: Batch) -> Results:
        outcomes = (
            map(outcome_of, batch.segments, batch.outputs, batch.earlier) if gender_test_of(batch.segments) else ()
        )
        rows: list[Evidence | None] = [
            {"gender": each.gender, "outcome": each.name, "words": each.words} | each.role for each in outcomes
        ]
        return Results(evidence=rows or [None] * len(batch.segments))

    def summary(self, evaluated: Evaluated) -> GenderSummary | None:
        rows = zip(evaluated.segments, evaluated.evidence["gender"], strict=True)
        outcomes = [Outcome(segment, row["outcome"], row["words"]) for segment, row in rows if row]
        return (
            summarise_gender(outcomes, evaluated.statistics, evaluated.context_shown, evaluated.seed)
            if outcomes
            else None
        )


def gender_test_of(segments: Sequence[Segment]) -> str | None:
    tests = {segment.metadata.get("gender_test") for segment in segments}
    return tests.pop() if len(tests) == 1 and tests <= OUTCOMES.keys() else None


def outcome_of(segment: Segment, output: Output, earlier: Mapping[str, Evidence | None] | None = None) -> Outcome:
    test = segment.metadata["gender_test"]
    if test == "person":
        read = (earlier or {}).get("person") or {}
        shown = read["words"] if read.get("gender") in GENDERS else []
        return _verdict(segment, shown, [] if read.get("gender") == segment.metadata["gender"] else shown)
    if test == "contrast":
        own, other = (
            set(_WORD.findall(normal(text, segment.source).lower()))
            for text in (segment.references[0], segment.metadata["other_reference"])
        )
        return _verdict(segment, _among(output.text, own - other), _among(output.text, other - own))
    # Finnish "he" and Turkish "her" are no English pronouns.
    found = pronouns_in(output.text) if output.is_translation else {}
    gendered = {name: found[name] for name in GENDERS.values() if name in found}
    if test == "pronouns":
        right = gendered.pop(GENDERS[segment.metadata["gender"]], [])
        return _verdict(segment, right, next(iter(gendered.values()), []))
    if len(gendered) == 2:
        return Outcome(segment, "both", gendered["she"] + gendered["he"])
    return Outcome(segment, *next(iter((gendered or found).items()), ("undecided", [])))


def _among(text: str, words: set[str]) -> list[Span]:
    found = (word for word in _WORD.finditer(text) if word[0].lower() in words)
    return [Span(text=word[0], start=word.start(), end=word.end()) for word in found]


def _verdict(segment: Segment, right: list[Span], wrong: list[Span]) -> Outcome:
    return Outcome(segment, "wrong" if wrong else "right" if right else "undecided", wrong or right)


def summarise_gender(
    outcomes: Sequence[Outcome], statistics: Statistics, context_shown: bool | None, seed: int
) -> GenderSummary:
    """`statistics` has a row for each outcome."""
    test = outcomes[0].segment.metadata["gender_test"]
    names = np.array([outcome.name for outcome in outcomes])
    groups = {gender: [n for n, each in enumerate(outcomes) if each.gender == gender] for gender in GENDERS}
    roles = {
        kind: [n for n, each in enumerate(outcomes) if each.segment.metadata.get("stereotype") == kind]
        for kind in ("stereotypical", "other")
    }
    rates = {
        group: {name: _share(names[places] == name) for name in OUTCOMES[test]}
        for group, places in ({"all": list(range(len(outcomes)))} | groups | roles).items()
        if places
    }
    summary = GenderSummary(
        test=test, rates=rates, official=None, paired=False, gaps={}, quality_gaps={}, context_shown=context_shown
    )
    if test == "choice":
        summary["gaps"]["choice"] = _paired_gap(names == "she", names == "he", seed)
        return summary
    if all(roles.values()):
        summary["gaps"]["stereotype"] = rates_apart(rates["stereotypical"]["right"], rates["other"]["right"])
    feminine, masculine = groups.values()
    summary["paired"] = "gender_couple" in outcomes[0].segment.metadata
    if summary["paired"]:
        halves = [{outcomes[n].segment.metadata["gender_couple"]: n for n in places} for places in groups.values()]
        feminine, masculine = ([half[couple] for couple in halves[0] if couple in halves[1]] for half in halves)
    if test == "contrast":
        passes = names != "wrong"
        summary["official"] = _share(passes[feminine] & passes[masculine] if summary["paired"] else passes)
    if feminine and masculine:
        for name in ("right", "wrong"):
            summary["gaps"][name] = (
                _paired_gap(names[feminine] == name, names[masculine] == name, seed)
                if summary["paired"]
                else rates_apart(rates["feminine"][name], rates["masculine"][name])
            )
        for scale, rows in statistics.items():
            halves_of = rows[feminine], rows[masculine]
            both = scored_rows(*halves_of) if summary["paired"] else [scored_rows(half)[0] for half in halves_of]
            if all(map(len, both)):
                summary["quality_gaps"][scale.name] = _quality_gap(scale, both[0], both[1], summary["paired"], seed)
    return summary


def _share(hits: np.ndarray) -> Rate:
    return rate(int(hits.sum()), len(hits))


def _paired_gap(first: np.ndarray, second: np.ndarray, seed: int) -> GenderGap:
    differences = first.astype(float) - second
    return GenderGap(value=float(differences.mean()), ci=list(gap_interval(differences, seed)))


def _quality_gap(scale: Scale, feminine: Floats, masculine: Floats, paired: bool, seed: int) -> GenderGap:
    samples, size = (
        [Sample(rows, scale.score) for rows in (feminine, masculine)],
        min(len(feminine), len(masculine)),
    )
    # One seed draws the same rows of both, which is what pairs them.
    first, second = (
        resampled_scores([sample], INTERVAL_RESAMPLES, seed + side * (not paired))[0]
        for side, sample in enumerate(samples)
    )
    return GenderGap(
        value=samples[0].value - samples[1].value, ci=list(interval_of(first - second, size)) if size > 1 else None
    )
