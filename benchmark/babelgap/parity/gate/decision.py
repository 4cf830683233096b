"""The whole report: every slice's decision, the gate's, and the examples behind them."""

from collections.abc import Iterator, Sequence
from typing import Any

from babelgap.files.tables import column_key
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.gate.examples import Examples, Redaction
from babelgap.parity.gate.gaps import (
    Comparison,
    ScoreTable,
    against_baseline,
    against_reference,
    control_results,
    listed,
)
from babelgap.parity.gate.policy import Policy
from babelgap.parity.gate.usage import usage_of
from babelgap.parity.review.people import check_judge, settle
from babelgap.parity.rubric import scales as rubric
from babelgap.parity.suite.locales import find_locale
from babelgap.parity_results import WEAK_SCORE, ControlResult, Example, ParityReport, ParitySlice, PolicyFacts, Usage
from babelgap.verdicts import WORST_FIRST, Decision, worst


def decide(evidence: Evidence, policy: Policy, redact: bool = False) -> ParityReport:
    table, plan, measured = ScoreTable(evidence.scores), evidence.plan, evidence.measured
    locales = plan.get("locales") or sorted(table.asked)
    reference = find_locale(str(policy.reference), locales, "The reference")
    policy = policy.changed(reference=reference)
    judged = [rubric.PREFIX + scale for scale in measured.get("scales", ())]
    comparisons = list(
        against_reference(table, reference, locales, judged if plan else _expected(evidence, table, policy))
    )
    judge = [
        check_judge(locale, evidence.scores, evidence.ratings, measured["anchors"].get(locale, ()), policy.min_ratings)
        for locale in (locales if judged else ())
    ]

    def sliced(comparison: Comparison, doubts: Sequence[str]) -> ParitySlice:
        involved = {comparison.locale} | (set() if comparison.to_baseline else {reference})
        suspect = [
            c["doubt"] for c in judge if c["doubt"] and c["locale"] in involved and comparison.dimension in judged
        ]
        found = comparison.slice(policy, [*suspect, *doubts])
        if suspect:  # the judge is at fault until people say otherwise, whichever way it leans
            found["decision"] = found["machine_decision"] = "review"
        return found

    slices, breakdown = [], []
    for comparison in comparisons:
        parts = list(comparison.parts(policy))
        whole = sliced(comparison, [])
        hidden = [f"fails on its {p['by']} {p['value']}" for p in parts if p["decision"] == "fail"]
        slices.append(sliced(comparison, hidden) if hidden and whole["decision"] != "fail" else whole)
        breakdown += parts
    regressions, against_before = [], []
    if before := evidence.baseline:
        changed = len({before.measured.get("measurement"), measured.get("measurement")} - {None}) > 1
        doubts = ["the baseline was measured with other checks or another rubric"] if changed else []
        against_before = list(against_baseline(table, ScoreTable(before.scores), locales))
        regressions = [sliced(each, doubts) for each in against_before]
    usage = [usage_of(locale, reference, evidence.answers) for locale in locales if evidence.answers]
    hide = Redaction(redact or plan.get("redact_all", False), plan.get("redact", ()))
    examples = Examples(evidence, reference, hide)
    doubtful = _doubtful_replies([*slices, *regressions], [*comparisons, *against_before], examples)
    settle([*slices, *regressions], evidence.reviews)
    for each in usage:
        each["cause"] = each["cause"] and hide(each["cause"])
    unfinished = list(_failed_requests(usage))
    unfinished += [hide(measured["judge_failure"])] if measured.get("judge_failure") else []
    controls = list(control_results(table, reference, policy))
    gated = [each for each in (*slices, *regressions) if each["gated"]]
    reasons = [*unfinished, *([] if gated else ["There is no gated slice, so nothing has been shown to pass."])]
    reasons += _mixed_builds(evidence)
    reasons += [_control_fault(each) for each in controls if each["reasons"]]
    least: Decision = worst([*(each["decision"] for each in controls), "review" if reasons else "pass"])
    declared = measured.get("declared_policy")
    slices.sort(key=_worst_first)
    places = {(each["locale"], each["dimension"]): place for place, each in enumerate(slices)}
    comparisons.sort(key=lambda each: places[each.locale, each.dimension])
    # The reference's own failures have no slice, unless its variants were asked.
    of_reference = [
        Comparison(reference, each["dimension"], table.cases(reference, each["dimension"]), {})
        for each in controls
        if each["failed"] and (reference, each["dimension"]) not in places
    ]
    decision = worst([least, *(each["decision"] for each in gated)])
    in_review = {(each["locale"], each["dimension"]) for each in gated if each["decision"] == "review"}
    return ParityReport(
        decision=decision,
        machine_decision=worst([least, *(each["machine_decision"] for each in gated)]),
        complete=not unfinished,
        resumes=bool(plan.get("known_build")),
        reasons=reasons,
        unchecked=measured.get("unchecked", []),
        reference=reference,
        policy=PolicyFacts(
            hash=policy.hash,
            declared=declared,
            overridden=declared not in (None, policy.hash),
            settings=policy.model_dump(mode="json", exclude_none=True),
        ),
        run=measured.get("run"),
        slices=slices,
        controls=controls,
        regressions=sorted(regressions, key=_worst_first),
        breakdown=sorted(breakdown, key=_worst_first),
        coverage=measured.get("coverage", []),
        usage=usage,
        judge=judge,
        examples=[example for each in (*comparisons, *of_reference) for example in examples.failing(each)],
        to_review=[example for key in sorted(in_review) for example in doubtful[key]],
    )


def _doubtful_replies(
    slices: Sequence[ParitySlice], comparisons: Sequence[Comparison], examples: Examples
) -> dict[tuple[str, str], list[Example]]:
    """The replies behind each slice in review, by its locale and dimension. Each slice is told which they are."""
    doubtful = {}
    for each, comparison in zip(slices, comparisons, strict=True):
        if each["machine_decision"] == "review":
            replies = doubtful[each["locale"], each["dimension"]] = examples.doubtful(comparison)
            each["doubtful"] = [reply["answer"] for reply in replies]
    return doubtful


def _control_fault(control: ControlResult) -> str:
    cases = f" It fails in {listed(control['failed'])}." if control["failed"] else ""
    owner = f" Owner: {control['owner']}." if control["owner"] else ""
    return f"{control['locale']} {control['dimension']}: {'; '.join(control['reasons'])}.{cases}{owner}"


def _mixed_builds(evidence: Evidence) -> list[str]:
    """A verdict is on one build. A server that names several models within a locale may have changed during the run."""
    if evidence.plan.get("known_build", True):
        return []
    for locale in evidence.plan["locales"]:
        models = sorted({row["model"] for row in evidence.answers if row["locale"] == locale and row["model"]})
        if len(models) > 1:
            return [
                f"The replies in {locale} came from several models ({listed(models)}), so the build may have changed "
                "during the run. Run it again, or name the build with --revision if it uses them all."
            ]
    return []


def _failed_requests(usage: Sequence[Usage]) -> Iterator[str]:
    for cause in dict.fromkeys(each["cause"] for each in usage if each["failed"]):
        own = [each for each in usage if each["failed"] and each["cause"] == cause]
        failed, asked = sum(each["failed"] for each in own), sum(each["requests"] for each in own)
        yield f"{', '.join(each['locale'] for each in own)} failed on {failed} of {asked} requests: {cause}"


def _expected(evidence: Evidence, table: ScoreTable, policy: Policy) -> list[str]:
    """A dimension that a locale lacks was not measured, unless a harness wrote the rows and left it out."""
    if all(score.item for score in evidence.scores) or any(score.control_of for score in evidence.scores):
        return []
    present = set(map(column_key, table.dimensions))
    return [*table.dimensions, *(name for name in policy.dimensions if name not in present)]


def _worst_first(gap: Any) -> tuple[Any, ...]:
    size = 1 if gap["gap"] is None else gap["gap"]
    # Failing everywhere leaves no gap, and is still worse than working everywhere.
    works = (gap["target"] or 0) >= WEAK_SCORE
    return WORST_FIRST.index(gap["decision"]), -gap["critical"], works, -round(size, 9), gap["locale"], gap["dimension"]
