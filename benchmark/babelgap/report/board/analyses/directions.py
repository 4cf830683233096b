"""Each model's mean into and out of English, and by how well resourced the languages are."""

from collections.abc import Sequence

from babelgap.report.board.analyses.means import table_of_means
from babelgap.report.board.analyses.points import Point
from babelgap.report.tables import Table
from babelgap.stats.scales import Scale

_INTO_ENGLISH = "into English"
_OUT_OF_ENGLISH = "out of English"
_WITHOUT_ENGLISH = "other"
_RESOURCE_LEVELS = ("high", "medium", "low")


def breakdown_tables(points: Sequence[Point], metric: Scale) -> list[Table]:
    """Give the table of means into and out of English, and then one by resource level for each of those ways."""
    by_way = table_of_means(
        "Into and out of English",
        metric,
        points,
        row_heading="Model",
        row_of=lambda point: point.model,
        column_order=(_INTO_ENGLISH, _OUT_OF_ENGLISH, _WITHOUT_ENGLISH),
        column_of=_way_of,
    )
    tables = [by_way]
    for way in (_INTO_ENGLISH, _OUT_OF_ENGLISH):
        by_resource_level = table_of_means(
            f"By resource level, {way}",
            metric,
            [point for point in points if _way_of(point) == way],
            row_heading="Model",
            row_of=lambda point: point.model,
            column_order=[f"{level} resource" for level in _RESOURCE_LEVELS],
            column_of=_resource_level_of,
        )
        tables.append(by_resource_level)
    return [table for table in tables if table.rows]


def _way_of(point: Point) -> str:
    """Say whether a point's direction goes into English, out of English, or neither."""
    if point.pair.target.code == "en":
        return _INTO_ENGLISH
    if point.pair.source.code == "en":
        return _OUT_OF_ENGLISH
    return _WITHOUT_ENGLISH


def _resource_level_of(point: Point) -> str | None:
    """Name the lower of the resource levels of a point's two languages. Give None if either is not known."""
    levels = (point.pair.source.resource, point.pair.target.resource)
    if None in levels:
        return None
    for level in reversed(_RESOURCE_LEVELS):
        if level in levels:
            return f"{level} resource"
    return None
