"""How well each metric agrees with people, as tables."""

from collections.abc import Mapping
from typing import Any

from babelgap.report.tables import MISSING, Table, combined_table
from babelgap.results import AgreementReport, Board, RunReport
from babelgap.stats.scales import Scale, scales_of
from babelgap.stats.significance import ALPHA

_OF_SYSTEMS = {
    "pairwise_accuracy": "Pairs right",
    "soft_pairwise_accuracy": "Soft",
    "pearson": "Pearson",
    "kendall": "Kendall",
}
_OF_SEGMENTS = {"segment_accuracy": "Pairs right", "segment_pearson": "Pearson", "segment_kendall": "Kendall"}


def board_extras(board: Board, scales: Mapping[str, Scale]) -> list[Table]:
    """Its combined rank, and its metrics' agreement with its human scores."""
    name = f"{board['corpus']} {board['pair']}"
    combined = [combined_table(board["combined"], scales, f"{name}: combined rank")] if "combined" in board else []
    return combined + (
        agreement_tables(board["agreement"], f"{name}: agreement with people") if "agreement" in board else []
    )


def run_extras(report: RunReport) -> list[Table]:
    scales = scales_of(*report["cells"])
    return [table for board in report["boards"] for table in board_extras(board, scales)]


def agreement_tables(report: AgreementReport, subject: str = "Agreement with people") -> list[Table]:
    scope = f"{len(report['systems'])} systems on {report['segments']} segments, 95% intervals by {report['resampled']}"
    notes = (
        f"Pairs right: the share of the {report['pairs']} pairs of systems that a metric orders as people do. "
        "Soft also asks that it be as sure as they are.",
        "Pairs right: the same within each segment, where a small enough gap counts as a tie.",
    )
    levels = (("systems", _OF_SYSTEMS, "soft_pairwise_accuracy"), ("segments", _OF_SEGMENTS, "segment_accuracy"))
    tables = []
    for (level, measures, main), note in zip(levels, notes, strict=True):
        metrics: list[Mapping[str, Any]] = list(report["metrics"])
        metrics.sort(key=lambda each: -each[main])
        labels = {each["metric"]: each["label"].removesuffix(" %") for each in metrics}
        rows = [
            [labels[each["metric"]], *(_figure(each[name], each["ci"][name]) for name in measures)] for each in metrics
        ]
        tests = [row for row in report["comparisons"] if (row["metric"], row["a"]) == (main, metrics[0]["metric"])]
        sides = {"beats": True, "cannot be told apart from": False}
        verdicts = [
            f"{rows[0][0]} {verb} {', '.join(names)}."
            for verb, side in sides.items()
            if (names := [labels[row["b"]] for row in tests if (row["p_adjusted"] < ALPHA) == side])
        ]
        tables.append(
            Table(
                f"{subject}, on {level}",
                ["Metric", *measures.values()],
                rows,
                [" ".join((*verdicts, note, f"{scope}."))],
            )
        )
    return tables


def _figure(value: float | None, interval: list[float] | None) -> str:
    return (
        MISSING if value is None else f"{value:.2f}" + (f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else "")
    )
