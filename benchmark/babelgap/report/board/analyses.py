"""Means over groups of cells: by direction, resource level, model size, language family and domain.

Where a mean mixes target languages, its table lists the directions behind it.
"""

import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from scipy.special import stdtrit

from babelgap.languages import Pair
from babelgap.report.board.collection import Entry
from babelgap.report.tables import MISSING, Table
from babelgap.stats.scales import Scale

SIZES = ("small (up to 7B)", "medium", "large (over 30B)", "unknown size")
FAMILIES = ("intra-family", "cross-family")
_DOMAIN_ORDER = ("general", "law", "medical", "literature")


@dataclass(frozen=True)
class Point:
    model: str
    size: str
    pair: Pair
    domain: str
    value: float


def size_class(billions: float | None) -> str:
    return SIZES[3] if billions is None else SIZES[(billions > 7) + (billions > 30)]


def points_of(entries: Iterable[Entry], metric: Scale, raw: bool, by_domain: bool = False) -> list[Point]:
    points = []
    for entry in entries:
        cell = entry.cell
        parts = {cell["domain"] or "mixed": cell["raw_scores" if raw else "scores"]}
        if by_domain and cell["domain"] is None:  # slices are kept for cleaned text only
            parts = {row["value"]: row["scores"] for row in cell["slices"] if row["column"] == "domain" and not raw}
        points += [
            Point(
                cell["model"],
                size_class(entry.system.get("parameters")),
                entry.pair,
                domain,
                scores[metric.name]["value"],
            )
            for domain, scores in parts.items()
            if metric.name in scores
        ]
    return points


def family_of(pair: Pair) -> str | None:
    if not pair.source.subfamily or not pair.target.subfamily:
        return None
    return FAMILIES[(pair.source.family, pair.source.subfamily) != (pair.target.family, pair.target.subfamily)]


def gap(first: Sequence[float], second: Sequence[float]) -> tuple[float, float | None] | None:
    """The difference of two means, and half the width of Welch's 95% interval."""
    if not first or not second:
        return None
    difference = statistics.fmean(first) - statistics.fmean(second)
    if min(len(first), len(second)) < 2:
        return difference, None
    variances = [statistics.variance(values) / len(values) for values in (first, second)]
    if not sum(variances):
        return difference, 0
    freedom = sum(variances) ** 2 / sum(
        v**2 / (len(own) - 1) for v, own in zip(variances, (first, second), strict=True)
    )
    return difference, float(stdtrit(freedom, 0.975)) * sum(variances) ** 0.5


def _mean_text(metric: Scale, points: Sequence[Point]) -> str:
    values = [point.value for point in points]
    if not values:
        return MISSING
    spread = f" ± {metric.number(statistics.stdev(values))}" if len(values) > 1 else ""
    return f"{metric.number(statistics.fmean(values))}{spread} (n={len(values)})"


def _covers(name: str, points: Iterable[Point]) -> str:
    return f"{name}: {', '.join(sorted({str(point.pair) for point in points}))}."


def _cross_table(
    title: str,
    metric: Scale,
    points: Sequence[Point],
    row_of: Callable[[Point], str],
    column_of: Callable[[Point], str | None],
    corner: str,
    columns: Sequence[str],
) -> Table:
    columns = [name for name in columns if any(column_of(point) == name for point in points)]
    rows, notes = [], [_covers(name, (point for point in points if column_of(point) == name)) for name in columns]
    for row in dict.fromkeys(map(row_of, points)):
        groups = [[point for point in points if (row_of(point), column_of(point)) == (row, name)] for name in columns]
        rows.append([row, *(_mean_text(metric, group) for group in groups)])
        for name, group in zip(columns, groups, strict=True):
            if group and _covers(name, group) not in notes:
                notes.append(_covers(f"{row}, {name}", group))
    return Table(title, [corner, *columns], rows if columns else [], notes)


def _way(point: Point) -> str:
    return (
        "into English"
        if point.pair.target.code == "en"
        else "out of English"
        if point.pair.source.code == "en"
        else "other"
    )


def _resource(point: Point) -> str | None:
    levels = [side.resource for side in (point.pair.source, point.pair.target)]
    lower = next((level for level in (None, "low", "medium", "high") if level in levels), None)
    return lower and f"{lower} resource"


def breakdown_tables(points: Sequence[Point], metric: Scale) -> list[Table]:
    ways, levels = (
        ("into English", "out of English", "other"),
        [f"{name} resource" for name in ("high", "medium", "low")],
    )
    tables = [_cross_table("Into and out of English", metric, points, lambda p: p.model, _way, "Model", ways)]
    for way in ways[:2]:
        own = [point for point in points if _way(point) == way]
        tables.append(
            _cross_table(f"By resource level, {way}", metric, own, lambda p: p.model, _resource, "Model", levels)
        )
    return [table for table in tables if table.rows]


def _family_table(title: str, points: Sequence[Point], metric: Scale) -> Table:
    ordered = sorted((point for point in points if family_of(point.pair)), key=lambda point: SIZES.index(point.size))
    table = _cross_table(title, metric, ordered, lambda p: p.size, lambda p: family_of(p.pair), "Size", FAMILIES)
    for row in table.rows:
        own = [point for point in ordered if point.size == row[0]]
        found = gap(*([point.value for point in own if family_of(point.pair) == name] for name in FAMILIES))
        ends = (
            [metric.number(found[0] + sign * found[1], "+") for sign in (-1, 1)]
            if found and found[1] is not None
            else []
        )
        row.append(metric.number(found[0], "+") + (f" [{', '.join(ends)}]" if ends else "") if found else MISSING)
        table.notes.append(f"{row[0]}: {', '.join(dict.fromkeys(point.model for point in own))}.")
    return Table(title, [*table.header, "Gap [95%]"], table.rows, table.notes)


def family_tables(points: Sequence[Point], metric: Scale) -> list[Table]:
    tables = [_family_table("All directions", points, metric)]
    for target in dict.fromkeys(point.pair.target for point in points):
        own = [point for point in points if point.pair.target == target]
        if {family_of(point.pair) for point in own} >= set(FAMILIES):
            tables.append(_family_table(f"Into {target.name} only", own, metric))
    return [table for table in tables if table.rows]


def domains_of(points: Iterable[Point]) -> list[str]:
    present = {point.domain for point in points}
    return [name for name in dict.fromkeys((*_DOMAIN_ORDER, *sorted(present))) if name in present]


def comparable(points: Sequence[Point]) -> dict[Pair, list[Point]]:
    """Within each direction that has several domains, the points of the models that have them all."""
    found = {}
    for pair in dict.fromkeys(point.pair for point in points):
        own = [point for point in points if point.pair == pair]
        complete = {p.model for p in own if domains_of(q for q in own if q.model == p.model) == domains_of(own)}
        if complete and len(domains_of(own)) > 1:
            found[pair] = [point for point in own if point.model in complete]
    return found


def domain_tables(points: Sequence[Point], metric: Scale) -> list[Table]:
    """No mean here crosses directions."""
    domains, fair = domains_of(points), [point for own in comparable(points).values() for point in own]
    within = _cross_table(
        "Within one direction", metric, fair, lambda p: str(p.pair), lambda p: p.domain, "Pair", domains
    )
    tables = [replace(within, notes=["The mean over the models that have all of a direction's domains."])]
    for pair in dict.fromkeys(point.pair for point in points):
        own = [point for point in points if point.pair == pair]
        if len(domains_of(own)) > 1:
            table = _cross_table(
                f"By model, {pair}", metric, own, lambda p: p.model, lambda p: p.domain, "Model", domains
            )
            rows = [[name, *(each.removesuffix(" (n=1)") for each in rest)] for name, *rest in table.rows]
            tables.append(replace(table, rows=rows, notes=[], higher=dict.fromkeys(domains, metric.higher_is_better)))
    return [table for table in tables if table.rows]
