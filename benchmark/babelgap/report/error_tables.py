"""The errors that were found, as tables."""

from collections.abc import Sequence

from babelgap.records import NOT_TRANSLATED
from babelgap.report.tables import Table, score_column, sized_table
from babelgap.results import ErrorReport, SystemScores
from babelgap.stats.scales import scales_of

_SHOWN_ERRORS = 50


def error_tables(report: ErrorReport) -> list[Table]:
    systems, several = report["systems"], len({each["system"] for each in report["segments"]}) > 1
    errors = [
        [*[found["system"]] * several, found["id"], error["type"], error["reason"]]
        for found in report["segments"]
        for error in found["errors"]
    ]
    more = [f"And {len(errors) - _SHOWN_ERRORS:,} more. --out writes all of them to a sheet."]
    listed = Table(
        "Errors",
        [*["System"] * several, "Segment", "Type", "Reason"],
        errors[:_SHOWN_ERRORS],
        more * (len(errors) > _SHOWN_ERRORS),
    )
    return [listed, _rates_table(systems)] if errors else [_rates_table(systems)]


def _rates_table(systems: Sequence[SystemScores]) -> Table:
    columns = [
        score_column(scale.label, scale, systems, [system["scores"].get(name) for system in systems])
        for name, scale in scales_of(*systems).items()
    ]
    title = "The share of segments with each type of error, with 95% intervals"
    names = [system["name"] for system in systems]
    table = sized_table(title, "System", names, [system["segments"] for system in systems], columns)
    for system in systems:
        problems = system["problems"]
        kinds = [f"{problems[name]} {name.replace('_', ' ')}" for name in NOT_TRANSLATED if problems.get(name)]
        if kinds:
            table.notes.append(f"{system['name']} has no translation to check in some segments: {', '.join(kinds)}.")
    return table
