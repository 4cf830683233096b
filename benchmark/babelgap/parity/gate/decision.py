"""The whole report: every slice's decision, the gate's, and the examples behind them."""

from collections.abc import Sequence

from babelgap.files.tables import column_key
from babelgap.parity.gate.evidence import GateEvidence
from babelgap.parity.gate.examples import ExampleFinder
from babelgap.parity.gate.gaps import control_results, decided_slice, part_gaps
from babelgap.parity.gate.pairing import PairedSlice, against_baseline, against_reference
from babelgap.parity.gate.policy import Policy
from babelgap.parity.gate.reasons import listed
from babelgap.parity.gate.score_table import ScoreTable
from babelgap.parity.gate.usage import usage_of
from babelgap.parity.redaction import Redaction
from babelgap.parity.review.people import settle
from babelgap.parity.rubric import scales as rubric
from babelgap.parity.rubric.agreement import check_judge
from babelgap.parity.suite.locales import find_locale
from babelgap.parity_results import (
    WEAK_SCORE,
    ControlResult,
    Gap,
    JudgeCheck,
    ParityReport,
    ParitySlice,
    PartGap,
    PolicyFacts,
    ReplyExample,
    Usage,
    slice_key,
)
from babelgap.records import served_model
from babelgap.verdicts import WORST_FIRST, Decision, worst


def decide(evidence: GateEvidence, policy: Policy, redact: bool = False) -> ParityReport:
    """Decide every slice of a run or a file of scores by a policy, and from those the gate.

    With `redact`, the report holds no prompt or reply.
    """
    table = ScoreTable(evidence.scores)
    locales = evidence.plan.get("locales") or sorted(table.asked)
    reference = find_locale(str(policy.reference), locales, "The reference")
    policy = policy.changed(reference=reference)
    redaction = Redaction(redact or evidence.plan.get("redact_all", False), evidence.plan.get("redact", ()))
    examples = ExampleFinder(evidence, reference, redaction)

    decider = _SliceDecider(evidence, policy, reference, locales)
    pairings = list(against_reference(table, reference, locales, _required_dimensions(evidence, table, policy)))
    slices = []
    breakdown = []
    for paired in pairings:
        parts = list(part_gaps(paired, policy))
        slices.append(decider.with_parts(paired, parts))
        breakdown += parts
    regressions = _regressions(evidence, table, locales, decider)
    doubtful = _mark_doubtful_replies([*slices, *regressions], examples)
    settle([*slices, *regressions], evidence.reviews)
    slices.sort(key=_worst_first)
    gated = [parity_slice for parity_slice in (*slices, *regressions) if parity_slice["gated"]]

    controls = list(control_results(table, reference, policy))
    usage = _usage_by_locale(evidence, locales, reference, redaction)
    unfinished = _unfinished_work(evidence, usage, redaction)
    reasons = [*unfinished, *_other_reasons_of_gate(evidence, gated, controls)]
    apart_from_slices: list[Decision] = [control["decision"] for control in controls]
    apart_from_slices.append("review" if reasons else "pass")
    return ParityReport(
        decision=worst([*apart_from_slices, *(parity_slice["decision"] for parity_slice in gated)]),
        machine_decision=worst([*apart_from_slices, *(parity_slice["machine_decision"] for parity_slice in gated)]),
        complete=not unfinished,
        resumes=bool(evidence.plan.get("known_build")),
        reasons=reasons,
        unchecked=evidence.measured.get("unchecked", []),
        reference=reference,
        policy=_policy_facts(policy, evidence.measured.get("declared_policy")),
        run=evidence.measured.get("run"),
        slices=slices,
        controls=controls,
        regressions=sorted(regressions, key=_worst_first),
        breakdown=sorted(breakdown, key=_worst_first),
        coverage=evidence.measured.get("coverage", []),
        usage=usage,
        judge=decider.judge_checks,
        examples=_failing_replies(slices, pairings, controls, table, examples),
        to_review=_replies_to_review(gated, doubtful),
    )


class _SliceDecider:
    """Decides slices by a policy, and keeps those of a judge in review until the judge can be believed."""

    def __init__(self, evidence: GateEvidence, policy: Policy, reference: str, locales: Sequence[str]) -> None:
        self._policy = policy
        self._reference = reference
        self._judged_dimensions = _judged_dimensions(evidence)
        self.judge_checks: list[JudgeCheck] = []
        if self._judged_dimensions:
            for locale in locales:
                anchors = evidence.measured["anchors"].get(locale, ())
                check = check_judge(locale, evidence.scores, evidence.ratings, anchors, policy.min_ratings)
                self.judge_checks.append(check)

    def with_parts(self, paired: PairedSlice, parts: Sequence[PartGap]) -> ParitySlice:
        """Decide a slice. If it does not fail as a whole but one of its parts does, it needs a review."""
        whole = self.with_doubts(paired, [])
        doubts = [f"fails on its {part['by']} {part['value']}" for part in parts if part["decision"] == "fail"]
        if doubts and whole["decision"] != "fail":
            return self.with_doubts(paired, doubts)
        return whole

    def with_doubts(self, paired: PairedSlice, doubts: Sequence[str]) -> ParitySlice:
        """Decide a slice, which cannot pass if there are any `doubts`, or any of the judge that scored it."""
        doubts_of_judge = self._doubts_of_judge(paired)
        parity_slice = decided_slice(paired, self._policy, [*doubts_of_judge, *doubts])
        if doubts_of_judge:  # the judge is at fault until people say otherwise, whichever way it leans
            parity_slice["decision"] = "review"
            parity_slice["machine_decision"] = "review"
        return parity_slice

    def _doubts_of_judge(self, paired: PairedSlice) -> list[str]:
        """Give the reasons not to believe the judge on either side of a slice, if the judge scored that slice."""
        if paired.dimension not in self._judged_dimensions:
            return []
        locales = {paired.locale} if paired.to_baseline else {paired.locale, self._reference}
        return [check["doubt"] for check in self.judge_checks if check["doubt"] and check["locale"] in locales]


def _judged_dimensions(evidence: GateEvidence) -> list[str]:
    """Name the dimensions that a run's judge scored: one for each scale of its rubric."""
    return [rubric.PREFIX + scale for scale in evidence.measured.get("scales", ())]


def _required_dimensions(evidence: GateEvidence, table: ScoreTable, policy: Policy) -> list[str]:
    """Name the dimensions that every locale must have, so that one without them is reported as not measured.

    A harness leaves out a check that does not apply, so of a run only the judge's are required, and of a harness's
    rows none. Any other file must have every dimension that is in it or in the policy.
    """
    if evidence.plan:
        return _judged_dimensions(evidence)
    is_from_our_harness = all(score.item for score in evidence.scores)
    is_from_another_harness = any(score.control_of for score in evidence.scores)
    if is_from_our_harness or is_from_another_harness:
        return []
    in_file = set(map(column_key, table.dimensions))
    only_in_policy = [name for name in policy.dimensions if name not in in_file]
    return [*table.dimensions, *only_in_policy]


def _regressions(
    evidence: GateEvidence, table: ScoreTable, locales: Sequence[str], decider: _SliceDecider
) -> list[ParitySlice]:
    """Decide each locale against its own scores in the baseline, if there is one."""
    baseline = evidence.baseline
    if not baseline:
        return []
    earlier_measurement = baseline.measured.get("measurement")
    measurement = evidence.measured.get("measurement")
    doubts = []
    if earlier_measurement is not None and measurement is not None and earlier_measurement != measurement:
        doubts.append("the baseline was measured with other checks or another rubric")
    pairings = against_baseline(table, ScoreTable(baseline.scores), locales)
    return [decider.with_doubts(paired, doubts) for paired in pairings]


def _mark_doubtful_replies(
    slices: Sequence[ParitySlice], examples: ExampleFinder
) -> dict[tuple[str, str], list[ReplyExample]]:
    """Write into each slice in review which of its replies are in doubt, and give those by locale and dimension."""
    doubtful = {}
    for parity_slice in slices:
        if parity_slice["machine_decision"] == "review":
            replies = examples.doubtful(parity_slice["locale"], parity_slice["dimension"])
            parity_slice["doubtful"] = [reply["answer"] for reply in replies]
            doubtful[slice_key(parity_slice)] = replies
    return doubtful


def _replies_to_review(
    gated: Sequence[ParitySlice], doubtful: dict[tuple[str, str], list[ReplyExample]]
) -> list[ReplyExample]:
    """Give the doubtful replies of the gated slices that no reviewer has settled yet."""
    in_review = {slice_key(parity_slice) for parity_slice in gated if parity_slice["decision"] == "review"}
    return [reply for key in sorted(in_review) for reply in doubtful[key]]


def _failing_replies(
    slices: Sequence[ParitySlice],
    pairings: Sequence[PairedSlice],
    controls: Sequence[ControlResult],
    table: ScoreTable,
    examples: ExampleFinder,
) -> list[ReplyExample]:
    """Give examples of the failing replies of each slice, in the order of `slices`, and then of the reference."""
    pairing_of = {(paired.locale, paired.dimension): paired for paired in pairings}
    replies = []
    for parity_slice in slices:
        replies += examples.failing(pairing_of[slice_key(parity_slice)])
    # The reference's own failures have no slice, unless its variants were asked.
    for control in controls:
        if control["failed"] and slice_key(control) not in pairing_of:
            cases = table.cases(control["locale"], control["dimension"])
            replies += examples.failing(PairedSlice(control["locale"], control["dimension"], cases, reference={}))
    return replies


def _usage_by_locale(
    evidence: GateEvidence, locales: Sequence[str], reference: str, redaction: Redaction
) -> list[Usage]:
    """Give the usage of each locale, with the cause of its failures redacted. A file of scores has none."""
    if not evidence.answers:
        return []
    usages = [usage_of(locale, reference, evidence.answers) for locale in locales]
    for usage in usages:
        if usage["cause"]:
            usage["cause"] = redaction.of_text(usage["cause"])
    return usages


def _unfinished_work(evidence: GateEvidence, usages: Sequence[Usage], redaction: Redaction) -> list[str]:
    """Say which requests failed, in a sentence for each cause, and why the judge did not finish if it did not."""
    failing_by_cause: dict[str | None, list[Usage]] = {}
    for usage in usages:
        if usage["failed"]:
            failing_by_cause.setdefault(usage["cause"], []).append(usage)
    sentences = []
    for cause, failing in failing_by_cause.items():
        locales = ", ".join(usage["locale"] for usage in failing)
        failed = sum(usage["failed"] for usage in failing)
        asked = sum(usage["requests"] for usage in failing)
        sentences.append(f"{locales} failed on {failed} of {asked} requests: {cause}")
    if evidence.measured.get("judge_failure"):
        sentences.append(redaction.of_text(evidence.measured["judge_failure"]))
    return sentences


def _other_reasons_of_gate(
    evidence: GateEvidence, gated: Sequence[ParitySlice], controls: Sequence[ControlResult]
) -> list[str]:
    """Say what keeps even a finished run from passing, whatever its slices show."""
    reasons = []
    if not gated:
        reasons.append("There is no gated slice, so nothing has been shown to pass.")
    mixed_builds = _doubt_of_mixed_builds(evidence)
    if mixed_builds:
        reasons.append(mixed_builds)
    reasons += [_control_fault(control) for control in controls if control["reasons"]]
    return reasons


def _control_fault(control: ControlResult) -> str:
    """Say why the reference locale fails a dimension, in which cases, and who owns that."""
    text = f"{control['locale']} {control['dimension']}: {'; '.join(control['reasons'])}."
    if control["failed"]:
        text += f" It fails in {listed(control['failed'])}."
    if control["owner"]:
        text += f" Owner: {control['owner']}."
    return text


def _doubt_of_mixed_builds(evidence: GateEvidence) -> str | None:
    """Say if a server of an unknown build named several models within one locale.

    A verdict is on one build, and such a server may have changed during the run.
    """
    if evidence.plan.get("known_build", True):
        return None
    for locale in evidence.plan["locales"]:
        named = (row["model"] for row in evidence.answers if row["locale"] == locale and row["model"])
        models = sorted(set(map(served_model, named)))
        if len(models) > 1:
            return (
                f"The replies in {locale} came from several models ({listed(models)}), so the build may have changed "
                "during the run. Run it again, or name the build with --revision if it uses them all."
            )
    return None


def _policy_facts(policy: Policy, declared_hash: str | None) -> PolicyFacts:
    """Describe the policy in use. It is overridden if the run recorded the hash of another."""
    return PolicyFacts(
        hash=policy.hash,
        declared=declared_hash,
        overridden=declared_hash is not None and declared_hash != policy.hash,
        settings=policy.model_dump(mode="json", exclude_none=True),
    )


def _worst_first(gap: Gap) -> tuple[int, int, bool, float, str, str]:
    """Give the key that sorts gaps by decision, then most critical failures, then weak scores, then widest gap."""
    width = 1 if gap["gap"] is None else round(gap["gap"], 9)  # rounded, so that equal gaps go by their names
    # Failing everywhere leaves no gap, and is still worse than working everywhere.
    mostly_works = (gap["target"] or 0) >= WEAK_SCORE
    return WORST_FIRST.index(gap["decision"]), -gap["critical"], mostly_works, -width, gap["locale"], gap["dimension"]
