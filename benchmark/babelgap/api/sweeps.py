"""Running a sweep, and reading its folder."""

import logging
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, forget_earlier_gate, gate_settings, reported_gate
from babelgap.api.scoring import (
    Scorers,
    TestName,
    as_paths,
    checked_seed,
    checked_test,
    compare_runs,
    is_run_folder,
    report_on,
)
from babelgap.errors import InputError, WorkError
from babelgap.records import Progress, no_progress
from babelgap.results import Cell, CompareReport, RunReport, StatusReport

if TYPE_CHECKING:
    import pandas

_TITLE = "Translation leaderboard"


def run(
    config: FilePath | Mapping[str, Any],
    *,
    out: FilePath,
    shard: str | None = None,
    ray: str | None = None,
    scorers: Scorers = (),
    progress: Progress = no_progress,
    baseline: FilePath | None = None,
    margin: float | Mapping[str, float] | None = None,
    limits: Mapping[str, float] | None = None,
) -> RunReport:
    """Run or resume a sweep. Work that failed is listed in `failures`, and the same call tries it again."""
    from babelgap.evaluation.stored_run import save_results
    from babelgap.report.formats import write_tables
    from babelgap.report.gate_reports import write_gate
    from babelgap.store.run_folder import RunFolder
    from babelgap.sweep.config import read_config
    from babelgap.sweep.jobs import Shard
    from babelgap.sweep.sweep_run import run_sweep

    forget_earlier_gate(files := {"junit": Path(out) / "gate.xml", "summary": Path(out) / "gate.md"})
    # The config's paths are relative to it, and this one to where the command runs.
    named = baseline and str(Path(baseline).absolute() if Path(baseline).exists() or "{" in str(baseline) else baseline)
    changes = {
        key: value
        for key, value in {"baseline": named, "margin": margin, "limits": limits}.items()
        if value is not None
    }

    def publish(folder: RunFolder, report: RunReport) -> None:
        save_results(folder, report)
        write_tables(report, folder.path)
        if "gate" in report:
            write_gate(report["gate"], files["junit"], files["summary"])
        leaderboard([folder.path], out=folder.path / "site")

    try:
        return run_sweep(
            read_config(config, scorers, changes),
            Path(out),
            Shard.parse(shard) if shard else None,
            ray,
            progress,
            publish,
        )
    except OSError as error:
        raise WorkError(f"Cannot save in {out}: {error}. What was saved is kept; mend that, and run again.") from error


def plan(
    config: FilePath | Mapping[str, Any],
    *,
    out: FilePath | None = None,
    shard: str | None = None,
    download: bool = False,
    scorers: Scorers = (),
    progress: Progress = no_progress,
) -> StatusReport:
    """Check a config, and say what a run in `out` would do. `download` also fetches every model that it needs."""
    from babelgap.store.run_folder import RunFolder
    from babelgap.sweep.config import read_config
    from babelgap.sweep.jobs import Shard
    from babelgap.sweep.local_pool import LocalPool
    from babelgap.sweep.sweep_run import Sweep

    with tempfile.TemporaryDirectory() as empty:
        folder = RunFolder(Path(out or empty))
        sweep = Sweep(read_config(config, scorers), folder, Shard.parse(shard) if shard else None, progress)
        if download:
            sweep.download(progress)
        for fault in () if download else sweep.hindrances(LocalPool()).messages:
            logging.getLogger("babelgap").warning("A run on this machine would stop: %s", fault)
        return sweep.status()


def status(run: FilePath) -> StatusReport:
    """What is done, failed and pending in a run folder, also while its sweep runs."""
    from babelgap.evaluation.stored_run import StoredRun

    return StoredRun(Path(run)).status()


def export(run: FilePath, *, out: FilePath, raw: bool = False, overwrite: bool = False) -> list[Path]:
    """Write a run's sources, references and translations as line-aligned text."""
    from babelgap.evaluation.stored_run import StoredRun

    return StoredRun(Path(run)).export(Path(out), raw, overwrite)


def slice_run(run: FilePath, *, by: Sequence[str]) -> list[Cell]:
    """A run's cells with their scores for each value of some metadata columns. Nothing is scored again."""
    from babelgap.evaluation.stored_run import StoredRun
    from babelgap.files.tables import column_key

    return StoredRun(Path(run)).slices([column_key(name) for name in ([by] if isinstance(by, str) else by)])


def compare_run(
    run: FilePath,
    *,
    pair: str | None = None,
    corpus: str | None = None,
    metrics: str | Sequence[str] | None = None,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    seed: int | None = None,
    by: Sequence[str] = (),
    systems: Sequence[str] = (),
    explain: bool = False,
    combine: str | Sequence[str] = (),
    margin: float | Mapping[str, float] | None = None,
    **gate: Unpack[GateOptions],
) -> CompareReport:
    """Compare the models of a run in one direction, from its stored statistics, or against an earlier run folder."""
    from babelgap.evaluation.gate.candidates import stored_candidate
    from babelgap.evaluation.stored_run import StoredRun

    forget_earlier_gate(gate)
    stored, settings = StoredRun(Path(run)), gate_settings({**gate, "margin": margin}, baseline)
    board = stored.board(pair, corpus)
    if baseline and baseline not in stored.plan.systems and Path(baseline).exists():
        if not is_run_folder(Path(baseline)):
            raise InputError(f"{baseline} is no run folder. Give a file as the `baseline` of the sweep's `gate`.")
        more: Any = {
            "metrics": metrics,
            "seed": seed,
            "by": by,
            "systems": systems,
            "explain": explain,
            "combine": combine,
        }
        return compare_runs(Path(run), board[0][1], Path(baseline), test, more | {**gate, "margin": margin})
    seed = stored.plan.seed if seed is None else checked_seed(seed)
    contest = replace(stored.contest(board, metrics or (), systems), test=checked_test(test), seed=seed)
    report = report_on(contest, baseline, {"by": by, "systems": systems, "explain": explain, "combine": combine})
    if settings:
        candidates = [stored_candidate(stored, cell, summary, "") for cell, summary in board]
        place = board[0][1]["corpus"], board[0][1]["pair"]
        failed = {row["model"] for row in stored.results()["failures"] if (row["corpus"], row["pair"]) == place}
        complete = failed.isdisjoint([*systems, baseline]) if systems else not failed
        report["gate"] = reported_gate(settings, candidates, {**gate, "systems": systems}, contest, complete)
    return report


def leaderboard(runs: Sequence[FilePath], *, out: FilePath, title: str = _TITLE, segments: bool = True) -> Path:
    """Write a static site and its tables, and return its index.html. Without `segments` it holds no corpus text."""
    from babelgap.report.board.collection import Collection
    from babelgap.report.board.leaderboard import write_leaderboard

    if not as_paths(runs):
        raise InputError("No run is named. Give the --out of at least one.")
    try:
        return write_leaderboard(Collection(as_paths(runs), segments), Path(out), title)
    except OSError as error:
        raise WorkError(f"Cannot write the leaderboard in {out}: {error}. Mend that, and run again.") from error


def to_frame(report: Mapping[str, Any]) -> "pandas.DataFrame":
    """A result as a table: a row for each system or cell and metric, or else for each of its comparisons or rows."""
    import pandas

    from babelgap.report.formats import score_rows

    if ("systems" in report and "segments" not in report) or "boards" in report:
        return pandas.DataFrame(score_rows(report))
    lists = ("metrics", "comparisons", "slices", "segments", "cells", "lines", "thresholds", "errors")
    for rows in (report[key] for key in lists if isinstance(report.get(key), list)):
        return pandas.json_normalize(rows)
    return pandas.json_normalize(dict(report))
