"""An overall rank from wins within each direction, because scores in different languages are not on one scale."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from babelgap.results import Board, RunReport
from babelgap.stats.scales import Scale, scales_of

_DIGITS = 12  # of points, so that the rounding of a sum does not break a tie


@dataclass(frozen=True)
class Standing:
    """A model's place over all directions."""

    model: str
    rank: int | None  # None if it lacks the metric
    points: float  # the share of its rivals that it beats, averaged over all directions that have rivals
    win_rate: float | None  # the same, over only those that it ran
    boards: int  # the number of directions in which it is ranked


def ranking_metric(report: RunReport) -> Scale | None:
    """Choose the metric that the most cells have and, among several such, the one closest to human judgement."""
    cell_counts = Counter(name for cell in report["cells"] for name in cell["scores"])
    scales = [scale for name, scale in scales_of(*report["cells"]).items() if name in cell_counts]
    return max(scales, key=lambda scale: (cell_counts[scale.name], scale.priority), default=None)


def overall_standings(report: RunReport, metric: str) -> list[Standing]:
    """Rank the models over all directions, by the share of rivals that they beat in each. The best comes first.

    A direction that a model lacks earns it nothing, so leaving out a hard one can never raise its points.
    """
    unranked = _models_lacking(metric, report)
    boards = [_ranks_by_model(board, metric, unranked) for board in report["boards"]]
    contested_boards = [ranks for ranks in boards if len(ranks) > 1]
    shares_by_model = {}
    points_by_model = {}
    for model in dict.fromkeys(cell["model"] for cell in report["cells"]):
        shares = [_share_of_rivals_beaten(model, ranks) for ranks in contested_boards if model in ranks]
        shares_by_model[model] = shares
        points_by_model[model] = round(sum(shares) / max(1, len(contested_boards)), _DIGITS)
    standings = []
    for model, points in points_by_model.items():
        shares = shares_by_model[model]
        models_ahead = sum(other_points > points for other_points in points_by_model.values())
        standing = Standing(
            model=model,
            rank=None if model in unranked else 1 + models_ahead,
            points=points,
            win_rate=sum(shares) / len(shares) if shares else None,
            boards=sum(model in ranks for ranks in boards),
        )
        standings.append(standing)
    return sorted(standings, key=lambda standing: (standing.rank is None, standing.rank, standing.model))


def _models_lacking(metric: str, report: RunReport) -> set[str]:
    """Find the models that have the metric nowhere, or were scored without it in a direction where a rival has it."""
    cells_with_metric = [cell for cell in report["cells"] if metric in cell["scores"]]
    models_with_metric = {cell["model"] for cell in cells_with_metric}
    directions_with_metric = {(cell["corpus"], cell["pair"]) for cell in cells_with_metric}
    lacking = {cell["model"] for cell in report["cells"]} - models_with_metric
    for cell in report["cells"]:
        has_only_other_metrics = cell["scores"] and metric not in cell["scores"]
        if has_only_other_metrics and (cell["corpus"], cell["pair"]) in directions_with_metric:
            lacking.add(cell["model"])
    return lacking


def _ranks_by_model(board: Board, metric: str, left_out: set[str]) -> dict[str, int]:
    ranks = [rank for rank in board["ranks"] if rank["metric"] == metric]
    return {rank["name"]: rank["rank"] for rank in ranks if rank["name"] not in left_out}


def _share_of_rivals_beaten(model: str, ranks: Mapping[str, int]) -> float:
    """Give the share of a board's other models that rank below this one. A tie counts as half."""
    rival_ranks = [rank for name, rank in ranks.items() if name != model]
    wins = sum(ranks[model] < rank for rank in rival_ranks)
    ties = rival_ranks.count(ranks[model])
    return (wins + ties / 2) / len(rival_ranks)
