"""Tables as Markdown and CSV, in which names and model output stay text."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.files.spreadsheets import csv_text
from babelgap.files.writing import inert, write_if_changed
from babelgap.report.agreement_tables import run_extras
from babelgap.report.board.fairness_tables import known_answer_tables
from babelgap.report.result_texts import CLUSTERS
from babelgap.report.score_tables import board_tables
from babelgap.report.tables import Table
from babelgap.results import RunReport

# What Markdown would read as formatting, HTML, a mention, or the start of a link.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_<>|&~#!$@]|\](?=[(\[:])|:(?=//)|(?<=www)\.")
_USAGE_COLUMNS = ("cost", "input_tokens", "output_tokens", "median_seconds", "p95_seconds")
LEGEND = (
    "Scores are on cleaned text, with 95% bootstrap intervals; raw is the score of the replies as they came. "
    "A rank is a range where models cannot be told apart (paired bootstrap, Holm-adjusted, 5%). " + CLUSTERS
)


def markdown_text(text: str) -> str:
    """Put a text on one line, and escape it so that Markdown shows it as it is."""
    line = inert(" ".join(text.split()))
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", line)


def markdown(title: str, tables: Sequence[Table], lead: Sequence[str] = (LEGEND,)) -> str:
    """Give a Markdown document: the title, the paragraphs of `lead`, and each table with its title and notes."""
    blocks = [f"# {markdown_text(title)}"]
    blocks += [markdown_text(paragraph) for paragraph in lead]
    for table in tables:
        blocks.append(f"## {markdown_text(table.title)}")
        blocks.append(_markdown_table(table))
        blocks += [markdown_text(note) for note in table.notes]
    return "\n\n".join(blocks) + "\n"


def _markdown_table(table: Table) -> str:
    rule = ["---"] * len(table.header)
    return "\n".join(_markdown_row(row) for row in (table.header, rule, *table.rows))


def _markdown_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(markdown_text(cell) for cell in cells) + " |"


def score_rows(report: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Give a flat row for each metric of each cell of a run, or of each system that was scored."""
    ranks = {
        (board["corpus"], board["pair"], rank["name"], rank["metric"]): rank
        for board in report.get("boards", ())
        for rank in board["ranks"]
    }
    rows = []
    for cell in report.get("cells") or report.get("systems", ()):
        for metric in cell["scores"]:
            rank = ranks.get((cell.get("corpus"), cell.get("pair"), cell.get("model"), metric), {})
            rows.append(_score_row(cell, metric, rank))
    return rows


def _score_row(cell: Mapping[str, Any], metric: str, rank: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten one score of a cell or a system, with its rank, problems and bias flags. What it lacks is None."""
    names = {key: cell[key] for key in ("name", "model", "corpus", "pair") if key in cell}
    score = cell["scores"][metric]
    raw_score = cell.get("raw_scores", {}).get(metric, {})
    low, high = score["ci"] or (None, None)
    bias = cell.get("bias")
    return {
        **names,
        "metric": metric,
        "value": score["value"],
        "ci_low": low,
        "ci_high": high,
        "raw_value": raw_score.get("value"),
        "segments": cell["segments"],
        "rank": rank.get("rank"),
        "rank_best": rank.get("best"),
        "rank_worst": rank.get("worst"),
        "cluster": rank.get("cluster"),
        **cell["problems"],
        "truncated": score.get("truncated"),
        "bias_flagged": bias["flagged"]["count"] if bias else None,
        "bias_checked": bias["checked"] if bias else None,
        "signature": score["signature"],
        "unscored": score.get("unscored"),
        "ranked_value": rank.get("value"),
        "ranked_segments": rank.get("segments"),
        "split": score.get("split"),
        **{name: cell.get("usage", {}).get(name) for name in _USAGE_COLUMNS},
    }


def scores_csv(report: RunReport) -> str:
    """Give a run's scores as CSV, with a row for each metric of each cell."""
    rows = score_rows(report)
    header = list(rows[0]) if rows else ["model"]
    return csv_text(header, [list(row.values()) for row in rows])


def failure_tables(report: RunReport) -> list[Table]:
    """Give the table of the cells whose work failed, in a list that is empty if none did."""
    if not report["failures"]:
        return []
    rows = [[cell["model"], f"{cell['corpus']} {cell['pair']}", cell["cause"]] for cell in report["failures"]]
    return [Table("Incomplete", ["Model", "Direction", "Cause"], rows)]


def write_tables(report: RunReport, out: Path) -> None:
    """Write a run's leaderboard.md and leaderboard.csv into a folder."""
    tables = board_tables(report) + run_extras(report) + known_answer_tables(report["cells"]) + failure_tables(report)
    write_if_changed(out / "leaderboard.md", markdown("Leaderboard", tables))
    write_if_changed(out / "leaderboard.csv", scores_csv(report))
