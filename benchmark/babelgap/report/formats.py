"""Tables as Markdown, CSV and LaTeX, in which names and model output stay text."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.files.spreadsheets import csv_text
from babelgap.files.writing import inert, write_if_changed
from babelgap.report.agreement_tables import run_extras
from babelgap.report.board.gender_tables import gender_tables
from babelgap.report.tables import CLUSTERS, Table, board_tables
from babelgap.results import RunReport

_MARKDOWN = re.compile(r"[\\`*_<>|&~#!$@]|\](?=[(\[:])|:(?=//)|(?<=www)\.")
LEGEND = (
    "Scores are on cleaned text, with 95% bootstrap intervals; raw is the score of the replies as they came. "
    "A rank is a range where models cannot be told apart (paired bootstrap, Holm-adjusted, 5%). " + CLUSTERS
)


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", inert(" ".join(text.split())))


def markdown(title: str, tables: Sequence[Table], lead: Sequence[str] = (LEGEND,)) -> str:
    blocks = [f"# {markdown_text(title)}", *map(markdown_text, lead)]
    for table in tables:
        rows = [list(map(markdown_text, row)) for row in (table.header, *table.rows)]
        rows.insert(1, ["---"] * len(table.header))
        blocks += [f"## {markdown_text(table.title)}", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
        blocks += map(markdown_text, table.notes)
    return "\n\n".join(blocks) + "\n"


def score_rows(report: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A row for each metric of each cell of a run, or of each system that was scored."""
    ranks = {
        (board["corpus"], board["pair"], rank["name"], rank["metric"]): rank
        for board in report.get("boards", ())
        for rank in board["ranks"]
    }
    rows = []
    for cell in report.get("cells") or report.get("systems", ()):
        for metric, score in cell["scores"].items():
            own = {key: cell[key] for key in ("name", "model", "corpus", "pair") if key in cell}
            rank = ranks.get((cell.get("corpus"), cell.get("pair"), cell.get("model"), metric), {})
            bias, (low, high) = cell.get("bias"), score["ci"] or (None, None)
            rows.append(
                own
                | {"metric": metric, "value": score["value"], "ci_low": low, "ci_high": high}
                | {"raw_value": cell.get("raw_scores", {}).get(metric, {}).get("value"), "segments": cell["segments"]}
                | {"rank": rank.get("rank"), "rank_best": rank.get("best"), "rank_worst": rank.get("worst")}
                | {"cluster": rank.get("cluster"), **cell["problems"], "truncated": score.get("truncated")}
                | {"bias_flagged": bias and bias["flagged"]["count"], "bias_checked": bias and bias["checked"]}
                | {"signature": score["signature"], "unscored": score.get("unscored")}
                | {"ranked_value": rank.get("value"), "ranked_segments": rank.get("segments")}
            )
    return rows


def scores_csv(report: RunReport) -> str:
    rows = score_rows(report)
    return csv_text(list(rows[0]) if rows else ["model"], [list(row.values()) for row in rows])


def failures_table(report: RunReport) -> list[Table]:
    rows = [[row["model"], f"{row['corpus']} {row['pair']}", row["cause"]] for row in report["failures"]]
    return [Table("Incomplete", ["Model", "Direction", "Cause"], rows)] if rows else []


def write_tables(report: RunReport, out: Path) -> None:
    write_if_changed(
        out / "leaderboard.md",
        markdown(
            "Leaderboard",
            board_tables(report) + run_extras(report) + gender_tables(report["cells"]) + failures_table(report),
        ),
    )
    write_if_changed(out / "leaderboard.csv", scores_csv(report))
