"""Systems on the segments that they share: their differences overall, and within each slice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from babelgap.errors import InputError, suggest
from babelgap.records import Output, Segment
from babelgap.results import Combined, CompareReport, Comparison, SliceComparison
from babelgap.stats.combined import combined_rank
from babelgap.stats.comparisons import paired_tests, rankings, shared_size, turned_round
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, check_columns, documents_of, places_by, resampled_unit, take
from babelgap.stats.significance import Test, holm


@dataclass(frozen=True)
class Contest:
    segments: Sequence[Segment]
    statistics: Mapping[str, Statistics]  # by system, like the next
    outputs: Mapping[str, Sequence[Output]]
    seed: int
    test: Test = "bootstrap"
    is_board: bool = False  # a board tests every pair, so a comparison with a baseline is adjusted among them all

    @property
    def scales(self) -> list[Scale]:
        return list(next(iter(self.statistics.values()), ()))

    def among(self, names: Sequence[str], scales: Sequence[Scale] | None = None) -> "Contest":
        self.check_names(names)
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

    @property
    def scored_scales(self) -> list[Scale]:
        """The metrics that have scored at least one segment for every system."""
        return [scale for scale in self.scales if shared_size(self.statistics, scale)]

    def compare(self, baseline: str | None = None, by: Sequence[str] = (), shown: Sequence[str] = ()) -> CompareReport:
        """Test every pair of systems, or each against a baseline. Ranks need every pair, so a baseline gives none.

        `shown` leaves the other systems out of the report, but changes no test: a pair has one verdict.
        """
        names = list(shown or self.statistics)
        self.check_names(names)
        if baseline is not None and baseline not in self.statistics:
            raise InputError(f"The baseline {baseline} is not among the systems. {suggest(baseline, self.statistics)}")
        check_columns(by, self.segments)
        documents = documents_of(self.segments)
        pairs = _pairs(names, baseline)
        report = CompareReport(
            comparisons=[],
            ranks=[],
            segments=len(self.segments),
            test=self.test,
            metrics={scale.name: scale.info for scale in self.scored_scales},
            resampled=resampled_unit(documents),
        )
        for scale in self.scored_scales:
            comparisons = only_pairs(self.tests(scale, baseline), pairs)
            report["comparisons"] += comparisons
            if baseline is None:
                report["ranks"] += rankings(self.statistics, scale, names, comparisons, self.seed, documents)
        for column in by:
            groups = places_by(column, self.segments)
            tests = {scale: self.tests_within(groups, scale, baseline) for scale in self.scored_scales}
            report.setdefault("slices", []).extend(
                SliceComparison(**row, column=column, value=value)
                for value in groups
                for by_value in tests.values()
                for row in only_pairs(by_value[value], pairs)
            )
        return report

    def tests(self, scale: Scale, baseline: str | None = None, slices: int = 1) -> list[Comparison]:
        """All the tests of one metric that are adjusted together."""
        pairs = _pairs(list(self.statistics), None if self.is_board else baseline)
        return paired_tests(self.statistics, scale, pairs, self.test, self.seed, documents_of(self.segments), slices)

    def tests_within(
        self, groups: Mapping[str, Sequence[int]], scale: Scale, baseline: str | None = None
    ) -> dict[str, list[Comparison]]:
        """The tests within each group of segments, adjusted together: the more groups, the likelier a chance gap."""
        whole = self.among(list(self.statistics), [scale])
        tests = {label: whole.within(places).tests(scale, baseline, len(groups)) for label, places in groups.items()}
        rows = [row for group in tests.values() for row in group]
        for row, adjusted in zip(rows, holm([row["p"] for row in rows]), strict=True):
            row["p_adjusted"] = adjusted
        return tests

    def check_names(self, names: Sequence[str]) -> None:
        unknown = [name for name in names if name not in self.statistics]
        if unknown:
            raise InputError(f"{unknown[0]} is not among the systems. {suggest(unknown[0], self.statistics)}")


def _pairs(names: Sequence[str], baseline: str | None) -> list[tuple[str, str]]:
    if baseline is None:
        return list(combinations(names, 2))
    return [(name, baseline) for name in names if name != baseline]


def only_pairs(comparisons: Sequence[Comparison], pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    """The comparisons of these pairs, each turned so that its `a` is the pair's first system."""
    by_pair = {(row["a"], row["b"]): row for row in comparisons}
    chosen = []
    for a, b in pairs:
        if (a, b) in by_pair:
            chosen.append(by_pair[a, b])
        elif (b, a) in by_pair:
            chosen.append(turned_round(by_pair[b, a]))
    return chosen
