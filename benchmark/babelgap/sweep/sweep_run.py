"""A sweep from start to end: plan, translate, assess, sum up."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

from babelgap.engines.settings import LocalSettings, ServerSettings
from babelgap.errors import Faults
from babelgap.records import Corpus, Progress
from babelgap.results import Cell, CellStatus, Failure, RunReport, StatusReport
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.assessing import Assessor
from babelgap.sweep.config import Config, blamed_on
from babelgap.sweep.job_status import StatusReader
from babelgap.sweep.jobs import Causes, Job, Shard, by_model
from babelgap.sweep.local_pool import LocalPool
from babelgap.sweep.plan import PlannedCell
from babelgap.sweep.planning import make_plan
from babelgap.sweep.summaries import make_boards, summarise, summary_key
from babelgap.sweep.translator import read_recorded
from babelgap.sweep.trial import reason_to_stop, trial_cells

logger = logging.getLogger("babelgap")


class Pool(Protocol):
    @property
    def has_own_gpus(self) -> bool:
        """Whether it has GPUs that this process cannot use itself."""

    def check(self, job: Job) -> None: ...

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes: ...


@dataclass
class Sweep:
    """A planned sweep, with what its folder already holds."""

    assessor: Assessor
    corpora: dict[str, Corpus]
    cells: list[PlannedCell]  # this shard's, or all
    summaries: dict[str, Cell]
    stored: dict[str, int]
    is_shard: bool

    @classmethod
    def plan(cls, config: Config, folder: RunFolder, shard: Shard | None, progress: Progress) -> "Sweep":
        """Writes nothing, and raises all the faults of the config at once."""
        manifest, faults = folder.manifest(), config.faults
        plan, corpora = make_plan(config, manifest and manifest["plan"], progress)
        with faults.noted(), blamed_on(config.path):
            assessor = Assessor(folder, plan, progress)
        for cell in plan.cells:
            if cell.recorded_file and not folder.cell(cell.folder).was_scored:
                with faults.noted():
                    read_recorded(plan, cell, corpora[cell.corpus_file])
        faults.raise_any()
        assessor.plan = plan.changed(revisions=assessor.pins.revisions)
        sweep = cls(assessor, corpora, shard.cells(plan) if shard else plan.cells, {}, {}, shard is not None)
        for cell in sweep.cells:
            if summary := folder.cell(cell.folder).summary(summary_key(assessor, cell)):
                sweep.summaries[cell.folder] = summary
            sweep.stored[cell.folder] = cell.segments if summary else sweep.count_stored(cell)
        return sweep

    def count_stored(self, cell: PlannedCell) -> int:
        return len(self.assessor.folder.cell(cell.folder).translations(self.corpora[cell.corpus_file].segments))

    @property
    def pending(self) -> list[PlannedCell]:
        return [cell for cell in self.cells if self.stored[cell.folder] < cell.segments]

    @cached_property
    def trials(self) -> dict[str, list[PlannedCell]]:
        """By model. One that has been scored in this folder as it is now needs none."""
        trials = {}
        for model, system in self.assessor.plan.systems.items():
            cells = [cell for cell in self.cells if cell.model == model]
            if system.trial and cells and not any(self.assessor.folder.cell(c.folder).was_scored for c in cells):
                trials[model] = trial_cells(cells)
        return trials

    def stopped(self) -> Causes:
        """The cells of the models that have failed their trial."""
        folder, corpus_of = self.assessor.folder, self.corpora.__getitem__
        reasons = {model: reason_to_stop(folder, cells, corpus_of) for model, cells in self.trials.items()}
        return {cell.folder: reason for cell in self.cells if (reason := reasons.get(cell.model))}

    @property
    def jobs(self) -> list[Job]:
        stopped = self.stopped()
        cells = [cell for cell in self.pending if not cell.recorded_file and cell.folder not in stopped]
        return [
            self.job("translate", own).changed(
                trials=tuple(trial for model, trial in self.trials.items() if any(c.model == model for c in own))
            )
            for own in by_model(self.assessor.plan, cells)
        ]

    def job(self, stage: Literal["translate", "assess", "judge"], cells: list[PlannedCell]) -> Job:
        return Job(
            folder=str(self.assessor.folder.path.absolute()), plan=self.assessor.plan.changed(cells=cells), stage=stage
        )

    def hindrances(self, pool: Pool) -> Faults:
        """What the machines lack: keys, packages and GPUs."""
        from babelgap.engines.remote.http import api_key

        judged = [cell for cell in self.cells if cell.folder not in self.summaries and self.assessor.is_judged(cell)]
        faults = Faults()
        for job in [*self.jobs, *([self.job("judge", judged)] if judged and not self.is_shard else [])]:
            with faults.noted():
                pool.check(job)
                if isinstance(job.engine, ServerSettings):
                    api_key(job.engine)
        return faults

    def status(self) -> StatusReport:
        cells = []
        for cell in self.cells:
            state = "translated" if self.stored[cell.folder] == cell.segments else "pending"
            cells.append(
                cell_status(cell, self.stored[cell.folder], "done" if cell.folder in self.summaries else state)
            )
        return StatusReport(cells=cells, running=False)

    def download(self, progress: Progress) -> None:
        jobs = self.jobs
        for place, job in enumerate(jobs):
            progress("Downloading", place, len(jobs) + 1)
            if isinstance(job.engine, LocalSettings):
                self.assessor.pins.model(job.engine.model, job.engine.revision).folder()
        self.assessor.download()
        progress("Downloading", len(jobs) + 1, len(jobs) + 1)

    def save_plan(self) -> None:
        folder = self.assessor.folder
        for file, corpus in self.corpora.items():
            if read_corpus(folder.path / file) is None:
                write_corpus(folder.path / file, corpus)
        folder.save_plan(self.assessor.plan.model_dump(mode="json"))


def cell_status(cell: PlannedCell, translated: int, state: str, cause: str | None = None) -> CellStatus:
    return CellStatus(
        model=cell.model,
        corpus=cell.corpus,
        pair=cell.pair,
        segments=cell.segments,
        translated=translated,
        state=state,
        cause=cause,
        skipped=cell.skipped,
    )


def run_sweep(
    config: Config,
    out: Path,
    shard: Shard | None,
    ray: str | None,
    progress: Progress,
    publish: Callable[[RunFolder, RunReport], None],
) -> RunReport:
    """A shard only translates. A whole sweep ends by calling `publish`, while it still has the folder to itself."""
    folder = RunFolder(out)
    folder.manifest()
    with folder.in_use(shared=shard is not None), contextlib.ExitStack() as cleanup:
        pool: Pool = LocalPool()
        with folder.planning():
            sweep = Sweep.plan(config, folder, shard, progress)
            if ray:
                from babelgap.sweep.ray_pool import RayPool

                pool = cleanup.enter_context(contextlib.closing(RayPool(ray)))
            sweep.hindrances(pool).raise_any()
            if not shard and not ray and len(sweep.summaries) < len(sweep.cells):
                sweep.assessor.download()
            sweep.save_plan()
        reused = dict(sweep.stored)
        causes = _translate(sweep, pool, progress)
        report = RunReport(cells=[], boards=[], failures=[])
        if not shard:
            causes |= _assess(sweep, causes, pool, progress)
            done = [sweep.summaries[cell.folder] for cell in sweep.cells if cell.folder in sweep.summaries]
            report["cells"] = [{**cell, "reused": reused[cell["folder"]]} for cell in done]
            report["boards"] = make_boards(sweep.assessor, sweep.summaries)
        for cell in sweep.cells:
            with contextlib.suppress(OSError):  # a full disk must not hide the causes
                folder.cell(cell.folder).set_failure(causes.get(cell.folder))
            if cause := causes.get(cell.folder):
                report["failures"].append(Failure(model=cell.model, corpus=cell.corpus, pair=cell.pair, cause=cause))
        if not shard:
            publish(folder, report)
        return report


def _run(pool: Pool, jobs: Sequence[Job], report: Callable[[Job, int], None]) -> Causes:
    readers = [StatusReader(job) for job in jobs]

    def tick() -> None:
        for job, reader in zip(jobs, readers, strict=True):
            if (done := reader.done()) is not None:
                report(job, done)

    causes = pool.run(jobs, tick)
    for reader in readers:
        reader.clear()
    return causes


def _translate(sweep: Sweep, pool: Pool, progress: Progress) -> Causes:
    """Why each cell that is still incomplete is so."""
    folder, pending, jobs = sweep.assessor.folder, sweep.pending, sweep.jobs
    for cell in (cell for cell in pending if cell.recorded_file):
        corpus, store = sweep.corpora[cell.corpus_file], folder.cell(cell.folder)
        with store.lock():
            store.fold_journal(
                list(zip(read_recorded(sweep.assessor.plan, cell, corpus), corpus.segments, strict=True))
            )

    def report(job: Job, done: int) -> None:
        progress(job.subject, done, sum(cell.segments for cell in job.plan.cells))

    causes = _run(pool, jobs, report) if jobs else {}
    for cell in pending:
        sweep.stored[cell.folder] = cell.segments if cell.recorded_file else sweep.count_stored(cell)
    return {
        cell.folder: f"{cell.segments - sweep.stored[cell.folder]} of {cell.segments} segments are not translated: "
        + causes.get(cell.folder, "its worker saved nothing for them")
        for cell in sweep.pending
    } | sweep.stopped()


def _assess(sweep: Sweep, failed: Causes, pool: Pool, progress: Progress) -> Causes:
    """An incomplete cell is not scored: batches go by length, so what it has is no fair sample."""
    assessor, folder = sweep.assessor, sweep.assessor.folder
    cells = [cell for cell in sweep.cells if cell.folder not in failed and cell.folder not in sweep.summaries]
    for cell in cells:
        with folder.cell(cell.folder).lock():
            folder.cell(cell.folder).fold_journal()
            folder.cell(cell.folder).drop_damaged()
    if cells and assessor.uses_models and pool.has_own_gpus:
        causes = _run(pool, [sweep.job("assess", cells)], lambda job, done: None)
    else:
        causes = assessor.assess(cells)
    causes |= _judge(sweep, [cell for cell in cells if cell.folder not in causes], pool, progress)
    for place, cell in enumerate(cells, 1):
        if summary := summarise(assessor, cell, sweep.corpora[cell.corpus_file]):
            sweep.summaries[cell.folder] = summary
        progress("Intervals", place, len(cells))
    return causes


def _judge(sweep: Sweep, cells: list[PlannedCell], pool: Pool, progress: Progress) -> Causes:
    assessor, judge = sweep.assessor, sweep.assessor.judge

    def unsettled(among: list[PlannedCell]) -> list[PlannedCell]:
        return [
            cell for cell in among if judge and assessor.is_judged(cell) and None in judge.stored(assessor.cases(cell))
        ]

    if not (pending := unsettled(cells)):
        return {}
    job, total = sweep.job("judge", pending), sum(len(assessor.cases(cell)) for cell in pending)
    causes = _run(pool, [job], lambda job, done: progress("Judging", done, total))
    return {cell.folder: f"Judging: {causes.get(cell.folder, 'no reply was saved')}" for cell in unsettled(pending)}
