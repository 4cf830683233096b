"""A parity report as JUnit XML."""

from babelgap.parity_results import ParityReport, ParitySlice, slice_key
from babelgap.report.junit import JunitCase, decided_case, junit_xml
from babelgap.report.parity.sentences import headline, policy_line
from babelgap.report.parity.tables import gap_text, why_text


def junit(report: ParityReport) -> str:
    """Write a report as JUnit XML, with a test for each slice and a failing one for each of the gate's own reasons."""
    cases = [_slice_case("parity", parity_slice, report) for parity_slice in report["slices"]]
    cases += [_slice_case("baseline", parity_slice, report) for parity_slice in report["regressions"]]
    for number, reason in enumerate(report["reasons"], 1):
        cases.append(JunitCase("gate", f"condition {number}", "failure" if report["complete"] else "error", reason))
    name = "parity (policy overridden)" if report["policy"]["overridden"] else "parity"
    return junit_xml(name, {"decision": headline(report), "policy": policy_line(report)}, cases)


def _slice_case(group: str, parity_slice: ParitySlice, report: ParityReport) -> JunitCase:
    """Give a slice as a JUnit test in the class `group.locale`. A slice that is not gated is a skipped test."""
    class_name = f"{group}.{parity_slice['locale']}"
    decision = parity_slice["decision"]
    message = f"{decision}: gap {gap_text(parity_slice)}, n = {parity_slice['n']}. {why_text(parity_slice)}".strip()
    if not parity_slice["gated"]:
        return JunitCase(class_name, parity_slice["dimension"], "skipped", message)
    details = _failing_cases(parity_slice, report)
    return decided_case(class_name, parity_slice["dimension"], decision, message, details)


def _failing_cases(parity_slice: ParitySlice, report: ParityReport) -> list[str]:
    """Give a line for each of the report's examples that is of this slice, with its case and why it fails."""
    return [
        f"Case {example['caseId']}: {example['reason']}"
        for example in report["examples"]
        if (example["target"]["locale"], example["dimension"]) == slice_key(parity_slice)
    ]
