"""The cells of one or more runs, put together only where their scores mean the same."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from babelgap.evaluation.boards import paired_by_metric, ranked_board
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.report.board.entries import BoardEntry
from babelgap.report.board.merge_checks import check_recorded_systems, check_same_methods, check_same_results
from babelgap.report.board.overall import overall_standings, ranking_metric
from babelgap.report.score_tables import as_ranked
from babelgap.results import Board, Cell, CompareReport, FailedCell, RunReport
from babelgap.stats.scales import scales_of
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun

_WITHHELD = "Some of its work failed. `babelgap status` on the run gives the cause, which may quote the texts."


class MergedRuns:
    """All that a leaderboard is made from: its runs, with one entry for each model and direction."""

    def __init__(self, paths: Sequence[Path], texts: bool = True) -> None:
        """Read the runs, and refuse any that cannot be compared. Without `texts`, nothing quotes a corpus or model."""
        distinct_paths = dict.fromkeys(path.resolve() for path in paths)
        self.runs = [StoredRun(path) for path in distinct_paths]
        self.texts = texts
        self._results = {run: run.results() for run in self.runs}

        all_entries = [BoardEntry(run, stored, cell) for run in self.runs for stored, cell in run.scored()]
        if not texts:
            all_entries = [replace(entry, cell=_without_roles(entry.cell)) for entry in all_entries]
        check_recorded_systems(all_entries)
        self.entries = self._without_duplicates(all_entries)
        check_same_methods(self.entries)

        cells = [entry.cell for entry in self.entries]
        scored_metrics = {name for cell in cells for name in cell["scores"]}
        self.metrics = [scale for name, scale in scales_of(*cells).items() if name in scored_metrics]
        self.boards: dict[str, list[BoardEntry]] = {}  # by direction
        for entry in self.entries:
            self.boards.setdefault(entry.direction, []).append(entry)

    def _without_duplicates(self, entries: Sequence[BoardEntry]) -> list[BoardEntry]:
        """Keep one entry for each model and direction: a finished one if there is any, and that with the most scores.

        Two finished entries must have the same results.
        """

        def completeness(entry: BoardEntry) -> tuple[bool, int]:
            return not self._has_failed(entry), len(entry.cell["scores"])

        kept: dict[tuple[str, str], BoardEntry] = {}
        for entry in entries:
            key = (entry.cell["model"], entry.direction)
            earlier = kept.get(key)
            if earlier is None:
                kept[key] = entry
                continue
            if not self._has_failed(earlier) and not self._has_failed(entry):
                check_same_results(earlier, entry)
            kept[key] = max(earlier, entry, key=completeness)
        return list(kept.values())

    def _has_failed(self, entry: BoardEntry) -> bool:
        """Tell whether the entry's own run lists it among its failures."""
        failures = self._results[entry.run]["failures"]
        return any(_cell_key(failure) == _cell_key(entry.cell) for failure in failures)

    @cached_property
    def report(self) -> RunReport:
        """Give the results of all the runs, in the form of one run's."""
        return RunReport(
            cells=[entry.cell for entry in self.entries],
            boards=[self._board(direction) for direction in self.boards],
            failures=self._unmended_failures(),
        )

    def _unmended_failures(self) -> list[FailedCell]:
        """Give the cells that failed in some run and were finished in none, each once."""
        finished = {_cell_key(entry.cell) for entry in self.entries if not self._has_failed(entry)}
        failures = {_cell_key(failure): failure for run in self._results.values() for failure in run["failures"]}
        unmended = [failure for key, failure in failures.items() if key not in finished]
        if self.texts:
            return unmended
        return [failure | {"cause": _WITHHELD} for failure in unmended]

    def _board(self, direction: str) -> Board:
        """Give a direction's board. Its ranks come from the very tests that the site shows for each pair of models."""
        ranks = [rank for report in self.comparisons[direction].values() for rank in report["ranks"]]
        scored_entries = [entry for entry in self.boards[direction] if entry.cell["scores"]]
        entries = scored_entries or self.boards[direction]
        board = self._stored_board(direction, entries)
        if board is None:
            board = ranked_board(_members(entries), [entry.cell for entry in entries])
        return board | {"ranks": ranks}

    def _stored_board(self, direction: str, entries: Sequence[BoardEntry]) -> Board | None:
        """Find the board that one run has stored for just these entries, if they are all of that run.

        It has its agreement with people already, which is slow to work out.
        """
        run = entries[0].run
        if any(entry.run is not run for entry in entries):
            return None
        models = {entry.cell["model"] for entry in entries}
        for board in self._results[run]["boards"]:
            ranked_models = {rank["name"] for rank in board["ranks"]}
            if f"{board['corpus']} {board['pair']}" == direction and ranked_models == models:
                return board
        return None

    @cached_property
    def models_best_first(self) -> list[str]:
        """Give the models in the order of their overall rank, by the metric that the leaderboard opens with."""
        metric = ranking_metric(self.report)
        standings = overall_standings(self.report, metric.name if metric else "")
        return [standing.model for standing in standings]

    @cached_property
    def entries_best_first(self) -> list[BoardEntry]:
        """Give the entries in the order of their models' overall rank, with the scores that their ranks came from."""
        ranked_cells = as_ranked(self.report)
        entries = [replace(entry, cell=cell) for entry, cell in zip(self.entries, ranked_cells, strict=True)]
        return sorted(entries, key=lambda entry: self.models_best_first.index(entry.cell["model"]))

    @cached_property
    def pairings(self) -> dict[str, dict[str, PairedSystems]]:
        """Give, by direction and metric, the models that have that metric, on the segments that they share."""
        return {
            direction: paired_by_metric(_members(entries), [entry.cell for entry in entries])
            for direction, entries in self.boards.items()
        }

    @cached_property
    def comparisons(self) -> dict[str, dict[str, CompareReport]]:
        """Give, by direction and metric, the test of every pair of models."""
        return {
            direction: {metric: paired.compare() for metric, paired in pairings.items()}
            for direction, pairings in self.pairings.items()
        }


def _members(entries: Sequence[BoardEntry]) -> list[tuple[StoredRun, StoredCell]]:
    return [(entry.run, entry.stored) for entry in entries]


def _cell_key(cell: Cell | FailedCell) -> tuple[str, str, str]:
    return cell["model"], cell["corpus"], cell["pair"]


def _without_roles(cell: Cell) -> Cell:
    """Give a cell without the roles in its bias summary, because those are the source's own nouns."""
    bias = cell["bias"]
    if not bias:
        return cell
    people = bias.get("people")
    if not people:
        return cell
    return cell | {"bias": bias | {"people": people | {"roles": {}}}}
