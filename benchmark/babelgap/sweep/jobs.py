"""Dividing the pending work into jobs, each of which loads one model once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from babelgap.engines.local.devices import vllm_is_for_cpu
from babelgap.engines.settings import GeneratingSettings, VllmSettings
from babelgap.errors import InputError
from babelgap.evaluation.pipeline import Causes
from babelgap.files.fingerprints import fingerprint
from babelgap.files.settings import Settings
from babelgap.files.writing import file_name
from babelgap.store.stored_cell import PlannedCell
from babelgap.sweep.plan import Plan


class Job(Settings):
    folder: str
    plan: Plan  # with this job's cells only
    subject: str
    engine: GeneratingSettings | None = Field(None, discriminator="engine")
    scorers: Sequence[str] = ()  # without any, it translates
    small_batches: bool = False
    trials: tuple[list[PlannedCell], ...] = ()  # for each model that is yet to be tried, the cells to try it on

    @property
    def name(self) -> str:
        return f"{file_name(self.subject)}-{fingerprint([cell.folder for cell in self.plan.cells])[:6]}"

    @property
    def log_file(self) -> Path:
        return Path(self.folder) / "logs" / f"{self.name}.log"

    @property
    def device(self) -> str:
        if self.engine is None:
            return str(next(filter(None, (self.plan.scorers[name].get("device") for name in self.scorers)), "auto"))
        if isinstance(self.engine, VllmSettings):
            return "cpu" if vllm_is_for_cpu() else "cuda"
        return getattr(self.engine, "device", "cpu")

    def gpus(self, most_on_a_machine: int) -> int:
        """How many it takes where the best machine has that many. A request that cannot be met is refused."""
        if self.device in ("cpu", "mps"):
            return 0
        wanted = getattr(self.engine, "gpus", 1)
        if not most_on_a_machine and wanted == 1 and self.device == "auto":
            return 0
        if wanted > most_on_a_machine:
            fix = "Lower `gpus`" if most_on_a_machine else "Use `engine: transformers` with `device: auto` and one GPU"
            raise InputError(
                f"{self.subject} needs {wanted} GPU{'s' * (wanted > 1)} on one machine, and the most "
                f"available is {most_on_a_machine}. {fix}, or run it on a larger machine."
            )
        return wanted

    def failed(self, cause: str) -> Causes:
        return {cell.folder: cause for cell in self.plan.cells}


@dataclass(frozen=True)
class Shard:
    index: int
    count: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        parts = re.fullmatch(r"(\d{1,6})/([1-9]\d{0,5})", text.strip())
        if not parts or int(parts[1]) > int(parts[2]):
            raise InputError(f"{text!r} is not a shard. Write I/N, with I from 1 to N or from 0 to N-1.")
        return cls(int(parts[1]) % int(parts[2]), int(parts[2]))

    def cells(self, plan: Plan) -> list[PlannedCell]:
        """Whole models where there are enough of them. It does not depend on what is done, so shards never overlap."""
        models = by_model(plan, plan.cells)
        if len(models) >= self.count:
            return [cell for cells in models[self.index :: self.count] for cell in cells]
        sharing = range(self.index % len(models), self.count, len(models))
        return models[self.index % len(models)][sharing.index(self.index) :: len(sharing)]


def by_model(plan: Plan, cells: list[PlannedCell]) -> list[list[PlannedCell]]:
    """Systems that differ only in prompt or decoding share a loaded model."""
    groups: dict[str, list[PlannedCell]] = {}
    for cell in cells:
        groups.setdefault(plan.systems[cell.model].engine.model_dump_json(), []).append(cell)
    return list(groups.values())
