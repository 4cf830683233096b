"""Scores by domain, such as law or medicine. No mean here crosses directions."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.languages import Pair
from babelgap.report.board.analyses.means import table_of_means
from babelgap.report.board.analyses.points import Point, absent_model_notes, models_of, point_of, points_of
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.report.tables import MISSING, Column, Table
from babelgap.stats.comparisons import shared_scores, shared_size
from babelgap.stats.scales import Scale
from babelgap.stats.scores import places_by

_FIRST_DOMAINS = ("general", "law", "medical", "literature")


def domain_points(collection: MergedRuns, entries: Sequence[BoardEntry], metric: Scale, raw: bool) -> list[Point]:
    """Give a point for each cell and domain, on the segments that the direction's models share, in the models' order.

    Only cleaned text is split by domain, so a corpus that mixes them has no raw points.
    """
    of_one_domain = [entry for entry in entries if entry.cell["domain"] is not None]
    points = points_of(of_one_domain, metric, raw)
    if not raw:
        of_mixed_domains = [entry for entry in entries if entry.cell["domain"] is None]
        for direction in dict.fromkeys(entry.direction for entry in of_mixed_domains):
            if paired := collection.pairings[direction].get(metric.name):
                direction_entries = [entry for entry in of_mixed_domains if entry.direction == direction]
                points += _split_by_domain(paired, direction_entries)
    models = list(dict.fromkeys(entry.cell["model"] for entry in entries))
    return sorted(points, key=lambda point: models.index(point.model))


def _split_by_domain(paired: PairedSystems, entries: Sequence[BoardEntry]) -> Iterator[Point]:
    """Score one direction's entries on the only metric of `paired`, within each domain that has shared segments."""
    (scale,) = paired.scales
    for domain, places in places_by("domain", paired.segments).items():
        domain_statistics = paired.with_segments(places).statistics
        size = shared_size(domain_statistics, scale)
        if not size:
            continue
        scores = shared_scores(domain_statistics, scale)
        for entry in entries:
            if entry.cell["model"] in scores:
                yield point_of(entry, domain, scores[entry.cell["model"]], size)


def domains_of(points: Iterable[Point]) -> list[str]:
    """Give the points' domains, each once: the usual ones in a fixed order, and then the others alphabetically."""
    domains = {point.domain for point in points}
    usual = [domain for domain in _FIRST_DOMAINS if domain in domains]
    return usual + sorted(domains.difference(usual))


def _by_pair(points: Iterable[Point]) -> dict[Pair, list[Point]]:
    points_by_pair: dict[Pair, list[Point]] = {}
    for point in points:
        points_by_pair.setdefault(point.pair, []).append(point)
    return points_by_pair


def comparable_across_domains(points: Sequence[Point]) -> dict[Pair, list[Point]]:
    """Give, for each pair that has several domains, the points of the models that have all of those domains."""
    comparable = {}
    for pair, pair_points in _by_pair(points).items():
        domains_by_model: dict[str, set[str]] = {}
        for point in pair_points:
            domains_by_model.setdefault(point.model, set()).add(point.domain)
        all_domains = {point.domain for point in pair_points}
        of_complete_models = [point for point in pair_points if domains_by_model[point.model] == all_domains]
        if of_complete_models and len(all_domains) > 1:
            comparable[pair] = of_complete_models
    return comparable


def domain_tables(entries: Sequence[BoardEntry], points: Sequence[Point], metric: Scale) -> list[Table]:
    """Give the table of each pair's mean in each domain, and then a table for each pair with every model's scores."""
    tables = [_means_by_pair_table(entries, points, metric)]
    for pair, pair_points in _by_pair(points).items():
        pair_entries = [entry for entry in entries if entry.pair == pair]
        if len(_domains_in_corpora(pair_entries)) > 1:
            tables.append(_scores_by_model_table(pair_entries, pair_points, metric))
    return [table for table in tables if table.rows]


def _means_by_pair_table(entries: Sequence[BoardEntry], points: Sequence[Point], metric: Scale) -> Table:
    """Give a row for each pair, with its mean in each domain over the models that have all of its domains."""
    comparable = comparable_across_domains(points)
    table = table_of_means(
        "Within one direction",
        metric,
        [point for pair_points in comparable.values() for point in pair_points],
        row_heading="Pair",
        row_of=lambda point: str(point.pair),
        column_order=domains_of(points),
        column_of=lambda point: point.domain,
    )
    notes = ["The mean over the models that have all of a direction's domains, on the segments that they share."]
    for pair, pair_points in comparable.items():
        models = {entry.cell["model"] for entry in entries if entry.pair == pair}
        left_out = sorted(models.difference(models_of(pair_points)))
        if left_out:
            notes.append(f"Not in the mean of {pair}: {', '.join(left_out)}.")
    return replace(table, notes=notes)


def _domains_in_corpora(entries: Sequence[BoardEntry]) -> set[str]:
    """Give every domain of the entries' corpora, whether or not the models share a scored segment of it."""
    domains = set()
    for entry in entries:
        if entry.cell["domain"] is not None:
            domains.add(entry.cell["domain"])
        domains.update(part["value"] for part in entry.cell["slices"] if part["column"] == "domain")
    return domains


def _scores_by_model_table(entries: Sequence[BoardEntry], points: Sequence[Point], metric: Scale) -> Table:
    """Give one pair's table, with a row for each model and a column for each domain."""
    models = models_of(points)
    domains = domains_of(points)
    columns = [_domain_column(domain, models, points, metric) for domain in domains]
    rows = [[model, *(column.texts[place] for column in columns)] for place, model in enumerate(models)]
    sentences = ["Each score is on the segments that the models share.", *absent_model_notes(entries, points, metric)]
    unshared = sorted(_domains_in_corpora(entries).difference(domains))
    if unshared:
        sentences.append(f"The models share no scored segment of: {', '.join(unshared)}.")
    headings = [column.heading for column in columns]
    higher = dict.fromkeys(headings, metric.higher_is_better)
    return Table(f"By model, {points[0].pair}", ["Model", *headings], rows, [" ".join(sentences)], higher)


def _domain_column(domain: str, models: Sequence[str], points: Sequence[Point], metric: Scale) -> Column:
    """Give each model's score in one domain, with its n. If several corpora have the domain, it is their mean."""
    texts = []
    sizes = []
    for model in models:
        group = [point for point in points if point.model == model and point.domain == domain]
        texts.append(metric.number(statistics.fmean(point.value for point in group)) if group else MISSING)
        sizes.append(sum(point.segments for point in group) or None)
    return Column(domain, texts, sizes).with_sizes()
