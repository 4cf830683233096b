"""A sweep with everything resolved. The manifest stores it, and workers are handed it."""

from typing import Any

from pydantic import Field

from babelgap.engines.base import Decoding
from babelgap.engines.prompts import Prompt
from babelgap.engines.settings import EngineSettings
from babelgap.evaluation.settings import Evaluation
from babelgap.files.settings import Settings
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


class Plan(Evaluation):
    systems: dict[str, System]
    cells: list[PlannedCell]
    revisions: dict[str, str]
    # A folder that was begun with the rows right after the sample as its examples keeps them, and so its translations.
    examples_from_end: bool
