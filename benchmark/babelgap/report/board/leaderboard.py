"""Writing a leaderboard: the site, its charts, and the tables beside it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.files.writing import write_atomically, write_if_changed
from babelgap.report.agreement_tables import run_extras
from babelgap.report.board.bias_rates import BiasRates
from babelgap.report.board.collection import MergedRuns
from babelgap.report.board.overall import ranking_metric
from babelgap.report.board.page_data import ViewTables, page_data, view_tables
from babelgap.report.board.segment_files import comparison_file, segment_files
from babelgap.report.formats import failure_tables, markdown, scores_csv
from babelgap.report.latex import latex_files
from babelgap.report.tables import Table, board_tables
from babelgap.results import RunReport
from babelgap.store.locks import locked

_REPORT_PACKAGE = Path(__file__).parents[1]
# This file marks a folder as a leaderboard's. It has a key of what that was made from, and then the files' names.
_STAMP = ".babelgap-site"
_OVERWRITTEN = ("index.html", "leaderboard.*", "charts", "segments", "tables", "comparisons")
_ALWAYS_GENERATED = ("charts/*.svg", "segments/*.js", "comparisons/*.js")
# The analyses that the text formats have: each one's view, its text, and the words that open its tables' titles.
_PRINTED_ANALYSES = (
    ("breakdown", "cleaned", "Directions"),
    ("family", "cleaned", "Size and family"),
    ("family", "raw", "Size and family"),
    ("domain", "cleaned", "Domains"),
)


def write_leaderboard(collection: MergedRuns, out: Path, title: str) -> Path:
    """Write a leaderboard into a folder, and give its index.html.

    Nothing is written if the runs and the code are as they were the last time, and no file is missing.
    """
    key = _content_key(collection, title)
    stamp = out / _STAMP
    if not stamp.exists():
        _check_nothing_is_overwritten(out)
    with locked(stamp), stamp.open("r+") as stamp_file:
        earlier_key, *earlier_names = stamp_file.read().splitlines() or [""]
        is_current = earlier_key == key and all((out / name).is_file() for name in earlier_names)
        if not is_current:
            stamp_file.truncate(0)  # so that a leaderboard that is left half written is not taken for a whole one
            names = _write_all(collection, out, title)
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


def _write_all(collection: MergedRuns, out: Path, title: str) -> list[str]:
    """Write those of a leaderboard's files that are new or have changed, and give the names of all its files."""
    files = _pages_charts_and_tables(collection, title)
    scripts = _on_demand_scripts(collection)
    for name, make_script in scripts.items():
        if not (out / name).is_file():  # its name follows its content
            write_atomically(out / name, make_script())
    for name, content in files.items():
        write_if_changed(out / name, content)
    return [*files, *scripts]


def _pages_charts_and_tables(collection: MergedRuns, title: str) -> dict[str, str | bytes]:
    """Make every file of a leaderboard but the scripts that are loaded on demand, and give each by its name."""
    # Matplotlib is slow to import, and a leaderboard that is up to date has no need of it.
    from babelgap.report.board.chart_files import chart_files
    from babelgap.report.board.charts import colour_steps

    report = collection.report
    bias = BiasRates(collection.entries_best_first, with_words=collection.texts)
    charts = chart_files(collection, bias)
    views = view_tables(collection, bias)
    tables = _printed_tables(report, views)
    files: dict[str, str | bytes] = {path.name: path.read_bytes() for path in _site_files()}
    files |= charts
    files["data.js"] = _data_script(page_data(collection, title, views, list(charts), colour_steps()))
    files["leaderboard.md"] = markdown(title, tables)
    files["leaderboard.csv"] = scores_csv(report)
    files["leaderboard.json"] = _report_json(report)
    files |= latex_files(tables)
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


def _printed_tables(report: RunReport, views: ViewTables) -> list[Table]:
    """Give the tables for Markdown and LaTeX. Of the analyses, they have only the ranking metric's."""
    tables = board_tables(report) + run_extras(report)
    if metric := ranking_metric(report):
        for view, text, heading in _PRINTED_ANALYSES:
            for table in views.analyses[f"{view} {metric.name} {text}"]:
                tables.append(replace(table, title=f"{heading}: {table.title} ({metric.heading}, {text})"))
    return tables + views.bias + views.gender + views.fairness + failure_tables(report)


def _data_script(data: dict[str, Any]) -> str:
    """Give the script that hands the page its data. With "<" escaped, no name in it can be read as HTML."""
    as_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.babelgapData = {as_json};\n"


def _report_json(report: RunReport) -> str:
    """Give the report as JSON, without each cell's `reused`, which describes one start of a sweep and no result."""
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    return json.dumps({**report, "cells": cells}, ensure_ascii=False) + "\n"
