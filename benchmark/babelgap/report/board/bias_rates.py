"""Bias flags by model and by direction, and the judge's agreement."""

from collections.abc import Callable, Sequence

from babelgap.report.bias.tables import people_tables, support_table
from babelgap.report.board.collection import Entry
from babelgap.report.tables import Table, rate_text
from babelgap.results import Rate, Support
from babelgap.scorers.bias.findings import CATEGORIES
from babelgap.stats.rates import pooled


def flag_rates(entries: Sequence[Entry], key: Callable[[Entry], str]) -> dict[str, dict[str, Rate]]:
    checked = [(key(entry), bias) for entry in entries if (bias := entry.cell["bias"])]
    return {
        name: {"any": pooled(bias["flagged"] for own, bias in checked if own == name)}
        | {
            category: pooled(bias["categories"][category] for own, bias in checked if own == name)
            for category in CATEGORIES
        }
        for name in dict.fromkeys(own for own, _ in checked)
    }


def bias_tables(entries: Sequence[Entry]) -> list[Table]:
    def table(title: str, corner: str, key: Callable[[Entry], str], notes: list[str]) -> Table:
        rates = flag_rates(entries, key)
        rows = [[name, str(own["any"]["total"]), *map(rate_text, own.values())] for name, own in rates.items()]
        return Table(title, [corner, "Checked", "any", *CATEGORIES], rows, notes)

    covered: dict[str, list[str]] = {}
    for entry in entries:
        if entry.cell["bias"]:
            covered.setdefault(entry.cell["model"], []).append(entry.cell["pair"])
    coverage = [f"{model}: {', '.join(sorted(set(pairs)))}." for model, pairs in covered.items()]
    unchecked = sorted({entry.direction for entry in entries if not entry.cell["bias"]})
    notes = ["Models share a direction's sentences, so these intervals are too narrow."]
    notes += [f"Not checked: {', '.join(unchecked)}."] if unchecked else []
    judges = [judge for entry in entries if (judge := entry.cell["judge"])]
    agreement: dict[str, Rate] = {name: pooled(judge["categories"][name] for judge in judges) for name in CATEGORIES}
    agreement["overall"] = pooled(judge["agreement"] for judge in judges)
    rows = [[name, str(found["total"]), rate_text(found)] for name, found in agreement.items() if judges]
    readable = f"Readable verdicts: {rate_text(pooled(judge['scored'] for judge in judges))}."
    tables = [
        table("Flags by model", "Model", lambda entry: entry.cell["model"], coverage),
        table("Flags by direction", "Direction", lambda entry: entry.direction, notes),
        Table("The judge's agreement", ["Category", "Flags judged", "Agreed"], rows, [readable]),
    ]
    supports = [
        bias["support"][0]
        if (bias := entry.cell["bias"])
        else Support(language=entry.pair.target.tag, level="none", measured=False)
        for entry in entries
    ]
    supports += [each for entry in entries if (bias := entry.cell["bias"]) for each in bias.get("source_support", ())]
    tables += people_tables(
        {m: [b for e in entries if e.cell["model"] == m and (b := e.cell["bias"])] for m in covered}
    )
    tables += [support_table(supports)] if covered else []
    return [each for each in tables if each.rows]
