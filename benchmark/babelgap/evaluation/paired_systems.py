"""Systems on the segments that they share: their differences overall, and within each slice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from babelgap.errors import InputError, suggest
from babelgap.records import Output, Segment
from babelgap.results import Combined, CompareReport, Comparison, SliceComparison
from babelgap.stats.combined import combined_rank
from babelgap.stats.comparisons import paired_tests, rankings, shared_size, turned_round
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, check_columns, documents_of, places_by, resampled_unit, statistics_at
from babelgap.stats.significance import Test, holm


@dataclass(frozen=True)
class PairedSystems:
    """Several systems' outputs and metric statistics on the same segments, which is what a paired test needs."""

    segments: Sequence[Segment]
    statistics: Mapping[str, Statistics]  # by system, like the next
    outputs: Mapping[str, Sequence[Output]]
    seed: int
    test: Test = "bootstrap"
    is_board: bool = False  # a board tests every pair, so a comparison with a baseline is adjusted among them all

    @property
    def scales(self) -> list[Scale]:
        """Give the metrics that it has statistics of. Every system has the same ones."""
        of_first_system = next(iter(self.statistics.values()), ())
        return list(of_first_system)

    @property
    def scored_scales(self) -> list[Scale]:
        """Give the metrics that have scored at least one segment for every system."""
        return [scale for scale in self.scales if shared_size(self.statistics, scale)]

    def with_systems(self, names: Sequence[str], scales: Sequence[Scale] | None = None) -> "PairedSystems":
        """Give a copy with the statistics of these systems only and, if `scales` names some, of those metrics only."""
        self.check_names(names)
        kept_scales = scales or self.scales
        statistics = {name: {scale: self.statistics[name][scale] for scale in kept_scales} for name in names}
        return replace(self, statistics=statistics)

    def with_segments(self, places: Sequence[int]) -> "PairedSystems":
        """Give a copy with only the segments at these places."""
        return replace(
            self,
            segments=[self.segments[place] for place in places],
            statistics={name: statistics_at(statistics, places) for name, statistics in self.statistics.items()},
            outputs={name: [outputs[place] for place in places] for name, outputs in self.outputs.items()},
        )

    def combined(self, metrics: Sequence[str]) -> Combined | None:
        """Rank the systems by several metrics together. Refuse a metric that not all of them have."""
        scales_by_name = {scale.name: scale for scale in self.scales}
        missing = [name for name in metrics if name not in scales_by_name]
        if missing:
            hint = suggest(missing[0], scales_by_name)
            raise InputError(f"{missing[0]} cannot be combined: not every system has it. {hint}")
        scales = [scales_by_name[name] for name in metrics]
        return combined_rank(self.statistics, scales, self.seed, documents_of(self.segments))

    def compare(self, baseline: str | None = None, by: Sequence[str] = (), shown: Sequence[str] = ()) -> CompareReport:
        """Test every pair of systems, or each against a baseline. Ranks need every pair, so a baseline gives none.

        `by` names columns, such as domain, within whose values the pairs are tested too.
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
        if by:
            report["slices"] = [row for column in by for row in self._slice_comparisons(column, pairs, baseline)]
        return report

    def _slice_comparisons(
        self, column: str, pairs: Sequence[tuple[str, str]], baseline: str | None
    ) -> Iterator[SliceComparison]:
        """Compare these pairs of systems within each value of a column, on every metric."""
        places_by_value = places_by(column, self.segments)
        tests_of_each_metric = [self.tests_within(places_by_value, scale, baseline) for scale in self.scored_scales]
        for value in places_by_value:
            for tests_by_value in tests_of_each_metric:
                for comparison in only_pairs(tests_by_value[value], pairs):
                    yield SliceComparison(**comparison, column=column, value=value)

    def tests(self, scale: Scale, baseline: str | None = None, slices: int = 1) -> list[Comparison]:
        """Give all the tests of one metric that are adjusted together: every pair, or each against the baseline.

        `slices` is the number of groups of segments, this one among them, whose tests will be adjusted together.
        """
        names = list(self.statistics)
        pairs = _pairs(names, None if self.is_board else baseline)
        return paired_tests(self.statistics, scale, pairs, self.test, self.seed, documents_of(self.segments), slices)

    def tests_within(
        self, groups: Mapping[str, Sequence[int]], scale: Scale, baseline: str | None = None
    ) -> dict[str, list[Comparison]]:
        """Test one metric within each group of segments, which is given by its places.

        The tests of all groups are adjusted together: the more groups, the likelier a chance gap.
        """
        one_metric = self.with_systems(list(self.statistics), [scale])
        tests_by_group = {
            label: one_metric.with_segments(places).tests(scale, baseline, slices=len(groups))
            for label, places in groups.items()
        }
        all_tests = [test for tests in tests_by_group.values() for test in tests]
        adjusted_p_values = holm([test["p"] for test in all_tests])
        for test, p_adjusted in zip(all_tests, adjusted_p_values, strict=True):
            test["p_adjusted"] = p_adjusted
        return tests_by_group

    def check_names(self, names: Sequence[str]) -> None:
        """Refuse a name that is not one of its systems'."""
        unknown = [name for name in names if name not in self.statistics]
        if unknown:
            raise InputError(f"{unknown[0]} is not among the systems. {suggest(unknown[0], self.statistics)}")


def _pairs(names: Sequence[str], baseline: str | None) -> list[tuple[str, str]]:
    """Give every pair of the systems or, if there is a baseline, each other system with the baseline."""
    if baseline is None:
        return list(combinations(names, 2))
    return [(name, baseline) for name in names if name != baseline]


def only_pairs(comparisons: Sequence[Comparison], pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    """Give the comparisons of these pairs, each turned so that its `a` is the pair's first system."""
    by_pair = {(comparison["a"], comparison["b"]): comparison for comparison in comparisons}
    chosen = []
    for a, b in pairs:
        if (a, b) in by_pair:
            chosen.append(by_pair[a, b])
        elif (b, a) in by_pair:
            chosen.append(turned_round(by_pair[b, a]))
    return chosen
