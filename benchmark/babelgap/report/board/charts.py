"""The leaderboard's charts."""

import math
import statistics
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, product

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from babelgap.report.board.analyses.domains import comparable_across_domains, domains_of
from babelgap.report.board.analyses.families import KINSHIPS, has_both_kinships, kinship_of
from babelgap.report.board.analyses.points import SIZES, Point, models_of
from babelgap.report.figures import BLUE, COLOURS, SKY_BLUE
from babelgap.results import Rate, Score
from babelgap.stats.scales import Scale

_COLOUR_MAP = "YlGnBu"  # its lightness falls steadily, so it reads the same in any colour vision
_DARK_SHADE = 0.55  # on a square that is darker than this, the figure is white
_MOST_UNDER_A_SHORT_TITLE = 3  # directions. With more, the title says that each is shaded apart
_LONGEST_LINE = 44  # characters of a label
_PANELS_IN_A_ROW = 3

StepScores = Sequence[tuple[int, Score]]  # the checkpoints of one series, each with its training step


def colour_steps() -> list[str]:
    """Give the heatmap's colours in tenths from the worst to the best, for the site's own heatmap."""
    colour_map = matplotlib.colormaps[_COLOUR_MAP]
    return [to_hex(colour_map(step / 10)) for step in range(11)]


def _label(name: str) -> str:
    """Wrap a name into short lines, without the characters that cannot be printed."""
    printable = "".join(character for character in name if character.isprintable())
    return textwrap.fill(printable, _LONGEST_LINE)


def _labels(names: Iterable[str]) -> list[str]:
    return [_label(name) for name in names]


def _height_for(names: Sequence[str]) -> float:
    """Give the height in inches of a panel that has a row for each name, with room for the tallest label in each."""
    most_lines = max(len(label.splitlines()) for label in _labels(names))
    row_height = 0.14 + 0.14 * most_lines
    return 0.6 + len(names) * row_height


def _top_down(row_count: int) -> tuple[float, float]:
    """Give the limits of a vertical axis that has its first row at the top."""
    return row_count - 0.5, -0.5


def heatmap(
    values: Mapping[tuple[str, str], float], models: Sequence[str], directions: Sequence[str], metric: Scale
) -> Figure:
    """Draw a square for each model and direction that has a value, darker where it is better.

    They are shaded within each direction, because scores in different languages are not on one scale.
    """
    figure = Figure((1 + 0.5 * len(directions), _height_for(models)))
    axes = figure.subplots()
    shades = [[math.nan] * len(directions) for _ in models]
    for column, direction in enumerate(directions):
        by_row = {row: values[model, direction] for row, model in enumerate(models) if (model, direction) in values}
        for row, value in by_row.items():
            shade = _shade(value, list(by_row.values()), metric)
            shades[row][column] = shade
            text = f"{value:.{metric.decimals - 1}f}"
            colour = "white" if shade > _DARK_SHADE else "black"
            axes.text(column, row, text, ha="center", va="center", size=7, color=colour, in_layout=False)
    column_edges = [place - 0.5 for place in range(len(directions) + 1)]
    row_edges = [place - 0.5 for place in range(len(models) + 1)]
    axes.pcolormesh(column_edges, row_edges, shades, cmap=_COLOUR_MAP, vmin=0, vmax=1)
    axes.set_xticks(range(len(directions)), _labels(directions), rotation=45, ha="right")
    axes.set_yticks(range(len(models)), _labels(models))
    title = f"{metric.heading}: darker is better"
    if len(directions) > _MOST_UNDER_A_SHORT_TITLE:
        title += " within a direction"
    axes.set_title(title, size=9)
    axes.set_ylim(_top_down(len(models)))
    return figure


def _shade(value: float, all_values: Sequence[float], metric: Scale) -> float:
    """Place a value between 0, for the worst of all the values, and 1, for the best. If all are equal, it is 0.5."""
    lowest = min(all_values)
    highest = max(all_values)
    share = (value - lowest) / (highest - lowest) if highest > lowest else 0.5
    return share if metric.higher_is_better else 1 - share


def family_chart(points: Sequence[Point], metric: Scale) -> Figure | None:
    """Draw two bars for each size of model: its intra-family and its cross-family mean. Give None without both."""
    if not has_both_kinships(points):
        return None
    sizes = [size for size in SIZES if any(point.size == size for point in points)]
    figure = Figure((5.5, 2.8))
    axes = figure.subplots()
    for kinship, offset, colour in zip(KINSHIPS, (-0.19, 0.19), COLOURS, strict=False):
        of_kinship = [point for point in points if kinship_of(point.pair) == kinship]
        values_by_position = {}
        for place, size in enumerate(sizes):
            values = [point.value for point in of_kinship if point.size == size]
            if values:
                values_by_position[place + offset] = values
        _draw_bars(axes, values_by_position, colour, kinship)
    axes.set_xticks(range(len(sizes)), sizes)
    axes.set(ylabel=f"{metric.heading}, mean ± deviation")
    axes.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return figure


def _draw_bars(axes: Axes, values_by_position: Mapping[float, Sequence[float]], colour: str, label: str) -> None:
    """Draw a bar at each position for the mean of its values, with their standard deviation as an error bar."""
    positions = list(values_by_position)
    means = [statistics.fmean(values) for values in values_by_position.values()]
    deviations = [statistics.stdev(values) if len(values) > 1 else 0 for values in values_by_position.values()]
    axes.bar(positions, means, width=0.36, yerr=deviations, color=colour, label=label, capsize=3, ecolor="#444444")


def domain_chart(points: Sequence[Point], metric: Scale) -> Figure | None:
    """Draw a panel for each pair that has several domains, with a dot for each model. Give None if no pair has."""
    points_by_pair = comparable_across_domains(points)
    if not points_by_pair:
        return None
    shown_points = [point for pair_points in points_by_pair.values() for point in pair_points]
    domains = domains_of(shown_points)
    models = models_of(shown_points)
    columns = min(_PANELS_IN_A_ROW, len(points_by_pair))
    rows = math.ceil(len(points_by_pair) / columns)
    figure = Figure((2.1 * columns + 0.3, rows * (_height_for(domains) + 0.4)))
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.7}).ravel()
    for axes, (pair, pair_points) in zip(panels, points_by_pair.items(), strict=False):
        _draw_domain_scores(axes, pair_points, models, domains)
        axes.set(title=str(pair), xlabel=f"{metric.heading}: models and their mean", ylim=_top_down(len(domains)))
        axes.set_yticks(range(len(domains)), _labels(domains))
    for unused in panels[len(points_by_pair) :]:
        unused.remove()
    dots_of_models = panels[0].lines[: len(models)]
    figure.legend(
        dots_of_models, _labels(models), frameon=False, fontsize=8, loc="upper left", bbox_to_anchor=(0.92, 0.92)
    )
    return figure


def _draw_domain_scores(axes: Axes, points: Sequence[Point], models: Sequence[str], domains: Sequence[str]) -> None:
    """Draw each point on its domain's row, in its model's marker and colour, and then a stroke at each row's mean."""
    markers_and_colours = cycle(product("o^sDvP", COLOURS))
    for model, (marker, colour) in zip(models, markers_and_colours, strict=False):
        scores = [point.value for point in points if point.model == model]
        rows = [domains.index(point.domain) for point in points if point.model == model]
        axes.plot(scores, rows, marker, color=colour, markersize=4)
    means = []
    rows_of_means = []
    for domain in domains_of(points):
        means.append(statistics.fmean(point.value for point in points if point.domain == domain))
        rows_of_means.append(domains.index(domain))
    axes.plot(means, rows_of_means, "|", color="black", markersize=13)


def bias_chart(rates: Mapping[str, Mapping[str, Rate]]) -> Figure | None:
    """Draw a panel for each category that has a flag, with a row for each model or direction. None if none has."""
    names = list(rates)
    if not names:
        return None
    all_categories = rates[names[0]]
    categories = [category for category in all_categories if any(rates[name][category]["count"] for name in names)]
    if not categories:
        return None
    figure = Figure((1.25 * len(categories) + 0.5, _height_for(names)))
    panels = figure.subplots(1, len(categories), sharex=True, sharey=True, squeeze=False)[0]
    for axes, category in zip(panels, categories, strict=True):
        _draw_rates(axes, [rates[name][category] for name in names])
        axes.set(title=category, xlabel="% flagged")
    panels[0].set_yticks(range(len(names)), _labels(names))
    panels[0].set_ylim(_top_down(len(names)))
    return figure


def _draw_rates(axes: Axes, rates: Sequence[Rate]) -> None:
    """Draw each rate in per cent on a row of its own, as a dot on its interval. One with no interval is left out."""
    rows = []
    percentages = []
    lows = []
    highs = []
    for row, rate in enumerate(rates):
        if rate["ci"]:
            low, high = rate["ci"]
            rows.append(row)
            percentages.append(100 * (rate["rate"] or 0))
            lows.append(100 * low)
            highs.append(100 * high)
    axes.hlines(rows, lows, highs, color=SKY_BLUE)
    axes.plot(percentages, rows, "o", color=BLUE, markersize=4)


def series_chart(curves: Mapping[str, Mapping[str, StepScores]], metric: Scale) -> Figure | None:
    """Draw a panel for each direction, with a curve for each series of checkpoints. Give None if there is no series."""
    if not curves:
        return None
    columns = min(_PANELS_IN_A_ROW, len(curves))
    rows = math.ceil(len(curves) / columns)
    figure = Figure((3.3 * columns, 2.5 * rows), layout="constrained")
    for number, (direction, by_series) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        for series, colour in zip(by_series, cycle(COLOURS)):
            _draw_curve(axes, by_series[series], series, colour)
        axes.set(title=_label(direction), xlabel="Step", ylabel=metric.heading)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.legend(frameon=False)
    return figure


def _draw_curve(axes: Axes, checkpoints: StepScores, series: str, colour: str) -> None:
    """Draw a series' score against its training step, in a band that shows the 95% interval."""
    steps = []
    values = []
    lows = []
    highs = []
    for step, score in sorted(checkpoints, key=lambda checkpoint: checkpoint[0]):
        low, high = score["ci"] or (score["value"], score["value"])
        steps.append(step)
        values.append(score["value"])
        lows.append(low)
        highs.append(high)
    # The space keeps a name that begins with an underscore in the legend, which would otherwise leave it out.
    axes.plot(steps, values, "o-", color=colour, label=f" {_label(series)}", markersize=4)
    axes.fill_between(steps, lows, highs, color=colour, alpha=0.15, linewidth=0)
