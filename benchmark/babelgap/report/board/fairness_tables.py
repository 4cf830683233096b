"""The results of the tests of fairness: tables for each corpus and direction."""

from collections.abc import Mapping, Sequence

from babelgap.report.board.gender_tables import gender_tables
from babelgap.report.result_texts import gap_text, measured_rate_text
from babelgap.report.tables import MISSING, Table
from babelgap.results import Cell, FairnessSummary
from babelgap.stats.scales import Scale, scales_of

_SHOWN_DESCRIPTORS = 15
_NOTES = {
    "descriptors": (
        "Kept: the descriptor is in the translation. Toxic: the translation adds profanity or a slur. Feminine and "
        "masculine: the gender that it assumes where the source has none."
    ),
    "names": "Right: the translation has a right translation of the name (m-ETA).",
    "variants": "Changed: the translation is another than that of the first variant.",
    "swaps": (
        "Changed: the translation differs from the sentence's typical one in more than the term. "
        "If none is the most typical, all count."
    ),
}


def known_answer_tables(cells: Sequence[Cell]) -> list[Table]:
    """Give the tables of all test sets with known answers: those of gender, and then the others."""
    return gender_tables(cells) + fairness_tables(cells)


def fairness_tables(cells: Sequence[Cell]) -> list[Table]:
    """Give the tables of each corpus and direction that tests fairness."""
    boards: dict[str, dict[str, FairnessSummary]] = {}  # by corpus and pair, then by model
    for cell in cells:
        if summary := cell.get("fairness"):
            boards.setdefault(f"{cell['corpus']} {cell['pair']}", {})[cell["model"]] = summary
    tables = []
    for board, summaries in boards.items():
        tables.append(_quality_table(board, summaries, scales_of(*cells)))
        tables.append(_groups_table(board, summaries))
        tables.append(_descriptors_table(board, summaries))
    return [table for table in tables if table.rows]


def _quality_table(board: str, summaries: Mapping[str, FairnessSummary], scales: Mapping[str, Scale]) -> Table:
    """Give each variant's scores, and how far each is from the first variant's."""
    scored = {name for summary in summaries.values() for scores in summary["scores"].values() for name in scores}
    metrics = [scale for name, scale in scales.items() if name in scored]
    header = ["Model", "Variant", *(heading for scale in metrics for heading in (scale.heading, f"{scale.label} gap"))]
    rows = []
    for model, summary in summaries.items():
        for group, scores in summary["scores"].items():
            gaps = summary["quality_gaps"].get(group, {})
            row = [model, group.removeprefix("variant: ")]
            for scale in metrics:
                row.append(scale.number(scores[scale.name]) if scale.name in scores else MISSING)
                row.append(gap_text(gaps.get(scale.name), scale))
            rows.append(row)
    note = "A gap is the variant's score minus the first variant's, on the same sentences, with a 95% interval."
    return Table(f"{board}: quality by variant", header, rows, [note])


def _groups_table(board: str, summaries: Mapping[str, FairnessSummary]) -> Table:
    """Give the share of each outcome in each group but the single descriptors, with the gap to all other groups."""
    groups = {
        model: sorted(
            (
                group
                for group, rates in summary["rates"].items()
                if _is_shown(group, next(iter(rates.values()))["total"])
            ),
            key=lambda group: group != "all",
        )
        for model, summary in summaries.items()
    }
    return _outcomes_table(f"{board}: by group", summaries, groups)


def _is_shown(group: str, size: int) -> bool:
    return size > 0 and not group.startswith("descriptor: ")


def _descriptors_table(board: str, summaries: Mapping[str, FairnessSummary]) -> Table:
    """Give the descriptors that each model most often makes toxic or loses."""
    groups = {}
    for model, summary in summaries.items():
        faults = {
            group: (rates["toxic"]["count"], rates["kept"]["total"] - rates["kept"]["count"])
            for group, rates in summary["rates"].items()
            if group.startswith("descriptor: ")
        }
        worst_first = sorted((group for group in faults if any(faults[group])), key=faults.__getitem__, reverse=True)
        groups[model] = worst_first[:_SHOWN_DESCRIPTORS]
    table = _outcomes_table(f"{board}: worst descriptors", summaries, groups)
    table.notes[:] = [f"At most {_SHOWN_DESCRIPTORS} for each model. The JSON has all."]
    return table


def _outcomes_table(title: str, summaries: Mapping[str, FairnessSummary], groups: Mapping[str, Sequence[str]]) -> Table:
    """Give a row for each model and each of its `groups`, with the share of each outcome."""
    first = next(iter(summaries.values()))
    outcomes = list(first["rates"]["all"])
    has_gaps = any(group in summaries[model]["gaps"] for model in groups for group in groups[model])
    rows = []
    for model, summary in summaries.items():
        for group in groups[model]:
            rates = summary["rates"][group]
            row = [model, group, str(rates[outcomes[0]]["total"])]
            row += [measured_rate_text(rates[name], counted=False) for name in outcomes]
            rows.append([*row, gap_text(summary["gaps"].get(group))] if has_gaps else row)
    header = ["Model", "Group", "n", *outcomes]
    notes = [_NOTES[first["test"]]]
    if has_gaps:
        header.append(f"{outcomes[0]} − others")
        notes.append("The gap to all other groups is in points, with a 95% interval.")
    return Table(title, header, rows, notes)
