"""A parity report as sentences and plain tables."""

from collections.abc import Sequence

from babelgap.parity_results import Coverage, Gap, ParityReport, ParitySlice
from babelgap.report.tables import MISSING, Table

_HEADER = ["n", "Target", "Reference", "Gap [95% interval]", "Critical", "Decision"]
_GAP_NOTE = (
    "Gap is reference minus target, paired by case. Where a check does not apply to the control, it is 1 minus target."
)


def _number(value: float | None, form: str = ".2f") -> str:
    return MISSING if value is None else format(value, form)


def gap_text(gap: Gap) -> str:
    interval = gap["ci"]
    return f"{gap['gap']:+.3f} [{interval[0]:+.3f}, {interval[1]:+.3f}]" if interval else MISSING


def why(gap: ParitySlice) -> str:
    # With nothing scored, the fault is in the replies and not in the suite's size.
    wanted = gap["more_cases"] if gap["n"] else None
    more = [f"about {wanted:,} more case{'s' * (wanted > 1)} with this check would settle it"] if wanted else []
    review = gap["review"]
    settled = [f"settled by {review['reviewer']}, after the machine's review", review["note"]] if review else []
    owner = [f"owner: {gap['owner']}"] if gap["owner"] and gap["decision"] != "pass" else []
    ahead = ["ahead of the reference: look at the reference"] if gap["ci"] and gap["ci"][1] < 0 else []
    return "; ".join(filter(None, [*settled, *gap["reasons"], *more, *ahead, *owner]))


def _figures(gap: Gap) -> list[str]:
    size = str(gap["n"]) + (f" (+{gap['unscored']} unscored)" if gap["unscored"] else "")
    return [size, _number(gap["target"]), _number(gap["reference"]), gap_text(gap), str(gap["critical"])]


def slices_table(title: str, slices: Sequence[ParitySlice], baseline: bool = False) -> Table:
    header = ["Locale", "Dimension", *_HEADER, "Why"]
    if baseline:
        header = [{"Target": "Candidate", "Reference": "Baseline"}.get(name, name) for name in header]
    rows = [
        [
            each["locale"],
            each["dimension"],
            *_figures(each),
            each["decision"] + " (not gated)" * (not each["gated"]),
            why(each),
        ]
        for each in slices
    ]
    return Table(title, header, rows, ["Gap is baseline minus candidate, paired by case." if baseline else _GAP_NOTE])


def failures_table(report: ParityReport) -> Table:
    """The one that says what to mend. Translated cases are easier than native ones, so the two stand apart."""
    parts = [part for part in report["breakdown"] if part["by"] == "origin"]
    cells: dict[tuple[str, str, str], Gap] = {(p["dimension"], p["value"], p["locale"]): p for p in parts}
    for each in report["slices"]:
        own = [
            part["n"] for part in parts if (part["dimension"], part["locale"]) == (each["dimension"], each["locale"])
        ]
        if not own or sum(own) != each["n"]:
            cells[each["dimension"], "all", each["locale"]] = each
    locales = sorted({locale for *_, locale in cells})

    def cell(found: Gap | None) -> str:
        return "" if found is None else f"{found['failed_here_only']} of {found['n']}" if found["n"] else "unscored"

    kinds = sorted({key[:2] for key in cells})
    rows = [[*kind[: 1 + bool(parts)], *(cell(cells.get((*kind, locale))) for locale in locales)] for kind in kinds]
    note = "An empty cell is a check that does not apply. A case that fails in the control too is not counted."
    note += " A case's origin is whether it was written in the locale or translated." * bool(parts)
    title = f"Failed here, but not in the control ({report['reference']})"
    return Table(title, ["Check", *["Origin"] * bool(parts), *locales], rows, [note])


def coverage_table(coverage: Sequence[Coverage]) -> Table:
    labels = list(coverage[0]["labels"]) if coverage else []
    rows = [
        [each["locale"], str(each["cases"]), str(each["native"]), str(each["translated"])]
        + [str(each["labels"][label] or "none") for label in labels]
        + [str(len(each["missing_cases"]))]
        for each in coverage
    ]
    notes = [
        f"{each['locale']} lacks {', '.join(lacking[:10])}"
        + (f" and {len(lacking) - 10} more." if lacking[10:] else ".")
        for each in coverage
        if (lacking := each["missing_cases"])
    ]
    return Table("Coverage", ["Locale", "Cases", "Native", "Translated", *labels, "Missing"], rows, notes)


def breakdown_table(report: ParityReport, title: str, kinds: Sequence[str], everything: bool) -> Table:
    rows = [
        [part["locale"], part["dimension"], f"{part['by']} {part['value']}", *_figures(part)]
        for part in report["breakdown"]
        if part["by"] in kinds and (everything or part["failed_here_only"] or part["critical"])
    ]
    notes = [] if everything else ["Only parts with a failure that the control does not have. The JSON has all."]
    return Table(title, ["Locale", "Dimension", "Part", *_HEADER[:-1]], rows, notes)


def _controls_table(report: ParityReport) -> Table:
    rows = [
        [each["dimension"], str(each["n"]), _number(each["score"]), str(each["critical"]), "; ".join(each["reasons"])]
        for each in report["controls"]
    ]
    return Table(f"The control ({report['reference']})", ["Dimension", "n", "Score", "Critical", "Fails"], rows)


def _usage_table(report: ParityReport) -> Table:
    header = ["Locale", "Requests", "Failed", "Cut off", "Median s", "95% s", "Tokens in", "Tokens out", "Cost"]
    rows = [
        [
            *(each["locale"], str(each["requests"]), str(each["failed"]), str(each["cut_off"])),
            *(_number(each["median_seconds"]), _number(each["p95_seconds"])),
            *(_number(each["input_tokens"], ","), _number(each["output_tokens"], ","), _number(each["cost"], ".4f")),
            *(_number(each["character_ratio"]), _number(each["token_ratio"])),
        ]
        for each in report["usage"]
    ]
    note = "Characters and tokens, with a ×, are the median length of a reply as a multiple of its control's."
    known = [
        column
        for column in zip([*header, "Characters ×", "Tokens ×"], *rows, strict=True)
        if set(column[1:]) != {MISSING}
    ]
    header, *rows = map(list, zip(*known, strict=True))
    return Table("Requests, latency and cost", header, rows, [note])


def _judge_table(report: ParityReport) -> Table:
    rows = [
        [
            *(each["locale"], f"{each['anchors_right']} of {each['anchors']}", str(each["ratings"])),
            *(_number(each["within_one"], ".0%"), _number(each["kappa"]), _number(each["bias"], "+.2f")),
            each["doubt"] or "",
        ]
        for each in report["judge"]
    ]
    header = ["Locale", "Anchors right", "Human ratings", "Within a point", "Weighted kappa", "Judge minus people"]
    return Table("The judge", [*header, "Doubt"], rows)


def parity_tables(report: ParityReport, most_slices: int | None = None) -> list[Table]:
    """With `most_slices`, the few that fit a terminal."""
    tables = [failures_table(report)]
    for title, name in (("Slices, worst first", "slices"), ("Against the baseline", "regressions")):
        slices = report["slices"] if name == "slices" else report["regressions"]
        unsettled = min(most_slices or 0, sum(each["decision"] != "pass" for each in slices))
        count = max(unsettled, sum(each["decision"] == "fail" for each in slices)) if most_slices else len(slices)
        tables.append(slices_table(title, slices[:count], name == "regressions"))
        if slices[count:]:
            tables[-1].notes.append(f"{len(slices) - count} more slices are in the JSON and on the scorecard.")
    if not most_slices:
        tables.append(breakdown_table(report, "Native and translated cases apart", ["origin"], True))
        tables.append(breakdown_table(report, "By family, risk and label", ["family", "risk", "label"], False))
        tables.append(_controls_table(report))
    coverage = coverage_table(report["coverage"])
    tables += [_judge_table(report), *[coverage] * bool(coverage.notes or not most_slices), _usage_table(report)]
    return [table for table in tables if table.rows]
