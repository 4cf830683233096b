"""From a slice's paired scores to its gap, and from its gap to its decision."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from babelgap.arrays import Floats
from babelgap.files.fingerprints import fingerprint
from babelgap.parity.gate.pairing import PairedSlice
from babelgap.parity.gate.policy import DimensionLimits, Policy
from babelgap.parity.gate.reasons import breaches, reasons_to_fail, reasons_to_review
from babelgap.parity.gate.score_table import (
    ScoresByCase,
    ScoreTable,
    all_scores,
    case_means,
    critical_failures,
    mean_of_cases,
    mean_score,
)
from babelgap.parity.gate.scores import PARTS, CaseScore
from babelgap.parity.suite.locales import for_locale
from babelgap.parity_results import ControlResult, Gap, ParitySlice, PartGap
from babelgap.stats.gaps import cases_to_settle, gap_interval
from babelgap.verdicts import worst

_PERFECT_SCORE = 1.0


@dataclass(frozen=True)
class _PairedMeans:
    """The mean score of each case that is scored on both sides of a slice."""

    case_ids: list[str]  # every case that has a control or needs none, whether it is scored or not
    reference: Floats
    target: Floats

    @property
    def differences(self) -> Floats:
        """Give how far each case falls short of its control."""
        return self.reference - self.target


def decided_slice(paired: PairedSlice, policy: Policy, doubts: Sequence[str]) -> ParitySlice:
    """Measure a slice and decide it. `doubts` are reasons from outside it, with any of which it cannot pass."""
    limits = policy.of(paired.dimension)
    if paired.to_baseline:
        # The floor and the critical cases are gated already, in the locale's slice against the reference.
        limits = limits.changed(floor=None, critical=False)
    means = _paired_means(paired)
    gap = _decided_gap(paired, means, policy, limits)
    if policy.rule == "interval" and gap["decision"] != "fail":
        gap["more_cases"] = _more_cases_needed(gap, means, policy)
    if doubts:
        gap["reasons"] = [*doubts, *gap["reasons"]]
        gap["decision"] = worst([gap["decision"], "review"])
    return ParitySlice(
        **gap,
        machine_decision=gap["decision"],
        review=None,
        doubtful=[],
        gated=limits.gated,
        evidence=_evidence_digest(paired, gap),
        owner=limits.owner or for_locale(policy.owners, paired.locale),
    )


def part_gaps(paired: PairedSlice, policy: Policy) -> Iterator[PartGap]:
    """Measure and decide each family, risk tier, label and origin of a slice's cases by itself."""
    limits = policy.of(paired.dimension).changed(floor=None)  # a few cases would miss a floor by chance
    for field in PARTS:
        groups = _grouped_by(field, paired.target)
        # A lone group is the slice over again. But a reader has to know if all its cases are translated ones.
        if len(groups) == 1 and field != "origin":
            continue
        for value, cases in groups.items():
            if value is not None:
                part = replace(paired, target=cases, missing=0)
                gap = _decided_gap(part, _paired_means(part), policy, limits)
                yield PartGap(**gap, by=field, value=value)


def _grouped_by(field: str, cases: ScoresByCase) -> dict[str | None, dict[str, Sequence[CaseScore]]]:
    """Group some cases by a field of their scores, such as `family`."""
    groups: dict[str | None, dict[str, Sequence[CaseScore]]] = defaultdict(dict)
    for case_id, scores in cases.items():
        groups[getattr(scores[0], field)][case_id] = scores
    return groups


def _paired_means(paired: PairedSlice) -> _PairedMeans:
    """Set the mean of each case's repeats beside its control's, or beside a perfect score if it needs no control."""
    case_ids = sorted(case for case in paired.target if case in paired.reference or not paired.needs_control(case))
    reference_means = []
    target_means = []
    for case_id in case_ids:
        reference_mean = mean_score(paired.reference[case_id]) if paired.needs_control(case_id) else _PERFECT_SCORE
        target_mean = mean_score(paired.target[case_id])
        if reference_mean is not None and target_mean is not None:
            reference_means.append(reference_mean)
            target_means.append(target_mean)
    return _PairedMeans(case_ids, np.array(reference_means, float), np.array(target_means, float))


def _decided_gap(paired: PairedSlice, means: _PairedMeans, policy: Policy, limits: DimensionLimits) -> Gap:
    """Measure a gap, and fail it if there is a reason to. If not, it passes unless there is a reason to review it."""
    gap = _measured_gap(paired, means, limits, policy.seed)
    failures = reasons_to_fail(paired, gap, policy, limits)
    if failures:
        gap["decision"] = "fail"
        gap["reasons"] = failures
        return gap
    doubts = reasons_to_review(paired, gap, policy, limits)
    gap["decision"] = "review" if doubts else "pass"
    gap["reasons"] = doubts
    return gap


def _measured_gap(paired: PairedSlice, means: _PairedMeans, limits: DimensionLimits, seed: int) -> Gap:
    """Work out a slice's counts, scores, gap and interval. Its decision and reasons are left for the caller to set."""
    assert limits.max_gap is not None, "Policy.of gives every dimension a limit"
    scored_cases = len(means.target)
    gap = Gap(
        locale=paired.locale,
        dimension=paired.dimension,
        n=scored_cases,
        target=None,
        reference=None,
        gap=None,
        ci=None,
        failed_here_only=sum(paired.fails_here_only(case_id) for case_id in means.case_ids),
        broken=[case_id for case_id in means.case_ids if paired.condition_of(case_id) == "broken"],
        flaky=[case_id for case_id in means.case_ids if paired.condition_of(case_id) == "flaky"],
        unscored=len(means.case_ids) - scored_cases,
        missing=paired.missing,
        uncontrolled=len(paired.target) - len(means.case_ids),
        critical=critical_failures(paired.target, limits),
        limit=limits.max_gap,
        floor=limits.floor,
        decision="review",
        reasons=[],
        more_cases=None,
    )
    if not scored_cases:
        return gap
    has_controls = any(paired.needs_control(case_id) for case_id in means.case_ids)
    # A case can beat its control, but it cannot beat a perfect score.
    least_difference = -1.0 if has_controls else 0.0
    gap["target"] = float(means.target.mean())
    gap["reference"] = float(means.reference.mean()) if has_controls else None
    gap["gap"] = float(means.differences.mean())
    gap["ci"] = list(gap_interval(means.differences, seed, least_difference))
    return gap


def _more_cases_needed(gap: Gap, means: _PairedMeans, policy: Policy) -> int | None:
    """Estimate how many more cases would settle a gap. Give None if it passes already, or if no number would."""
    is_within_limit = gap["ci"] is not None and gap["ci"][1] <= gap["limit"]
    if is_within_limit and gap["n"] >= policy.min_cases:
        return None
    needed = cases_to_settle(means.differences, gap["limit"], policy.seed)
    if needed is None:
        return None
    return max(needed, policy.min_cases) - gap["n"]


def _evidence_digest(paired: PairedSlice, gap: Gap) -> str:
    """Give a fingerprint of a slice's answers, scores, limit and reasons. A review lapses when any of them changes."""
    sides = []
    for scores in (all_scores(paired.target), paired.control_scores()):
        sides.append(sorted((score.case_id, str(score.score), str(score.answer)) for score in scores))
    return fingerprint(paired.locale, paired.dimension, paired.to_baseline, sides, gap["limit"], gap["reasons"])


def control_results(table: ScoreTable, reference: str, policy: Policy) -> Iterator[ControlResult]:
    """Give how the reference locale itself does in each dimension. Floors and critical checks bind it too."""
    for dimension in table.dimensions:
        cases = table.cases(reference, dimension)
        if not cases:
            continue
        limits = policy.of(dimension)
        reasons = breaches(cases, limits) if limits.gated else []
        yield ControlResult(
            locale=reference,
            dimension=dimension,
            n=len(case_means(cases)),
            score=mean_of_cases(cases),
            critical=critical_failures(cases, limits),
            decision="fail" if reasons else "pass",
            reasons=reasons,
            failed=[case_id for case_id, scores in cases.items() if any(score.failed for score in scores)],
            owner=limits.owner or for_locale(policy.owners, reference),
        )
