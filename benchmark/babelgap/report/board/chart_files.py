"""Which charts a leaderboard has, and their image files."""

import warnings
from collections.abc import Iterator, Sequence

import matplotlib
from matplotlib.figure import Figure

from babelgap.report.board.analyses.domains import domain_points
from babelgap.report.board.analyses.points import points_of
from babelgap.report.board.bias_rates import BiasRates, flag_rates
from babelgap.report.board.charts import bias_chart, domain_chart, family_chart, heatmap, series_chart
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.report.figures import STYLE, image_of
from babelgap.results import Score
from babelgap.stats.scales import Scale


def chart_files(collection: MergedRuns, bias: BiasRates) -> dict[str, bytes]:
    """Draw every chart that has something to show, and give its SVG and its PDF by their paths in the site."""
    files = {}
    # Matplotlib warns of scripts that its font lacks, but the browser has fonts for those.
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        for name, figure in _charts(collection, bias):
            if figure:
                files[f"charts/{name}.svg"] = image_of(figure, "svg")
                files[f"charts/{name}.pdf"] = image_of(figure, "pdf")
    return files


def _charts(collection: MergedRuns, bias: BiasRates) -> Iterator[tuple[str, Figure | None]]:
    """Give the name and the figure of each metric's charts, and of the bias charts. One that would be empty is None."""
    models = collection.models_best_first
    entries = collection.entries_best_first
    directions = list(collection.boards)
    for metric in collection.metrics:
        if len(models) > 1:
            yield f"heatmap-{metric.name}", heatmap(_scores(entries, metric), models, directions, metric)
        yield f"series-{metric.name}", series_chart(_curves(entries, metric), metric)
        yield f"family-{metric.name}", family_chart(points_of(entries, metric, raw=False), metric)
        yield f"domain-{metric.name}", domain_chart(domain_points(collection, entries, metric, raw=False), metric)
    yield "bias-by-model", bias_chart(flag_rates(bias.by_model))
    yield "bias-by-direction", bias_chart(flag_rates(bias.by_direction))


def _scores(entries: Sequence[BoardEntry], metric: Scale) -> dict[tuple[str, str], float]:
    """Give the metric's scores by model and direction."""
    return {
        (entry.cell["model"], entry.direction): entry.cell["scores"][metric.name]["value"]
        for entry in entries
        if metric.name in entry.cell["scores"]
    }


def _curves(entries: Sequence[BoardEntry], metric: Scale) -> dict[str, dict[str, list[tuple[int, Score]]]]:
    """Gather the training step and the score of each model that is a checkpoint, by direction and then by series."""
    curves: dict[str, dict[str, list[tuple[int, Score]]]] = {}
    for entry in entries:
        score = entry.cell["scores"].get(metric.name)
        series = entry.system.get("series")
        step = entry.system.get("step")
        if score and series and step is not None:
            by_series = curves.setdefault(entry.direction, {})
            by_series.setdefault(series, []).append((step, score))
    return curves
