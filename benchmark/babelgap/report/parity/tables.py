"""A parity report as plain tables."""

from collections import Counter
from collections.abc import Sequence

from babelgap.parity_results import Gap, LocaleCoverage, ParityReport, ParitySlice, PartGap, Usage, slice_key
from babelgap.report.tables import MISSING, Table

_FIGURE_COLUMNS = ["n", "Target", "Reference", "Gap [95% interval]", "Critical"]
_BASELINE_FIGURE_COLUMNS = ["n", "Candidate", "Baseline", "Gap [95% interval]", "Critical"]
_GAP_NOTE = (
    "Gap is reference minus target, paired by case. Where a check does not apply to the control, it is 1 minus target."
)
_BASELINE_GAP_NOTE = "Gap is baseline minus candidate, paired by case."
_MOST_MISSING_CASES_NAMED = 10


def scorecard_tables(report: ParityReport) -> list[Table]:
    """Give every table of a report that has any rows. The table of failures comes first."""
    tables = [
        _failures_table(report),
        _slices_table(report["slices"], to_baseline=False),
        _slices_table(report["regressions"], to_baseline=True),
        _origins_table(report),
        _failing_parts_table(report),
        _controls_table(report),
        _judge_table(report),
        coverage_table(report["coverage"]),
        _usage_table(report),
    ]
    return [table for table in tables if table.rows]


def terminal_tables(report: ParityReport, most_slices: int) -> list[Table]:
    """Give the few tables that fit a terminal: only the worst slices, and the coverage only if cases are missing."""
    tables = [
        _failures_table(report),
        _worst_slices_table(report["slices"], most_slices, to_baseline=False),
        _worst_slices_table(report["regressions"], most_slices, to_baseline=True),
        _judge_table(report),
    ]
    if any(coverage["missing_cases"] for coverage in report["coverage"]):
        tables.append(coverage_table(report["coverage"]))
    tables.append(_usage_table(report))
    return [table for table in tables if table.rows]


def _number(value: float | None, format_spec: str = ".2f") -> str:
    """Write a figure for a cell, or a dash if there is none."""
    return MISSING if value is None else format(value, format_spec)


def gap_text(gap: Gap) -> str:
    """Write a gap with its interval, as in “+0.120 [+0.050, +0.210]”, or a dash if nothing was measured."""
    if not gap["ci"]:
        return MISSING
    low, high = gap["ci"]
    return f"{gap['gap']:+.3f} [{low:+.3f}, {high:+.3f}]"


def why_text(parity_slice: ParitySlice) -> str:
    """Explain a slice's decision in one line: who settled it, its reasons, what would settle it, and who owns it."""
    remarks = []
    review = parity_slice["review"]
    if review:
        remarks.append(f"settled by {review['reviewer']}, after the machine's review")
        remarks.append(review["note"])
    remarks += parity_slice["reasons"]
    more_cases = parity_slice["more_cases"]
    # With nothing scored, the fault is in the replies and not in the suite's size.
    if more_cases and parity_slice["n"]:
        noun = "cases" if more_cases > 1 else "case"
        remarks.append(f"about {more_cases:,} more {noun} with this check would settle it")
    interval = parity_slice["ci"]
    if interval and max(interval) < 0:
        remarks.append("ahead of the reference: look at the reference")
    if parity_slice["owner"] and parity_slice["decision"] != "pass":
        remarks.append(f"owner: {parity_slice['owner']}")
    return "; ".join(remark for remark in remarks if remark)


def _figures(gap: Gap) -> list[str]:
    """Give a gap's cells: its number of cases, its two scores, the gap itself, and its critical failures."""
    cases = str(gap["n"])
    if gap["unscored"]:
        cases += f" (+{gap['unscored']} unscored)"
    return [cases, _number(gap["target"]), _number(gap["reference"]), gap_text(gap), str(gap["critical"])]


def _slices_table(slices: Sequence[ParitySlice], *, to_baseline: bool) -> Table:
    """Make a table with a row for each slice: its figures, its decision, and why."""
    rows = []
    for parity_slice in slices:
        decision: str = parity_slice["decision"]
        if not parity_slice["gated"]:
            decision += " (not gated)"
        locale, dimension = slice_key(parity_slice)
        rows.append([locale, dimension, *_figures(parity_slice), decision, why_text(parity_slice)])
    figure_columns = _BASELINE_FIGURE_COLUMNS if to_baseline else _FIGURE_COLUMNS
    header = ["Locale", "Dimension", *figure_columns, "Decision", "Why"]
    if to_baseline:
        return Table("Against the baseline", header, rows, [_BASELINE_GAP_NOTE])
    return Table("Slices, worst first", header, rows, [_GAP_NOTE])


def _worst_slices_table(worst_first: Sequence[ParitySlice], most: int, *, to_baseline: bool) -> Table:
    """Make a table of every slice that fails, and then of those in review for as long as it has under `most` rows."""
    decisions = Counter(parity_slice["decision"] for parity_slice in worst_first)
    not_passing = decisions["fail"] + decisions["review"]
    shown = max(decisions["fail"], min(most, not_passing))
    table = _slices_table(worst_first[:shown], to_baseline=to_baseline)
    if len(worst_first) > shown:
        table.notes.append(f"{len(worst_first) - shown} more slices are in the JSON and on the scorecard.")
    return table


def _failures_table(report: ParityReport) -> Table:
    """Make the table that says what to mend: for each check and locale, the cases that fail but not in the control.

    Translated cases are easier than native ones, so a check has a row for each origin where that is known.
    """
    origin_parts = [part for part in report["breakdown"] if part["by"] == "origin"]
    gaps = _gaps_by_origin(report["slices"], origin_parts)
    locales = sorted({locale for _, _, locale in gaps})
    rows = []
    for dimension, origin in sorted({(dimension, origin) for dimension, origin, _ in gaps}):
        row_heads = [dimension, origin] if origin_parts else [dimension]
        cells = [_failures_cell(gaps.get((dimension, origin, locale))) for locale in locales]
        rows.append([*row_heads, *cells])
    head_columns = ["Check"]
    note = "An empty cell is a check that does not apply. A case that fails in the control too is not counted."
    if origin_parts:
        head_columns.append("Origin")
        note += " A case's origin is whether it was written in the locale or translated."
    title = f"Failed here, but not in the control ({report['reference']})"
    return Table(title, [*head_columns, *locales], rows, [note])


def _gaps_by_origin(slices: Sequence[ParitySlice], origin_parts: Sequence[PartGap]) -> dict[tuple[str, str, str], Gap]:
    """Give each gap by its dimension, origin and locale.

    Unless a slice's parts add up to the whole of it, the slice itself is there too, with the origin `all`.
    """
    gaps: dict[tuple[str, str, str], Gap] = {}
    for part in origin_parts:
        gaps[part["dimension"], part["value"], part["locale"]] = part
    for parity_slice in slices:
        part_sizes = [part["n"] for part in origin_parts if slice_key(part) == slice_key(parity_slice)]
        if not part_sizes or sum(part_sizes) != parity_slice["n"]:
            gaps[parity_slice["dimension"], "all", parity_slice["locale"]] = parity_slice
    return gaps


def _failures_cell(gap: Gap | None) -> str:
    """Write how many cases fail here only, as in “3 of 20”. With no gap the check does not apply, and it is empty."""
    if gap is None:
        return ""
    if not gap["n"]:
        return "unscored"
    return f"{gap['failed_here_only']} of {gap['n']}"


def coverage_table(coverage: Sequence[LocaleCoverage]) -> Table:
    """Make a table of each locale's cases by origin and by label, with a note for each locale that lacks some."""
    labels = list(coverage[0]["labels"]) if coverage else []
    rows = []
    notes = []
    for counts in coverage:
        by_origin = [str(counts["native"]), str(counts["translated"])]
        by_label = [str(counts["labels"][label] or "none") for label in labels]
        missing_cases = counts["missing_cases"]
        rows.append([counts["locale"], str(counts["cases"]), *by_origin, *by_label, str(len(missing_cases))])
        if missing_cases:
            notes.append(_missing_cases_note(counts["locale"], missing_cases))
    return Table("Coverage", ["Locale", "Cases", "Native", "Translated", *labels, "Missing"], rows, notes)


def _missing_cases_note(locale: str, missing_cases: Sequence[str]) -> str:
    """Name the first few cases that a locale lacks, and count the rest."""
    named = ", ".join(missing_cases[:_MOST_MISSING_CASES_NAMED])
    unnamed = len(missing_cases) - _MOST_MISSING_CASES_NAMED
    if unnamed > 0:
        return f"{locale} lacks {named} and {unnamed} more."
    return f"{locale} lacks {named}."


def _origins_table(report: ParityReport) -> Table:
    """Make a table of each slice's gap on its native cases, and on its translated ones."""
    parts = [part for part in report["breakdown"] if part["by"] == "origin"]
    return _parts_table("Native and translated cases apart", parts, notes=[])


def _failing_parts_table(report: ParityReport) -> Table:
    """Make a table of the families, risk tiers and labels in which a case fails here only, or a critical one fails."""
    parts = [part for part in report["breakdown"] if part["by"] in ("family", "risk", "label")]
    failing = [part for part in parts if part["failed_here_only"] or part["critical"]]
    note = "Only parts with a failure that the control does not have. The JSON has all."
    return _parts_table("By family, risk and label", failing, notes=[note])


def _parts_table(title: str, parts: Sequence[PartGap], notes: list[str]) -> Table:
    """Make a table with a row of figures for each of some parts of slices."""
    rows = [[part["locale"], part["dimension"], f"{part['by']} {part['value']}", *_figures(part)] for part in parts]
    return Table(title, ["Locale", "Dimension", "Part", *_FIGURE_COLUMNS], rows, notes)


def _controls_table(report: ParityReport) -> Table:
    """Make a table of how the reference locale itself does in each dimension, with its count of critical failures."""
    rows = [
        [
            control["dimension"],
            str(control["n"]),
            _number(control["score"]),
            str(control["critical"]),
            "; ".join(control["reasons"]),
        ]
        for control in report["controls"]
    ]
    return Table(f"The control ({report['reference']})", ["Dimension", "n", "Score", "Critical", "Fails"], rows)


def _usage_table(report: ParityReport) -> Table:
    """Make a table of each locale's requests, latency and cost, without the columns that no locale has a figure for."""
    cells_by_locale = [_usage_cells(usage) for usage in report["usage"]]
    columns = list(cells_by_locale[0]) if cells_by_locale else []
    header = [column for column in columns if any(cells[column] != MISSING for cells in cells_by_locale)]
    rows = [[cells[column] for column in header] for cells in cells_by_locale]
    note = "Characters and tokens, with a ×, are the median length of a reply as a multiple of its control's."
    return Table("Requests, latency and cost", header, rows, [note])


def _usage_cells(usage: Usage) -> dict[str, str]:
    """Give one locale's cells in the table of usage, by the heading of their column."""
    return {
        "Locale": usage["locale"],
        "Requests": str(usage["requests"]),
        "Failed": str(usage["failed"]),
        "Cut off": str(usage["cut_off"]),
        "Median s": _number(usage["median_seconds"]),
        "95% s": _number(usage["p95_seconds"]),
        "Tokens in": _number(usage["input_tokens"], ","),
        "Tokens out": _number(usage["output_tokens"], ","),
        "Cost": _number(usage["cost"], ".4f"),
        "Characters ×": _number(usage["character_ratio"]),
        "Tokens ×": _number(usage["token_ratio"]),
    }


def _judge_table(report: ParityReport) -> Table:
    """Make a table of how well the judge agrees with the anchors and with people in each locale."""
    rows = [
        [
            check["locale"],
            f"{check['anchors_right']} of {check['anchors']}",
            str(check["ratings"]),
            _number(check["within_one"], ".0%"),
            _number(check["kappa"]),
            _number(check["bias"], "+.2f"),
            check["doubt"] or "",
        ]
        for check in report["judge"]
    ]
    header = ["Locale", "Anchors right", "Human ratings", "Within a point", "Weighted kappa", "Judge minus people"]
    return Table("The judge", [*header, "Doubt"], rows)
