"""Questions that a run folder answers without any model: its state, its text, its slices and its comparisons."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel, ValidationError

from babelgap.errors import InputError, suggest
from babelgap.evaluation.contests import Contest
from babelgap.evaluation.metric_agreement import agreement_of
from babelgap.evaluation.summaries import scored_places
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import file_name, write_for_user, write_json
from babelgap.languages import parse_pair
from babelgap.results import Board, Cell, CellStatus, RunReport, StatusReport
from babelgap.scorers.human_scores import HUMAN
from babelgap.scorers.registry import scorer_class, scorer_names
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, check_columns, slices_of, take
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell, StoredCell

RESULTS = "results.json"


class StoredPlan(BaseModel):
    """As much of a sweep's plan as is needed to read its results."""

    systems: dict[str, dict[str, Any]]
    cells: list[PlannedCell]
    scales: dict[str, Scale] = {}
    metrics: list[str] = []  # format 1 named them, and they were all built in
    clean: bool = True
    combine: list[str] = []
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
        self.scales = self.plan.scales or {n: scale for n in self.plan.metrics if (scale := scorer_class(n, {}).scale)}
        corpus_of = cache(self.folder.corpus)
        self.cells = {cell.folder: StoredCell(self.folder, cell, corpus_of) for cell in self.plan.cells}

    def statistics(self, cell: StoredCell, metrics: Sequence[str]) -> Statistics:
        found = {self.scales[name]: cell.scored(name, scaled=True).statistics for name in metrics}
        return {scale: rows for scale, rows in found.items() if rows is not None}

    def places(self, cell: StoredCell) -> list[int]:
        return scored_places(cell.scored_outputs(), self.plan.exclude_refusals)

    def results(self) -> RunReport:
        saved = self.folder.read_json(RESULTS)
        if not isinstance(saved, dict) or saved.get("plan") != _plan_key(self.folder):
            raise InputError(
                f"{self.folder.path} has no results for its latest config. Run the sweep to its end first."
            )
        metrics = {name: scale.info for name, scale in self.scales.items()}
        cells = [cast(Cell, {"metrics": metrics} | cell | {"reused": cell["segments"]}) for cell in saved["cells"]]
        return RunReport(cells=cells, boards=saved["boards"], failures=saved["failures"])

    def scored(self) -> list[tuple[StoredCell, Cell]]:
        return [(self.cells[cell["folder"]], cell) for cell in self.results()["cells"]]

    def status(self) -> StatusReport:
        try:
            finished = {cell.id for cell, _ in self.scored()}
        except InputError:
            finished = set()
        cells, running = [], self.folder.running
        for cell in self.cells.values():
            done = bool(cell.id in finished and cell.summary(None) and not cell.failure)
            cells.append(cell_status(cell.planned, cell.size if done else len(cell.replies()), done, cell.failure))
        return StatusReport(cells=cells, running=running)

    def export(self, out: Path, raw: bool, overwrite: bool) -> list[Path]:
        """A line for each segment. A line break within one becomes a space, or every later line would shift."""
        files: dict[Path, Sequence[str]] = {}
        for cell, _ in self.scored():
            segments, folder = cell.segments, out / file_name(cell.planned.corpus) / cell.planned.pair
            files[folder / "source.txt"] = [segment.source or "" for segment in segments]
            for place in range(max(len(segment.references) for segment in segments)):
                references = [(*segment.references[place:], "")[0] for segment in segments]
                files[folder / f"reference{place + 1 if place else ''}.txt"] = references
            outputs = cell.scored_outputs()
            files[folder / "systems" / f"{file_name(cell.planned.model)}.txt"] = [
                o.raw if raw else o.text for o in outputs
            ]
        contents = {
            path: "".join(" ".join(t.splitlines()) + "\n" for t in texts).encode() for path, texts in files.items()
        }
        for path, content in contents.items():
            if not overwrite and path.is_file() and path.read_bytes() != content:
                raise InputError(f"{path} exists, with other text. Choose another --out, or add --overwrite.")
        for path, content in contents.items():
            write_for_user(path, content)
        return list(files)

    def slices(self, columns: Sequence[str]) -> list[Cell]:
        scored = self.scored()
        check_columns(columns, [cell.segments[0] for cell, _ in scored])
        for cell, summary in scored:
            places, signatures = (
                self.places(cell),
                {name: each["signature"] for name, each in summary["scores"].items()},
            )
            statistics, segments = (
                take(self.statistics(cell, list(signatures)), places),
                [cell.segments[n] for n in places],
            )
            summary["slices"] = slices_of(statistics, signatures, segments, columns, self.plan.seed)
        return [summary for _, summary in scored]

    def board(self, pair: str | None, corpus: str | None) -> list[tuple[StoredCell, Cell]]:
        scored = self.scored()
        boards = sorted({(summary["corpus"], summary["pair"]) for _, summary in scored})
        pair = pair and str(parse_pair(pair))
        chosen = [board for board in boards if corpus in (None, board[0]) and pair in (None, board[1])]
        if len(chosen) != 1:
            offered = ", ".join(" ".join(board) for board in boards)
            raise InputError(f"Choose one direction of one corpus with --pair and --corpus. The run has: {offered}.")
        return [(cell, summary) for cell, summary in scored if (summary["corpus"], summary["pair"]) == chosen[0]]

    def contest(
        self, own: Sequence[tuple[StoredCell, Cell]], metrics: str | Sequence[str], chosen: Sequence[str] = ()
    ) -> Contest:
        """The models of a board that have the metrics, as the board ranks them. The `chosen` ones must have them."""
        needed = [summary for _, summary in own if summary["model"] in chosen] or [summary for _, summary in own]
        known = [name for name in self.scales if all(name in summary["scores"] for summary in needed)]
        for lacking in (
            name for name in scorer_names(metrics, self.scales) if name not in known and name in str(metrics)
        ):
            raise InputError(f"The run has no {lacking}. {suggest(lacking, known)}")
        names = [name for name in scorer_names(metrics, known) if name in known] or known
        # Without a choice of metrics, a rate that one rival lacks must not take that rival off the board.
        required = set(names) if metrics else {name for name in names if self.scales[name].measures_quality}
        members = [(cell, summary) for cell, summary in own if required <= summary["scores"].keys()]
        shared = [name for name in names if all(name in summary["scores"] for _, summary in members)]
        contest = contest_of([(self, cell) for cell, _ in members], shared)
        if len(contest.statistics) < 2:
            raise InputError(f"{own[0][0].pair} has fewer than two models with segments in common. Add a model.")
        return contest


def contest_of(members: Sequence[tuple[StoredRun, StoredCell]], metrics: Sequence[str]) -> Contest:
    """On the segments that all of them were scored on. A board may draw on several runs."""
    shared = sorted(set.intersection(*(set(run.places(cell)) for run, cell in members)))
    statistics = {cell.planned.model: run.statistics(cell, metrics) for run, cell in members if shared and metrics}
    outputs = {cell.planned.model: cell.scored_outputs() for _, cell in members}
    first_run, first_cell = members[0]
    return Contest(first_cell.segments, statistics, outputs, first_run.plan.seed, is_board=True).within(shared)


def contests_by_metric(
    members: Sequence[tuple[StoredRun, StoredCell]], summaries: Sequence[Cell]
) -> dict[str, Contest]:
    """For each metric, the models that have it, on the segments that they share. The fullest contests come first."""
    groups: dict[tuple[int, ...], list[str]] = {}
    for name in dict.fromkeys(name for summary in summaries for name in summary["scores"]):
        having = tuple(place for place, summary in enumerate(summaries) if name in summary["scores"])
        groups.setdefault(having, []).append(name)
    contests = {}
    for places in sorted(groups, key=len, reverse=True):
        contest = contest_of([members[place] for place in places], groups[places])
        for scale in contest.scored_scales:
            contests[scale.name] = contest.among(list(contest.statistics), [scale])
    return contests


def ranked_board(members: Sequence[tuple[StoredRun, StoredCell]], summaries: Sequence[Cell]) -> Board:
    """Each metric ranks the models that have it."""
    contests = contests_by_metric(members, summaries)
    board = Board(
        corpus=summaries[0]["corpus"],
        pair=summaries[0]["pair"],
        segments=next((len(contest.segments) for contest in contests.values()), 0),
        ranks=[rank for contest in contests.values() for rank in contest.compare()["ranks"]],
    )

    def contest(places: Sequence[int], metrics: Sequence[str]) -> Contest:
        return contest_of([members[place] for place in places], metrics)

    if HUMAN in contests:
        rated = [place for place, summary in enumerate(summaries) if HUMAN in summary["scores"]]
        common = [name for name in contests if all(name in summaries[place]["scores"] for place in rated)]
        with suppress(InputError):  # too few ratings
            board["agreement"] = agreement_of(contest(rated, common))
    chosen = next(filter(None, (run.plan.combine for run, _ in members)), ())
    having = [place for place, summary in enumerate(summaries) if chosen and summary["scores"].keys() >= set(chosen)]
    if having and (own := contest(having, chosen)).statistics and (combined := own.combined(chosen)):
        board["combined"] = combined
    return board


def cell_status(cell: PlannedCell, translated: int, done: bool, cause: str | None = None) -> CellStatus:
    state = "done" if done else "failed" if cause else "translated" if translated == cell.segments else "pending"
    described = cell.model_dump(include={"model", "corpus", "pair", "segments", "skipped"})
    return cast(CellStatus, described | {"translated": translated, "state": state, "cause": cause})


def save_results(folder: RunFolder, report: RunReport) -> None:
    """Without `reused`, which describes one start of the sweep and not its result."""
    cells = [{key: value for key, value in cell.items() if key != "reused"} for cell in report["cells"]]
    write_json(folder.path / RESULTS, {**report, "cells": cells, "plan": _plan_key(folder)})


def _plan_key(folder: RunFolder) -> str:
    """Of the plan as it is stored, so that a later release with more settings still finds the results current."""
    return fingerprint(folder.existing_plan())
