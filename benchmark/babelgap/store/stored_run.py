"""A sweep's run folder as a reader sees it: its plan, its cells and its results. No model is needed."""

from functools import cache
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel, ValidationError

from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import write_json
from babelgap.languages import parse_pair
from babelgap.results import Cell, CellStatus, RunReport, StatusReport
from babelgap.stats.scales import Scale
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell, StoredCell

RESULTS = "results.json"
_TRANSLATIONS = "cells/*/*/*/*/translations.parquet"


class StoredPlan(BaseModel):
    """As much of a sweep's plan as is needed to read its results."""

    systems: dict[str, dict[str, Any]]
    cells: list[PlannedCell]
    scales: dict[str, Scale]
    clean: bool
    combine: list[str]
    exclude_refusals: bool
    seed: int


class StoredRun:
    def __init__(self, path: Path) -> None:
        self.folder = RunFolder(path)
        try:
            self.plan = StoredPlan.model_validate(self.folder.existing_plan())
        except ValidationError as error:
            raise InputError(
                f"The manifest of {path} is damaged, or is from a newer babelgap. Upgrade, or run the sweep again."
            ) from error
        self.scales = self.plan.scales
        corpus_of = cache(self.folder.corpus)
        self.cells = {cell.folder: StoredCell(self.folder, cell, corpus_of) for cell in self.plan.cells}

    def results(self) -> RunReport:
        """Read what the sweep reported. Results of an earlier config are refused."""
        saved = self.folder.read_json(RESULTS)
        if not isinstance(saved, dict) or saved.get("plan") != _plan_key(self.folder):
            raise InputError(
                f"{self.folder.path} has no results for its latest config. Run the sweep to its end first."
            )
        cells = [cast(Cell, cell | {"reused": cell["segments"]}) for cell in saved["cells"]]
        return RunReport(cells=cells, boards=saved["boards"], failures=saved["failures"])

    @property
    def was_gated(self) -> bool:
        """Tell whether the last run here finished all its work, and ended with a gate's verdict."""
        saved = self.folder.read_json(RESULTS)
        return isinstance(saved, dict) and "gate" in saved and not saved.get("failures")

    def scored(self) -> list[tuple[StoredCell, Cell]]:
        """Give each cell that has been scored, with its summary."""
        return [(self.cells[summary["folder"]], summary) for summary in self.results()["cells"]]

    def board(self, pair: str | None, corpus: str | None) -> list[tuple[StoredCell, Cell]]:
        """Give the scored cells of one direction of one corpus. Either may go unnamed if that leaves only one."""
        scored = self.scored()
        boards = sorted({(summary["corpus"], summary["pair"]) for _, summary in scored})
        direction = pair and str(parse_pair(pair))
        chosen = [board for board in boards if corpus in (None, board[0]) and direction in (None, board[1])]
        if len(chosen) != 1:
            offered = ", ".join(" ".join(board) for board in boards)
            raise InputError(f"Choose one direction of one corpus with --pair and --corpus. The run has: {offered}.")
        return [(cell, summary) for cell, summary in scored if (summary["corpus"], summary["pair"]) == chosen[0]]

    def status(self) -> StatusReport:
        """Say how far each cell has come, also while its sweep runs."""
        try:
            reported = {cell.id for cell, _ in self.scored()}
        except InputError:  # the sweep has not come to its end
            reported = set()
        running = self.folder.running
        cells = []
        for cell in self.cells.values():
            done = bool(cell.id in reported and cell.summary(None) and not cell.failure)
            translated = cell.size if done else len(cell.replies())
            cells.append(cell_status(cell.planned, translated, done, cell.failure))
        return StatusReport(cells=cells, running=running)


def cell_of_translations(path: Path) -> StoredCell | None:
    """Open the cell that a run's file of translations belongs to. Give None for any other file."""
    if not path.match(_TRANSLATIONS):
        return None
    run = path.parents[_TRANSLATIONS.count("/")]
    return StoredRun(run).cells[path.parent.relative_to(run).as_posix()]


def cell_status(cell: PlannedCell, translated: int, done: bool, cause: str | None = None) -> CellStatus:
    """Say how far a cell has come, from how many of its segments are translated and why it failed, if it did."""
    if done:
        state = "done"
    elif cause:
        state = "failed"
    elif translated == cell.segments:
        state = "translated"
    else:
        state = "pending"
    return CellStatus(
        model=cell.model,
        corpus=cell.corpus,
        pair=cell.pair,
        segments=cell.segments,
        skipped=cell.skipped,
        translated=translated,
        state=state,
        cause=cause,
    )


def save_results(folder: RunFolder, report: RunReport) -> None:
    """Store a sweep's report, less `reused`, which describes one start of the sweep and not its result."""
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    write_json(folder.path / RESULTS, {**report, "cells": cells, "plan": _plan_key(folder)})


def _plan_key(folder: RunFolder) -> str:
    """Give the digest of the stored plan, by which results are known to be those of the latest config."""
    return fingerprint(folder.existing_plan())
