"""A sweep with everything resolved. The manifest stores it, and workers are handed it."""

from typing import Any

from pydantic import Field

from babelgap.engines.base import Decoding
from babelgap.engines.hub import Pins
from babelgap.engines.prompts import Prompt
from babelgap.engines.settings import EngineSettings, ServerSettings
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import Evaluation
from babelgap.files.settings import Settings
from babelgap.records import Progress
from babelgap.scorers.base import Shared
from babelgap.scorers.registry import OwnScorers
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell


class System(Settings):
    """A model under one prompt and one set of settings: a row of the leaderboard."""

    engine: EngineSettings
    weights: str | None = None
    identity: dict[str, Any] = Field(default_factory=dict)
    prompt: Prompt | None = None
    decoding: Decoding = Decoding()
    shots: int = 0
    parameters: float | None = None
    trial: bool = False
    terms: str | None = None  # the sentence that gives them
    series: str | None = None
    step: int | None = None

    @property
    def may_change_unseen(self) -> bool:
        """Tell whether this is the user's own server with no `revision`, behind which another build may be put."""
        return isinstance(self.engine, ServerSettings) and bool(self.engine.base_url) and not self.engine.revision


class Plan(Evaluation):
    systems: dict[str, System]
    cells: list[PlannedCell]
    revisions: dict[str, str]
    # By CORPUS/PAIR, the ids of the segments that serve as few-shot examples. A run keeps those that it began with.
    examples: dict[str, list[str]]

    def evaluator(self, folder: RunFolder, own: OwnScorers, progress: Progress) -> Evaluator:
        """Make the evaluator of this plan's cells. A failure in one cell leaves the others to go on."""
        return Evaluator(self, Shared(Pins(self.revisions), folder.path), own, progress, tolerant=True)
