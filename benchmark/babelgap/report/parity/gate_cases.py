"""A parity report as JUnit XML. A review is a failure of its own type, since CI shows a skipped test as green."""

from babelgap.parity_results import ParityReport
from babelgap.report.junit import Case, junit_xml
from babelgap.report.parity.sentences import headline, policy_line
from babelgap.report.parity.tables import gap_text, why


def junit(report: ParityReport) -> str:
    cases = []
    for group, slices in (("parity", report["slices"]), ("baseline", report["regressions"])):
        for each in slices:
            outcome = "skipped" if not each["gated"] else None if each["decision"] == "pass" else "failure"
            message = f"{each['decision']}: gap {gap_text(each)}, n = {each['n']}. {why(each)}".strip()
            kind = each["decision"] if outcome == "failure" else None
            cases.append(Case(f"{group}.{each['locale']}", each["dimension"], outcome, message, kind))
    for number, reason in enumerate(report["reasons"], 1):
        cases.append(Case("gate", f"condition {number}", "failure" if report["complete"] else "error", reason))
    name = "parity" + " (policy overridden)" * report["policy"]["overridden"]
    return junit_xml(name, {"decision": headline(report), "policy": policy_line(report)}, cases)
