"""Systems on the segments that they share: their differences overall, and within each slice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from babelgap.errors import InputError, suggest
from babelgap.records import Output, Segment
from babelgap.results import Combined, CompareReport, SliceComparison
from babelgap.stats.combined import combined_rank
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, check_columns, compare_systems, documents_of, places_by, take
from babelgap.stats.significance import Test, holm


@dataclass(frozen=True)
class Contest:
    segments: Sequence[Segment]
    statistics: Mapping[str, Statistics]  # by system, like the next
    outputs: Mapping[str, Sequence[Output]]
    seed: int
    test: Test = "bootstrap"

    @property
    def scales(self) -> list[Scale]:
        return list(next(iter(self.statistics.values()), ()))

    def among(self, names: Sequence[str], scales: Sequence[Scale] | None = None) -> "Contest":
        for unknown in (name for name in names if name not in self.statistics):
            raise InputError(f"{unknown} is not among the systems. {suggest(unknown, self.statistics)}")
        kept = {name: {scale: self.statistics[name][scale] for scale in scales or self.scales} for name in names}
        return replace(self, statistics=kept)

    def within(self, places: Sequence[int]) -> "Contest":
        return replace(
            self,
            segments=[self.segments[place] for place in places],
            statistics={name: take(own, places) for name, own in self.statistics.items()},
            outputs={name: [own[place] for place in places] for name, own in self.outputs.items()},
        )

    def combined(self, metrics: Sequence[str]) -> Combined | None:
        known = {scale.name: scale for scale in self.scales}
        for unknown in (name for name in metrics if name not in known):
            raise InputError(f"{unknown} cannot be combined: not every system has it. {suggest(unknown, known)}")
        return combined_rank(self.statistics, [known[name] for name in metrics], self.seed, documents_of(self.segments))

    def compare(self, baseline: str | None = None, by: Sequence[str] = ()) -> CompareReport:
        report = compare_systems(self.statistics, baseline, self.test, self.seed, documents_of(self.segments))
        check_columns(by, self.segments)
        for column in by:
            rows = [
                SliceComparison(**row, column=column, value=value)
                for value, places in places_by(column, self.segments).items()
                for row in self.within(places).compare(baseline)["comparisons"]
            ]
            # The more slices are looked at, the likelier that one differs by chance.
            for own in ([row for row in rows if row["metric"] == name] for name in report["metrics"]):
                for row, adjusted in zip(own, holm([row["p"] for row in own]), strict=True):
                    row["p_adjusted"] = adjusted
            report["slices"] = [*report.get("slices", ()), *rows]
        return report
