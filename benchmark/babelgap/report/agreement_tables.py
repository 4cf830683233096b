"""How well each metric agrees with people, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from babelgap.report.score_tables import combined_table
from babelgap.report.tables import MISSING, Table
from babelgap.results import AgreementReport, Board, Interval, RunReport
from babelgap.stats.comparisons import is_significant
from babelgap.stats.scales import Scale, scales_of


@dataclass(frozen=True)
class _AgreementLevel:
    """What the metrics and the people are compared on: whole systems, or single segments."""

    name: str
    headings: Mapping[str, str]  # by measure
    main_measure: str  # the one that the metrics are ordered and tested by
    note: str


_LEVELS = (
    _AgreementLevel(
        name="systems",
        headings={
            "pairwise_accuracy": "Pairs right",
            "soft_pairwise_accuracy": "Soft",
            "pearson": "Pearson",
            "kendall": "Kendall",
        },
        main_measure="soft_pairwise_accuracy",
        note="Pairs right: the share of the {pairs} pairs of systems that a metric orders as people do. "
        "Soft also asks that it be as sure as they are.",
    ),
    _AgreementLevel(
        name="segments",
        headings={"segment_accuracy": "Pairs right", "segment_pearson": "Pearson", "segment_kendall": "Kendall"},
        main_measure="segment_accuracy",
        note="Pairs right: the same within each segment, where a small enough gap counts as a tie.",
    ),
)


def board_extras(board: Board, scales: Mapping[str, Scale]) -> list[Table]:
    """Give the tables of a board's combined rank and of its metrics' agreement with people, if it has those."""
    name = f"{board['corpus']} {board['pair']}"
    tables = []
    if "combined" in board:
        tables.append(combined_table(board["combined"], scales, f"{name}: combined rank"))
    if "agreement" in board:
        tables += agreement_tables(board["agreement"], f"{name}: agreement with people")
    return tables


def run_extras(report: RunReport) -> list[Table]:
    """Give the tables of combined ranks and of agreement with people, for all the boards of a run."""
    scales = scales_of(*report["cells"])
    return [table for board in report["boards"] for table in board_extras(board, scales)]


def agreement_tables(report: AgreementReport, subject: str = "Agreement with people") -> list[Table]:
    """Give one table of the metrics' agreement with people on systems, and one on segments."""
    return [_level_table(report, level, subject) for level in _LEVELS]


def _level_table(report: AgreementReport, level: _AgreementLevel, subject: str) -> Table:
    """Give a row for each metric, with the one that agrees best first."""
    best_first: list[Mapping[str, Any]] = list(report["metrics"])
    best_first.sort(key=lambda agreement: -agreement[level.main_measure])
    labels = {agreement["metric"]: agreement["label"].removesuffix(" %") for agreement in best_first}
    rows = []
    for agreement in best_first:
        figures = [_with_interval(agreement[measure], agreement["ci"][measure]) for measure in level.headings]
        rows.append([labels[agreement["metric"]], *figures])
    sentences = [
        *_verdicts_on(best_first[0]["metric"], report, level.main_measure, labels),
        level.note.format(pairs=report["pairs"]),
        f"{len(report['systems'])} systems on {report['segments']} segments, 95% intervals by {report['resampled']}.",
    ]
    return Table(f"{subject}, on {level.name}", ["Metric", *level.headings.values()], rows, [" ".join(sentences)])


def _verdicts_on(best_metric: str, report: AgreementReport, measure: str, labels: Mapping[str, str]) -> list[str]:
    """Say which metrics the best one beats on a measure of agreement, and which it cannot be told apart from."""
    tests = [test for test in report["comparisons"] if test["metric"] == measure and test["a"] == best_metric]
    beaten = [labels[test["b"]] for test in tests if is_significant(test)]
    tied = [labels[test["b"]] for test in tests if not is_significant(test)]
    verdicts = []
    if beaten:
        verdicts.append(f"{labels[best_metric]} beats {', '.join(beaten)}.")
    if tied:
        verdicts.append(f"{labels[best_metric]} cannot be told apart from {', '.join(tied)}.")
    return verdicts


def _with_interval(value: float | None, interval: Interval) -> str:
    """Write a figure of agreement with its interval, as far as it has either."""
    if value is None:
        return MISSING
    if not interval:
        return f"{value:.2f}"
    low, high = interval
    return f"{value:.2f} [{low:.2f}, {high:.2f}]"
