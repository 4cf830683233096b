"""The cells of one or more runs, put together only where their scores mean the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.evaluation.boards import contests_by_metric, ranked_board
from babelgap.evaluation.contests import Contest
from babelgap.languages import Pair
from babelgap.results import Board, Cell, CompareReport, FailedCell, RunReport
from babelgap.stats.scales import scales_of
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun

# The parts of a signature that describe the system, and so may differ within a board.
_OF_THE_SYSTEM = ("served:", "babelgap:", "nrefs:")
_WITHHELD = "Some of its work failed. `babelgap status` on the run gives the cause, which may quote the texts."


@dataclass(frozen=True)
class Entry:
    run: StoredRun
    stored: StoredCell
    cell: Cell

    @property
    def pair(self) -> Pair:
        return self.stored.pair

    @property
    def system(self) -> dict[str, Any]:
        return self.run.plan.systems[self.cell["model"]]

    @property
    def direction(self) -> str:
        return f"{self.cell['corpus']} {self.cell['pair']}"

    @property
    def origin(self) -> str:
        """A recorded system's file, without what names the direction."""
        planned, sides = self.stored.planned, (self.pair.source, self.pair.target)
        names = "|".join(
            map(re.escape, (planned.corpus, *(side.tag for side in sides), *(side.code for side in sides)))
        )
        return re.sub(rf"(?<![^\W_])(?:[-_2]?(?:{names}))+(?![^\W_])", "*", planned.recorded_file or "")

    def method(self, metric: str) -> list[str]:
        signature = self.cell["scores"][metric]["signature"].replace(f"|{self.stored.planned.system}", "")
        direction = [] if self.cell["metrics"][metric]["higher_is_better"] else ["lower is better"]
        return [part for part in signature.split("|") if not part.startswith(_OF_THE_SYSTEM)] + direction


class Collection:
    def __init__(self, paths: Sequence[Path], texts: bool = True) -> None:
        """Without `texts`, nothing in it quotes a corpus or a model."""
        self.runs, self.texts = [StoredRun(path) for path in dict.fromkeys(path.resolve() for path in paths)], texts
        self._results = {run: run.results() for run in self.runs}
        found = [
            Entry(run, stored, cell if texts else _without_words(cell))
            for run in self.runs
            for stored, cell in run.scored()
        ]
        _check_recorded(found)
        cells: dict[tuple[str, str], Entry] = {}
        for entry in found:
            key = entry.cell["model"], entry.direction
            first = cells.setdefault(key, entry)
            if first is not entry and not (self._failed(first) or self._failed(entry) or _agree(first, entry)):
                _refuse(first, entry, f"have different results for {entry.cell['model']} on {entry.direction}")
            cells[key] = max(first, entry, key=lambda each: (not self._failed(each), len(each.cell["scores"])))
        self.entries = list(cells.values())
        scales = scales_of(*(entry.cell for entry in self.entries))
        self.metrics = [
            scale for name, scale in scales.items() if any(name in each.cell["scores"] for each in self.entries)
        ]
        self.boards: dict[str, list[Entry]] = {}
        for entry in self.entries:
            self.boards.setdefault(entry.direction, []).append(entry)
        self._check()

    def _check(self) -> None:
        firsts: dict[tuple[str, ...], tuple[Entry, list[str]]] = {}
        for entry in self.entries:
            cell = entry.cell
            facts = (
                {("the name", cell["model"]): entry.stored.planned.system.split("|")}
                if not entry.stored.planned.recorded_file
                else {}
            )
            facts |= {("the segments of", entry.direction): [entry.stored.planned.data]}
            facts |= {(name, f"on {entry.direction}"): entry.method(name) for name in cell["scores"]}
            facts |= (
                {("bias detection in", str(entry.pair)): cell["bias"]["signature"].split("|")} if cell["bias"] else {}
            )
            facts |= {("the", "judge"): cell["judge"]["signature"].split("|")} if cell["judge"] else {}
            for subject, parts in facts.items():
                first, known = firsts.setdefault(subject, (entry, parts))
                if parts != known:
                    differing = [
                        ", ".join(sorted(set(a) - set(b))) or "nothing" for a, b in ((known, parts), (parts, known))
                    ]
                    _refuse(first, entry, f"differ in {' '.join(subject)}: {' against '.join(differing)}")

    def _failed(self, entry: Entry) -> bool:
        return _place(entry.cell) in map(_place, self._results[entry.run]["failures"])

    @cached_property
    def report(self) -> RunReport:
        finished = {_place(entry.cell) for entry in self.entries if not self._failed(entry)}
        failures = {
            _place(row): row if self.texts else row | {"cause": _WITHHELD}
            for result in self._results.values()
            for row in result["failures"]
            if _place(row) not in finished
        }
        boards = [self._board(direction) for direction in self.boards]
        return RunReport(cells=[entry.cell for entry in self.entries], boards=boards, failures=list(failures.values()))

    def _board(self, direction: str) -> Board:
        """Its ranks come from the very tests that the site shows for each pair of models."""
        ranks = [rank for report in self.comparisons[direction].values() for rank in report["ranks"]]
        entries = self.boards[direction]
        scored = [entry for entry in entries if entry.cell["scores"]] or entries
        runs = {entry.run for entry in scored}
        models = {entry.cell["model"] for entry in scored}
        # A board that one run made alone has its agreement with people already, which is slow to work out.
        for board in self._results[scored[0].run]["boards"] if len(runs) == 1 else ():
            if (
                f"{board['corpus']} {board['pair']}" == direction
                and {rank["name"] for rank in board["ranks"]} == models
            ):
                return board | {"ranks": ranks}
        return ranked_board(_members(scored), [entry.cell for entry in scored]) | {"ranks": ranks}

    @cached_property
    def contests(self) -> dict[str, dict[str, Contest]]:
        """By direction and metric, the models that have that metric, on the segments that they share."""
        return {
            direction: contests_by_metric(_members(entries), [entry.cell for entry in entries])
            for direction, entries in self.boards.items()
        }

    @cached_property
    def comparisons(self) -> dict[str, dict[str, CompareReport]]:
        """By direction and metric, the test of every pair of models."""
        return {
            direction: {metric: contest.compare() for metric, contest in contests.items()}
            for direction, contests in self.contests.items()
        }


def _members(entries: Sequence[Entry]) -> list[tuple[StoredRun, StoredCell]]:
    return [(entry.run, entry.stored) for entry in entries]


def _place(row: Cell | FailedCell) -> tuple[str, str, str]:
    return row["model"], row["corpus"], row["pair"]


def _without_words(cell: Cell) -> Cell:
    """The roles are the source's own nouns."""
    bias = cell["bias"]
    return (
        cell | {"bias": bias | {"people": people | {"roles": {}}}} if bias and (people := bias.get("people")) else cell
    )


def _agree(first: Entry, second: Entry) -> bool:
    """Whether they are the same translations, with the same scores where both have one."""
    first_texts, second_texts = ([output.raw for output in each.stored.scored_outputs()] for each in (first, second))
    shared = first.cell["scores"].keys() & second.cell["scores"].keys()
    same_scores = all(first.cell["scores"][name]["value"] == second.cell["scores"][name]["value"] for name in shared)
    return first_texts == second_texts and same_scores


def _check_recorded(entries: Sequence[Entry]) -> None:
    """Recorded outputs have no signature. Two runs mean one system if their files are named alike, or say the same."""
    by_model: dict[str, dict[StoredRun, list[Entry]]] = {}
    for entry in entries:
        by_model.setdefault(entry.cell["model"], {}).setdefault(entry.run, []).append(entry)
    for model, runs in by_model.items():
        known, *others = runs.values()
        for own in others:
            both = [(one, other) for one in known for other in own]
            # Where they share a direction, their translations are compared later.
            if not any(one.origin == other.origin or one.direction == other.direction for one, other in both):
                files = " and ".join(each[0].stored.planned.recorded_file or "a model" for each in (known, own))
                _refuse(known[0], own[0], f"give the name {model} to two systems, from {files}")
            known = [*known, *own]


def _refuse(first: Entry, second: Entry, cause: str) -> None:
    raise InputError(
        f"{first.run.folder.path} and {second.run.folder.path} {cause}. Make their leaderboards apart, "
        "or run one again with the other's settings or under another `name`. A system's files belong in one config."
    )
