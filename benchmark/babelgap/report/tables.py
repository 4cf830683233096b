"""Results as plain tables, which the terminal and each file format then write in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from babelgap.report.board.overall import overall, ranking_metric
from babelgap.results import (
    BiasSummary,
    Board,
    Cell,
    CompareReport,
    JudgeSummary,
    Problems,
    Ranking,
    RunReport,
    Score,
    Slice,
)
from babelgap.stats.formulas import FORMULAS

MISSING = "–"


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)


def label(metric: str) -> str:
    return FORMULAS[metric].label + ("" if FORMULAS[metric].higher_is_better else " ↓")


def number(metric: str, value: float, sign: str = "") -> str:
    return f"{value:{sign}.{FORMULAS[metric].decimals}f}"


def with_interval(metric: str, score: Score | None) -> str:
    if score is None:
        return MISSING
    interval = f" [{', '.join(number(metric, end) for end in score['ci'])}]" if score["ci"] else ""
    return number(metric, score["value"]) + interval


def problems_text(problems: Problems, scores: dict[str, Score]) -> str:
    counts = problems | {
        f"truncated in {FORMULAS[name].label}": score.get("truncated") for name, score in scores.items()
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


def _board_table(board: Board, everything: Sequence[Cell], metric: str) -> Table:
    ranks = {rank["name"]: rank for rank in board["ranks"] if rank["metric"] == metric}
    cells = [cell for cell in everything if (cell["corpus"], cell["pair"]) == (board["corpus"], board["pair"])]
    cells.sort(key=lambda cell: ranks[cell["model"]]["rank"] if cell["model"] in ranks else len(everything) + 1)
    others = [name for name in FORMULAS if name != metric and any(name in cell["scores"] for cell in cells)]
    flags = any(cell["bias"] or cell["judge"] for cell in everything)
    rows = [
        [
            *(cell["model"], rank_text(ranks.get(cell["model"])), str(cell["segments"])),
            with_interval(metric, cell["scores"].get(metric)),
            number(metric, cell["raw_scores"][metric]["value"]) if metric in cell["raw_scores"] else MISSING,
            *(with_interval(name, cell["scores"].get(name)) for name in others),
            *([bias_text(cell["bias"]) + _judge_text(cell["judge"])] if flags else []),
            problems_text(cell["problems"], cell["scores"]),
        ]
        for cell in cells
    ]
    header = ["Model", "Rank", "n", label(metric), f"raw {FORMULAS[metric].label}", *map(label, others)]
    uneven = any(cell["segments"] != board["segments"] for cell in cells)
    notes = [f"Ranked on the {board['segments']} segments that all models share."] if uneven else []
    return Table(
        f"{board['corpus']} {board['pair']}", [*header, *(["Bias flags"] if flags else []), "Problems"], rows, notes
    )


def overall_table(report: RunReport, metric: str) -> Table:
    rows = [
        [
            row.model,
            str(row.rank),
            f"{row.points:.0%}",
            MISSING if row.win_rate is None else f"{row.win_rate:.0%}",
            f"{row.boards} of {len(report['boards'])}",
        ]
        for row in overall(report, metric)
    ]
    note = (
        "Points: the share of rivals beaten in each direction, averaged over all directions. A missing one earns none."
    )
    return Table(
        f"Overall, by {FORMULAS[metric].label}",
        ["Model", "Rank", "Points", "Win rate where run", "Directions"],
        rows,
        [note],
    )


def scores_table(title: str, first: str, rows: Sequence[tuple[str, int, dict[str, Score], Problems | None]]) -> Table:
    metrics = list(dict.fromkeys(name for _, _, scores, _ in rows for name in scores))
    counted = any(problems for *_, problems in rows)
    cells = [
        [name, str(size), *(with_interval(metric, scores.get(metric)) for metric in metrics)]
        + ([problems_text(problems or {}, scores)] if counted else [])
        for name, size, scores, problems in rows
    ]
    return Table(title, [first, "n", *map(label, metrics), *(["Problems"] if counted else [])], cells)


def slices_table(title: str, slices: Sequence[Slice]) -> Table:
    rows = [(f"{row['column']}: {row['value']}", row["segments"], row["scores"], None) for row in slices]
    return scores_table(title, "Slice", rows)


_READING_P = (
    "A difference with p (Holm) under 0.05 is unlikely to be chance. A larger p does not show that they are equal."
)


def comparison_tables(report: CompareReport) -> list[Table]:
    tables = []
    for metric in dict.fromkeys(row["metric"] for row in report["comparisons"]):
        rows = [
            [
                *(row["a"], row["b"], number(metric, row["delta"], "+")),
                f"[{', '.join(number(metric, end, '+') for end in row['ci'])}]" if row["ci"] else MISSING,
                *(f"{row[p]:.4f}" for p in ("p", "p_adjusted")),
            ]
            for row in report["comparisons"]
            if row["metric"] == metric
        ]
        title = f"{label(metric)}: paired {report['test']} on {report['segments']} segments"
        tables.append(Table(title, ["A", "B", "A − B", "95% interval", "p", "p (Holm)"], rows, [_READING_P]))
        ranks = [
            [rank["name"], number(metric, rank["value"]), rank_text(rank), str(rank["cluster"])]
            for rank in report["ranks"]
            if rank["metric"] == metric
        ]
        tables += (
            [Table(f"{label(metric)}: ranks", ["System", label(metric), "Rank", "Cluster"], ranks)] if ranks else []
        )
    return tables
