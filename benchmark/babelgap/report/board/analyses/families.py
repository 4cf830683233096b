"""How much better models of each size translate within a language family than across families."""

import math
import statistics
from collections.abc import Sequence

from babelgap.languages import Pair
from babelgap.report.board.analyses.means import table_of_means
from babelgap.report.board.analyses.points import SIZES, Point, models_of
from babelgap.report.tables import MISSING, Table
from babelgap.stats.bootstrap import student_t
from babelgap.stats.scales import Scale

_INTRA_FAMILY = "intra-family"
_CROSS_FAMILY = "cross-family"
KINSHIPS = (_INTRA_FAMILY, _CROSS_FAMILY)
_NO_INTERVAL = "A gap has no interval where one side of it rests on a single pair of languages, or a single model."


def kinship_of(pair: Pair) -> str | None:
    """Say whether a pair is intra-family, with both languages in one sub-family, or cross-family. None if unknown."""
    if not pair.source.subfamily or not pair.target.subfamily:
        return None
    if pair.source.family == pair.target.family and pair.source.subfamily == pair.target.subfamily:
        return _INTRA_FAMILY
    return _CROSS_FAMILY


def has_both_kinships(points: Sequence[Point]) -> bool:
    """Tell whether some of the points are intra-family and some are cross-family."""
    return {kinship_of(point.pair) for point in points}.issuperset(KINSHIPS)


def family_gap(points: Sequence[Point]) -> float | None:
    """Give the mean of the intra-family points less that of the cross-family points, or None without both."""
    intra_family = [point.value for point in points if kinship_of(point.pair) == _INTRA_FAMILY]
    cross_family = [point.value for point in points if kinship_of(point.pair) == _CROSS_FAMILY]
    if not intra_family or not cross_family:
        return None
    return statistics.fmean(intra_family) - statistics.fmean(cross_family)


def family_gap_margin(points: Sequence[Point]) -> float | None:
    """Give half the width of the family gap's 95% interval, or None if a side rests on one pair of languages or model.

    Cells are not independent: they share their model, and their languages whichever way they are translated. So the
    jackknife leaves out a whole pair of languages or a whole model at a time, and the three spreads are added.
    """
    jackknives = [_without_each_language_pair(points, kinship) for kinship in KINSHIPS]
    if len(models_of(points)) > 1:
        jackknives.append(_without_each_model(points))
    squared_margin = 0.0
    for samples in jackknives:
        gaps = [gap for gap in map(family_gap, samples) if gap is not None]
        if len(samples) <= 1 or len(gaps) < len(samples):  # then nothing shows the spread
            return None
        jackknife_variance = (len(gaps) - 1) * statistics.pvariance(gaps)
        squared_margin += student_t(len(gaps)) ** 2 * jackknife_variance
    return math.sqrt(squared_margin)


def _without_each_language_pair(points: Sequence[Point], kinship: str) -> list[list[Point]]:
    """Give a sample for each pair of languages of one kinship: all the points but that pair's, in either direction."""
    language_pairs = dict.fromkeys(_languages(point) for point in points if kinship_of(point.pair) == kinship)
    return [[point for point in points if _languages(point) != left_out] for left_out in language_pairs]


def _without_each_model(points: Sequence[Point]) -> list[list[Point]]:
    """Give a sample for each model: all the points but that model's."""
    return [[point for point in points if point.model != left_out] for left_out in models_of(points)]


def _languages(point: Point) -> frozenset[str]:
    return frozenset((point.pair.source.code, point.pair.target.code))


def family_tables(points: Sequence[Point], metric: Scale) -> list[Table]:
    """Give the table of all directions, and then one for each target language that has sources of both kinships."""
    tables = [_family_table("All directions", points, metric)]
    for target in dict.fromkeys(point.pair.target for point in points):
        into_target = [point for point in points if point.pair.target == target]
        if has_both_kinships(into_target):
            tables.append(_family_table(f"Into {target.name} only", into_target, metric))
    return [table for table in tables if table.rows]


def _family_table(title: str, points: Sequence[Point], metric: Scale) -> Table:
    """Give a row for each size of model, with its intra-family mean, its cross-family mean and the gap between them."""
    with_kinship = [point for point in points if kinship_of(point.pair)]
    smallest_first = sorted(with_kinship, key=lambda point: SIZES.index(point.size))
    means = table_of_means(
        title,
        metric,
        smallest_first,
        row_heading="Size",
        row_of=lambda point: point.size,
        column_order=KINSHIPS,
        column_of=lambda point: kinship_of(point.pair),
    )
    rows = []
    notes = means.notes.copy()
    for size, *mean_texts in means.rows:
        points_of_size = [point for point in smallest_first if point.size == size]
        gap = family_gap(points_of_size)
        margin = family_gap_margin(points_of_size)
        rows.append([size, *mean_texts, _gap_text(metric, gap, margin)])
        notes.append(f"{size}: {', '.join(models_of(points_of_size))}.")
        if gap is not None and margin is None and _NO_INTERVAL not in notes:
            notes.insert(0, _NO_INTERVAL)
    return Table(title, [*means.header, "Gap [95%]"], rows, notes)


def _gap_text(metric: Scale, gap: float | None, margin: float | None) -> str:
    """Show a gap with its sign and, if it has a margin, its interval."""
    if gap is None:
        return MISSING
    text = metric.number(gap, "+")
    if margin is not None:
        text += f" [{metric.number(gap - margin, '+')}, {metric.number(gap + margin, '+')}]"
    return text
