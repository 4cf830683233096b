"""The gate on translations as tables, as JUnit, and as a summary for a pull request."""

from pathlib import Path

from babelgap.files.writing import write_for_user
from babelgap.report.formats import markdown
from babelgap.report.junit import JunitCase, decided_case, junit_xml
from babelgap.report.tables import Table
from babelgap.results import Gate, GateCheck

_HEADLINES = {"pass": "The gate passes", "fail": "The gate fails", "review": "The gate needs a review"}
_SHOWN_CHECKS = 20
_SHOWN_SEGMENTS = 10  # of each check


def gate_tables(gate: Gate) -> list[Table]:
    """Give a table of the checks, worst first, and then one of segments for each check that some keep from passing."""
    shown_checks = gate["checks"][:_SHOWN_CHECKS]
    tables = [_checks_table(gate, shown_checks)]
    tables += [_segments_table(check) for check in shown_checks if check["segments"]]
    return tables


def _checks_table(gate: Gate, shown_checks: list[GateCheck]) -> Table:
    """List some checks under the gate's decision, and say how many more there are."""
    headline = _HEADLINES[gate["decision"]]
    if not gate["complete"]:
        headline += ", and its work is incomplete"
    rows = [[check["decision"], _system_and_scope(check), check["reason"]] for check in shown_checks]
    notes = []
    left_out = len(gate["checks"]) - len(shown_checks)
    if left_out:
        notes.append(f"And {left_out} more checks, none worse than the last.")
    if not shown_checks:
        notes.append("Nothing was checked.")
    return Table(headline, ["Result", "System", "Why"], rows, notes)


def _segments_table(check: GateCheck) -> Table:
    """List the first of the segments that keep a check from passing."""
    rows = [[segment["id"], segment["reason"]] for segment in check["segments"][:_SHOWN_SEGMENTS]]
    return Table(f"{_system_and_scope(check)}, {check['metric']}: segments to read first", ["Segment", "Why"], rows)


def _system_and_scope(check: GateCheck) -> str:
    """Name the system that was checked, with its corpus and pair if it is a run's."""
    return f"{check['system']} {check['scope']}".strip()


def write_gate(gate: Gate, junit: Path | None, summary: Path | None) -> None:
    """Write the gate's result as JUnit XML and as a Markdown summary, each only if it has a path."""
    if junit:
        write_for_user(junit, junit_xml("translation", {"decision": gate["decision"]}, _cases(gate)))
    if summary:
        write_for_user(summary, markdown("Translation gate", gate_tables(gate), lead=()))


def _cases(gate: Gate) -> list[JunitCase]:
    """Give a JUnit case for each check. A gate with no checks, or with incomplete work, gets a case that says so."""
    cases = []
    for check in gate["checks"]:
        group = _system_and_scope(check)
        details = [f"Segment {segment['id']}: {segment['reason']}" for segment in check["segments"]]
        cases.append(decided_case(group, check["metric"], check["decision"], check["reason"], details))
    if not cases:
        cases.append(decided_case("gate", "checks", "review", "Nothing was checked."))
    if not gate["complete"]:
        cases.append(JunitCase("gate", "work", "error", "Some of the work failed. Run the same command to finish it."))
    return cases
