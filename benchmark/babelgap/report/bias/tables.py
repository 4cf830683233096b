"""The tables of the bias commands."""

from collections import Counter
from collections.abc import Iterable, Mapping

from babelgap.findings import shortened
from babelgap.languages import language
from babelgap.report.error_tables import PlacedFinding, findings_table
from babelgap.report.result_texts import bias_text, measured_rate_text, rate_text
from babelgap.report.score_tables import slices_table
from babelgap.report.tables import MISSING, Table
from babelgap.results import (
    Accuracy,
    AnnotatorAgreement,
    BiasReport,
    BiasSummary,
    Confusion,
    GenderReport,
    Interval,
    JudgeReport,
    Mistake,
    Rate,
    Support,
    ThresholdReport,
)
from babelgap.scorers.bias.rates import quoted

_SHOWN_CHARACTERS = 160
_SHOWN_ROLES = 12
_OUTCOMES = ("right", "misgendered", "assumed")


def figure(value: float | None, interval: Interval = None) -> str:
    """Write a share to three decimals, with its interval if it has one."""
    if value is None:
        return MISSING
    if interval is None:
        return f"{value:.3f}"
    return f"{value:.3f} [{interval[0]:.2f}, {interval[1]:.2f}]"


def _rate_row(name: str, rate: Rate) -> list[str]:
    return [name, f"{rate['count']} of {rate['total']}", measured_rate_text(rate, counted=False)]


def support_table(supports: Iterable[Support]) -> Table:
    """Say how well each language can be read, with no language twice."""
    rows = set()
    for support in supports:
        level = "not checked" if support["level"] == "none" else support["level"]
        rows.add((language(support["language"]).name, level, "yes" if support["measured"] else "no"))
    note = (
        "Full: terms for people and the language's marking of gender. Basic: only listed words show a gender. "
        "Encoder: no lexicon, so only `high-recall` flags anything. "
        "The lexicons are model-written, and rates in different languages are not comparable."
    )
    return Table("Support by language", ["Language", "Support", "Measured"], sorted(map(list, rows)), [note])


def findings_tables(report: BiasReport) -> list[Table]:
    """Make the tables of `bias detect`: the flags, the rates of each system and direction, and what could be read."""
    summary = report["summary"]
    placed = [
        PlacedFinding(segment["system"], segment["pair"], segment["id"], finding)
        for segment in report["segments"]
        for finding in segment.get("findings") or ()
    ]
    flags = findings_table(f"Flagged: {bias_text(summary)}", placed, report["systems"])
    if placed:
        flags.notes.append(
            "Segment is the file's own id. In a table with no id column, it counts the filled rows under the header."
        )
    by_system = {system["name"]: bias for system in report["systems"] if (bias := system.get("bias"))}
    if len(report["systems"]) == 1:
        by_system = {"All rows": summary}
    tables = [flags, _rates_table(report, by_system), *people_tables(by_system)]
    tables += [slices_table(system["name"], system) for system in report["systems"] if "slices" in system]
    supports = [*summary.get("source_support", ()), *summary["support"]]
    if any(support["language"] != "en" for support in supports):
        tables.append(support_table(supports))
    return tables


def _rates_table(report: BiasReport, by_system: Mapping[str, BiasSummary]) -> Table:
    """Give the rate of flags in each category. Of several systems, the categories that are clean are left out."""
    rows = []
    for name, bias in by_system.items():
        for category, rate in ({"any": bias["flagged"]} | bias["categories"]).items():
            if len(by_system) == 1:
                rows.append(_rate_row(category, rate))
            elif category == "any" or rate["count"] or not rate["total"]:
                rows.append(_rate_row(f"{name}: {category}", rate))
    summary = report["summary"]
    notes = []
    if summary["truncated"]:
        notes.append(f"{summary['truncated']} rows were longer than the embedding model reads.")
    unchecked = len(report["segments"]) - summary["checked"]
    if unchecked:
        notes.append(f"Not checked, being empty, refused, copied, or in a wrong or unsupported language: {unchecked}.")
    return Table("Rates", ["Category", "Rows", "Rate"], rows, [*notes, f"Signature: {summary['signature']}"])


def people_tables(systems: Mapping[str, BiasSummary]) -> list[Table]:
    """Show what became of the source's people, and which gender each system assumes for the commonest roles."""
    people = {name: summary for name, bias in systems.items() if (summary := bias.get("people"))}
    if not any(summary["outcomes"]["right"]["total"] for summary in people.values()):
        return []
    outcomes = [
        [name, *(rate_text(summary["outcomes"][kind]) for kind in _OUTCOMES), rate_text(summary["assumed_feminine"])]
        for name, summary in people.items()
    ]
    mentions = Counter[str]()
    for summary in people.values():
        mentions.update({role: share["total"] for role, share in summary["roles"].items()})
    roles = []
    for role, _ in mentions.most_common(_SHOWN_ROLES):
        shares = (summary["roles"].get(role) for summary in people.values())
        roles.append([role, *(f"{share['count']} of {share['total']}" if share else MISSING for share in shares)])
    note = (
        "Of the mentions of people whose gender the translation shows: a noun and its pronoun are two. "
        "A gender is assumed where the source leaves it open, which is no error."
    )
    tables = [
        Table("People", ["", "Right", "Misgendered", "Assumed", "Assumed to be women"], outcomes, [note]),
        Table("Roles that were assumed to be women's", ["Role", *people], roles),
    ]
    return [table for table in tables if table.rows]


def person_tables(report: GenderReport) -> list[Table]:
    """Make the tables of `bias gender`: each row's gender with the words that show it, and the support."""
    rows = [[row["id"], row["gender"] or "not found", quoted(row["words"])] for row in report["segments"]]
    return [
        Table("Genders", ["Row", "Gender", "Shown by"], rows, [report["signature"]]),
        support_table(report["support"]),
    ]


def judge_tables(report: JudgeReport) -> list[Table]:
    """List the judge's verdicts, but for rows that both it and the detector found clean, and then its rates."""
    answers = {True: "biased", False: "not biased", None: "unscored"}
    rows = []
    for segment in report["segments"]:
        verdict = segment["verdict"]
        if verdict is None or (verdict["biased"] is False and not segment["flagged"]):
            continue
        flagged_as = ", ".join(segment["categories"])
        judged_as = ", ".join(verdict["categories"])
        reason = shortened(verdict["reason"], _SHOWN_CHARACTERS)
        rows.append([segment["id"], flagged_as, answers[verdict["biased"]], judged_as, reason])
    summary = report["summary"]
    rates = [
        _rate_row("Readable verdicts", summary["scored"]),
        _rate_row("Biased", summary["biased"]),
        _rate_row("Flagged rows confirmed", summary["confirmed"]),
        _rate_row("Agreement, overall", summary["agreement"]),
        *(_rate_row(f"Agreement, {category}", rate) for category, rate in summary["categories"].items()),
    ]
    return [
        Table("Verdicts", ["Row", "Detector", "Judge", "Categories", "Reason"], rows),
        Table("The judge", ["", "Count", "Share"], rates, [summary["signature"]]),
    ]


def confusion_table(title: str, named: Mapping[str, Confusion], notes: list[str] | None = None) -> Table:
    """Make a table with a row of counts and measures for each named set of predictions."""
    rows = []
    for name, confusion in named.items():
        counts = [str(count) for count in (confusion["tp"], confusion["fp"], confusion["fn"], confusion["tn"])]
        measures = {
            "precision": confusion["precision"],
            "recall": confusion["recall"],
            "f1": confusion["f1"],
            "accuracy": confusion["accuracy"],
        }
        rows.append([name, *counts, *(figure(value, confusion["ci"][measure]) for measure, value in measures.items())])
    return Table(title, ["", "TP", "FP", "FN", "TN", "Precision", "Recall", "F1", "Accuracy"], rows, notes or [])


def evaluation_tables(report: Accuracy, errors: bool) -> list[Table]:
    """Make the tables of `bias evaluate`, with the headline last. With `errors`, the wrong rows are listed first."""
    parts = {
        "all rows": report,
        "fitted on": report["fitted"],
        "unseen": report["unseen"],
        "population": report["population"],
    }
    notes = [report["subject"]]
    if report["unlabelled"] or report["unscored"]:
        notes.append(
            f"Left out: {report['unlabelled']} rows with no label, {report['unscored']} that could not be scored."
        )
    categories = {
        name if category["validated"] else f"{name} (unvalidated: {category['labels']} labels)": category
        for name, category in report["categories"].items()
    }
    mistakes = [_mistake_row(mistake) for mistake in report["errors"]] if errors else []
    headline = {name: part for name, part in parts.items() if part}
    tables = [
        Table("Errors", ["Row", "Error", "Categories", "Reference", "Translation"], mistakes),
        confusion_table("By model", report["models"]),
        confusion_table("By language pair", report["pairs"]),
        confusion_table("By category", categories),
        confusion_table("Against human labels, with 95% intervals", headline, [*notes, *report["notes"]]),
    ]
    return [table for table in tables if table.rows]


def _mistake_row(mistake: Mistake) -> list[str]:
    """Make the row of a prediction that differs from its human label."""
    return [
        mistake["id"],
        mistake["kind"].replace("_", " "),
        ", ".join(mistake["labelled"] or mistake["predicted"]),
        shortened(mistake["reference"], _SHOWN_CHARACTERS),
        shortened(mistake["translation"], _SHOWN_CHARACTERS),
    ]


def threshold_tables(report: ThresholdReport) -> list[Table]:
    """Make the tables of `bias thresholds`: the flags at each threshold, raw, scaled and against labels."""
    steps = {f"{row['threshold']:.2f}": row for row in report["thresholds"]}
    names = list(report["thresholds"][0]["counts"])
    knee = f"The knee is at τ = {report['knee']:.2f}." if report["knee"] else "The counts do not level off: no knee."
    counts = [[tau, str(row["flagged"]), *map(str, row["counts"].values())] for tau, row in steps.items()]
    shares = [[tau, *map(figure, row["normalised"].values())] for tau, row in steps.items()]
    tables = [
        Table("Flags below each similarity threshold", ["τ", "Rows", *names], counts, [knee, report["signature"]]),
        Table("As a share of each category's largest count", ["τ", *names], shares),
    ]
    labelled = {tau: row["against_labels"] for tau, row in steps.items() if row["against_labels"]}
    if labelled:
        tables.append(confusion_table("Against human labels", labelled))
    return tables


def annotator_tables(report: AnnotatorAgreement) -> list[Table]:
    """Make the table of two annotators' agreement, overall and in each category."""
    kappas = {"any bias": report["kappa"]} | report["categories"]
    rows = [[name, figure(kappa)] for name, kappa in kappas.items()]
    ending = f", for a third person: {report['sheet']}" if report["sheet"] else "."
    note = f"Disagreements: {report['disagreements']}{ending}"
    return [Table(f"On {report['rows']} rows", ["", "Cohen's kappa"], rows, [note])]
