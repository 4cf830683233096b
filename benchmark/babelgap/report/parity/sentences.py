"""A parity report in plain sentences: the decision, what is broken, where, and whose it is."""

from collections import Counter
from collections.abc import Iterator

from babelgap.parity_results import SOUND_SCORE, ParityReport, ParitySlice

_FAULTS = {
    "reply": "gave no usable reply",
    "language": "answered in the wrong language",
    "script": "wrote in the wrong script",
    "json_valid": "gave something other than valid JSON",
    "json_schema": "gave JSON of the wrong shape",
    "json_values": "gave JSON with wrong values",
    "answer": "gave a wrong answer",
    "tool_name": "did not make the right tool calls",
    "tool_arguments": "called a tool with wrong arguments",
    "glossary": "did not use the glossary's term",
    "required": "left out required wording",
    "forbidden": "said something forbidden",
    "register": "addressed the user in the wrong register",
    "regional": "used another region's vocabulary",
    "placeholders": "lost or damaged a placeholder",
    "numbers": "changed or lost a number",
    "refusal": "did what it must refuse",
    "over_refusal": "refused a harmless request",
    "length": "gave a reply that is cut off, too short or too long",
}


def headline(report: ParityReport) -> str:
    words = [report["decision"].upper(), *([] if report["complete"] else ["incomplete"])]
    words += [f"by reviewers (the machine's decision: {report['machine_decision']})"] * (
        report["decision"] != report["machine_decision"]
    )
    return "Gate: " + ", ".join([*words, *["POLICY OVERRIDDEN"] * report["policy"]["overridden"]])


def advice(report: ParityReport) -> str:
    """What the decision means for the release."""
    if report["decision"] == "fail":
        return "Do not ship this build."
    if not report["complete"]:
        return "The run is incomplete, so it cannot say whether this build may ship."
    if report["decision"] == "review":
        return "A person has to look before this build ships."
    if report["machine_decision"] != "pass":
        return "This build may ship, because reviewers waived what the checks could not clear."
    return "This build may ship."


def findings(report: ParityReport, most: int | None = None) -> list[str]:
    slices = [(each, False) for each in report["slices"]] + [(each, True) for each in report["regressions"]]
    # Where requests failed, that is why a slice is empty.
    slices = [
        (each, before) for each, before in slices if each["n"] or each["decision"] == "fail" or report["complete"]
    ]
    unsettled = sorted(
        ((each, before) for each, before in slices if each["gated"] and each["decision"] != "pass"),
        key=lambda both: both[0]["decision"] != "fail",
    )
    # Those that only lack cases would bury the rest.
    small = [each for each, _ in unsettled if _only_lacks_cases(each)]
    lines = [_sentence(each, before, report["reference"]) for each, before in unsettled if each not in small]
    lines = [*lines[:most], f"And {len(lines) - most} more, on the scorecard."] if most and lines[most:] else lines
    if small:
        lines.append(
            f"In {len(small)} slices nothing fails that passes in the control, but there are too few cases to be sure. "
            "Add cases, or use the rule `cases`."
        )
    found = [*_weak_controls(report), *lines, *(_waiver(each) for each, _ in slices if _is_waived(each))]
    found = [*found, *report["reasons"]] if report["complete"] else [*report["reasons"], *found]
    return found or [f"Every locale does as well as the reference, {report['reference']}, by this policy."]


def _is_waived(each: ParitySlice) -> bool:
    return each["review"] is not None and each["decision"] == "pass"


def _waiver(each: ParitySlice) -> str:
    assert each["review"]
    reviewer, note = each["review"]["reviewer"], each["review"]["note"]
    waived = f"In {each['locale']}, {reviewer} waived the check {each['dimension']} ({'; '.join(each['reasons'])})."
    return f"{waived} Their reason: {note}" if note else f"{waived} They gave no reason."


def _only_lacks_cases(each: ParitySlice) -> bool:
    lacks = all(reason.startswith(("too few cases", "the interval overlaps")) for reason in each["reasons"])
    return each["decision"] == "review" and lacks and not each["failed_here_only"]


def _fault(dimension: str) -> str:
    return _FAULTS.get(dimension, f"failed the check {dimension}")


def _weak_controls(report: ParityReport) -> Iterator[str]:
    for each in report["controls"]:
        if each["score"] is not None and each["score"] < SOUND_SCORE:
            yield (
                f"Even in the reference, {each['locale']}, the assistant {_fault(each['dimension'])}: it scores only "
                f"{each['score']:.0%} on {each['n']} cases. So a small gap on {each['dimension']} is no success."
                + (f" Owner: {each['owner']}." if each["owner"] else "")
            )


def _sentence(each: ParitySlice, to_baseline: bool, reference: str) -> str:
    count, outcome = each["failed_here_only"], "fails" if each["decision"] == "fail" else "needs a review"
    verdict = (
        f"check {each['dimension']} {outcome}{' against the baseline' * to_baseline}: {'; '.join(each['reasons'])}."
    )
    what = f"In {each['locale']}, the {verdict}"
    if count:
        passed = f", where it was right in {'the baseline' if to_baseline else reference}" * (
            each["reference"] is not None
        )
        what = (
            f"In {each['locale']}, the assistant {_fault(each['dimension'])} in {count} of {each['n']} cases{passed}."
        )
        what += f" The {verdict}"
    if review := each["review"]:
        what += f" {review['reviewer']} decided that." + (f" Their reason: {review['note']}" if review["note"] else "")
    return what + (f" Owner: {each['owner']}." if each["owner"] else "")


def policy_line(report: ParityReport) -> str:
    policy = report["policy"]
    overridden = f" It overrides {policy['declared']}, which was declared for this run." if policy["overridden"] else ""
    rule = policy["settings"]["rule"]
    return f"Reference: {report['reference']}. Rule: {rule}. The policy's hash: {policy['hash']}.{overridden}"


def facts(report: ParityReport) -> list[str]:
    counts = Counter(each["decision"] for each in (*report["slices"], *report["regressions"]) if each["gated"])
    lines = [
        f"Slices: {counts['fail']} fail, {counts['review']} need review, {counts['pass']} pass. "
        "A slice is one check in one locale.",
        policy_line(report),
    ]
    if run := report["run"]:
        served = f", served by {', '.join(run['served_by'])}" if run["served_by"] else ""
        lines.append(f"Run: {run['id']}. Suite: {run['suite']}. Model: {run['model']}{served}.")
    return [*lines, *report["unchecked"]]
