"""The image files of a leaderboard's charts."""

import warnings
from collections.abc import Iterator, Sequence

import matplotlib
from matplotlib.figure import Figure

from babelgap.report.board.bias_rates import BiasRates
from babelgap.report.board.chart_data import DotChart, charts_of
from babelgap.report.board.charts import dot_chart, heatmap, plot_chart
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.report.figures import STYLE, images_of
from babelgap.stats.scales import Scale


def chart_files(collection: MergedRuns, metrics: Sequence[Scale], bias: BiasRates) -> dict[str, bytes]:
    """Draw the charts of these metrics and of bias, and give each one's SVG and PDF by their paths in the site."""
    files = {}
    # Matplotlib warns of scripts that its font lacks, but a browser has fonts for those.
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        for name, figure in _figures(collection, metrics, bias):
            for extension, image in images_of(figure, ("svg", "pdf")).items():
                files[f"charts/{name}.{extension}"] = image
    return files


def _figures(collection: MergedRuns, metrics: Sequence[Scale], bias: BiasRates) -> Iterator[tuple[str, Figure]]:
    models = collection.models_best_first
    if len(models) > 1:
        for metric in metrics:
            scores = _scores(collection.entries_best_first, metric)
            yield f"heatmap-{metric.name}", heatmap(scores, models, list(collection.boards), metric)
    for name, chart in charts_of(collection, metrics, bias).items():
        yield name, dot_chart(chart) if isinstance(chart, DotChart) else plot_chart(chart)


def _scores(entries: Sequence[BoardEntry], metric: Scale) -> dict[tuple[str, str], float]:
    """Give the metric's scores by model and direction."""
    return {
        (entry.cell["model"], entry.direction): entry.cell["scores"][metric.name]["value"]
        for entry in entries
        if metric.name in entry.cell["scores"]
    }
