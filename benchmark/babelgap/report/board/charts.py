"""The leaderboard's charts."""

import math
import statistics
import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle, product

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from babelgap.report.board.analyses import FAMILIES, SIZES, Point, comparable, domains_of, family_of
from babelgap.report.figures import COLOURS
from babelgap.results import Rate, Score
from babelgap.stats.scales import Scale

SCALE = "YlGnBu"  # its lightness falls steadily, so it reads the same in any colour vision
_LONGEST_LINE = 44


def colour_steps() -> list[str]:
    return [to_hex(matplotlib.colormaps[SCALE](step / 10)) for step in range(11)]


def _shown(names: Sequence[str]) -> list[str]:
    return [textwrap.fill("".join(filter(str.isprintable, name)), _LONGEST_LINE) for name in names]


def _height(names: Sequence[str]) -> float:
    return 0.6 + len(names) * (0.14 + 0.14 * max(len(each.splitlines()) for each in _shown(names)))


def heatmap(
    values: Mapping[tuple[str, str], float], models: Sequence[str], directions: Sequence[str], metric: Scale
) -> Figure:
    """Shaded within each direction, because scores in different languages are not on one scale."""
    figure = Figure((1 + 0.5 * len(directions), _height(models)))
    axes = figure.subplots()
    shades = [[float("nan")] * len(directions) for _ in models]
    for column, direction in enumerate(directions):
        own = {row: values[model, direction] for row, model in enumerate(models) if (model, direction) in values}
        for row, value in own.items():
            low, high = min(own.values()), max(own.values())
            share = (value - low) / (high - low) if high > low else 0.5
            shade = shades[row][column] = share if metric.higher_is_better else 1 - share
            text = f"{value:.{metric.decimals - 1}f}"
            axes.text(
                column,
                row,
                text,
                ha="center",
                va="center",
                size=7,
                color="white" if shade > 0.55 else "black",
                in_layout=False,
            )
    edges = ([place - 0.5 for place in range(len(names) + 1)] for names in (directions, models))
    axes.pcolormesh(*edges, shades, cmap=SCALE, vmin=0, vmax=1)
    axes.set_xticks(range(len(directions)), _shown(directions), rotation=45, ha="right")
    axes.set_yticks(range(len(models)), _shown(models))
    axes.set_title(f"{metric.heading}: darker is better" + " within a direction" * (len(directions) > 3), size=9)
    axes.set_ylim(len(models) - 0.5, -0.5)
    return figure


def _bars(axes: Axes, groups: Mapping[float, Sequence[float]], width: float, colour: str, name: str | None) -> None:
    filled = {place: values for place, values in groups.items() if values}
    means = [statistics.fmean(values) for values in filled.values()]
    spreads = [statistics.stdev(values) if len(values) > 1 else 0 for values in filled.values()]
    axes.bar(list(filled), means, width, yerr=spreads, color=colour, label=name, capsize=3, ecolor="#444444")


def family_chart(points: Sequence[Point], metric: Scale) -> Figure | None:
    if not {family_of(point.pair) for point in points} >= set(FAMILIES):
        return None
    figure, sizes = Figure((5.5, 2.8)), [size for size in SIZES if any(point.size == size for point in points)]
    axes = figure.subplots()
    for offset, family, colour in zip((-0.19, 0.19), FAMILIES, COLOURS, strict=False):
        groups = {
            place + offset: [p.value for p in points if (p.size, family_of(p.pair)) == (size, family)]
            for place, size in enumerate(sizes)
        }
        _bars(axes, groups, 0.36, colour, family)
    axes.set_xticks(range(len(sizes)), sizes)
    axes.set(ylabel=f"{metric.heading}, mean ± deviation")
    axes.legend(frameon=False, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))
    return figure


def domain_chart(points: Sequence[Point], metric: Scale) -> Figure | None:
    """A panel for each direction, with a dot for each model."""
    if not (panels := comparable(points)):
        return None
    domains, columns = domains_of(point for own in panels.values() for point in own), min(3, len(panels))
    rows = math.ceil(len(panels) / columns)
    models = dict.fromkeys(point.model for own in panels.values() for point in own)
    looks = dict(zip(models, cycle(product("o^sDvP", COLOURS))))
    figure = Figure((2.1 * columns + 0.3, rows * (_height(domains) + 0.4)))
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.7}).ravel()
    for axes, (pair, own) in zip(grid, panels.items(), strict=False):
        values = {domains.index(name): [p.value for p in own if p.domain == name] for name in domains_of(own)}
        for model, (marker, colour) in looks.items():
            dots = [p for p in own if p.model == model]
            axes.plot(
                [p.value for p in dots], [domains.index(p.domain) for p in dots], marker, color=colour, markersize=4
            )
        axes.plot(list(map(statistics.fmean, values.values())), list(values), "|", color="black", markersize=13)
        axes.set(title=str(pair), xlabel=f"{metric.heading}: models and their mean", ylim=(len(domains) - 0.5, -0.5))
        axes.set_yticks(range(len(domains)), _shown(domains))
    for axes in grid[len(panels) :]:
        axes.remove()
    names = _shown(list(models))
    figure.legend(
        grid[0].lines[: len(names)], names, frameon=False, fontsize=8, loc="upper left", bbox_to_anchor=(0.92, 0.92)
    )
    return figure


def bias_chart(rates: Mapping[str, Mapping[str, Rate]]) -> Figure | None:
    """A panel for each category that has a flag."""
    categories = [name for name in next(iter(rates.values()), ()) if any(own[name]["count"] for own in rates.values())]
    if not categories:
        return None
    figure = Figure((1.25 * len(categories) + 0.5, _height(list(rates))))
    panels = figure.subplots(1, len(categories), sharex=True, sharey=True, squeeze=False)[0]
    for axes, category in zip(panels, categories, strict=True):
        found = [
            (row, own[category]["rate"] or 0, ci)
            for row, own in enumerate(rates.values())
            if (ci := own[category]["ci"])
        ]
        axes.hlines(
            [row for row, *_ in found], *([100 * ci[end] for *_, ci in found] for end in (0, 1)), color=COLOURS[5]
        )
        axes.plot(
            [100 * share for _, share, _ in found], [row for row, *_ in found], "o", color=COLOURS[0], markersize=4
        )
        axes.set(title=category, xlabel="% flagged")
    panels[0].set_yticks(range(len(rates)), _shown(list(rates)))
    panels[0].set_ylim(len(rates) - 0.5, -0.5)
    return figure


def series_chart(curves: Mapping[str, Mapping[str, Sequence[tuple[int, Score]]]], metric: Scale) -> Figure | None:
    """A panel for each direction, with a line for each series of checkpoints, and its 95% interval."""
    if not curves:
        return None
    columns = min(3, len(curves))
    figure = Figure((3.3 * columns, 2.5 * math.ceil(len(curves) / columns)), layout="constrained")
    for place, (direction, own) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(math.ceil(len(curves) / columns), columns, place)
        for name, points, colour in zip(_shown(list(own)), own.values(), cycle(COLOURS)):
            steps, scores = zip(*sorted(points, key=lambda point: point[0]), strict=True)
            axes.plot(steps, [score["value"] for score in scores], "o-", color=colour, label=f" {name}", markersize=4)
            low, high = zip(*(score["ci"] or [score["value"]] * 2 for score in scores), strict=True)
            axes.fill_between(steps, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.set(title=_shown([direction])[0], xlabel="Step", ylabel=metric.heading)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.legend(frameon=False)
    return figure
