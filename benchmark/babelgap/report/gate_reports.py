"""The gate on translations as a table, as JUnit, and as a summary for a pull request."""

from pathlib import Path

from babelgap.files.writing import write_for_user
from babelgap.report.formats import markdown
from babelgap.report.junit import Case, junit_xml
from babelgap.report.tables import Table
from babelgap.results import Gate

_HEADLINES = {
    "pass": "The gate passes",
    "fail": "The gate fails",
    "unscored": "The gate does not pass: some of it is unscored",
}
_OUTCOMES = {"pass": None, "fail": "failure", "unscored": "error"}
_SHOWN = 20


def gate_table(gate: Gate) -> Table:
    """The worst come first."""
    rows = [[each["decision"], f"{each['system']} {each['scope']}".strip(), each["reason"]] for each in gate["checks"]]
    more = [f"And {len(rows) - _SHOWN} more checks, none worse than the last."] * (len(rows) > _SHOWN)
    return Table(_HEADLINES[gate["decision"]], ["Result", "System", "Why"], rows[:_SHOWN], more)


def write_gate(gate: Gate, junit: Path | None, summary: Path | None) -> None:
    cases = [
        Case(f"{each['system']} {each['scope']}".strip(), each["metric"], _OUTCOMES[each["decision"]], each["reason"])
        for each in gate["checks"]
    ]
    if junit:
        nothing = [Case("gate", "checks", "error", "Nothing was checked.")]
        write_for_user(junit, junit_xml("translation", {"decision": gate["decision"]}, cases or nothing))
    if summary:
        write_for_user(summary, markdown("Translation gate", [gate_table(gate)], ()))
