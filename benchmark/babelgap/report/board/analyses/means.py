"""A table of mean scores. Since a mean may mix target languages, its notes list the directions behind it."""

import statistics
from collections.abc import Callable, Sequence

from babelgap.report.board.analyses.points import Point
from babelgap.report.tables import MISSING, Table
from babelgap.stats.scales import Scale


def table_of_means(
    title: str,
    metric: Scale,
    points: Sequence[Point],
    *,
    row_heading: str,
    row_of: Callable[[Point], str],
    column_order: Sequence[str],
    column_of: Callable[[Point], str | None],
) -> Table:
    """Sort points into rows and columns, and show the mean of each group. A column with no point is left out.

    The notes list the pairs of each column, and those of any group that has only some of its column's.
    """
    points_by_column = {column: [point for point in points if column_of(point) == column] for column in column_order}
    columns = [column for column in column_order if points_by_column[column]]
    if not columns:
        return Table(title, [row_heading], [])
    pairs_by_column = {column: _pairs_text(points_by_column[column]) for column in columns}
    notes = [f"{column}: {pairs}." for column, pairs in pairs_by_column.items()]
    rows = []
    for row_name in dict.fromkeys(row_of(point) for point in points):
        row = [row_name]
        for column in columns:
            group = [point for point in points_by_column[column] if row_of(point) == row_name]
            row.append(_mean_text(metric, group))
            if group and _pairs_text(group) != pairs_by_column[column]:
                notes.append(f"{row_name}, {column}: {_pairs_text(group)}.")
        rows.append(row)
    return Table(title, [row_heading, *columns], rows, notes)


def _mean_text(metric: Scale, points: Sequence[Point]) -> str:
    """Show the mean of some points, their standard deviation if there are several, and their number."""
    values = [point.value for point in points]
    if not values:
        return MISSING
    text = metric.number(statistics.fmean(values))
    if len(values) > 1:
        text += f" ± {metric.number(statistics.stdev(values))}"
    return f"{text} (n={len(values)})"


def _pairs_text(points: Sequence[Point]) -> str:
    """List the points' pairs of languages, each once, in alphabetical order."""
    return ", ".join(sorted({str(point.pair) for point in points}))
