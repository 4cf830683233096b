"""The scores that the analyses take means of, each with what it is grouped by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from babelgap.languages import Pair
from babelgap.report.board.entries import BoardEntry
from babelgap.report.result_texts import scored_size
from babelgap.stats.scales import Scale

_MOST_BILLIONS_IF_SMALL = 7  # of parameters
_MOST_BILLIONS_IF_MEDIUM = 30
_SMALL = f"small (up to {_MOST_BILLIONS_IF_SMALL}B)"
_MEDIUM = "medium"
_LARGE = f"large (over {_MOST_BILLIONS_IF_MEDIUM}B)"
_UNKNOWN_SIZE = "unknown size"
SIZES = (_SMALL, _MEDIUM, _LARGE, _UNKNOWN_SIZE)


@dataclass(frozen=True)
class Point:
    """One model's score on one metric, in one direction and domain."""

    model: str
    size: str  # the model's, as one of SIZES
    pair: Pair
    domain: str
    value: float
    segments: int  # how many the score is on


def size_class(billions: float | None) -> str:
    """Give the class of a model with that many billions of parameters."""
    if billions is None:
        return _UNKNOWN_SIZE
    if billions > _MOST_BILLIONS_IF_MEDIUM:
        return _LARGE
    if billions > _MOST_BILLIONS_IF_SMALL:
        return _MEDIUM
    return _SMALL


def point_of(entry: BoardEntry, domain: str, value: float, segments: int) -> Point:
    """Make the point for a score of this entry's model and pair."""
    size = size_class(entry.system.get("parameters"))
    return Point(entry.cell["model"], size, entry.pair, domain, value, segments)


def points_of(entries: Iterable[BoardEntry], metric: Scale, raw: bool) -> list[Point]:
    """Give a point for each cell that has the metric, with the score of its raw replies or of its cleaned text."""
    points = []
    for entry in entries:
        scores = entry.cell["raw_scores"] if raw else entry.cell["scores"]
        if score := scores.get(metric.name):
            domain = entry.cell["domain"] or "mixed"
            points.append(point_of(entry, domain, score["value"], scored_size(entry.cell, score)))
    return points


def models_of(points: Iterable[Point]) -> list[str]:
    """Give the points' models, each once, in the order in which they first come."""
    return list(dict.fromkeys(point.model for point in points))


def absent_model_notes(entries: Sequence[BoardEntry], points: Sequence[Point], metric: Scale) -> list[str]:
    """Give a note that names the entries' models that have no point, in a list that is empty if all have one."""
    present = {point.model for point in points}
    absent = dict.fromkeys(entry.cell["model"] for entry in entries if entry.cell["model"] not in present)
    if not absent:
        return []
    return [f"Left out, for lack of {metric.label} here: {', '.join(absent)}."]
