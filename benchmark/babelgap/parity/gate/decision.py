"""The whole report: every slice's decision, the gate's, and the examples behind them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from babelgap.files.tables import column_key
from babelgap.parity.checks.phrases import masked
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.gate.gaps import (
    ORDER,
    Comparison,
    ScoreTable,
    against_baseline,
    against_reference,
    control_results,
    worst,
)
from babelgap.parity.gate.policy import Policy
from babelgap.parity.gate.scores import Score
from babelgap.parity.gate.usage import usage_of
from babelgap.parity.review.people import check_judge, settle
from babelgap.parity.rubric import scales as rubric
from babelgap.parity.suite.locales import find_locale
from babelgap.parity_results import WEAK_SCORE, Decision, Example, ParityReport, ParitySlice, PolicyFacts, Side

_EXAMPLES_A_SLICE = 5
_LONGEST_SHOWN = 4000
_REDACTED = "[redacted]"


def decide(evidence: Evidence, policy: Policy, redact: bool = False) -> ParityReport:
    table, plan, measured = ScoreTable(evidence.scores), evidence.plan, evidence.measured
    locales = plan.get("locales") or sorted(table.asked)
    reference = find_locale(str(policy.reference), locales, "The reference")
    policy = policy.changed(reference=reference)
    judged = [rubric.PREFIX + scale for scale in measured.get("scales", ())]
    comparisons = list(against_reference(table, reference, locales, judged if plan else _expected(table, policy)))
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
    regressions = []
    if before := evidence.baseline:
        changed = len({before.measured.get("measurement"), measured.get("measurement")} - {None}) > 1
        doubts = ["the baseline was measured with other checks or another rubric"] if changed else []
        regressions = [sliced(each, doubts) for each in against_baseline(table, ScoreTable(before.scores), locales)]
    settle([*slices, *regressions], evidence.reviews)
    usage = [usage_of(locale, reference, evidence.answers) for locale in locales if evidence.answers]
    hide = _Redaction(redact or plan.get("redact_all", False), plan.get("redact", ()))
    for each in usage:
        each["cause"] = each["cause"] and hide(each["cause"])
    unfinished = [
        f"{u['locale']} failed on {u['failed']} of {u['requests']} requests: {u['cause']}" for u in usage if u["failed"]
    ]
    unfinished += [hide(measured["judge_failure"])] if measured.get("judge_failure") else []
    controls = list(control_results(table, reference, policy))
    gated = [each for each in (*slices, *regressions) if each["gated"]]
    reasons = [*unfinished, *([] if gated else ["There is no gated slice, so nothing has been shown to pass."])]
    reasons += [f"{reference} {each['dimension']}: {reason}" for each in controls for reason in each["reasons"]]
    least: Decision = worst([*(each["decision"] for each in controls), "review" if reasons else "pass"])
    declared = measured.get("declared_policy")
    slices.sort(key=_worst_first)
    places = {(each["locale"], each["dimension"]): place for place, each in enumerate(slices)}
    comparisons.sort(key=lambda each: places[each.locale, each.dimension])
    return ParityReport(
        decision=worst([least, *(each["decision"] for each in gated)]),
        machine_decision=worst([least, *(each["machine_decision"] for each in gated)]),
        complete=not unfinished,
        reasons=reasons,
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
        examples=list(_examples(comparisons, evidence, hide)),
    )


def _expected(table: ScoreTable, policy: Policy) -> list[str]:
    """A file of scores cannot say that a check does not apply, so a dimension that a locale lacks was not measured."""
    present = set(map(column_key, table.dimensions))
    return [*table.dimensions, *(name for name in policy.dimensions if name not in present)]


def _worst_first(gap: Any) -> tuple[Any, ...]:
    size = 1 if gap["gap"] is None else gap["gap"]
    # Failing everywhere leaves no gap, and is still worse than working everywhere.
    works = (gap["target"] or 0) >= WEAK_SCORE
    return ORDER.index(gap["decision"]), -gap["critical"], works, -round(size, 9), gap["locale"], gap["dimension"]


class _Redaction:
    def __init__(self, everything: bool, phrases: Sequence[str]) -> None:
        self._everything, self._phrases = everything, phrases

    def __call__(self, text: str) -> str:
        return _REDACTED if self._everything else masked(text, self._phrases, _REDACTED)[:_LONGEST_SHOWN]

    def reason(self, reason: str, reply: str) -> str:
        """A reason may quote a piece of the reply that is too short for the patterns to know."""
        return _REDACTED if self(reply) != masked(reply, (), "")[:_LONGEST_SHOWN] else self(reason)


def _examples(comparisons: Sequence[Comparison], evidence: Evidence, hide: _Redaction) -> Iterator[Example]:
    answers = {(row["locale"], row["answer"]): row for row in evidence.answers}

    def said(score: Score) -> str:
        row = answers[score.locale, score.answer]
        return "\n".join([row["text"], *(f"{call['name']}({call['arguments']})" for call in row["toolCalls"])]).strip()

    def side(score: Score) -> Side:
        prompt = answers[score.locale, score.answer]["prompt"]
        return Side(locale=score.locale, prompt=hide(prompt), text=hide(said(score)), score=score.score)

    shown: Counter[tuple[str, str]] = Counter()
    replies = {(s.case_id, s.locale, s.repeat): s for s in evidence.scores if s.dimension == "reply"}
    for comparison in comparisons if answers else ():
        for case in sorted(comparison.target, key=lambda case: not comparison.fails_here_only(case)):
            failed = next((row for row in comparison.target[case] if row.failed), None)
            if failed is None or shown[comparison.locale, comparison.dimension] == _EXAMPLES_A_SLICE:
                continue
            shown[comparison.locale, comparison.dimension] += 1
            control = next((row for row in comparison.reference.get(case, ()) if failed.control), None)
            # A variant stands beside the prompt as it was written.
            beside = failed.locale if failed.dimension.startswith("variant_") else evidence.plan["locales"][0]
            other = side(control) if control else side(replies[case, beside, failed.repeat]) | {"score": None}
            reason = hide.reason(failed.reason, said(failed))
            yield Example(caseId=case, dimension=failed.dimension, reason=reason, target=side(failed), control=other)
