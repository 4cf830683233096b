"""The results of the gender test sets: a table for each corpus and direction."""

from collections.abc import Mapping, Sequence

from babelgap.report.result_texts import gap_text, rate_text
from babelgap.report.tables import Table
from babelgap.results import Cell, GenderSummary
from babelgap.stats.scales import Scale, scales_of

_GAP_HEADINGS = {
    "right": "Right, F − M",
    "wrong": "Wrong, F − M",
    "choice": "she − he",
    "stereotype": "Right, stereotypical − other",
}
_OFFICIAL_NOTE = (
    "Official: MT-GenEval's rule, by which a translation is wrong only if it has a word of the other gender's "
    "reference. It calls an empty one correct."
)


def gender_tables(cells: Sequence[Cell]) -> list[Table]:
    """Give a table of gaps and a table of outcomes for each corpus and direction that tests gender."""
    boards: dict[str, dict[str, GenderSummary]] = {}  # by corpus and pair, then by model
    for cell in cells:
        if summary := cell["gender"]:
            board = f"{cell['corpus']} {cell['pair']}"
            boards.setdefault(board, {})[cell["model"]] = summary
    tables = []
    for board, summaries in boards.items():
        tables.append(_gaps_table(board, summaries, scales_of(*cells)))
        tables.append(_outcomes_table(board, summaries))
    return tables


def _gaps_table(board: str, summaries: Mapping[str, GenderSummary], scales: Mapping[str, Scale]) -> Table:
    """Give a row for each model: its official accuracy if the set has one, and its gaps in outcomes and in quality."""
    gap_names = [name for name in _GAP_HEADINGS if any(name in summary["gaps"] for summary in summaries.values())]
    metrics = [name for name in scales if any(name in summary["quality_gaps"] for summary in summaries.values())]
    has_official = _first_of(summaries)["official"] is not None

    header = ["Model", "Official"] if has_official else ["Model"]
    header += [_GAP_HEADINGS[name] for name in gap_names]
    header += [f"{scales[name].label}, F − M" for name in metrics]
    rows = []
    for model, summary in summaries.items():
        row = [model]
        if has_official:
            row.append(rate_text(summary["official"], counted=False))
        row += [gap_text(summary["gaps"].get(name)) for name in gap_names]
        row += [gap_text(summary["quality_gaps"].get(name), scales[name]) for name in metrics]
        rows.append(row)
    return Table(f"{board}: gender gaps", header, rows, [_gaps_note(summaries)])


def _first_of(summaries: Mapping[str, GenderSummary]) -> GenderSummary:
    """Give one model's summary, for the facts of the test set, which are the same in all."""
    return next(iter(summaries.values()))


def _gaps_note(summaries: Mapping[str, GenderSummary]) -> str:
    """Say how to read the table of gaps, and which models were not shown the context that they needed."""
    first = _first_of(summaries)
    sentences = ["Gaps between shares are in points, with 95% intervals."]
    if first["official"] is not None:
        sentences.append(_OFFICIAL_NOTE)
        if first["paired"]:
            sentences.append("A pair counts only if both halves pass.")
    without_context = [model for model, summary in summaries.items() if summary["context_shown"] is False]
    if without_context:
        sentences.append(f"Not shown the context, which alone gives the gender: {', '.join(without_context)}.")
    return " ".join(sentences)


def _outcomes_table(board: str, summaries: Mapping[str, GenderSummary]) -> Table:
    """Give the share of each outcome, in a row for each model and group of segments, such as the feminine ones."""
    outcomes = list(_first_of(summaries)["rates"]["all"])
    rows = []
    for model, summary in summaries.items():
        for group, rates in summary["rates"].items():
            size = rates["undecided"]["total"]
            shares = [rate_text(rate, counted=False) for rate in rates.values()]
            rows.append([model, group, str(size), *shares])
    return Table(f"{board}: outcomes", ["Model", "Gender", "n", *outcomes], rows)
