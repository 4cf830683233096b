"""The cells of one or more runs, put together only where their scores mean the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.evaluation.stored_run import StoredRun, ranked_board
from babelgap.languages import Pair
from babelgap.results import Board, Cell, RunReport
from babelgap.stats.scales import scales_of
from babelgap.store.stored_cell import StoredCell

# The parts of a signature that describe the system, and so may differ within a board.
_OF_THE_SYSTEM = ("served:", "babelgap:", "nrefs:")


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

    def method(self, metric: str) -> list[str]:
        signature = self.cell["scores"][metric]["signature"].replace(f"|{self.stored.planned.system}", "")
        direction = [] if self.cell["metrics"][metric]["higher_is_better"] else ["lower is better"]
        return [part for part in signature.split("|") if not part.startswith(_OF_THE_SYSTEM)] + direction


class Collection:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.runs = [StoredRun(path) for path in dict.fromkeys(path.resolve() for path in paths)]
        cells: dict[tuple[str, str], Entry] = {}
        for entry in (Entry(run, *each) for run in self.runs for each in run.scored()):
            first = cells.setdefault((entry.cell["model"], entry.direction), entry)
            if first is not entry and first.cell["scores"] != entry.cell["scores"]:
                _refuse(first, entry, f"have different results for {entry.cell['model']} on {entry.direction}")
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

    @cached_property
    def report(self) -> RunReport:
        results = [run.results() for run in self.runs]
        failures = [row for result in results for row in result["failures"]]
        stored = [board for result in results for board in result["boards"]]
        boards = [self._board(entries, stored) for entries in self.boards.values()]
        return RunReport(cells=[entry.cell for entry in self.entries], boards=boards, failures=failures)

    def _board(self, entries: list[Entry], stored: list[Board]) -> Board:
        scored = [entry for entry in entries if entry.cell["scores"]] or entries
        models, place = {entry.cell["model"] for entry in scored}, (scored[0].cell["corpus"], scored[0].cell["pair"])
        for board in stored:
            if (board["corpus"], board["pair"]) == place and {rank["name"] for rank in board["ranks"]} == models:
                return board
        return ranked_board([(entry.run, entry.stored) for entry in scored], [entry.cell for entry in scored])


def _refuse(first: Entry, second: Entry, cause: str) -> None:
    raise InputError(
        f"{first.run.folder.path} and {second.run.folder.path} {cause}. Make their leaderboards apart, "
        "or run one again with the other's settings or under another `name`."
    )
