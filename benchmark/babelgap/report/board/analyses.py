"""Means over groups of cells: by direction, resource level, model size, language family and domain.

Where a mean mixes target languages, its table lists the directions behind it.
"""

import math
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from babelgap.languages import Pair
from babelgap.report.board.collection import Collection, Entry
from babelgap.report.tables import MISSING, Column, Table, scored_size
from babelgap.stats.bootstrap import student_t
from babelgap.stats.comparisons import shared_scores, shared_size
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by

SIZES = ("small (up to 7B)", "medium", "large (over 30B)", "unknown size")
FAMILIES = ("intra-family", "cross-family")
_NO_INTERVAL = "A gap has no interval where one side of it rests on a single pair of languages, or a single model."
_DOMAIN_ORDER = ("general", "law", "medical", "literature")


@dataclass(frozen=True)
class Point:
    model: str
    size: str
    pair: Pair
    domain: str
    value: float
    segments: int


def size_class(billions: float | None) -> str:
    return SIZES[3] if billions is None else SIZES[(billions > 7) + (billions > 30)]


def _point(entry: Entry, domain: str, value: float, segments: int) -> Point:
    return Point(entry.cell["model"], size_class(entry.system.get("parameters")), entry.pair, domain, value, segments)


def points_of(entries: Iterable[Entry], metric: Scale, raw: bool) -> list[Point]:
    """A point for each cell that has the metric."""
    points = []
    for entry in entries:
        score = entry.cell["raw_scores" if raw else "scores"].get(metric.name)
        if score:
            points.append(
                _point(entry, entry.cell["domain"] or "mixed", score["value"], scored_size(entry.cell, score))
            )
    return points


def domain_points(collection: Collection, entries: Sequence[Entry], metric: Scale, raw: bool) -> list[Point]:
    """A point for each cell and domain, on the segments that the direction's models share.

    Only cleaned text is split by domain, so a corpus that mixes them has no raw points.
    """
    points = points_of((entry for entry in entries if entry.cell["domain"] is not None), metric, raw)
    mixed = [entry for entry in entries if entry.cell["domain"] is None and not raw]
    for direction in dict.fromkeys(entry.direction for entry in mixed):
        contest = collection.contests[direction].get(metric.name)
        if contest is None:
            continue
        for domain, places in places_by("domain", contest.segments).items():
            statistics = contest.within(places).statistics
            (scale,) = contest.scales
            size = shared_size(statistics, scale)
            scores = shared_scores(statistics, scale) if size else {}
            points += [
                _point(entry, domain, scores[entry.cell["model"]], size)
                for entry in mixed
                if entry.direction == direction and entry.cell["model"] in scores
            ]
    order = {model: place for place, model in enumerate(dict.fromkeys(entry.cell["model"] for entry in entries))}
    return sorted(points, key=lambda point: order[point.model])


def absent_models(entries: Sequence[Entry], points: Sequence[Point], metric: Scale) -> list[str]:
    """A note on the models that have no point, if there are any."""
    present = {point.model for point in points}
    absent = dict.fromkeys(entry.cell["model"] for entry in entries if entry.cell["model"] not in present)
    return [f"Left out, for lack of {metric.label} here: {', '.join(absent)}."] if absent else []


def family_of(pair: Pair) -> str | None:
    if not pair.source.subfamily or not pair.target.subfamily:
        return None
    return FAMILIES[(pair.source.family, pair.source.subfamily) != (pair.target.family, pair.target.subfamily)]


def family_gap(points: Sequence[Point]) -> float | None:
    """The mean of the intra-family cells less that of the cross-family cells. None without both."""
    intra, cross = ([point.value for point in points if family_of(point.pair) == name] for name in FAMILIES)
    return statistics.fmean(intra) - statistics.fmean(cross) if intra and cross else None


def _languages(point: Point) -> frozenset[str]:
    return frozenset((point.pair.source.code, point.pair.target.code))


def family_gap_reach(points: Sequence[Point]) -> float | None:
    """Half the width of the gap's 95% interval. None if a family has one pair of languages, which shows no spread.

    Cells are not independent: they share their model, and their languages whichever way they are translated. So the
    jackknife leaves out a whole pair of languages or a whole model at a time, and the three spreads are added.
    """
    sources: list[list[list[Point]]] = []
    for family in FAMILIES:
        pairs = dict.fromkeys(_languages(point) for point in points if family_of(point.pair) == family)
        sources.append([[point for point in points if _languages(point) != pair] for pair in pairs])
    models = dict.fromkeys(point.model for point in points)
    if len(models) > 1:
        sources.append([[point for point in points if point.model != model] for model in models])
    squares = 0.0
    for samples in sources:
        gaps = [gap for sample in samples if (gap := family_gap(sample)) is not None]
        if len(gaps) < max(2, len(samples)):
            return None
        squares += student_t(len(gaps)) ** 2 * (len(gaps) - 1) * statistics.pvariance(gaps)
    return math.sqrt(squares)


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
        gap, reach = family_gap(own), family_gap_reach(own)
        text = MISSING if gap is None else metric.number(gap, "+")
        if gap is not None and reach is not None:
            text += f" [{metric.number(gap - reach, '+')}, {metric.number(gap + reach, '+')}]"
        elif gap is not None and _NO_INTERVAL not in table.notes:
            table.notes.insert(0, _NO_INTERVAL)
        row.append(text)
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


def domain_tables(entries: Sequence[Entry], points: Sequence[Point], metric: Scale) -> list[Table]:
    """No mean here crosses directions."""
    complete = comparable(points)
    fair = [point for own in complete.values() for point in own]
    within = _cross_table(
        "Within one direction", metric, fair, lambda p: str(p.pair), lambda p: p.domain, "Pair", domains_of(points)
    )
    notes = ["The mean over the models that have all of a direction's domains, on the segments that they share."]
    for pair, own in complete.items():
        models = {entry.cell["model"] for entry in entries if entry.pair == pair}
        if lacking := sorted(models - {point.model for point in own}):
            notes.append(f"Not in the mean of {pair}: {', '.join(lacking)}.")
    tables = [replace(within, notes=notes)]
    for pair in dict.fromkeys(point.pair for point in points):
        own_entries = [entry for entry in entries if entry.pair == pair]
        tables.append(_domains_by_model(own_entries, [point for point in points if point.pair == pair], metric))
    return [table for table in tables if table.rows]


def _domains_by_model(entries: Sequence[Entry], points: Sequence[Point], metric: Scale) -> Table:
    """One direction's table, which has no rows if its corpora have a single domain."""
    title = f"By model, {points[0].pair}"
    domains = domains_of(points)
    in_corpora = {entry.cell["domain"] for entry in entries} - {None}
    in_corpora |= {row["value"] for entry in entries for row in entry.cell["slices"] if row["column"] == "domain"}
    if len(in_corpora) < 2:
        return Table(title, [], [])
    models = list(dict.fromkeys(point.model for point in points))
    columns = []
    for domain in domains:
        groups = [[point for point in points if (point.model, point.domain) == (model, domain)] for model in models]
        texts = [metric.number(statistics.fmean(point.value for point in own)) if own else MISSING for own in groups]
        sizes = [sum(point.segments for point in own) or None for own in groups]
        columns.append(Column(domain, texts, sizes).with_sizes())
    notes = ["Each score is on the segments that the models share.", *absent_models(entries, points, metric)]
    if unshared := sorted(map(str, in_corpora - set(domains))):
        notes.append(f"The models share no scored segment of: {', '.join(unshared)}.")
    rows = [[model, *(column.texts[place] for column in columns)] for place, model in enumerate(models)]
    headings = [column.heading for column in columns]
    return Table(title, ["Model", *headings], rows, [" ".join(notes)], dict.fromkeys(headings, metric.higher_is_better))
