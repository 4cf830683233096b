"""A sweep with everything resolved. The manifest stores it, and workers are handed it."""

from typing import Any

from pydantic import Field, ValidationError

from babelgap.engines.base import Decoding
from babelgap.engines.prompts import Prompt
from babelgap.engines.settings import EngineSettings
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.judged.bias_judge import JudgeSettings
from babelgap.scorers.settings import Scoring
from babelgap.store.run_folder import RunFolder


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


class PlannedCell(Settings):
    model: str
    corpus: str
    pair: str
    segments: int
    skipped: dict[str, int]
    folder: str
    corpus_file: str
    data: str  # the part of a score's signature that names the segments
    system: str  # and the part that names the model, prompt and decoding
    recorded_file: str | None = None


class Plan(Settings):
    systems: dict[str, System]
    cells: list[PlannedCell]
    metrics: list[str]
    scoring: Scoring
    bias: DetectorSettings | None
    judge: JudgeSettings | None
    slices: list[str]
    exclude_refusals: bool
    seed: int
    revisions: dict[str, str]
    clean: bool = True
    # A folder that was begun with the rows right after the sample as its examples keeps them, and so its translations.
    examples_from_end: bool = False


def stored_plan(folder: RunFolder) -> Plan:
    try:
        return Plan.model_validate(folder.existing_plan())
    except ValidationError as error:
        raise InputError(
            f"The manifest of {folder.path} is damaged, or is from a newer babelgap. Upgrade, or run the sweep again."
        ) from error


def by_corpus_file(cells: list[PlannedCell]) -> list[list[PlannedCell]]:
    """The cells that share their segments, and so stand on one board."""
    groups: dict[str, list[PlannedCell]] = {}
    for cell in cells:
        groups.setdefault(cell.corpus_file, []).append(cell)
    return list(groups.values())
