"""The errors that were found, as tables."""

from babelgap.report.tables import Table, with_interval
from babelgap.results import ErrorReport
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
    scales = scales_of(*systems).values()
    rates = [
        [system["name"], str(system["segments"]), *(with_interval(s, system["scores"].get(s.name)) for s in scales)]
        for system in systems
    ]
    listed = Table(
        "Errors",
        [*["System"] * several, "Segment", "Type", "Reason"],
        errors[:_SHOWN_ERRORS],
        more * (len(errors) > _SHOWN_ERRORS),
    )
    title = "The share of segments with each type of error, with 95% intervals"
    return [*[listed] * bool(errors), Table(title, ["System", "n", *(scale.label for scale in scales)], rates)]
