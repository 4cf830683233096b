"""Findings of any type as a table, and the rates of errors beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.findings import SEVERITIES, Finding
from babelgap.records import NOT_TRANSLATED
from babelgap.report.result_texts import error_type_notes, notes_on_types, rate_text
from babelgap.report.score_tables import score_column, slices_table
from babelgap.report.tables import MISSING, Column, Table, sized_table
from babelgap.results import ErrorReport, ErrorTypes, HumanAgreement, SystemScores
from babelgap.stats.scales import scales_of

_SHOWN_FINDINGS = 50
_SHOWN_OF_A_TREE = 20


@dataclass(frozen=True)
class PlacedFinding:
    system: str
    pair: str
    id: str
    finding: Finding


def findings_table(title: str, placed: Sequence[PlacedFinding], systems: Sequence[SystemScores]) -> Table:
    """List the first findings. The system and the direction have a column only where the input has several."""
    several_pairs = len({system["pair"] for system in systems}) > 1
    several_systems = len({system["name"].removesuffix(f" {system['pair']}") for system in systems}) > 1
    is_judged = any("judge" in each.finding for each in placed)
    header = ["System", "Pair", "Segment", "Type", "Severity", "Judge", "Reason"]
    needed = {"System": several_systems, "Pair": several_pairs, "Judge": is_judged}
    hidden = {name for name, is_needed in needed.items() if not is_needed}
    rows = []
    for each in placed[:_SHOWN_FINDINGS]:
        finding = each.finding
        kind = f"bias: {finding['category']}" if finding["type"] == "bias" else finding["type"]
        cells = [
            each.system,
            each.pair,
            each.id,
            kind,
            finding["severity"],
            opinion_text(finding),
            reason_text(finding),
        ]
        rows.append([cell for name, cell in zip(header, cells, strict=True) if name not in hidden])
    table = Table(title, [name for name in header if name not in hidden], rows)
    if len(placed) > _SHOWN_FINDINGS:
        table.notes.append(f"And {len(placed) - _SHOWN_FINDINGS:,} more. --out writes all of them to a sheet.")
    return table


def error_tables(report: ErrorReport) -> list[Table]:
    """Make the tables of `errors`: the findings if there are any, and the rates with what was not checked."""
    if "locales" in report:
        return _tree_tables(report)
    placed = [
        PlacedFinding(segment["system"], segment["pair"], segment["id"], finding)
        for segment in report["segments"]
        for finding in segment["errors"]
    ]
    rates = _rates_table(report["systems"])
    rates.notes.extend([*_known_notes(report), *error_type_notes(report["systems"])])
    tables = [findings_table("Errors", placed, report["systems"]), rates] if placed else [rates]
    tables += [slices_table(system["name"], system) for system in report["systems"] if "slices" in system]
    if "human" in report:
        tables.append(_human_table(report["human"]))
    return tables


def _known_notes(report: ErrorReport) -> list[str]:
    if "known" not in report:
        return []
    known = report["known"]
    note = f"{known['hidden']:,} findings are accepted in {known['file']}, and are not listed."
    if known["added"]:
        note += f" {known['added']:,} entries were added to it."
    if known["lapsed"]:
        note += f" {known['lapsed']:,} entries have lapsed, because their texts have changed."
    return [note]


def _tree_tables(report: ErrorReport) -> list[Table]:
    """Make the tables of a folder: the worst findings, the counts by locale and type, and the unread files."""
    listed = [(segment, finding) for segment in report["segments"] for finding in segment["errors"]]
    listed.sort(key=lambda each: -SEVERITIES.index(each[1]["severity"]))
    rows = []
    for segment, finding in listed[:_SHOWN_OF_A_TREE]:
        place = f"{segment['file']}:{segment['line'] or 1}"
        # Beside the reason, a long path would be broken over two lines, and could not be clicked or copied.
        rows.append([f"{place}\n{reason_text(finding)}", finding["type"], finding["severity"]])
    worst = Table("Findings, worst first", ["Place and reason", "Type", "Severity"], rows)
    if len(listed) > len(rows):
        worst.notes.append(f"And {len(listed) - len(rows):,} more. --out writes all of them to a sheet.")
    tables = [worst, _locales_table(report)] if rows else [_locales_table(report)]
    if report["unread"]:
        causes = [[unread["file"], unread["cause"]] for unread in report["unread"]]
        tables.append(Table("Incomplete: these files were not checked", ["File", "Cause"], causes))
    return tables


def _locales_table(report: ErrorReport) -> Table:
    """Count each locale's findings. A type has a column only if it has a finding in some locale."""
    locales = report["locales"]
    every_type = list(dict.fromkeys(name for locale in locales for name in locale["findings"]))
    types = [name for name in every_type if any(locale["findings"].get(name) for locale in locales)]
    rows = []
    for locale in locales:
        counts = [locale["units"], locale["untranslated"], *(locale["findings"].get(name, 0) for name in types)]
        rows.append([locale["locale"], *(MISSING if count is None else str(count) for count in counts)])
    files = sum(locale["files"] for locale in locales)
    title = f"Findings by locale and type, in {files:,} files"
    notes = [
        "Untranslated units are empty, lacking, unfinished, or a word or two that are left as they were.",
        *_known_notes(report),
    ]
    notes += _notes_on_locales(report["systems"])
    return Table(title, ["Locale", "Units", "Untranslated", *map(_heading, types)], rows, notes)


def _heading(type: str) -> str:
    """Name a type's column. The findings of `untranslated` are texts in another language, beside the count of units."""
    return "other language" if type == "untranslated" else type


def _notes_on_locales(systems: Sequence[SystemScores]) -> list[str]:
    """Say which types were looked for anywhere, and name the locales in which one of those could not be."""
    by_locale = {system["name"]: system["error_types"] for system in systems}
    checked = list(dict.fromkeys(name for types in by_locale.values() for name in types["checked"]))
    nowhere = {name: why for name, why in systems[0]["error_types"]["unchecked"].items() if name not in checked}
    notes = list(notes_on_types(ErrorTypes(checked=checked, unchecked=nowhere)))
    for name in checked:
        locales = [locale for locale, types in by_locale.items() if name in types["unchecked"]]
        if locales:
            notes.append(f"Not checked for {name}: {', '.join(locales)}.")
    return notes


def opinion_text(finding: Finding) -> str:
    """Say in a word what a judge thinks of a finding, or nothing if it was not asked."""
    if "judge" not in finding:
        return ""
    return {True: "agrees", False: "disagrees", None: "no verdict"}[finding["judge"]["confirmed"]]


def reason_text(finding: Finding) -> str:
    """Give a finding's reason, and name the other types whose rates count the same fault."""
    if "includes" not in finding:
        return finding["reason"]
    return f"{finding['reason']} It also counts as: {', '.join(finding['includes'])}."


def _human_table(agreement: HumanAgreement) -> Table:
    rows = []
    for name, accuracy in agreement["types"].items():
        precision = accuracy["precision"]
        recall = accuracy["recall"]
        marks = f"{recall['total']} {accuracy['recall_of']}"
        rows.append([name, str(precision["total"]), rate_text(precision, False), rate_text(recall, False), marks])
    title = f"Against the raters' marks in {agreement['rated']:,} segments, with 95% intervals"
    note = "Raters miss errors too, so a finding that lies on no mark may still be right."
    return Table(title, ["Type", "Findings", "Precision", "Recall", "Of"], rows, [note])


def _rates_table(systems: Sequence[SystemScores]) -> Table:
    """Make the table of each system's rates, with a note on the segments that had no translation."""
    columns = [
        score_column(scale.label, scale, systems, [system["scores"].get(name) for system in systems])
        for name, scale in scales_of(*systems).items()
    ]
    summaries = [system.get("bias") for system in systems]
    if any(summaries):
        texts = [rate_text(summary["flagged"] if summary else None, counted=False) for summary in summaries]
        columns.append(Column("Bias flags", texts, [summary["checked"] if summary else None for summary in summaries]))
    title = "The share of segments with each type of error, with 95% intervals"
    names = [system["name"] for system in systems]
    table = sized_table(title, "System", names, [system["segments"] for system in systems], columns)
    for system in systems:
        problems = system["problems"]
        kinds = [f"{problems[name]} {name.replace('_', ' ')}" for name in NOT_TRANSLATED if problems.get(name)]
        if kinds:
            table.notes.append(f"{system['name']} has no translation to check in some segments: {', '.join(kinds)}.")
    return table
