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
    """The work of one worker process, which either translates or scores some cells of a run."""

    folder: str
    plan: Plan  # with this job's cells only
    subject: str
    engine: GeneratingSettings | None = Field(None, discriminator="engine")
    scorers: Sequence[str] = ()  # without any, it translates
    small_batches: bool = False
    trials: tuple[list[PlannedCell], ...] = ()  # for each model that is yet to be tried, the cells to try it on

    @property
    def name(self) -> str:
        """Give a name that can be a file's, and that differs between jobs with one subject but other cells."""
        cells_key = fingerprint([cell.folder for cell in self.plan.cells])
        return f"{file_name(self.subject)}-{cells_key[:6]}"

    @property
    def log_file(self) -> Path:
        return Path(self.folder) / "logs" / f"{self.name}.log"

    @property
    def device(self) -> str:
        """Give the device that its engine asks for or, without an engine, the first that one of its scorers names."""
        if self.engine is None:
            for name in self.scorers:
                if device := self.plan.scorers[name].get("device"):
                    return str(device)
            return "auto"
        if isinstance(self.engine, VllmSettings):
            return "cpu" if vllm_is_for_cpu() else "cuda"
        return getattr(self.engine, "device", "cpu")

    def gpus(self, most_on_a_machine: int) -> int:
        """Give how many GPUs it takes, if the largest machine has that many. Refuse a request that cannot be met."""
        if self.device in ("cpu", "mps"):
            return 0
        requested = getattr(self.engine, "gpus", 1)
        can_use_the_cpu = requested == 1 and self.device == "auto"
        if not most_on_a_machine and can_use_the_cpu:
            return 0
        card_number = self.device.partition(":")[2]
        if card_number and int(card_number) >= most_on_a_machine:
            raise InputError(
                f"{self.subject} asks for {self.device}, and the number of GPUs here is {most_on_a_machine}. "
                "Use `device: auto`."
            )
        if requested > most_on_a_machine:
            noun = "GPUs" if requested > 1 else "GPU"
            fix = "Lower `gpus`" if most_on_a_machine else "Use `engine: transformers` with `device: auto` and one GPU"
            raise InputError(
                f"{self.subject} needs {requested} {noun} on one machine, and the most "
                f"available is {most_on_a_machine}. {fix}, or run it on a larger machine."
            )
        return requested

    def failed(self, cause: str) -> Causes:
        """Give the result of a job that failed as a whole: the same cause for each of its cells."""
        return {cell.folder: cause for cell in self.plan.cells}


@dataclass(frozen=True)
class Shard:
    """One of `count` parts of a sweep, which separate commands can run. `index` counts from 0."""

    index: int
    count: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        """Read `I/N`. Shard N is shard 0, so shards may be numbered from 0 or from 1."""
        parts = re.fullmatch(r"(?P<number>\d{1,6})/(?P<count>[1-9]\d{0,5})", text.strip())
        if not parts or int(parts["number"]) > int(parts["count"]):
            raise InputError(f"{text!r} is not a shard. Write I/N, with I from 1 to N or from 0 to N-1.")
        count = int(parts["count"])
        return cls(int(parts["number"]) % count, count)

    def cells(self, plan: Plan) -> list[PlannedCell]:
        """Give this shard's cells, as whole models where there are enough models for every shard.

        The division does not depend on what is done, so shards never overlap.
        """
        models = by_model(plan, plan.cells)
        if len(models) >= self.count:
            return [cell for cells in models[self.index :: self.count] for cell in cells]
        # The shards are dealt out to the models, and each model's cells are dealt out to its shards.
        model_place = self.index % len(models)
        shards_of_model = range(model_place, self.count, len(models))
        first_cell = shards_of_model.index(self.index)
        return models[model_place][first_cell :: len(shards_of_model)]


def by_model(plan: Plan, cells: list[PlannedCell]) -> list[list[PlannedCell]]:
    """Group cells by the model that they load. Systems that differ only in prompt or decoding share a loaded model."""
    groups: dict[str, list[PlannedCell]] = {}
    for cell in cells:
        engine_settings = plan.systems[cell.model].engine.model_dump_json()
        groups.setdefault(engine_settings, []).append(cell)
    return list(groups.values())


def shared_out(cells: Sequence[PlannedCell], workers: int) -> list[list[PlannedCell]]:
    """Cut some cells into runs with about as many segments each. A board's cells share their sources, so adjoin."""
    total = sum(cell.segments for cell in cells)
    shares: dict[int, list[PlannedCell]] = {}
    before = 0
    for cell in sorted(cells, key=lambda cell: cell.corpus_file):
        middle = before + cell.segments / 2
        shares.setdefault(int(workers * middle / total), []).append(cell)
        before += cell.segments
    return list(shares.values())
