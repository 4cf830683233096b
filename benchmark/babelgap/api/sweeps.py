"""Running a sweep, and reading its folder."""

import logging
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, forget_earlier_gate, gate_settings, reported_gate
from babelgap.api.reading import as_paths, is_run_folder
from babelgap.api.scoring import CompareOptions, Scorers, TestName, checked_seed, checked_test, compared, report_on
from babelgap.errors import InputError, WorkError
from babelgap.records import Progress, no_progress
from babelgap.results import Cell, CompareReport, RunReport, StatusReport

if TYPE_CHECKING:
    import pandas

    from babelgap.store.stored_cell import StoredCell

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
    from babelgap.report.formats import write_tables
    from babelgap.report.gate_reports import write_gate
    from babelgap.store.run_folder import RunFolder
    from babelgap.store.stored_run import save_results
    from babelgap.sweep.config import read_config
    from babelgap.sweep.jobs import Shard
    from babelgap.sweep.sweep_run import run_sweep

    junit = Path(out) / "gate.xml"
    summary = Path(out) / "gate.md"
    forget_earlier_gate({"junit": junit, "summary": summary})
    gate = {"baseline": baseline and _from_here(baseline), "margin": margin, "limits": limits}
    gate_changes = {name: value for name, value in gate.items() if value is not None}

    def publish(folder: RunFolder, report: RunReport) -> None:
        """Write the run's results, its tables, its gate's reports and its site."""
        save_results(folder, report)
        write_tables(report, folder.path)
        if "gate" in report:
            write_gate(report["gate"], junit, summary)
        leaderboard([folder.path], out=folder.path / "site")

    try:
        settings = read_config(config, scorers, gate_changes)
        return run_sweep(settings, Path(out), Shard.parse(shard) if shard else None, ray, progress, publish)
    except OSError as error:
        raise WorkError(f"Cannot save in {out}: {error}. What was saved is kept; mend that, and run again.") from error


def _from_here(baseline: FilePath) -> str:
    """Make a baseline's path or pattern absolute, or it would be read from the config's folder. A name stays."""
    is_path = Path(baseline).exists() or "{" in str(baseline)
    return str(Path(baseline).absolute() if is_path else baseline)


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
        else:
            for fault in sweep.hindrances(LocalPool()).messages:
                logging.getLogger("babelgap").warning("A run on this machine would stop: %s", fault)
        return sweep.status()


def status(run: FilePath) -> StatusReport:
    """Say what is done, failed and pending in a run folder, also while its sweep runs."""
    from babelgap.store.stored_run import StoredRun

    return StoredRun(Path(run)).status()


def export(run: FilePath, *, out: FilePath, raw: bool = False, overwrite: bool = False) -> list[Path]:
    """Write a run's sources, references and translations as line-aligned text."""
    from babelgap.report.exports import export_run
    from babelgap.store.stored_run import StoredRun

    return export_run(StoredRun(Path(run)), Path(out), raw, overwrite)


def slice_run(run: FilePath, *, by: Sequence[str]) -> list[Cell]:
    """Give a run's cells with their scores for each value of some metadata columns. Nothing is scored again."""
    from babelgap.evaluation.boards import sliced_cells
    from babelgap.files.tables import column_key
    from babelgap.store.stored_run import StoredRun

    columns = [by] if isinstance(by, str) else by
    return sliced_cells(StoredRun(Path(run)), [column_key(name) for name in columns])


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
    from babelgap.evaluation.boards import paired_board
    from babelgap.evaluation.gate.candidates import stored_candidate
    from babelgap.store.stored_run import StoredRun

    forget_earlier_gate(gate)
    stored = StoredRun(Path(run))
    options = CompareOptions(metrics=metrics, seed=seed, by=by, systems=systems, explain=explain, combine=combine)
    options |= CompareOptions(
        margin=margin, limits=gate.get("limits"), junit=gate.get("junit"), summary=gate.get("summary")
    )
    settings = gate_settings(options, baseline)
    board = stored.board(pair, corpus)
    cells = [cell for cell, _ in board]
    if baseline and baseline not in stored.plan.systems and Path(baseline).exists():
        return _against_earlier_run(cells, Path(baseline), test, options | {"clean": stored.plan.clean})
    paired = replace(
        paired_board(stored, board, metrics or (), systems),
        test=checked_test(test),
        seed=stored.plan.seed if seed is None else checked_seed(seed),
    )
    report = report_on(paired, baseline, options)
    if settings:
        candidates = [stored_candidate(stored, cell, summary, "") for cell, summary in board]
        direction = cells[0].planned.corpus, cells[0].planned.pair
        failed = {row["model"] for row in stored.results()["failures"] if (row["corpus"], row["pair"]) == direction}
        complete = failed.isdisjoint([*systems, baseline]) if systems else not failed
        report["gate"] = reported_gate(settings, candidates, options, paired, complete)
    return report


def _against_earlier_run(cells: "list[StoredCell]", earlier: Path, test: str, options: CompareOptions) -> CompareReport:
    """Compare one board's cells with an earlier run. Both are scored again, since its scorers may have been others."""
    from babelgap.inputs.baselines import baseline_of_run, system_of_cell

    if not is_run_folder(earlier):
        raise InputError(f"{earlier} is no run folder. Give a file as the `baseline` of the sweep's `gate`.")
    systems = [system_of_cell(cell) for cell in cells]
    names = options.get("systems") or [system.name for system in systems]
    baseline = baseline_of_run(earlier, cells[0].planned.corpus, names, systems[0])
    rivals = [system for system in systems if system.name != baseline.name]
    return compared([*rivals, baseline], baseline.name, test, options)


def leaderboard(
    runs: Sequence[FilePath],
    *,
    out: FilePath,
    title: str = _TITLE,
    segments: bool = True,
    columns: str | Sequence[str] = (),
) -> Path:
    """Write a static site and its tables, and return its index.html. Without `segments` it holds no corpus text.

    `columns` are those that follow the ranking score in each direction's LaTeX table.
    """
    from babelgap.report.board.collection import MergedRuns
    from babelgap.report.board.leaderboard import write_leaderboard

    if not as_paths(runs):
        raise InputError("No run is named. Give the --out of at least one.")
    names = [name.strip() for name in columns.split(",") if name.strip()] if isinstance(columns, str) else columns
    try:
        return write_leaderboard(MergedRuns(as_paths(runs), segments), Path(out), title, names)
    except OSError as error:
        raise WorkError(f"Cannot write the leaderboard in {out}: {error}. Mend that, and run again.") from error


def to_frame(report: Mapping[str, Any]) -> "pandas.DataFrame":
    """Turn a result into a table, with a row for each system or cell and metric, or for each item that it lists."""
    import pandas

    from babelgap.report.formats import score_rows

    if ("systems" in report and "segments" not in report) or "boards" in report:
        return pandas.DataFrame(score_rows(report))
    lists = ("metrics", "comparisons", "slices", "segments", "cells", "lines", "thresholds", "errors")
    rows = next((report[key] for key in lists if isinstance(report.get(key), list)), [dict(report)])
    return pandas.json_normalize(rows)
