"""The leaderboard's charts for paper. None but a heatmap is wider than a page, so no label is shrunk."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, product

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from babelgap.report.board.chart_data import Dot, DotChart, Plot
from babelgap.report.figures import BLUE, COLOURS, SKY_BLUE
from babelgap.stats.scales import Scale

_COLOUR_MAP = "YlGnBu"  # its lightness falls steadily, so it reads the same in any colour vision
_DARK_SHADE = 0.55  # on a square that is darker than this, the figure is white
_MOST_UNDER_A_SHORT_TITLE = 3  # directions. With more, the title says that each is shaded apart
_LONGEST_LINE = 44  # characters of a label
_PANELS_IN_A_ROW = 4
_PLOTS_IN_A_ROW = 2
_PANELS_WIDTH = 4.8  # inches, which leaves a page room for the names


def colour_steps() -> list[str]:
    """Give the heatmap's colours in tenths from the worst to the best, for the site's own heatmap."""
    colour_map = matplotlib.colormaps[_COLOUR_MAP]
    return [to_hex(colour_map(step / 10)) for step in range(11)]


def _label(name: str) -> str:
    """Wrap a name into short lines, without the characters that cannot be printed."""
    printable = "".join(character for character in name if character.isprintable())
    return textwrap.fill(printable, _LONGEST_LINE, break_long_words=False)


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


def dot_chart(chart: DotChart) -> Figure:
    """Draw each strip's panels side by side, in as many bands as they need."""
    columns = min(_PANELS_IN_A_ROW, max(len(strip.panels) for strip in chart.strips))
    bands = [
        (strip, list(strip.panels)[start : start + columns])
        for strip in chart.strips
        for start in range(0, len(strip.panels), columns)
    ]
    heights = [_height_for(strip.rows) for strip, _ in bands]
    figure = Figure((_PANELS_WIDTH, 0.7 * sum(heights) + 0.6 * len(bands)))
    spacing = {"hspace": 1.3 / min(heights), "wspace": 0.15, "left": 0, "right": 1}
    grid = figure.add_gridspec(len(bands), columns, height_ratios=heights, **spacing)
    for band, (strip, titles) in enumerate(bands):
        ends = [end for dots in strip.panels.values() for dot in dots if dot for end in dot]
        margin = 0.07 * (max(ends) - min(ends)) or 1
        for column, title in enumerate(titles):
            axes = figure.add_subplot(grid[band, column])
            _draw_dots(axes, strip.panels[title])
            axes.set(xlim=(min(ends) - margin, max(ends) + margin), ylim=_top_down(len(strip.rows)))
            axes.set_title(_label(f"{strip.title} {title}".strip()), size=9)
            axes.xaxis.set_major_locator(MaxNLocator(3))
            axes.set_yticks([])
            if column == 0:
                axes.set_yticks(range(len(strip.rows)), _labels(strip.rows))
                axes.set_xlabel(chart.axis)
    return figure


def _draw_dots(axes: Axes, dots: Sequence[Dot | None]) -> None:
    """Draw each dot on its bar, with a faint line to lead the eye from its name."""
    rows = [row for row, dot in enumerate(dots) if dot]
    values, lows, highs = zip(*filter(None, dots), strict=True)
    axes.hlines(rows, 0, 1, transform=axes.get_yaxis_transform(), color="#e4e4e4", linewidth=0.6)
    axes.hlines(rows, lows, highs, color=SKY_BLUE)
    axes.plot(values, rows, "o", color=BLUE, markersize=4)


def plot_chart(plot: Plot) -> Figure:
    """Draw a panel for each direction. A name has the same marker and colour in all of them."""
    columns = min(_PLOTS_IN_A_ROW, len(plot.panels))
    rows = math.ceil(len(plot.panels) / columns)
    figure = Figure((_PANELS_WIDTH, 2.5 * rows), layout="constrained")
    names = dict.fromkeys(name for lines in plot.panels.values() for name in lines)
    looks = dict(zip(names, cycle(product("o^sDvP", COLOURS)), strict=False))
    handles = {}
    for number, (direction, lines) in enumerate(plot.panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        for name, points in lines.items():
            marker, colour = looks[name]
            positions, dots = zip(*points, strict=True)
            values, lows, highs = zip(*dots, strict=True)
            axes.vlines(positions, lows, highs, color=colour, alpha=0.4)
            (handles[name],) = axes.plot(positions, values, marker=marker, color=colour, markersize=4)
        axes.set(title=_label(direction), xlabel=plot.across, ylabel=plot.axis)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=plot.across == "Step"))
    # The space keeps a name that begins with an underscore in the legend, which would otherwise leave it out.
    labels = [f" {_label(name)}" for name in handles]
    figure.legend(handles.values(), labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure
