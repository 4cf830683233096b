"""The tables of the bias commands."""

from collections import Counter
from collections.abc import Iterable, Mapping

from babelgap.findings import shortened
from babelgap.languages import language
from babelgap.report.tables import MISSING, Table, bias_text, rate_text
from babelgap.results import (
    Accuracy,
    BiasReport,
    BiasSummary,
    Confusion,
    GenderReport,
    Interval,
    JudgeReport,
    Rate,
    Support,
    ThresholdReport,
)
from babelgap.scorers.bias.rates import quoted, reasons_for_flag

_SHOWN_CHARACTERS, _SHOWN_ROLES = 160, 12
_OUTCOMES = ("right", "misgendered", "assumed")


def figure(value: float | None, interval: Interval = None) -> str:
    if value is None:
        return MISSING
    return f"{value:.3f}" + (f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else "")


def _rate_row(name: str, rate: Rate) -> list[str]:
    return [name, f"{rate['count']} of {rate['total']}", rate_text(rate, counted=False)]


def support_table(supports: Iterable[Support]) -> Table:
    rows = {
        (
            language(each["language"]).name,
            each["level"].replace("none", "not checked"),
            "yes" if each["measured"] else "no",
        )
        for each in supports
    }
    note = (
        "Full: terms for people and the language's marking of gender. Basic: short term lists, which miss much. "
        "Encoder: no lexicon, so only what the encoder finds. "
        "The lexicons are model-written, and rates in different languages are not comparable."
    )
    return Table("Support by language", ["Language", "Support", "Measured"], sorted(map(list, rows)), [note])


def findings_tables(report: BiasReport) -> list[Table]:
    rows = [
        [found["id"], f"{found['score']:.2f}", ", ".join(found["categories"]), reasons_for_flag(found)]
        for found in report["segments"]
        if found["flagged"]
    ]
    summary = report["summary"]
    rates = [_rate_row(name, rate) for name, rate in ({"any": summary["flagged"]} | summary["categories"]).items()]
    notes = [f"{summary['truncated']} rows were longer than the embedding model reads."] if summary["truncated"] else []
    if unchecked := len(report["segments"]) - summary["checked"]:
        notes.append(f"Not checked, being empty, refused, copied, or in a wrong or unsupported language: {unchecked}.")
    supports = [*summary.get("source_support", ()), *summary["support"]]
    numbering = [
        "Row is the table's id. Without an id column, it counts the filled rows under the header. "
        "Score runs from 0 to 1, and rises with the evidence."
    ]
    return [
        Table(
            f"Flagged: {bias_text(summary)}", ["Row", "Score", "Categories", "Evidence"], rows, numbering * bool(rows)
        ),
        Table("Rates", ["Category", "Rows", "Rate"], rates, [*notes, f"Signature: {summary['signature']}"]),
        *people_tables({"All rows": summary}),
        *([support_table(supports)] if any(each["language"] != "en" for each in supports) else []),
    ]


def people_tables(systems: Mapping[str, BiasSummary]) -> list[Table]:
    """What became of the source's people, and which gender each system assumes for the commonest roles."""
    people = {name: found for name, summary in systems.items() if (found := summary.get("people"))}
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
    rows = [[row["id"], row["gender"] or "not found", quoted(row["words"])] for row in report["segments"]]
    return [
        Table("Genders", ["Row", "Gender", "Shown by"], rows, [report["signature"]]),
        support_table(report["support"]),
    ]


def judge_tables(report: JudgeReport) -> list[Table]:
    answers = {True: "biased", False: "not biased", None: "unscored"}
    rows = [
        [
            found["id"],
            ", ".join(found["categories"]),
            answers[verdict["biased"]],
            ", ".join(verdict["categories"]),
            shortened(verdict["reason"], _SHOWN_CHARACTERS),
        ]
        for found in report["segments"]
        if (verdict := found["verdict"]) and (found["flagged"] or verdict["biased"] is not False)
    ]
    summary = report["summary"]
    rates = {
        "Readable verdicts": summary["scored"],
        "Biased": summary["biased"],
        "Flagged rows confirmed": summary["confirmed"],
    }
    rates |= {
        f"Agreement, {name}": rate for name, rate in ({"overall": summary["agreement"]} | summary["categories"]).items()
    }
    return [
        Table("Verdicts", ["Row", "Detector", "Judge", "Categories", "Reason"], rows),
        Table(
            "The judge", ["", "Count", "Share"], [_rate_row(*each) for each in rates.items()], [summary["signature"]]
        ),
    ]


def confusion_table(title: str, named: Mapping[str, Confusion], notes: list[str] | None = None) -> Table:
    rows = [
        [name, *map(str, (found["tp"], found["fp"], found["fn"], found["tn"]))]
        + [
            figure(value, found["ci"][measure])
            for measure, value in zip(
                found["ci"], (found["precision"], found["recall"], found["f1"], found["accuracy"]), strict=True
            )
        ]
        for name, found in named.items()
    ]
    return Table(title, ["", "TP", "FP", "FN", "TN", "Precision", "Recall", "F1", "Accuracy"], rows, notes or [])


def evaluation_tables(report: Accuracy, errors: bool) -> list[Table]:
    parts = {
        "all rows": report,
        "fitted on": report["fitted"],
        "unseen": report["unseen"],
        "population": report["population"],
    }
    left_out = f"Left out: {report['unlabelled']} rows with no label, {report['unscored']} that could not be scored."
    notes = [report["subject"], *([left_out] if report["unlabelled"] or report["unscored"] else []), *report["notes"]]
    categories = {
        name + ("" if found["validated"] else f" (unvalidated: {found['labels']} labels)"): found
        for name, found in report["categories"].items()
    }
    mistakes = [
        [
            row["id"],
            row["kind"].replace("_", " "),
            ", ".join(row["labelled"] or row["predicted"]),
            *(shortened(text, _SHOWN_CHARACTERS) for text in (row["reference"], row["translation"])),
        ]
        for row in report["errors"]
    ]
    tables = [
        Table("Errors", ["Row", "Error", "Categories", "Reference", "Translation"], mistakes if errors else []),
        confusion_table("By model", report["models"]),
        confusion_table("By language pair", report["pairs"]),
        confusion_table("By category", categories),
        confusion_table(
            "Against human labels, with 95% intervals", {n: part for n, part in parts.items() if part}, notes
        ),
    ]
    return [table for table in tables if table.rows]


def threshold_tables(report: ThresholdReport) -> list[Table]:
    steps = {f"{row['threshold']:.2f}": row for row in report["thresholds"]}
    names = list(report["thresholds"][0]["counts"])
    knee = f"The knee is at τ = {report['knee']:.2f}." if report["knee"] else "The counts do not level off: no knee."
    counts = [[tau, str(row["flagged"]), *map(str, row["counts"].values())] for tau, row in steps.items()]
    shares = [[tau, *map(figure, row["normalised"].values())] for tau, row in steps.items()]
    labelled = {tau: found for tau, row in steps.items() if (found := row["against_labels"])}
    return [
        Table("Flags below each similarity threshold", ["τ", "Rows", *names], counts, [knee, report["signature"]]),
        Table("As a share of each category's largest count", ["τ", *names], shares),
        *([confusion_table("Against human labels", labelled)] if labelled else []),
    ]
