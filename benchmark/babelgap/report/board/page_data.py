"""What the site's scripts know as `data`: everything that the page shows without loading a further file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from babelgap.report.agreement_tables import board_extras
from babelgap.report.board.analyses.directions import breakdown_tables
from babelgap.report.board.analyses.domains import domain_points, domain_tables
from babelgap.report.board.analyses.families import family_tables
from babelgap.report.board.analyses.points import absent_model_notes, points_of
from babelgap.report.board.bias_rates import BiasRates
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.entries import BoardEntry
from babelgap.report.board.fairness_tables import fairness_tables
from babelgap.report.board.gender_tables import gender_tables
from babelgap.report.board.overall import ranking_metric
from babelgap.report.board.pairs import tied_with_leader
from babelgap.report.board.segment_files import cell_name, comparison_file, corpus_name
from babelgap.report.formats import LEGEND, failure_tables
from babelgap.report.latex import LatexFiles
from babelgap.report.result_texts import notes_beside_error_rates, scored_size, usage_texts
from babelgap.report.score_tables import overall_table
from babelgap.report.tables import Table
from babelgap.results import Board
from babelgap.stats.scales import Scale, scales_of

_VIEW_TITLES = {"breakdown": "Directions", "family": "Size and family", "domain": "Domains"}
_UNUSED_BOARD_KEYS = ("combined", "agreement")  # the page gets these as tables
_UNUSED_CELL_KEYS = ("reused", "slices", "folder", "raw_scores", "metrics", "error_types", "fairness")


@dataclass(frozen=True)
class ViewTables:
    """The tables of the views that go beyond one board. The page and the text formats both show them."""

    analyses: Mapping[tuple[str, Scale, str], list[Table]]  # by view, metric and text
    bias: list[Table]
    gender: list[Table]
    fairness: list[Table]


def view_tables(collection: MergedRuns, bias: BiasRates) -> ViewTables:
    """Work out the analyses of every metric, on cleaned and on raw text, and the tables of bias and test sets."""
    analyses = {}
    for metric in collection.metrics:
        for text in ("cleaned", "raw"):
            for view, tables in _analyses(collection, metric, raw=text == "raw").items():
                analyses[view, metric, text] = tables
    cells = [entry.cell for entry in collection.entries_best_first]
    return ViewTables(analyses, bias.tables(), gender_tables(cells), fairness_tables(cells))


def _analyses(collection: MergedRuns, metric: Scale, raw: bool) -> dict[str, list[Table]]:
    """Give one metric's tables for each view that takes means over cells."""
    entries = collection.entries_best_first
    points = points_of(entries, metric, raw)
    by_direction = breakdown_tables(points, metric)
    by_family = family_tables(points, metric)
    for table in by_direction + by_family:
        table.notes.extend(absent_model_notes(entries, points, metric))
    by_domain = domain_tables(entries, domain_points(collection, entries, metric, raw), metric)
    return {"breakdown": by_direction, "family": by_family, "domain": by_domain}


def titled_in_full(table: Table, view: str, metric: Scale, text: str) -> Table:
    """Put into the title of an analysis what the page's controls say, for where it stands alone."""
    return replace(table, title=f"{_VIEW_TITLES[view]}: {table.title} ({metric.heading}, {text})")


def page_data(
    collection: MergedRuns, views: ViewTables, latex: LatexFiles, boards_on_paper: Sequence[Table]
) -> dict[str, Any]:
    """Gather the page's boards and tables, in a form that can be written as JSON. Each table gets a file in `latex`."""
    report = collection.report
    first_metric = ranking_metric(report)
    boards = zip(report["boards"], collection.boards, strict=True)
    latex_by_title = {table.title: latex.path_of(table) for table in boards_on_paper}
    return {
        "legend": LEGEND,
        "metric": first_metric.name if first_metric else None,
        "metrics": {metric.name: _metric_data(metric) for metric in collection.metrics},
        "models": collection.models_best_first,
        "boards": [
            _board_data(collection, board, direction, latex) | {"latex": latex_by_title.get(direction)}
            for board, direction in boards
        ],
        "cells": [_cell_data(entry, collection.texts) for entry in collection.entries_best_first],
        "overall": {metric.name: _table_data(overall_table(report, metric), latex) for metric in collection.metrics},
        "analyses": {
            f"{view} {metric.name} {text}": [
                _table_data(titled_in_full(table, view, metric, text), latex) | {"title": table.title}
                for table in tables
            ]
            for (view, metric, text), tables in views.analyses.items()
        },
        "bias": _tables_data(views.bias, latex),
        "gender": _tables_data(views.gender, latex),
        "fairness": _tables_data(views.fairness, latex),
        "failures": _tables_data(failure_tables(report), latex),
    }


def _table_data(table: Table, latex: LatexFiles) -> dict[str, Any]:
    return vars(table) | {"latex": latex.path_of(table)}


def _tables_data(tables: Sequence[Table], latex: LatexFiles) -> list[dict[str, Any]]:
    return [_table_data(table, latex) for table in tables]


def _metric_data(metric: Scale) -> dict[str, Any]:
    """Say how the page is to show a metric. Its `label` has an arrow if lower is better, and its `name` has none."""
    return {
        "label": metric.heading,
        "higher": metric.higher_is_better,
        "decimals": metric.decimals,
        "rate": not metric.measures_quality,
        "name": metric.label,
    }


def _board_data(collection: MergedRuns, board: Board, direction: str, latex: LatexFiles) -> dict[str, Any]:
    """Give a board with what the page adds to it: its languages, its file of comparisons, its ties and its tables."""
    pair = collection.boards[direction][0].pair
    comparisons_path, _ = comparison_file(collection, direction)
    return {
        **{key: value for key, value in board.items() if key not in _UNUSED_BOARD_KEYS},
        "source": pair.source.name,
        "target": pair.target.name,
        "tags": [pair.source.tag, pair.target.tag],
        "name": direction,
        "comparisons": comparisons_path,
        "tied": {metric: tied_with_leader(report) for metric, report in collection.comparisons[direction].items()},
        "errorTypes": notes_beside_error_rates([entry.cell for entry in collection.boards[direction]]),
        "tables": _tables_data(board_extras(board, scales_of(*collection.report["cells"])), latex),
    }


def _cell_data(entry: BoardEntry, with_texts: bool) -> dict[str, Any]:
    """Give a cell with its raw scores in short and, if texts are published, the files of its corpus and its outputs."""
    raw_scores = entry.cell["raw_scores"]
    return {
        **{key: value for key, value in entry.cell.items() if key not in _UNUSED_CELL_KEYS},
        "fairnessOutcomes": list(fairness["rates"]["all"]) if (fairness := entry.cell.get("fairness")) else [],
        "usageTexts": usage_texts(entry.cell),
        "raw": {metric: score["value"] for metric, score in raw_scores.items()},
        "rawSegments": {metric: scored_size(entry.cell, score) for metric, score in raw_scores.items()},
        "files": [corpus_name(entry), cell_name(entry)] if with_texts else None,
    }
