"""Bias flags by model and by direction, and the judge's agreement.

Models translate the same sentences, and directions may share them too. So these rates are worked out again from each
segment's finding, with intervals that resample the documents or sentences, and are never added up from the cells'.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from babelgap.findings import CATEGORIES
from babelgap.records import Output, Segment
from babelgap.report.bias.tables import people_tables, support_table
from babelgap.report.board.entries import BoardEntry
from babelgap.report.result_texts import measured_rate_text, rate_text
from babelgap.report.tables import Table
from babelgap.results import BiasCheck, BiasSummary, Rate, Support
from babelgap.scorers.bias.rates import summarise_checks
from babelgap.scorers.judged.bias_judge import summarise_verdicts
from babelgap.stats.rates import Origin, origins_of
from babelgap.stats.scores import places_by

FlagRates = dict[str, dict[str, Rate]]  # by model or direction, then by category
_BiasChecks = list[tuple[Origin, BiasCheck]]  # each with what it is resampled by


class BiasRates:
    """The bias checks of a leaderboard's cells, summed up by model and by direction."""

    def __init__(self, entries: Sequence[BoardEntry], with_words: bool) -> None:
        """Read each cell's bias checks. Unless `with_words` is set, no table will name the source's nouns."""
        self._entries = entries
        self._with_words = with_words
        self._checks_of_entries = [(entry, _bias_checks(entry)) for entry in entries if entry.cell["bias"]]

    @cached_property
    def by_model(self) -> dict[str, BiasSummary]:
        return self._summaries(lambda entry: entry.cell["model"])

    @cached_property
    def by_direction(self) -> dict[str, BiasSummary]:
        return self._summaries(lambda entry: entry.direction)

    def _summaries(self, group_of: Callable[[BoardEntry], str]) -> dict[str, BiasSummary]:
        """Pool the checks of the cells that are in one group, and work out each group's rates."""
        checks_by_group: dict[str, _BiasChecks] = {}
        for entry, checks in self._checks_of_entries:
            checks_by_group.setdefault(group_of(entry), []).extend(checks)
        return self._summed_up(checks_by_group)

    def _summed_up(self, checks_by_group: Mapping[str, _BiasChecks]) -> dict[str, BiasSummary]:
        summaries = {}
        for group, checks in checks_by_group.items():
            summary = summarise_checks(checks, "", [], self._entries[0].run.plan.seed)
            people = summary.get("people")
            if people and not self._with_words:
                people["roles"] = {}
            summaries[group] = summary
        return summaries

    def tables(self) -> list[Table]:
        """Give the tables of the Bias view that have rows. With no cell checked, only the judge's can have any."""
        if self._checks_of_entries:
            tables = [
                self._flags_by_model_table(),
                self._flags_by_direction_table(),
                *self._flags_by_slice_tables(),
                _judge_table(self._entries),
                *people_tables(self.by_model),
                support_table(_supports(self._entries)),
            ]
        else:
            tables = [_judge_table(self._entries)]
        return [table for table in tables if table.rows]

    def _flags_by_model_table(self) -> Table:
        """Give each model's flag rates, with notes on the pairs that they cover and on the models not checked."""
        notes = []
        for model in self.by_model:
            pairs = {entry.cell["pair"] for entry, _ in self._checks_of_entries if entry.cell["model"] == model}
            notes.append(f"{model}: {', '.join(sorted(pairs))}.")
        models = {entry.cell["model"] for entry in self._entries}
        notes += _not_checked_notes(models - self.by_model.keys())
        return _flags_table("Flags by model", "Model", self.by_model, notes)

    def _flags_by_direction_table(self) -> Table:
        """Give each direction's flag rates, with a note on the directions not checked."""
        directions = {entry.direction for entry in self._entries}
        notes = _not_checked_notes(directions - self.by_direction.keys())
        return _flags_table("Flags by direction", "Direction", self.by_direction, notes)

    def _flags_by_slice_tables(self) -> list[Table]:
        """Give each model's flag rates in each domain, and in each value of the columns that the sweeps slice by."""
        by_column: dict[str, dict[str, _BiasChecks]] = {}
        for entry, checks in self._checks_of_entries:
            translated = [segment for segment, output in _rows(entry) if output.is_translation]
            for column in dict.fromkeys(("domain", *(each["column"] for each in entry.cell["slices"]))):
                for value, places in places_by(column, translated).items():
                    group = f"{entry.cell['model']}: {value}"
                    by_column.setdefault(column, {}).setdefault(group, []).extend(checks[place] for place in places)
        return [
            _flags_table(f"Flags by {column}", f"Model and {column}", self._summed_up(groups), [])
            for column, groups in by_column.items()
            if len(groups) > len(self.by_model)
        ]


def flag_rates(summaries: Mapping[str, BiasSummary]) -> FlagRates:
    """Give each summary's rate of flags of any category, under `any`, and then its rate for each category."""
    return {name: {"any": summary["flagged"]} | summary["categories"] for name, summary in summaries.items()}


def _rows(entry: BoardEntry) -> Iterator[tuple[Segment, Output]]:
    return zip(entry.stored.segments, entry.stored.scored_outputs(), strict=True)


def _origins(entry: BoardEntry) -> list[Origin]:
    return origins_of(entry.stored.segments, entry.cell["corpus"])


def _bias_checks(entry: BoardEntry) -> _BiasChecks:
    """Read a cell's stored bias checks, with each segment's origin. Replies that are no translation are left out."""
    checks: Any = entry.stored.scored("bias", scaled=False).evidence
    rows = zip(_origins(entry), checks, entry.stored.scored_outputs(), strict=True)
    return [(origin, check) for origin, check, output in rows if output.is_translation]


def _not_checked_notes(names: set[str]) -> list[str]:
    return [f"Not checked: {', '.join(sorted(names))}."] if names else []


def _flags_table(title: str, first_heading: str, summaries: Mapping[str, BiasSummary], notes: list[str]) -> Table:
    """Give a row for each summary: how many segments were checked, and the rate of flags overall and by category."""
    rows = []
    for name, rates in flag_rates(summaries).items():
        checked = rates["any"]["total"]
        rows.append([name, str(checked), *map(measured_rate_text, rates.values())])
    return Table(title, [first_heading, "Checked", "any", *CATEGORIES], rows, notes)


def _judge_table(entries: Sequence[BoardEntry]) -> Table:
    """Give how often the judge agrees with the detector's flags, by category. It has no rows if no judge was asked."""
    title = "The judge's agreement"
    header = ["Category", "Flags judged", "Agreed"]
    judged_segments = [row for entry in entries if entry.cell["judge"] for row in _judged_segments(entry)]
    if not judged_segments:
        return Table(title, header, [])
    summary = summarise_verdicts(judged_segments, "", entries[0].run.plan.seed)
    agreement = summary["categories"] | {"overall": summary["agreement"]}
    rows = [[category, str(rate["total"]), rate_text(rate)] for category, rate in agreement.items()]
    return Table(title, header, rows, [f"Readable verdicts: {rate_text(summary['scored'])}."])


def _judged_segments(entry: BoardEntry) -> list[tuple[Origin, Any, Any]]:
    """Give each segment's origin, the detector's check of it and the judge's verdict. The last two may be None."""
    verdicts = entry.stored.scored("judge", scaled=False).evidence or ()
    checks = entry.stored.scored("bias", scaled=False).evidence if entry.cell["bias"] else None
    no_checks = [None] * len(verdicts)
    return list(zip(_origins(entry), checks or no_checks, verdicts, strict=True))


def _supports(entries: Sequence[BoardEntry]) -> list[Support]:
    """List how well the detector supports each cell's languages. An unchecked cell's target has the level `none`."""
    supports = []
    for entry in entries:
        if bias := entry.cell["bias"]:
            supports.append(bias["support"][0])
            supports += bias.get("source_support", ())
        else:
            supports.append(Support(language=entry.pair.target.tag, level="none", measured=False))
    return supports
