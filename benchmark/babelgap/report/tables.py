"""Results as plain tables, which the terminal and each file format then write in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from babelgap.report.board.overall import overall, ranking_metric
from babelgap.results import (
    BiasSummary,
    Board,
    Cell,
    CompareReport,
    JudgeSummary,
    Ranking,
    RunReport,
    Score,
    SystemScores,
)
from babelgap.stats.scales import Scale, scales_of

MISSING = "–"
_COUNTED: tuple[Literal["truncated", "unscored"], ...] = ("truncated", "unscored")


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)


def with_interval(metric: Scale, score: Score | None) -> str:
    if score is None:
        return MISSING
    return metric.number(score["value"]) + (f" [{', '.join(map(metric.number, score['ci']))}]" if score["ci"] else "")


def problems_text(system: Cell | SystemScores) -> str:
    counts = system["problems"] | {
        f"{kind} in {system['metrics'][name]['label']}": score.get(kind)
        for name, score in system["scores"].items()
        for kind in _COUNTED
    }
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in counts.items() if count) or "none"


def rank_text(rank: Ranking | None) -> str:
    if rank is None:
        return MISSING
    return str(rank["best"]) if rank["best"] == rank["worst"] else f"{rank['best']}–{rank['worst']}"


def bias_text(bias: BiasSummary | None) -> str:
    if bias is None:
        return "not checked"
    if not bias["checked"]:
        return "not measured"
    basic = all(support["level"] == "basic" for support in bias["support"])
    return f"{bias['flagged']['count']} of {bias['checked']}" + " (basic)" * basic


def _judge_text(judge: JudgeSummary | None) -> str:
    if judge is None:
        return ""
    unscored = judge["asked"] - judge["scored"]["count"]
    return f"; judge: {judge['biased']['count']} of {judge['scored']['count']}" + (
        f", {unscored} unscored" if unscored else ""
    )


def board_tables(report: RunReport) -> list[Table]:
    metric = ranking_metric(report)
    if metric is None:
        return []
    tables = [_board_table(board, report["cells"], metric) for board in report["boards"]]
    return [*tables, overall_table(report, metric)] if len(tables) > 1 else tables


def _board_table(board: Board, everything: Sequence[Cell], metric: Scale) -> Table:
    ranks = {rank["name"]: rank for rank in board["ranks"] if rank["metric"] == metric.name}
    cells = [cell for cell in everything if (cell["corpus"], cell["pair"]) == (board["corpus"], board["pair"])]
    cells.sort(key=lambda cell: ranks[cell["model"]]["rank"] if cell["model"] in ranks else len(everything) + 1)
    others = [
        s for name, s in scales_of(*cells).items() if s != metric and any(name in cell["scores"] for cell in cells)
    ]
    flags = any(cell["bias"] or cell["judge"] for cell in everything)
    rows = [
        [
            *(cell["model"], rank_text(ranks.get(cell["model"])), str(cell["segments"])),
            with_interval(metric, cell["scores"].get(metric.name)),
            metric.number(raw["value"]) if (raw := cell["raw_scores"].get(metric.name)) else MISSING,
            *(with_interval(scale, cell["scores"].get(scale.name)) for scale in others),
            *([bias_text(cell["bias"]) + _judge_text(cell["judge"])] if flags else []),
            problems_text(cell),
        ]
        for cell in cells
    ]
    header = ["Model", "Rank", "n", metric.heading, f"raw {metric.label}", *(scale.heading for scale in others)]
    uneven = any(cell["segments"] != board["segments"] for cell in cells)
    notes = [f"Ranked on the {board['segments']} segments that all models share."] if uneven else []
    return Table(
        f"{board['corpus']} {board['pair']}", [*header, *(["Bias flags"] if flags else []), "Problems"], rows, notes
    )


def overall_table(report: RunReport, metric: Scale) -> Table:
    rows = [
        [
            row.model,
            str(row.rank),
            f"{row.points:.0%}",
            MISSING if row.win_rate is None else f"{row.win_rate:.0%}",
            f"{row.boards} of {len(report['boards'])}",
        ]
        for row in overall(report, metric.name)
    ]
    note = (
        "Points: the share of rivals beaten in each direction, averaged over all directions. A missing one earns none."
    )
    return Table(
        f"Overall, by {metric.label}",
        ["Model", "Rank", "Points", "Win rate where run", "Directions"],
        rows,
        [note],
    )


def scores_table(title: str, systems: Sequence[SystemScores], raw: bool = False) -> Table:
    scales, flags = scales_of(*systems).values(), any("bias" in system for system in systems) and not raw
    rows = [
        [system["name"], str(system["segments"])]
        + [with_interval(scale, system["raw_scores" if raw else "scores"].get(scale.name)) for scale in scales]
        + [bias_text(system.get("bias")) + _judge_text(system.get("judge"))] * flags
        + [problems_text(system)] * (not raw)
        for system in systems
    ]
    return Table(
        title,
        ["System", "n", *(scale.heading for scale in scales), *["Bias flags"] * flags, *["Problems"] * (not raw)],
        rows,
    )


def slices_table(title: str, system: Cell | SystemScores) -> Table:
    scales = scales_of(system).values()
    rows = [
        [
            f"{row['column']}: {row['value']}",
            str(row["segments"]),
            *(with_interval(s, row["scores"].get(s.name)) for s in scales),
        ]
        for row in system["slices"]
    ]
    return Table(title, ["Slice", "n", *(scale.heading for scale in scales)], rows)


_READING_P = (
    "A difference with p (Holm) under 0.05 is unlikely to be chance. A larger p does not show that they are equal."
)


def comparison_tables(report: CompareReport) -> list[Table]:
    tables = []
    for name, metric in scales_of(report).items():
        own = [row for row in report["comparisons"] if row["metric"] == name]
        rows = [
            [
                *(row["a"], row["b"], metric.number(row["delta"], "+")),
                f"[{', '.join(metric.number(end, '+') for end in row['ci'])}]" if row["ci"] else MISSING,
                *(f"{row[p]:.4f}" for p in ("p", "p_adjusted")),
            ]
            for row in own
        ]
        title = f"{metric.heading}: paired {report['test']} on {own[0]['segments']} segments"
        tables.append(Table(title, ["A", "B", "A − B", "95% interval", "p", "p (Holm)"], rows, [_READING_P]))
        ranks = [
            [rank["name"], metric.number(rank["value"]), rank_text(rank), str(rank["cluster"])]
            for rank in report["ranks"]
            if rank["metric"] == name
        ]
        tables += (
            [Table(f"{metric.heading}: ranks", ["System", metric.heading, "Rank", "Cluster"], ranks)] if ranks else []
        )
    return tables
