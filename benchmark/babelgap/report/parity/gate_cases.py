"""A parity report as JUnit XML."""

from babelgap.parity_results import ParityReport, ParitySlice
from babelgap.report.junit import Case, decided_case, junit_xml
from babelgap.report.parity.sentences import headline, policy_line
from babelgap.report.parity.tables import gap_text, why


def junit(report: ParityReport) -> str:
    cases = []
    for group, slices in (("parity", report["slices"]), ("baseline", report["regressions"])):
        for each in slices:
            message = f"{each['decision']}: gap {gap_text(each)}, n = {each['n']}. {why(each)}".strip()
            suite = f"{group}.{each['locale']}"
            if each["gated"]:
                details = _failing_cases(report, each)
                cases.append(decided_case(suite, each["dimension"], each["decision"], message, details))
            else:
                cases.append(Case(suite, each["dimension"], "skipped", message))
    for number, reason in enumerate(report["reasons"], 1):
        cases.append(Case("gate", f"condition {number}", "failure" if report["complete"] else "error", reason))
    name = "parity" + " (policy overridden)" * report["policy"]["overridden"]
    return junit_xml(name, {"decision": headline(report), "policy": policy_line(report)}, cases)


def _failing_cases(report: ParityReport, failing: ParitySlice) -> list[str]:
    return [
        f"Case {example['caseId']}: {example['reason']}"
        for example in report["examples"]
        if (example["target"]["locale"], example["dimension"]) == (failing["locale"], failing["dimension"])
    ]
