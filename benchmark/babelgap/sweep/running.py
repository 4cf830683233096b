"""A sweep from start to end: plan, translate, assess, sum up."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from babelgap.engines.hub import Pins
from babelgap.engines.settings import LocalSettings, ServerSettings
from babelgap.records import Corpus, Progress
from babelgap.results import Cell, CellStatus, Failure, RunReport, StatusReport
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.assessing import Assessor
from babelgap.sweep.config import Config, blamed_on
from babelgap.sweep.jobs import Causes, Job, Shard, translation_jobs
from babelgap.sweep.local_pool import LocalPool
from babelgap.sweep.plan import PlannedCell
from babelgap.sweep.planning import make_plan
from babelgap.sweep.processes import progress_file, read_progress
from babelgap.sweep.summaries import make_boards, summarise, summary_key
from babelgap.sweep.translating import read_recorded

logger = logging.getLogger("babelgap")


class Pool(Protocol):
    @property
    def has_own_gpus(self) -> bool:
        """Whether it has GPUs that this process cannot use itself."""

    def check(self, jobs: Sequence[Job]) -> None: ...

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
        """Writes nothing."""
        manifest = folder.manifest()
        plan, corpora = make_plan(config, Pins(manifest["plan"].get("revisions") if manifest else None), progress)
        with blamed_on(config.path):
            assessor = Assessor(folder, plan, progress)
        assessor.plan = plan.changed(revisions=assessor.pins.revisions)
        sweep = cls(assessor, corpora, shard.cells(plan) if shard else plan.cells, {}, {}, shard is not None)
        for cell in sweep.cells:
            if summary := folder.cell(cell.folder).summary(summary_key(assessor, cell)):
                sweep.summaries[cell.folder] = summary
            sweep.stored[cell.folder] = cell.segments if summary else sweep.count_stored(cell)
        for cell in sweep.pending:
            if cell.recorded_file:
                read_recorded(plan, cell, corpora[cell.corpus_file])
        return sweep

    def count_stored(self, cell: PlannedCell) -> int:
        return len(self.assessor.folder.cell(cell.folder).translations(self.corpora[cell.corpus_file].segments))

    @property
    def pending(self) -> list[PlannedCell]:
        return [cell for cell in self.cells if self.stored[cell.folder] < cell.segments]

    @property
    def jobs(self) -> list[Job]:
        return translation_jobs(str(self.assessor.folder.path.absolute()), self.assessor.plan, self.pending)

    def job(self, stage: Literal["assess", "judge"], cells: list[PlannedCell]) -> Job:
        return Job(
            folder=str(self.assessor.folder.path.absolute()), plan=self.assessor.plan.changed(cells=cells), stage=stage
        )

    def check(self, pool: Pool) -> None:
        from babelgap.engines.http import api_key

        judged = [cell for cell in self.cells if cell.folder not in self.summaries and self.assessor.is_judged(cell)]
        jobs = [*self.jobs, *([self.job("judge", judged)] if judged and not self.is_shard else [])]
        pool.check(jobs)
        for job in jobs:
            if isinstance(job.engine, ServerSettings):
                api_key(job.engine)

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
            sweep.check(pool)
            if not shard and not ray and len(sweep.summaries) < len(sweep.cells):
                sweep.assessor.download()
            sweep.save_plan()
        reused = dict(sweep.stored)
        causes = _translate(sweep, pool, progress)
        report = RunReport(cells=[], boards=[], failures=[])
        if not shard:
            causes |= _assess(sweep, pool, progress)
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


def _translate(sweep: Sweep, pool: Pool, progress: Progress) -> Causes:
    """Why each cell that is still incomplete is so."""
    folder, pending, jobs = sweep.assessor.folder, sweep.pending, sweep.jobs
    for cell in (cell for cell in pending if cell.recorded_file):
        corpus, store = sweep.corpora[cell.corpus_file], folder.cell(cell.folder)
        with store.lock():
            store.fold_journal(
                list(zip(read_recorded(sweep.assessor.plan, cell, corpus), corpus.segments, strict=True))
            )
    done = {job.name: sum(sweep.stored[cell.folder] for cell in job.plan.cells) for job in jobs}

    def tick() -> None:
        for job in jobs:
            if count := read_progress(job):
                done[job.name] = count
            if progress_file(job).exists():
                progress(job.plan.cells[0].model, done[job.name], sum(cell.segments for cell in job.plan.cells))

    for job in jobs:
        progress_file(job).unlink(missing_ok=True)
    causes = pool.run(jobs, tick) if jobs else {}
    for job in jobs:
        progress_file(job).unlink(missing_ok=True)
    for cell in pending:
        sweep.stored[cell.folder] = cell.segments if cell.recorded_file else sweep.count_stored(cell)
    return {
        cell.folder: f"{cell.segments - sweep.stored[cell.folder]} of {cell.segments} segments are not translated: "
        + causes.get(cell.folder, "its worker saved nothing for them")
        for cell in sweep.pending
    }


def _assess(sweep: Sweep, pool: Pool, progress: Progress) -> Causes:
    """An incomplete cell is not scored: batches go by length, so what it has is no fair sample."""
    assessor, folder = sweep.assessor, sweep.assessor.folder
    complete = [cell for cell in sweep.cells if sweep.stored[cell.folder] == cell.segments]
    cells = [cell for cell in complete if cell.folder not in sweep.summaries]
    for cell in cells:
        with folder.cell(cell.folder).lock():
            folder.cell(cell.folder).fold_journal()
    if cells and assessor.uses_models and pool.has_own_gpus:
        causes = pool.run([sweep.job("assess", cells)], lambda: None)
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
    causes = pool.run([job], lambda: progress("Judging", read_progress(job), total))
    progress_file(job).unlink(missing_ok=True)
    return {cell.folder: f"Judging: {causes.get(cell.folder, 'no reply was saved')}" for cell in unsettled(pending)}
