"""An overall rank from wins within each direction, because scores in different languages are not on one scale."""

from dataclasses import dataclass

from babelgap.results import RunReport
from babelgap.stats.scales import Scale, scales_of


@dataclass(frozen=True)
class Standing:
    model: str
    rank: int | None
    points: float
    win_rate: float | None
    boards: int


def ranking_metric(report: RunReport) -> Scale | None:
    """The one closest to human judgement among those that the most cells have."""
    scored = [name for cell in report["cells"] for name in cell["scores"]]
    scales = [scale for name, scale in scales_of(*report["cells"]).items() if name in scored]
    return max(scales, key=lambda scale: (scored.count(scale.name), scale.priority), default=None)


def overall(report: RunReport, metric: str) -> list[Standing]:
    """A direction that a model lacks earns it nothing, so leaving out a hard one can never raise its points.

    A model that ran a direction, but was not scored with this metric as its rivals were, has no rank.
    """
    having = {(cell["corpus"], cell["pair"]) for cell in report["cells"] if metric in cell["scores"]}
    unranked = {
        cell["model"]
        for cell in report["cells"]
        if cell["scores"] and metric not in cell["scores"] and (cell["corpus"], cell["pair"]) in having
    }
    unranked |= {c["model"] for c in report["cells"]} - {c["model"] for c in report["cells"] if metric in c["scores"]}
    shares: dict[str, list[float]] = {cell["model"]: [] for cell in report["cells"]}
    boards = dict.fromkeys(shares, 0)
    contested = 0
    for board in report["boards"]:
        ranks = {
            rank["name"]: rank["rank"]
            for rank in board["ranks"]
            if rank["metric"] == metric and rank["name"] not in unranked
        }
        contested += len(ranks) > 1
        for model, own in ranks.items():
            boards[model] += 1
            rivals = [rank for name, rank in ranks.items() if name != model]
            if rivals:
                shares[model].append(sum((own < rank) + (own == rank) / 2 for rank in rivals) / len(rivals))
    points = {model: round(sum(own) / max(1, contested), 12) for model, own in shares.items()}
    standings = [
        Standing(
            model,
            None if model in unranked else 1 + sum(other > points[model] for other in points.values()),
            points[model],
            sum(own) / len(own) if own else None,
            boards[model],
        )
        for model, own in shares.items()
    ]
    return sorted(standings, key=lambda standing: (standing.rank is None, standing.rank, standing.model))
