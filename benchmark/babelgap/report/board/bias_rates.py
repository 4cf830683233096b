"""Bias flags by model and by direction, and the judge's agreement.

Models translate the same sentences, and directions may share them too. So these rates are worked out again from each
segment's finding, with intervals that resample the documents or sentences, and are never added up from the cells'.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from babelgap.report.bias.tables import people_tables, support_table
from babelgap.report.board.collection import Entry
from babelgap.report.tables import Table, rate_text
from babelgap.results import BiasCheck, BiasSummary, Rate, Support
from babelgap.scorers.bias.rates import CATEGORIES, summarise_findings
from babelgap.scorers.judged.bias_judge import summarise_verdicts
from babelgap.stats.rates import Origin, origins_of

FlagRates = dict[str, dict[str, Rate]]  # by model or direction, then by category


class BiasRates:
    def __init__(self, entries: Sequence[Entry], with_words: bool) -> None:
        """Without words, no table names the source's nouns."""
        self._entries = entries
        self._with_words = with_words
        self._findings = [(entry, _findings_of(entry)) for entry in entries if entry.cell["bias"]]

    @cached_property
    def by_model(self) -> dict[str, BiasSummary]:
        return self._summaries(lambda entry: entry.cell["model"])

    @cached_property
    def by_direction(self) -> dict[str, BiasSummary]:
        return self._summaries(lambda entry: entry.direction)

    def _summaries(self, group_of: Callable[[Entry], str]) -> dict[str, BiasSummary]:
        groups: dict[str, list[tuple[Origin, BiasCheck]]] = {}
        for entry, findings in self._findings:
            groups.setdefault(group_of(entry), []).extend(findings)
        seed = self._entries[0].run.plan.seed if groups else 0
        summaries = {name: summarise_findings(findings, "", [], seed) for name, findings in groups.items()}
        for summary in summaries.values():
            if (people := summary.get("people")) and not self._with_words:
                people["roles"] = {}
        return summaries

    def tables(self) -> list[Table]:
        if not self._findings:
            return [table for table in [_judge_table(self._entries)] if table.rows]
        coverage = []
        for model in self.by_model:
            pairs = {entry.cell["pair"] for entry, _ in self._findings if entry.cell["model"] == model}
            coverage.append(f"{model}: {', '.join(sorted(pairs))}.")
        unchecked = [entry for entry in self._entries if not entry.cell["bias"]]
        models = {entry.cell["model"] for entry in unchecked} - self.by_model.keys()
        directions = {entry.direction for entry in unchecked} - self.by_direction.keys()
        tables = [
            _flags_table("Flags by model", "Model", self.by_model, [*coverage, *_not_checked(models)]),
            _flags_table("Flags by direction", "Direction", self.by_direction, _not_checked(directions)),
            _judge_table(self._entries),
            *people_tables(self.by_model),
            support_table(_supports(self._entries)),
        ]
        return [table for table in tables if table.rows]


def flag_rates(summaries: Mapping[str, BiasSummary]) -> FlagRates:
    return {name: {"any": summary["flagged"]} | summary["categories"] for name, summary in summaries.items()}


def _origins(entry: Entry) -> list[Origin]:
    return origins_of(entry.stored.segments, entry.cell["corpus"])


def _findings_of(entry: Entry) -> list[tuple[Origin, BiasCheck]]:
    findings: Any = entry.stored.scored("bias", scaled=False).evidence
    rows = zip(_origins(entry), findings, entry.stored.scored_outputs(), strict=True)
    return [(origin, finding) for origin, finding, output in rows if output.is_translation]


def _not_checked(names: set[str]) -> list[str]:
    return [f"Not checked: {', '.join(sorted(names))}."] if names else []


def _flags_table(title: str, corner: str, summaries: Mapping[str, BiasSummary], notes: list[str]) -> Table:
    rows = [
        [name, str(rates["any"]["total"]), *map(rate_text, rates.values())]
        for name, rates in flag_rates(summaries).items()
    ]
    return Table(title, [corner, "Checked", "any", *CATEGORIES], rows, notes)


def _judge_table(entries: Sequence[Entry]) -> Table:
    title, header = "The judge's agreement", ["Category", "Flags judged", "Agreed"]
    judged: list[Any] = []
    for entry in entries:
        if entry.cell["judge"]:
            verdicts = entry.stored.scored("judge", scaled=False).evidence or ()
            findings = entry.stored.scored("bias", scaled=False).evidence if entry.cell["bias"] else None
            judged += zip(_origins(entry), findings or [None] * len(verdicts), verdicts, strict=True)
    if not judged:
        return Table(title, header, [])
    summary = summarise_verdicts(judged, "", entries[0].run.plan.seed)
    agreement = summary["categories"] | {"overall": summary["agreement"]}
    rows = [[name, str(rate["total"]), rate_text(rate)] for name, rate in agreement.items()]
    return Table(title, header, rows, [f"Readable verdicts: {rate_text(summary['scored'])}."])


def _supports(entries: Sequence[Entry]) -> list[Support]:
    supports = []
    for entry in entries:
        if bias := entry.cell["bias"]:
            supports += [bias["support"][0], *bias.get("source_support", ())]
        else:
            supports.append(Support(language=entry.pair.target.tag, level="none", measured=False))
    return supports
