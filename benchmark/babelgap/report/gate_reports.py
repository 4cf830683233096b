"""The gate on translations as tables, as JUnit, and as a summary for a pull request."""

from pathlib import Path

from babelgap.files.writing import write_for_user
from babelgap.report.formats import markdown
from babelgap.report.junit import Case, decided_case, junit_xml
from babelgap.report.tables import Table
from babelgap.results import Gate, GateCheck

_HEADLINES = {"pass": "The gate passes", "fail": "The gate fails", "review": "The gate needs a review"}
_SHOWN_CHECKS = 20
_SHOWN_SEGMENTS = 10  # of each check


def gate_tables(gate: Gate) -> list[Table]:
    """The checks, worst first, and then the segments behind those that do not pass."""
    shown = gate["checks"][:_SHOWN_CHECKS]
    notes = []
    if len(gate["checks"]) > len(shown):
        notes.append(f"And {len(gate['checks']) - len(shown)} more checks, none worse than the last.")
    if not shown:
        notes.append("Nothing was checked.")
    headline = _HEADLINES[gate["decision"]] + ("" if gate["complete"] else ", and its work is incomplete")
    rows = [[check["decision"], _system(check), check["reason"]] for check in shown]
    tables = [Table(headline, ["Result", "System", "Why"], rows, notes)]
    for check in shown:
        segments = [[segment["id"], segment["reason"]] for segment in check["segments"][:_SHOWN_SEGMENTS]]
        if segments:
            tables.append(
                Table(f"{_system(check)}, {check['metric']}: segments to read first", ["Segment", "Why"], segments)
            )
    return tables


def _system(check: GateCheck) -> str:
    return f"{check['system']} {check['scope']}".strip()


def write_gate(gate: Gate, junit: Path | None, summary: Path | None) -> None:
    if junit:
        write_for_user(junit, junit_xml("translation", {"decision": gate["decision"]}, _cases(gate)))
    if summary:
        write_for_user(summary, markdown("Translation gate", gate_tables(gate), ()))


def _cases(gate: Gate) -> list[Case]:
    cases = []
    for check in gate["checks"]:
        details = [f"Segment {segment['id']}: {segment['reason']}" for segment in check["segments"]]
        cases.append(decided_case(_system(check), check["metric"], check["decision"], check["reason"], details))
    if not cases:
        cases.append(decided_case("gate", "checks", "review", "Nothing was checked."))
    if not gate["complete"]:
        cases.append(Case("gate", "work", "error", "Some of the work failed. Run the same command to finish it."))
    return cases
