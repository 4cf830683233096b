"""What each chart shows. The page draws these itself, and charts.py draws them for paper."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from babelgap.report.board.analyses.domains import comparable_across_domains, domain_points, domains_of
from babelgap.report.board.analyses.families import KINSHIPS, has_both_kinships, kinship_of
from babelgap.report.board.analyses.points import SIZES, Point, models_of, points_of
from babelgap.report.board.bias_rates import BiasRates, flag_rates
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.results import Rate, Score
from babelgap.stats.scales import Scale

Dot = tuple[float, float, float]  # a value, and the low and the high end of its bar


@dataclass(frozen=True)
class Strip:
    """Panels that share their rows and their axis. Each has a dot, or None, for every row."""

    title: str
    rows: list[str]
    panels: dict[str, list[Dot | None]]


@dataclass(frozen=True)
class DotChart:
    """Every dot has a row of its own, so none hides another, however many models there are."""

    axis: str
    decimals: int
    strips: list[Strip]


@dataclass(frozen=True)
class Plot:
    """Scores against a quantity, such as cost. Each direction's panel has a line of points for each name."""

    across: str
    axis: str
    decimals: int
    panels: dict[str, dict[str, list[tuple[float, Dot]]]]


def charts_of(collection: MergedRuns, metrics: Sequence[Scale], bias: BiasRates) -> dict[str, DotChart | Plot]:
    """Give every chart that has something to show, by the name of its files."""
    entries = collection.entries_best_first
    charts: dict[str, DotChart | Plot | None] = {}
    for metric in metrics:
        charts[f"series-{metric.name}"] = _plot("Step", metric, _checkpoints(entries))
        charts[f"cost-{metric.name}"] = _plot("Cost", metric, _costs(entries))
        charts[f"family-{metric.name}"] = _family_chart(points_of(entries, metric, raw=False), metric)
        charts[f"domain-{metric.name}"] = _domain_chart(domain_points(collection, entries, metric, raw=False), metric)
    charts["bias-by-model"] = _bias_chart(flag_rates(bias.by_model))
    charts["bias-by-direction"] = _bias_chart(flag_rates(bias.by_direction))
    return {name: chart for name, chart in charts.items() if chart}


def _checkpoints(entries: Sequence[BoardEntry]) -> Iterator[tuple[BoardEntry, str, float]]:
    """Give each model that is a checkpoint, with its series and its training step."""
    for entry in entries:
        series = entry.system.get("series")
        step = entry.system.get("step")
        if series and step is not None:
            yield entry, series, step


def _costs(entries: Sequence[BoardEntry]) -> Iterator[tuple[BoardEntry, str, float]]:
    """Give each model that has a price, with its name and what its direction cost."""
    for entry in entries:
        usage = entry.cell.get("usage")
        if usage and usage["cost"] is not None:
            yield entry, entry.cell["model"], usage["cost"]


def _plot(across: str, metric: Scale, places: Iterator[tuple[BoardEntry, str, float]]) -> Plot | None:
    panels: dict[str, dict[str, list[tuple[float, Dot]]]] = {}
    for entry, name, position in places:
        if score := entry.cell["scores"].get(metric.name):
            line = panels.setdefault(entry.direction, {}).setdefault(name, [])
            line.append((position, _score_dot(score)))
            line.sort()
    return Plot(across, metric.heading, metric.decimals, panels) if panels else None


def _score_dot(score: Score) -> Dot:
    low, high = score["ci"] or (score["value"], score["value"])
    return score["value"], low, high


def _mean_dot(values: Sequence[float], with_deviation: bool) -> Dot | None:
    if not values:
        return None
    mean = statistics.fmean(values)
    deviation = statistics.stdev(values) if with_deviation and len(values) > 1 else 0
    return mean, mean - deviation, mean + deviation


def _family_chart(points: Sequence[Point], metric: Scale) -> DotChart | None:
    """Give each size of model its intra-family and its cross-family mean, if there are both."""
    if not has_both_kinships(points):
        return None

    def dot(size: str, kinship: str) -> Dot | None:
        values = [point.value for point in points if point.size == size and kinship_of(point.pair) == kinship]
        return _mean_dot(values, with_deviation=True)

    sizes = [size for size in SIZES if any(point.size == size for point in points)]
    panels = {kinship: [dot(size, kinship) for size in sizes] for kinship in KINSHIPS}
    return DotChart(f"{metric.heading}, mean ± deviation", metric.decimals, [Strip("", sizes, panels)])


def _domain_chart(points: Sequence[Point], metric: Scale) -> DotChart | None:
    """Give each pair that has several domains a panel for each domain, with a row for each model."""
    strips = []
    for pair, pair_points in comparable_across_domains(points).items():
        values: dict[tuple[str, str], list[float]] = {}
        for point in pair_points:
            values.setdefault((point.model, point.domain), []).append(point.value)
        models = models_of(pair_points)
        panels = {
            domain: [_mean_dot(values[model, domain], with_deviation=False) for model in models]
            for domain in domains_of(pair_points)
        }
        strips.append(Strip(str(pair), models, panels))
    return DotChart(metric.heading, metric.decimals, strips) if strips else None


def _bias_chart(rates: Mapping[str, Mapping[str, Rate]]) -> DotChart | None:
    """Give each category that has a flag a panel, with a row for each model or direction."""
    panels = {
        category: [_rate_dot(row[category]) for row in rates.values()]
        for category in next(iter(rates.values()), {})
        if any(row[category]["count"] for row in rates.values())
    }
    return DotChart("% flagged", 1, [Strip("", list(rates), panels)]) if panels else None


def _rate_dot(rate: Rate) -> Dot | None:
    """Give a rate in per cent, or None if it was not measured."""
    if rate["rate"] is None or not rate["ci"]:
        return None
    low, high = rate["ci"]
    return 100 * rate["rate"], 100 * low, 100 * high
