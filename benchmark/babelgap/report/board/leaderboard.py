"""Writing a leaderboard: the site, its charts, and the tables beside it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.files.writing import write_atomically, write_if_changed
from babelgap.report.agreement_tables import run_extras
from babelgap.report.board.bias_rates import BiasRates
from babelgap.report.board.chart_data import charts_of
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.overall import ranking_metric
from babelgap.report.board.page_data import ViewTables, page_data, titled_in_full, view_tables
from babelgap.report.board.paper_columns import for_paper, metrics_in
from babelgap.report.board.segment_files import comparison_file, segment_files
from babelgap.report.formats import failure_tables, markdown, scores_csv
from babelgap.report.latex import LatexFiles
from babelgap.report.score_tables import board_tables
from babelgap.report.tables import Table
from babelgap.results import RunReport
from babelgap.store.locks import locked

_REPORT_PACKAGE = Path(__file__).parents[1]
# This file marks a folder as a leaderboard's. It has a key of what that was made from, and then the files' names.
_STAMP = ".babelgap-site"
_OVERWRITTEN = ("index.html", "leaderboard.*", "charts", "segments", "tables", "comparisons")
_ALWAYS_GENERATED = ("charts/*.svg", "segments/*.js", "comparisons/*.js")
# The analyses that the text formats have, each with its text.
_PRINTED_ANALYSES = (("breakdown", "cleaned"), ("family", "cleaned"), ("family", "raw"), ("domain", "cleaned"))


def write_leaderboard(collection: MergedRuns, out: Path, title: str, columns: Sequence[str] = ()) -> Path:
    """Write a leaderboard into a folder, and give its index.html.

    Nothing is written if the runs and the code are as they were the last time, and no file is missing.
    """
    key = fingerprint(_content_key(collection, title), columns)
    stamp = out / _STAMP
    if not stamp.exists():
        _check_nothing_is_overwritten(out)
    with locked(stamp), stamp.open("r+") as stamp_file:
        earlier_key, *earlier_names = stamp_file.read().splitlines() or [""]
        is_current = earlier_key == key and all((out / name).is_file() for name in earlier_names)
        if not is_current:
            on_paper = for_paper(board_tables(collection.report), collection.metrics, columns)
            stamp_file.truncate(0)  # so that a leaderboard that is left half written is not taken for a whole one
            names = _write_all(collection, out, title, on_paper)
            _remove_stale_files(out, earlier_names, names)
            stamp_file.seek(0)
            stamp_file.write("\n".join([key, *names]) + "\n")
    return out / "index.html"


def _site_files() -> list[Path]:
    """List the page, its scripts and its style sheet, which every leaderboard gets a copy of."""
    return sorted(_REPORT_PACKAGE.glob("site/*.*"))


def _content_key(collection: MergedRuns, title: str) -> str:
    """Give a fingerprint of all that a leaderboard depends on: the results, the models' facts, options and code."""
    code_files = sorted([*_REPORT_PACKAGE.rglob("*.py"), *_site_files()])
    code = [file_fingerprint(path) for path in code_files]
    model_facts = [
        [entry.system.get(fact) for fact in ("parameters", "series", "step")] for entry in collection.entries
    ]
    results = [run.results() for run in collection.runs]
    return fingerprint(results, model_facts, title, collection.texts, code)


def _check_nothing_is_overwritten(out: Path) -> None:
    """Refuse a folder that has anything under a name that a leaderboard uses."""
    for pattern in _OVERWRITTEN:
        if any(out.glob(pattern)):
            raise InputError(f"{out} holds files that a leaderboard would overwrite. Choose another --out.")


def _remove_stale_files(out: Path, earlier_names: Sequence[str], names: Sequence[str]) -> None:
    """Remove the charts, tables and scripts of an earlier leaderboard that this one does not have."""
    for pattern in _ALWAYS_GENERATED:
        for path in out.glob(pattern):
            if path.relative_to(out).as_posix() not in names:
                path.unlink()
    # Users may keep tables and figures of their own beside these, so only those that the stamp listed are removed.
    for name in set(earlier_names) - set(names):
        if name.startswith(("tables/", "charts/")) and ".." not in name:
            (out / name).unlink(missing_ok=True)


def _write_all(collection: MergedRuns, out: Path, title: str, on_paper: list[Table]) -> list[str]:
    """Write those of a leaderboard's files that are new or have changed, and give the names of all its files."""
    files = _pages_charts_and_tables(collection, title, on_paper)
    scripts = _on_demand_scripts(collection)
    for name, make_script in scripts.items():
        if not (out / name).is_file():  # its name follows its content
            write_atomically(out / name, make_script())
    for name, content in files.items():
        write_if_changed(out / name, content)
    return [*files, *scripts]


def _pages_charts_and_tables(collection: MergedRuns, title: str, on_paper: list[Table]) -> dict[str, str | bytes]:
    """Make every file of a leaderboard but the scripts that are loaded on demand, and give each by its name."""
    # Matplotlib is slow to import, and a leaderboard that is up to date has no need of it.
    from babelgap.report.board.chart_files import chart_files
    from babelgap.report.board.charts import colour_steps

    report = collection.report
    bias = BiasRates(collection.entries_best_first, with_words=collection.texts)
    charts = charts_of(collection, collection.metrics, bias)
    # An image takes far longer than the page's own drawing, so only the metrics that go into a paper get one.
    images = chart_files(collection, metrics_in(on_paper, collection.metrics), bias)
    views = view_tables(collection, bias)
    further_tables = _further_tables(report, views)
    latex = LatexFiles(on_paper + further_tables)
    data = page_data(collection, views, latex, on_paper) | {
        "title": title,
        "charts": {name: asdict(chart) for name, chart in charts.items()},
        "images": list(images),
        "colours": colour_steps(),
    }

    files: dict[str, str | bytes] = {path.name: path.read_bytes() for path in _site_files()}
    files |= images
    files["data.js"] = _data_script(data)
    files["leaderboard.md"] = markdown(title, board_tables(report) + further_tables)
    files["leaderboard.csv"] = scores_csv(report)
    files["leaderboard.json"] = _report_json(report)
    files |= latex.files
    return files


def _on_demand_scripts(collection: MergedRuns) -> dict[str, Callable[[], str]]:
    """Give the name of each script of texts or comparisons, with a function that makes it."""
    scripts: dict[str, Callable[[], str]] = {}
    if collection.texts:
        for entry in collection.entries_best_first:
            scripts.update(segment_files(entry))
    for direction in collection.boards:
        name, make_script = comparison_file(collection, direction)
        scripts[name] = make_script
    return scripts


def _further_tables(report: RunReport, views: ViewTables) -> list[Table]:
    """Give the tables that follow the boards in Markdown and LaTeX. Of the analyses, these are the ranking metric's."""
    tables = run_extras(report)
    if metric := ranking_metric(report):
        for view, text in _PRINTED_ANALYSES:
            tables += [titled_in_full(table, view, metric, text) for table in views.analyses[view, metric, text]]
    return tables + views.bias + views.gender + views.fairness + failure_tables(report)


def _data_script(data: dict[str, Any]) -> str:
    """Give the script that hands the page its data. With "<" escaped, no name in it can be read as HTML."""
    as_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.babelgapData = {as_json};\n"


def _report_json(report: RunReport) -> str:
    """Give the report as JSON, without each cell's `reused`, which describes one start of a sweep and no result."""
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    return json.dumps({**report, "cells": cells}, ensure_ascii=False) + "\n"
