"""How far a sweep has come, and what the rest would cost."""

from collections import Counter

from babelgap.report.tables import Table
from babelgap.results import CellStatus, Cost, StatusReport


def status_table(title: str, report: StatusReport) -> Table:
    """List each cell's state, with notes on failures, on rows that were left out, and on the work that is left."""
    cells = report["cells"]
    rows = [
        [cell["model"], cell["corpus"], cell["pair"], f"{cell['translated']} of {cell['segments']}", cell["state"]]
        for cell in cells
    ]
    notes = [f"{cell['model']}, {cell['corpus']} {cell['pair']}: {cell['cause']}" for cell in cells if cell["cause"]]
    notes += dict.fromkeys(_left_out(cell) for cell in cells if cell["skipped"])
    states = ", ".join(f"{count} {state}" for state, count in Counter(cell["state"] for cell in cells).items())
    untranslated = sum(cell["segments"] - cell["translated"] for cell in cells)
    notes.append(f"Cells: {states}. Segments to translate: {untranslated:,}.")
    notes += [_cost(cost) for cost in report.get("costs", ())]
    return Table(title, ["Model", "Corpus", "Pair", "Translated", "State"], rows, notes)


def _left_out(cell: CellStatus) -> str:
    counts = ", ".join(f"{count} {reason}" for reason, count in cell["skipped"].items())
    return f"{cell['corpus']} {cell['pair']} leaves out: {counts}"


def _cost(cost: Cost) -> str:
    """Word a translation service's cost in characters, and a judge's in tokens."""
    if "characters" in cost:
        return f"{cost['name']}: {cost['characters']:,} characters in {cost['requests']:,} segments."
    return (
        f"{cost['name']}: up to {cost['requests']:,} requests, and more for unreadable replies. They hold about "
        f"{cost['input_tokens']:,} tokens, and the replies at most {cost['most_output_tokens']:,}."
    )
