"""One model on one direction of a leaderboard, with the run that it comes from."""

from dataclasses import dataclass
from typing import Any

from babelgap.languages import Pair
from babelgap.results import Cell
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun


@dataclass(frozen=True)
class BoardEntry:
    run: StoredRun
    stored: StoredCell  # its segments, outputs and statistics
    cell: Cell  # its scores and summaries

    @property
    def pair(self) -> Pair:
        return self.stored.pair

    @property
    def system(self) -> dict[str, Any]:
        """Give its model's settings, as the run has stored them."""
        return self.run.plan.systems[self.cell["model"]]

    @property
    def direction(self) -> str:
        """Give its corpus and its pair, which together name its board."""
        return f"{self.cell['corpus']} {self.cell['pair']}"
