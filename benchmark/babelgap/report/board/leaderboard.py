"""Writing a leaderboard: the site, its charts, and the tables beside it."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.files.writing import write_atomically, write_if_changed
from babelgap.report.agreement_tables import board_extras, run_extras
from babelgap.report.board.analyses import (
    absent_models,
    breakdown_tables,
    domain_points,
    domain_tables,
    family_tables,
    points_of,
)
from babelgap.report.board.bias_rates import BiasRates, flag_rates
from babelgap.report.board.collection import Collection, Entry
from babelgap.report.board.gender_tables import gender_tables
from babelgap.report.board.overall import overall, ranking_metric
from babelgap.report.board.pairs import tied_with_leader
from babelgap.report.board.segment_files import cell_name, comparison_file, corpus_name, segment_files
from babelgap.report.formats import LEGEND, failures_table, markdown, scores_csv
from babelgap.report.latex import latex_files
from babelgap.report.tables import Table, as_ranked, board_tables, overall_table, scored_size
from babelgap.results import Score
from babelgap.stats.scales import Scale, scales_of
from babelgap.store.locks import locked

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_REPORT = Path(__file__).parents[1]
_STAMP = ".babelgap-site"
_GENERATED = ("charts/*.svg", "segments/*.js", "comparisons/*.js")
_SECTIONS = {"breakdown": "Directions", "family": "Size and family", "domain": "Domains"}


def write_leaderboard(collection: Collection, out: Path, title: str) -> Path:
    """Writes nothing if the runs and the code are as they were the last time."""
    code = [file_fingerprint(path) for path in sorted((*_REPORT.rglob("*.py"), *_REPORT.glob("site/*.*")))]
    sizes = [list(map(entry.system.get, ("parameters", "series", "step"))) for entry in collection.entries]
    key = fingerprint([run.results() for run in collection.runs], sizes, title, collection.texts, code)
    stamp = out / _STAMP
    if not stamp.exists() and any(
        any(out.glob(name)) for name in ("index.html", "leaderboard.*", "charts", "segments", "tables", "comparisons")
    ):
        raise InputError(f"{out} holds files that a leaderboard would overwrite. Choose another --out.")
    with locked(stamp), stamp.open("r+") as saved:
        known, *names = saved.read().splitlines() or [""]
        if known != key or not all((out / name).is_file() for name in names):
            saved.truncate(0)
            written = _write_all(collection, out, title)
            for path in (path for pattern in _GENERATED for path in out.glob(pattern)):
                if path.relative_to(out).as_posix() not in written:
                    path.unlink()
            # Users may keep tables and figures of their own beside these.
            for name in set(names) - set(written):
                if name.startswith(("tables/", "charts/")) and ".." not in name:
                    (out / name).unlink(missing_ok=True)
            saved.seek(0)
            saved.write("\n".join((key, *written)) + "\n")
    return out / "index.html"


def _write_all(collection: Collection, out: Path, title: str) -> list[str]:
    import matplotlib

    from babelgap.report.figures import STYLE, image_of

    bias = BiasRates(_best_first(collection), collection.texts)
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):  # the browser has the fonts it lacks
        images = {
            f"{stem}.{kind}": image_of(figure, kind)
            for stem, figure in _charts(collection, bias)
            for kind in ("svg", "pdf")
            if figure
        }
    report, data = collection.report, _page_data(collection, bias, title, list(images))
    tables = board_tables(report) + run_extras(report) + _analysis_tables(data) + failures_table(report)
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    files: dict[str, str | bytes] = {path.name: path.read_bytes() for path in sorted(_REPORT.glob("site/*.*"))}
    files |= images
    files |= {
        "data.js": "window.babelgapData = " + json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + ";\n",
        "leaderboard.md": markdown(title, tables),
        "leaderboard.csv": scores_csv(report),
        "leaderboard.json": json.dumps({**report, "cells": cells}, ensure_ascii=False) + "\n",
    }
    files |= latex_files(tables)
    texts = dict(each for entry in _best_first(collection) for each in segment_files(entry) if collection.texts)
    texts |= dict(comparison_file(collection, direction) for direction in collection.boards)
    for name, make in texts.items():
        if not (out / name).is_file():  # its name follows its content
            write_atomically(out / name, make())
    for name, content in files.items():
        write_if_changed(out / name, content)
    return [*files, *texts]


def _models(collection: Collection) -> list[str]:
    metric = ranking_metric(collection.report)
    return [row.model for row in overall(collection.report, metric.name if metric else "")]


def _best_first(collection: Collection) -> list[Entry]:
    ranked = [replace(e, cell=cell) for e, cell in zip(collection.entries, as_ranked(collection.report), strict=True)]
    return [entry for model in _models(collection) for entry in ranked if entry.cell["model"] == model]


def _charts(collection: Collection, bias: BiasRates) -> "Iterator[tuple[str, Figure | None]]":
    from babelgap.report.board import charts

    entries = _best_first(collection)
    for metric in collection.metrics:
        values = {
            (e.cell["model"], e.direction): e.cell["scores"][metric.name]["value"]
            for e in entries
            if metric.name in e.cell["scores"]
        }
        if len(_models(collection)) > 1:
            yield (
                f"charts/heatmap-{metric.name}",
                charts.heatmap(values, _models(collection), list(collection.boards), metric),
            )
        curves: dict[str, dict[str, list[tuple[int, Score]]]] = {}
        for entry in (entry for entry in entries if metric.name in entry.cell["scores"]):
            if (series := entry.system.get("series")) and (step := entry.system.get("step")) is not None:
                curves.setdefault(entry.direction, {}).setdefault(series, []).append(
                    (step, entry.cell["scores"][metric.name])
                )
        yield f"charts/series-{metric.name}", charts.series_chart(curves, metric)
        yield f"charts/family-{metric.name}", charts.family_chart(points_of(entries, metric, False), metric)
        yield (
            f"charts/domain-{metric.name}",
            charts.domain_chart(domain_points(collection, entries, metric, False), metric),
        )
    yield "charts/bias-by-model", charts.bias_chart(flag_rates(bias.by_model))
    yield "charts/bias-by-direction", charts.bias_chart(flag_rates(bias.by_direction))


def _page_data(collection: Collection, bias: BiasRates, title: str, charts: list[str]) -> dict[str, Any]:
    from babelgap.report.board.charts import colour_steps

    report, models = collection.report, _models(collection)
    entries = _best_first(collection)
    analyses = {
        f"{section} {metric.name} {text}": list(map(asdict, tables))
        for metric in collection.metrics
        for text in ("cleaned", "raw")
        for section, tables in _analyses(collection, entries, metric, raw=text == "raw").items()
    }
    return {
        "title": title,
        "legend": LEGEND,
        "metric": (first := ranking_metric(report)) and first.name,
        "metrics": {
            each.name: {
                "label": each.heading,
                "higher": each.higher_is_better,
                "decimals": each.decimals,
                "rate": not each.measures_quality,
                "name": each.label,
            }
            for each in collection.metrics
        },
        "models": models,
        "boards": [
            {key: value for key, value in board.items() if key not in ("combined", "agreement")}
            | {"source": pair.source.name, "target": pair.target.name, "tags": [pair.source.tag, pair.target.tag]}
            | {"name": name, "comparisons": comparison_file(collection, name)[0]}
            | {"tied": {metric: tied_with_leader(tests) for metric, tests in collection.comparisons[name].items()}}
            | {"tables": [asdict(table) for table in board_extras(board, scales_of(*report["cells"]))]}
            for board, (name, own) in zip(report["boards"], collection.boards.items(), strict=True)
            for pair in [own[0].pair]
        ],
        "cells": [
            {
                key: value
                for key, value in entry.cell.items()
                if key not in ("reused", "slices", "folder", "raw_scores", "metrics")
            }
            | {"raw": {name: score["value"] for name, score in entry.cell["raw_scores"].items()}}
            | {"rawSegments": {name: scored_size(entry.cell, raw) for name, raw in entry.cell["raw_scores"].items()}}
            | {"files": [corpus_name(entry), cell_name(entry)] if collection.texts else None}
            for entry in entries
        ],
        "overall": {metric.name: asdict(overall_table(report, metric)) for metric in collection.metrics},
        "analyses": analyses,
        "bias": [asdict(table) for table in bias.tables()],
        "gender": [asdict(table) for table in gender_tables([entry.cell for entry in entries])],
        "failures": [asdict(table) for table in failures_table(report)],
        "charts": charts,
        "colours": colour_steps(),
    }


def _analyses(collection: Collection, entries: list[Entry], metric: Scale, raw: bool) -> dict[str, list[Table]]:
    """The tables of each view that takes means over cells."""
    points = points_of(entries, metric, raw)
    analyses = {"breakdown": breakdown_tables(points, metric), "family": family_tables(points, metric)}
    for tables in analyses.values():
        for table in tables:
            table.notes.extend(absent_models(entries, points, metric))
    return analyses | {"domain": domain_tables(entries, domain_points(collection, entries, metric, raw), metric)}


def _analysis_tables(data: dict[str, Any]) -> list[Table]:
    """For the text formats, those of the ranking metric."""
    metric = data["metric"]
    return [
        replace(Table(**table), title=f"{name}: {table['title']} ({data['metrics'][metric]['label']}, {text})")
        for section, name in (_SECTIONS.items() if metric else ())
        for text in (("cleaned", "raw") if section == "family" else ("cleaned",))
        for table in data["analyses"][f"{section} {metric} {text}"]
    ] + [Table(**table) for table in (*data["bias"], *data["gender"])]
