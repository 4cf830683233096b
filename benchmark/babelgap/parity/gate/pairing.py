"""Setting each locale's cases beside the same cases of the reference locale, or of a baseline."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from babelgap.parity.gate.score_table import ScoresByCase, ScoreTable, all_scores, failing_share, mean_score
from babelgap.parity.gate.scores import CaseScore

_HALF = 0.5  # of a case's repeats


@dataclass(frozen=True)
class PairedSlice:
    """One locale's cases in one dimension, beside the same cases of the reference or of a baseline."""

    locale: str
    dimension: str
    target: ScoresByCase  # the locale's scores
    reference: ScoresByCase  # those that they are held against
    missing: int = 0  # cases that only `reference` has
    to_baseline: bool = False  # whether `reference` is the same locale in an earlier run

    def needs_control(self, case_id: str) -> bool:
        """Tell whether a case is held against its control's score.

        If its check does not apply to the control, as register does not in English, it is held against a perfect score.
        """
        return self.to_baseline or any(score.control for score in self.target[case_id])

    def fails_here_only(self, case_id: str) -> bool:
        """Tell whether a case fails in some repeat, while its control passes in all or is not needed."""
        if not any(score.failed for score in self.target[case_id]):
            return False
        if not self.needs_control(case_id):
            return True
        control = self.reference.get(case_id, ())
        return mean_score(control) is not None and not any(score.failed for score in control)

    def condition_of(self, case_id: str) -> Literal["broken", "flaky"] | None:
        """Tell how a case does worse than its control over its repeats. Give None if it does not.

        It is broken if it fails most repeats where its control passes most, and flaky if it only fails more of them.
        Where the control itself fails most repeats, the case is neither.
        """
        failing_here = failing_share(self.target[case_id])
        failing_in_control = failing_share(self.reference.get(case_id, ())) if self.needs_control(case_id) else 0
        if failing_here is None or failing_in_control is None:
            return None
        if failing_here <= failing_in_control or failing_in_control > _HALF:
            return None
        if failing_here > _HALF and failing_in_control < _HALF:
            return "broken"
        return "flaky"

    def control_scores(self) -> list[CaseScore]:
        """Give the scores of the controls of this locale's cases."""
        return [score for case_id in self.target for score in self.reference.get(case_id, ())]


def against_reference(
    table: ScoreTable, reference: str, locales: Sequence[str], required: Collection[str]
) -> Iterator[PairedSlice]:
    """Pair each locale with the reference locale in each dimension: those of the table, and those `required`."""
    dimensions = dict.fromkeys([*table.dimensions, *required])
    for locale in locales:
        for dimension in dimensions:
            if locale == reference:
                paired = _slice_of_reference(table, reference, dimension)
            else:
                paired = _slice_of_locale(table, locale, reference, dimension, is_required=dimension in required)
            if paired:
                yield paired


def _slice_of_reference(table: ScoreTable, reference: str, dimension: str) -> PairedSlice | None:
    """Give the reference locale a slice of its own only in a dimension that needs no control, such as a variant's."""
    cases = table.cases(reference, dimension)
    if not cases or any(score.control for score in all_scores(cases)):
        return None
    return PairedSlice(reference, dimension, target=cases, reference={})


def _slice_of_locale(
    table: ScoreTable, locale: str, reference: str, dimension: str, *, is_required: bool
) -> PairedSlice | None:
    """Pair a locale's cases in one dimension with their controls. Give None if the check does not apply to it.

    A locale with no score in the dimension still gets a slice if the dimension is required, or if it was asked none
    of the dimension's cases.
    """
    target = table.cases(locale, dimension)
    controls = table.cases(reference, dimension, control_of=locale)
    if is_required and not target:
        return PairedSlice(locale, dimension, target, controls, missing=len(controls))
    never_asked = controls.keys() - table.asked[locale]
    lacks_every_case = bool(controls) and len(never_asked) == len(controls)
    if target or lacks_every_case:
        return PairedSlice(locale, dimension, target, controls, missing=len(never_asked))
    return None


def against_baseline(table: ScoreTable, baseline: ScoreTable, locales: Sequence[str]) -> Iterator[PairedSlice]:
    """Pair each locale with the same locale of an earlier run, in each dimension that it has or has lost."""
    dimensions = dict.fromkeys([*table.dimensions, *baseline.dimensions])
    for locale in dict.fromkeys([*locales, *baseline.asked]):
        for dimension in dimensions:
            target = table.cases(locale, dimension)
            earlier = baseline.cases(locale, dimension)
            comparable = _without_edited_cases(earlier, target)
            missing = len(comparable.keys() - table.asked[locale])
            is_lost = bool(earlier) and (missing > 0 or dimension not in table.dimensions)
            if target or is_lost:
                yield PairedSlice(locale, dimension, target, comparable, missing, to_baseline=True)


def _without_edited_cases(earlier: ScoresByCase, current: ScoresByCase) -> ScoresByCase:
    """Give a baseline's cases without those whose item has been edited since, which are not the same cases."""
    kept = {}
    for case_id, scores in earlier.items():
        earlier_digest = scores[0].item
        current_digest = current[case_id][0].item if case_id in current else None
        if earlier_digest is None or current_digest is None or earlier_digest == current_digest:
            kept[case_id] = scores
    return kept
