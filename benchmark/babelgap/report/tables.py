"""Results as plain tables, which the terminal and each file format then write in their own way."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from babelgap.report.board.overall import overall, ranking_metric
from babelgap.results import (
    BiasSummary,
    Board,
    Cell,
    Combined,
    Estimate,
    JudgeSummary,
    Ranking,
    Rate,
    RunReport,
    SystemScores,
)
from babelgap.stats.scales import RATERS_PRIORITY, Scale, scales_of

MISSING = "–"
CLUSTERS = "A cluster is a group of systems, each significantly better than every system of a later cluster."
_FEW_COLUMNS = 4  # these are only too wide with sentences in them, which wrap
_LENGTH = "Length ratio (BP)"
_COUNTED: tuple[Literal["truncated", "unscored"], ...] = ("truncated", "unscored")


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    # The columns that have a best, and whether it is the highest. The first is the one that ranks.
    higher: dict[str, bool] = field(default_factory=dict)

    def fitting_columns(self, width: int, gap: int = 3) -> list[list[int]]:
        """A table that is too wide goes on below, with its first column repeated, so that no number is cut."""
        widths = [min(60, max(map(len, column))) + gap for column in zip(self.header, *self.rows, strict=True)]
        parts = [[0]]
        for column in range(1, len(widths)):
            too_wide = sum(widths[each] for each in (*parts[-1], column)) - gap > width
            if too_wide and len(parts[-1]) > 1 and len(widths) > _FEW_COLUMNS:
                parts.append([0])
            parts[-1].append(column)
        return parts


def with_interval(metric: Scale, score: Estimate | None) -> str:
    if score is None:
        return MISSING
    return metric.number(score["value"]) + (f" [{', '.join(map(metric.number, score['ci']))}]" if score["ci"] else "")


def length_text(system: Cell | SystemScores) -> str:
    """BLEU's length ratio and brevity penalty."""
    found = (score for score in system["scores"].values() if "length_ratio" in score)
    return next((f"{score['length_ratio']:.3f} ({score['brevity_penalty']:.3f})" for score in found), MISSING)


def rate_text(found: Rate | None, counted: bool = True) -> str:
    if not found or found["rate"] is None or not found["ci"]:
        return MISSING
    low, high = (100 * end for end in found["ci"])
    return f"{found['rate']:.1%} [{low:.1f}, {high:.1f}]" + f" ({found['count']})" * counted


def problems_text(system: Cell | SystemScores) -> str:
    counts = system["problems"] | {
        f"{kind} in {system['metrics'][name]['label']}": score.get(kind)
        for name, score in system["scores"].items()
        if system["metrics"][name]["priority"] >= 0  # most segments have no term to be right or wrong in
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
    levels = {support["level"] for support in (*bias["support"], *bias.get("source_support", ()))}
    lowest = next((f" ({level})" for level in ("encoder", "basic") if level in levels), "")
    return f"{bias['flagged']['count']} of {bias['checked']}{lowest}"


def _judge_text(judge: JudgeSummary | None) -> str:
    if judge is None:
        return ""
    unscored = judge["asked"] - judge["scored"]["count"]
    return f"; judge: {judge['biased']['count']} of {judge['scored']['count']}" + (
        f", {unscored} unscored" if unscored else ""
    )


def as_ranked(report: RunReport) -> list[Cell]:
    """The cells with the scores that their ranks came from, which are on the segments that a board's models share."""
    boards = {(board["corpus"], board["pair"]): board for board in report["boards"]}
    cells = []
    for cell in report["cells"]:
        board, scores = boards[cell["corpus"], cell["pair"]], dict(cell["scores"])
        own = [rank for rank in board["ranks"] if rank["name"] == cell["model"] and rank["metric"] in scores]
        for rank in own:
            if not math.isclose(rank["value"], scores[rank["metric"]]["value"], abs_tol=1e-9):
                scores[rank["metric"]] = scores[rank["metric"]] | {"value": rank["value"], "ci": rank.get("ci")}
        cells.append(cell | {"scores": scores})
    return cells


def ranked_size(cell: Cell, board: Board, rank: Ranking | None) -> int:
    return rank.get("segments", board["segments"]) if rank else cell["segments"]


def board_tables(report: RunReport) -> list[Table]:
    metric = ranking_metric(report)
    if metric is None:
        return []
    scored = {(cell["corpus"], cell["pair"]) for cell in report["cells"] if cell["scores"] or cell["bias"]}
    cells = as_ranked(report)
    tables = [_board_table(b, cells, metric) for b in report["boards"] if (b["corpus"], b["pair"]) in scored]
    return [*tables, overall_table(report, metric)] if len(tables) > 1 else tables


def _board_table(board: Board, everything: Sequence[Cell], usual: Scale) -> Table:
    cells = [cell for cell in everything if (cell["corpus"], cell["pair"]) == (board["corpus"], board["pair"])]
    everywhere = all(usual.name in cell["scores"] for cell in cells)
    metric = usual if everywhere else ranking_metric(RunReport(cells=cells, boards=[], failures=[])) or usual
    ranks = {rank["name"]: rank for rank in board["ranks"] if rank["metric"] == metric.name}
    cells.sort(key=lambda cell: ranks[cell["model"]]["rank"] if cell["model"] in ranks else len(everything) + 1)
    others = [
        s for name, s in scales_of(*cells).items() if s != metric and any(name in cell["scores"] for cell in cells)
    ]
    flags = any(cell["bias"] or cell["judge"] for cell in everything)
    lengths = any(length_text(cell) != MISSING for cell in cells)
    # Raters see one text only.
    raws = metric.priority < RATERS_PRIORITY and any(metric.name in cell["raw_scores"] for cell in cells)
    rows = [
        [
            cell["model"],
            rank_text(rank := ranks.get(cell["model"])),
            str(rank["cluster"]) if rank else MISSING,
            str(ranked_size(cell, board, rank)),
            with_interval(metric, cell["scores"].get(metric.name)),
            *[metric.number(raw["value"]) if (raw := cell["raw_scores"].get(metric.name)) else MISSING] * raws,
            *(with_interval(scale, cell["scores"].get(scale.name)) for scale in others),
            *[length_text(cell)] * lengths,
            *([bias_text(cell["bias"]) + _judge_text(cell["judge"])] if flags else []),
            problems_text(cell),
        ]
        for cell in cells
    ]
    header = [
        "Model",
        f"{metric.label} rank",
        "Cluster",
        "n",
        metric.heading,
        *[f"raw {metric.label}"] * raws,
        *(scale.heading for scale in others),
    ]
    uneven = any(cell["segments"] != ranked_size(cell, board, ranks.get(cell["model"])) for cell in cells)
    notes = [
        f"n counts the segments on which the models share {metric.label}. Each score and rank is on those that they "
        "share for its metric; raw scores and counts are on all."
    ] * uneven
    if any(0 < bias["checked"] < cell["segments"] for cell in cells if (bias := cell["bias"])):
        notes += ["Bias is not checked in replies that are empty, refused, copied or in a wrong language."]
    return Table(
        f"{board['corpus']} {board['pair']}",
        [*header, *[_LENGTH] * lengths, *(["Bias flags"] if flags else []), "Problems"],
        rows,
        notes,
        {scale.heading: scale.higher_is_better for scale in (metric, *others)},
    )


def combined_table(combined: Combined, labels: Mapping[str, Scale], subject: str = "Combined rank") -> Table:
    note = (
        f"On {combined['segments']} segments, each metric is stretched from 1 for its best system to "
        f"{len(combined['ranks'])} for its worst. This is the mean of those, as in WMT24's automatic ranking."
    )
    rows = [[name, with_interval(Scale("", "", decimals=1), rank)] for name, rank in combined["ranks"].items()]
    title = f"{subject} by {', '.join(labels[name].label for name in combined['metrics'])}"
    return Table(title, ["System", "Combined rank ↓"], rows, [note], {"Combined rank ↓": False})


def overall_table(report: RunReport, metric: Scale) -> Table:
    standings = overall(report, metric.name)
    unranked = ", ".join(row.model for row in standings if not row.rank)
    rows = [
        [
            row.model,
            str(row.rank or MISSING),
            f"{row.points:.0%}" if row.rank else MISSING,
            MISSING if row.win_rate is None else f"{row.win_rate:.0%}",
            f"{row.boards} of {len(report['boards'])}",
        ]
        for row in standings
    ]
    note = (
        "Points: the share of rivals beaten in each direction, averaged over all directions. A missing one earns none."
    )
    return Table(
        f"Overall, by {metric.label}",
        ["Model", "Rank", "Points", "Win rate where run", "Directions"],
        rows,
        [note, *[f"Not ranked, for lack of {metric.label} where rivals have it: {unranked}."] * bool(unranked)],
        {"Points": True},
    )


def scores_table(title: str, systems: Sequence[SystemScores], raw: bool = False) -> Table:
    scales, flags = scales_of(*systems).values(), any("bias" in system for system in systems) and not raw
    lengths = any(length_text(system) != MISSING for system in systems) and not raw
    rows = [
        [system["name"], str(system["segments"])]
        + [with_interval(scale, system["raw_scores" if raw else "scores"].get(scale.name)) for scale in scales]
        + [length_text(system)] * lengths
        + [bias_text(system.get("bias")) + _judge_text(system.get("judge"))] * flags
        + [problems_text(system)] * (not raw)
        for system in systems
    ]
    return Table(
        title,
        [
            "System",
            "n",
            *(scale.heading for scale in scales),
            *[_LENGTH] * lengths,
            *["Bias flags"] * flags,
            *["Problems"] * (not raw),
        ],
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
