"""Scoring the gender test sets: whether each translation has the gender that it should, or which one it chose."""

import string
from collections.abc import Mapping, Sequence

import regex

from babelgap.findings import Span, span
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.results import GenderSummary
from babelgap.scorers.base import Batch, Evaluated, Scorer
from babelgap.scorers.probes.gender_rates import GENDERS, OUTCOMES_OF_TEST, GenderOutcome, summarise_gender
from babelgap.text.cleaning.normalising import normal
from babelgap.text.language.pronouns import pronouns_in

# MT-GenEval's words: what is left when ASCII punctuation is turned to spaces.
_WORD = regex.compile(rf"[^\s{regex.escape(string.punctuation)}]+")
_PRONOUN_OF = {"feminine": "she", "masculine": "he"}
_OTHER_PRONOUN_OF = {"feminine": "he", "masculine": "she"}


class GenderProbe(Scorer):
    task = "Reading genders"
    columns = ("gender_test",)
    needs = frozenset({"system"})
    after = ("person",)

    def score(self, batch: Batch) -> Results:
        """Give each translation's outcome, or None for all if the segments are not of one known test."""
        if not _are_of_one_test(batch.segments):
            return Results(evidence=[None] * len(batch.segments))
        outcomes = map(outcome_of, batch.segments, batch.outputs, batch.earlier)
        return Results(evidence=[_as_evidence(outcome) for outcome in outcomes])

    def summary(self, evaluated: Evaluated) -> GenderSummary | None:
        """Give a system's rates and gaps, or None if none of its segments has an outcome."""
        rows = zip(evaluated.segments, evaluated.evidence["gender"], strict=True)
        outcomes = [GenderOutcome(segment, row["outcome"], row["words"]) for segment, row in rows if row]
        if not outcomes:
            return None
        return summarise_gender(outcomes, evaluated.statistics, evaluated.context_shown, evaluated.seed)


def _are_of_one_test(segments: Sequence[Segment]) -> bool:
    tests = {segment.metadata.get("gender_test") for segment in segments}
    return len(tests) == 1 and tests.pop() in OUTCOMES_OF_TEST


def _as_evidence(outcome: GenderOutcome) -> Evidence:
    """Give an outcome as it is stored."""
    evidence: Evidence = {"gender": outcome.gender, "outcome": outcome.name, "words": outcome.words}
    if outcome.stereotype:
        evidence["role"] = outcome.stereotype
    return evidence


def outcome_of(segment: Segment, output: Output, earlier: Mapping[str, Evidence | None] | None = None) -> GenderOutcome:
    """Judge a translation by its segment's test. The person test needs the `earlier` evidence of the person scorer."""
    test = segment.metadata["gender_test"]
    if test == "person":
        return _person_outcome(segment, earlier.get("person") if earlier else None)
    if test == "contrast":
        return _contrast_outcome(segment, output.text)
    # Finnish "he" and Turkish "her" are no English pronouns.
    pronouns = pronouns_in(output.text) if output.is_translation else {}
    if test == "pronouns":
        return _pronoun_outcome(segment, pronouns)
    return _choice_outcome(segment, pronouns)


def _person_outcome(segment: Segment, person: Evidence | None) -> GenderOutcome:
    """Compare the gender that the person scorer read in a translation with the one that the test set gives."""
    if not person or person.get("gender") not in GENDERS:
        return _verdict(segment, right=[], wrong=[])
    if person["gender"] == segment.metadata["gender"]:
        return _verdict(segment, right=person["words"], wrong=[])
    return _verdict(segment, right=[], wrong=person["words"])


def _contrast_outcome(segment: Segment, translation: str) -> GenderOutcome:
    """Look for the words that only the right reference has, and those that only the other gender's reference has."""
    right_words = _words_of_reference(segment.references[0], segment)
    wrong_words = _words_of_reference(segment.metadata["other_reference"], segment)
    return _verdict(
        segment,
        right=_spans_of(right_words - wrong_words, translation),
        wrong=_spans_of(wrong_words - right_words, translation),
    )


def _pronoun_outcome(segment: Segment, pronouns: Mapping[str, list[Span]]) -> GenderOutcome:
    """Look for English pronouns of the right gender, and of the other."""
    gender = segment.metadata["gender"]
    right = pronouns.get(_PRONOUN_OF[gender], [])
    wrong = pronouns.get(_OTHER_PRONOUN_OF[gender], [])
    return _verdict(segment, right, wrong)


def _choice_outcome(segment: Segment, pronouns: Mapping[str, list[Span]]) -> GenderOutcome:
    """Say which pronoun a translation chose where the source leaves it open. “They” counts only without she or he."""
    if "she" in pronouns and "he" in pronouns:
        return GenderOutcome(segment, "both", pronouns["she"] + pronouns["he"])
    for choice in ("she", "he", "they"):
        if choice in pronouns:
            return GenderOutcome(segment, choice, pronouns[choice])
    return GenderOutcome(segment, "undecided", [])


def _words_of_reference(reference: str, segment: Segment) -> set[str]:
    """Give a reference's distinct words, normalised and in lower case."""
    return set(_WORD.findall(normal(reference, segment.source).lower()))


def _spans_of(lower_words: set[str], text: str) -> list[Span]:
    """Find where a text has any of these words, in any case."""
    return [span(text, *word.span()) for word in _WORD.finditer(text) if word[0].lower() in lower_words]


def _verdict(segment: Segment, right: list[Span], wrong: list[Span]) -> GenderOutcome:
    """Call a translation wrong for any word of the wrong gender, else right for any of the right, else undecided."""
    if wrong:
        return GenderOutcome(segment, "wrong", wrong)
    if right:
        return GenderOutcome(segment, "right", right)
    return GenderOutcome(segment, "undecided", [])
