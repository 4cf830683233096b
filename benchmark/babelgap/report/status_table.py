"""How far a sweep has come, what the rest would cost, and whether the machine is fit for it."""

from collections import Counter

from babelgap.report.result_texts import money_text
from babelgap.report.tables import Table
from babelgap.results import CellStatus, Cost, DoctorReport, StatusReport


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
    bills = [cost["cost"] for cost in report.get("costs", ()) if "cost" in cost]
    if bills:
        notes.append(f"Estimated bill of the models with a price: {money_text(sum(bills))}. Thinking comes on top.")
    return Table(title, ["Model", "Corpus", "Pair", "Translated", "State"], rows, notes)


def _left_out(cell: CellStatus) -> str:
    counts = ", ".join(f"{count} {reason}" for reason, count in cell["skipped"].items())
    return f"{cell['corpus']} {cell['pair']} leaves out: {counts}"


def _cost(cost: Cost) -> str:
    """Word a translation service's cost in characters, and a model's in tokens, with the money if it is known."""
    if "characters" in cost:
        work = f"{cost['characters']:,} characters in {cost['requests']:,} segments."
    else:
        work = (
            f"{cost['requests']:,} requests, before any retries. They hold about {cost['input_tokens']:,} tokens, "
            f"and the replies at most {cost['most_output_tokens']:,}."
        )
    if "cost" in cost:
        work += f" That costs about {money_text(cost['cost'])}"
        work += "." if "characters" in cost else f", or {money_text(cost['most_cost'])} if each reply is its longest."
    return f"{cost['name']}: {work}"


def doctor_tables(report: DoctorReport) -> list[Table]:
    rows = [[check["name"], check["outcome"], check["detail"]] for check in report["checks"]]
    failed = [check["name"] for check in report["checks"] if check["outcome"] == "fail"]
    note = f"To mend: {', '.join(failed)}." if failed else "All that is installed works."
    return [Table("This machine", ["Check", "Outcome", "Detail"], rows, [note])]
