"""A parity report in plain sentences: the decision, what is broken, where, and whose it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from babelgap.parity_results import SOUND_SCORE, ParityReport, ParitySlice

# What the assistant did, when it fails a dimension.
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


@dataclass(frozen=True)
class _ReportedSlice:
    """A slice, with what it is held against."""

    result: ParitySlice
    to_baseline: bool  # if not, it is held against the reference locale


def headline(report: ParityReport) -> str:
    """Give the gate's decision in one line, with whatever qualifies it, as in “Gate: REVIEW, incomplete”."""
    parts = [report["decision"].upper()]
    if not report["complete"]:
        parts.append("incomplete")
    if report["decision"] != report["machine_decision"]:
        parts.append(f"by reviewers (the machine's decision: {report['machine_decision']})")
    if report["policy"]["overridden"]:
        parts.append("POLICY OVERRIDDEN")
    return f"Gate: {', '.join(parts)}"


def advice(report: ParityReport) -> str:
    """Say what the decision means for the release."""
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
    """Say what is wrong: where the reference is weak, which slices do not pass, and what reviewers waived.

    With `most`, only that many slices get a sentence of their own.
    """
    slices = _slices_worth_reporting(report)
    lines = list(_weak_controls(report))
    lines += _unsettled_lines(slices, report["reference"], most)
    lines += [_waiver(reported.result) for reported in slices if _is_waived(reported.result)]
    if not lines and not report["reasons"]:
        return [f"Every locale does as well as the reference, {report['reference']}, by this policy."]
    if report["complete"]:
        return [*lines, *report["reasons"]]
    return [*report["reasons"], *lines]  # why the run is incomplete is the first thing to know


def _slices_worth_reporting(report: ParityReport) -> list[_ReportedSlice]:
    """Give a report's slices and then its regressions, without those that are only empty because requests failed."""
    slices = [_ReportedSlice(result, to_baseline=False) for result in report["slices"]]
    slices += [_ReportedSlice(result, to_baseline=True) for result in report["regressions"]]
    if report["complete"]:
        return slices
    return [reported for reported in slices if reported.result["n"] or reported.result["decision"] == "fail"]


def _unsettled_lines(slices: Sequence[_ReportedSlice], reference: str, most: int | None) -> list[str]:
    """Describe the gated slices that fail, and then those in review, up to `most` of them.

    Those that only lack cases would bury the rest, so they share one last line.
    """
    gated = [reported for reported in slices if reported.result["gated"]]
    failing = [reported for reported in gated if reported.result["decision"] == "fail"]
    in_review = [reported for reported in gated if reported.result["decision"] == "review"]
    in_doubt = [reported for reported in in_review if not _only_lacks_cases(reported.result)]
    lines = [_describe_slice(reported, reference) for reported in (*failing, *in_doubt)]
    if most and len(lines) > most:
        lines = [*lines[:most], f"And {len(lines) - most} more, on the scorecard."]
    too_small = len(in_review) - len(in_doubt)
    if too_small:
        lines.append(
            f"In {too_small} slices nothing fails that passes in the control, but there are too few cases to be sure. "
            "Add cases, or use the rule `cases`."
        )
    return lines


def _only_lacks_cases(in_review: ParitySlice) -> bool:
    """Tell whether a slice is in review only for its size, with no case that fails where its control passes."""
    if in_review["failed_here_only"]:
        return False
    return all(reason.startswith(("too few cases", "the interval overlaps")) for reason in in_review["reasons"])


def _describe_slice(reported: _ReportedSlice, reference: str) -> str:
    """Say what went wrong in a slice that does not pass, what was decided and by whom, and who owns it."""
    result = reported.result
    outcome = "fails" if result["decision"] == "fail" else "needs a review"
    if reported.to_baseline:
        outcome += " against the baseline"
    verdict = f"check {result['dimension']} {outcome}: {'; '.join(result['reasons'])}."
    if result["failed_here_only"]:
        sentences = [_describe_failures(reported, reference), f"The {verdict}"]
    else:
        sentences = [f"In {result['locale']}, the {verdict}"]
    review = result["review"]
    if review:
        sentences.append(f"{review['reviewer']} decided that.")
        if review["note"]:
            sentences.append(f"Their reason: {review['note']}")
    if result["owner"]:
        sentences.append(f"Owner: {result['owner']}.")
    return " ".join(sentences)


def _describe_failures(reported: _ReportedSlice, reference: str) -> str:
    """Say what the assistant did wrong in a slice and in how many cases, and where it got those cases right."""
    result = reported.result
    fault = _fault(result["dimension"])
    sentence = f"In {result['locale']}, the assistant {fault} in {result['failed_here_only']} of {result['n']} cases"
    if result["reference"] is None:  # the check does not apply to the control
        return f"{sentence}."
    right_in = "the baseline" if reported.to_baseline else reference
    return f"{sentence}, where it was right in {right_in}."


def _fault(dimension: str) -> str:
    """Say what the assistant did if it failed a dimension, such as “answered in the wrong language”."""
    return _FAULTS.get(dimension, f"failed the check {dimension}")


def _is_waived(result: ParitySlice) -> bool:
    """Tell whether a slice passes because reviewers passed it."""
    return result["review"] is not None and result["decision"] == "pass"


def _waiver(waived: ParitySlice) -> str:
    """Say who passed a slice that the machine left in review, what its doubts were, and what reason they gave."""
    review = waived["review"]
    assert review
    doubts = "; ".join(waived["reasons"])
    sentence = f"In {waived['locale']}, {review['reviewer']} waived the check {waived['dimension']} ({doubts})."
    if review["note"]:
        return f"{sentence} Their reason: {review['note']}"
    return f"{sentence} They gave no reason."


def _weak_controls(report: ParityReport) -> Iterator[str]:
    """Warn of each dimension in which the reference locale itself scores too low for a small gap to be a success."""
    for control in report["controls"]:
        if control["score"] is None or control["score"] >= SOUND_SCORE:
            continue
        dimension = control["dimension"]
        warning = (
            f"Even in the reference, {control['locale']}, the assistant {_fault(dimension)}: it scores only "
            f"{control['score']:.0%} on {control['n']} cases. So a small gap on {dimension} is no success."
        )
        if control["owner"]:
            warning += f" Owner: {control['owner']}."
        yield warning


def policy_line(report: ParityReport) -> str:
    """Name the reference, the rule and the policy's hash, and the declared policy if this one overrides it."""
    policy = report["policy"]
    rule = policy["settings"]["rule"]
    line = f"Reference: {report['reference']}. Rule: {rule}. The policy's hash: {policy['hash']}."
    if policy["overridden"]:
        line += f" It overrides {policy['declared']}, which was declared for this run."
    return line


def facts(report: ParityReport) -> list[str]:
    """Give a report's closing lines: its gated slices by decision, its policy, its run, and what was not checked."""
    slices = [*report["slices"], *report["regressions"]]
    counts = Counter(result["decision"] for result in slices if result["gated"])
    lines = [
        f"Slices: {counts['fail']} fail, {counts['review']} need review, {counts['pass']} pass. "
        "A slice is one check in one locale.",
        policy_line(report),
    ]
    run = report["run"]
    if run:
        served_by = f", served by {', '.join(run['served_by'])}" if run["served_by"] else ""
        lines.append(f"Run: {run['id']}. Suite: {run['suite']}. Model: {run['model']}{served_by}.")
    return [*lines, *report["unchecked"]]
