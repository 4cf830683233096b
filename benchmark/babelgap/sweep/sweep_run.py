"""A sweep from start to end: plan, translate, evaluate, rank."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from babelgap.engines.registry import model_and_adapter
from babelgap.engines.settings import LocalSettings, ServerSettings
from babelgap.errors import BabelgapError, Faults, InputError
from babelgap.evaluation.pipeline import Causes
from babelgap.files.lines import reading_as
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.recorded import function_translations, recorded_translations
from babelgap.records import Progress, Reply, Segment
from babelgap.results import Cell, FailedCell, RunReport, StatusReport
from babelgap.scorers.base import Scorer
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell, StoredCell
from babelgap.store.stored_run import StoredRun, cell_status
from babelgap.sweep.cell_results import make_boards, summarise_cell, summary_key
from babelgap.sweep.config import Config, blamed_on
from babelgap.sweep.costs import cost_of_model, costs_of_judges
from babelgap.sweep.documents import cut_documents
from babelgap.sweep.job_status import StatusReader
from babelgap.sweep.jobs import Job, Shard, by_model, shared_out
from babelgap.sweep.local_pool import LocalPool
from babelgap.sweep.plan import System
from babelgap.sweep.planning import make_plan
from babelgap.sweep.run_gate import gate_of_run
from babelgap.sweep.trial import reason_to_stop, trial_cells


class Pool(Protocol):
    @property
    def scoring_workers(self) -> int:
        """Give the number of workers that share out the neural scoring. With 0, the sweep's own process does it."""

    def check(self, job: Job) -> None: ...

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes: ...


class Sweep:
    """A planned sweep, with what its folder already holds."""

    def __init__(self, config: Config, folder: RunFolder, shard: Shard | None, progress: Progress) -> None:
        """Plan the sweep without writing anything, and raise all the faults of its config at once."""
        self.folder = folder
        self.is_shard = shard is not None
        self._functions = {model.name: model.function for model in config.models.values()}
        manifest = folder.manifest()
        self.plan, self.corpora = make_plan(config, manifest and manifest["plan"], progress)
        self.evaluator = self.plan.evaluator(folder, config.own, progress)
        self.aligner = Aligner(self.evaluator.shared.pins)
        self.cells = [self._cell(cell) for cell in self.plan.cells]
        self._check(config)
        models = {name: getattr(system.engine, "model", name) for name, system in self.plan.systems.items()}
        self.evaluator.warn_of_rival_judges(self.cells[0].pair, models)
        if shard:
            self.cells = [self._cell(cell) for cell in shard.cells(self.plan)]
        # Making the scorers has pinned their models too.
        self.plan = self.plan.changed(revisions=self.evaluator.shared.pins.revisions)
        summaries = {cell.id: cell.summary(summary_key(self.evaluator, cell)) for cell in self.cells}
        self.summaries: dict[str, Cell] = {id: summary for id, summary in summaries.items() if summary}
        self.stored = {cell.id: cell.size if cell.id in self.summaries else len(cell.replies()) for cell in self.cells}
        self._trials = self._plan_trials()

    def _check(self, config: Config) -> None:
        """Raise the config's faults, with those that show only in its cells: of their scorers and recorded files."""
        faults = config.faults
        for cell in self.cells:
            with faults.noted(), blamed_on(config.path):
                self.evaluator.scorers(cell)
            if cell.planned.recorded_file and not cell.was_scored and not self._is_aligned(cell):
                with faults.noted():
                    self.without_engine(cell)
        faults.raise_any()
        with blamed_on(config.path, "metrics"):
            self.evaluator.check_named_scorers(self.cells)
            for cell in self.cells:
                if not cell.segments[0].references and self.plan.scales and not self.evaluator.scorers(cell):
                    raise InputError(
                        f"{cell.planned.corpus} has no references, and every metric needs them, so nothing would be "
                        "scored. Add `errors`, or another metric that needs none."
                    )

    def _plan_trials(self) -> dict[str, list[PlannedCell]]:
        """Choose each model's cells for a trial. One that has been scored in this folder as it is now needs none."""
        tried = {cell.planned.model for cell in self.cells if cell.was_scored}
        trials = {}
        for name, system in self.plan.systems.items():
            cells = [cell.planned for cell in self.cells if cell.planned.model == name]
            if system.trial and cells and name not in tried:
                trials[name] = trial_cells(cells)
        return trials

    def _cell(self, planned: PlannedCell) -> StoredCell:
        return StoredCell(self.folder, planned, self.corpora.__getitem__)

    @property
    def pending(self) -> list[StoredCell]:
        return [cell for cell in self.cells if self.stored[cell.id] < cell.size]

    def system(self, cell: StoredCell) -> System:
        return self.plan.systems[cell.planned.model]

    def _is_aligned(self, cell: StoredCell) -> bool:
        """Tell whether a cell's outputs are cut by the encoder, which is too slow for a mere check."""
        return cell.planned.unit == "document" or getattr(self.system(cell).engine, "align", False)

    def without_engine(self, cell: StoredCell) -> list[tuple[Reply, Segment]]:
        """Give the translations of a recorded system, or those that a function has yet to give."""
        name = cell.planned.model
        function = self._functions[name]
        if function:
            stored = cell.translations(cell.segments)
            pending = [segment for segment in cell.segments if segment.id not in stored]
            return list(zip(function_translations(function, pending, cell.pair, name), pending, strict=True))
        aligner = self.aligner if self._is_aligned(cell) else None
        with reading_as(getattr(self.system(cell).engine, "encoding", None)):
            replies = recorded_translations(
                Path(str(cell.planned.recorded_file)), self.corpora[cell.board], cell.pair, name, aligner
            )
        return list(zip(replies, cell.segments, strict=True))

    def stopped(self) -> Causes:
        """Give the cells of the models that have failed their trial, each with the reason."""
        reasons = {
            model: reason_to_stop([self._cell(cell).asked for cell in cells]) for model, cells in self._trials.items()
        }
        return {cell.id: reason for cell in self.cells if (reason := reasons.get(cell.planned.model))}

    @property
    def jobs(self) -> list[Job]:
        """Give a job for each model that has segments left to translate. Entries with the same weights share one."""
        stopped = self.stopped()
        pending = [cell.planned for cell in self.pending if self.system(cell).prompt and cell.id not in stopped]
        jobs = []
        for cells in by_model(self.plan, pending):
            models = {cell.model for cell in cells}
            trials = tuple(trial for model, trial in self._trials.items() if model in models)
            job = self._job(cells[0].model, cells, self.plan.systems[cells[0].model].engine)
            jobs.append(job.changed(trials=trials))
        return jobs

    def model_jobs(self, cells: Sequence[StoredCell], workers: int) -> list[Job]:
        """Share some cells out among jobs, each of which runs all the scorers that load a model."""
        names = [name for name, scorer in self._scorers_of(cells).items() if "model" in scorer.needs]
        if not names or not workers:
            return []
        planned = [cell.planned for cell in cells]
        if self._job("Scoring", planned, None, names).device not in ("auto", "cuda"):
            workers = 1  # the user has named the one device
        shares = shared_out(planned, workers)
        return [self._job(f"Scoring {number}", share, None, names) for number, share in enumerate(shares, 1)]

    def judge_jobs(self, cells: Sequence[StoredCell]) -> list[Job]:
        planned = [cell.planned for cell in cells]
        scorers = self._scorers_of(cells)
        return [self._job(name, planned, scorer.engine, [name]) for name, scorer in scorers.items() if scorer.engine]

    def _scorers_of(self, cells: Sequence[StoredCell]) -> dict[str, Scorer]:
        return {name: scorer for cell in cells for name, scorer in self.evaluator.scorers(cell).items()}

    def _job(self, subject: str, cells: list[PlannedCell], engine: Any, scorers: Sequence[str] = ()) -> Job:
        plan = self.plan.changed(cells=cells)
        return Job(folder=str(self.folder.path.absolute()), plan=plan, subject=subject, engine=engine, scorers=scorers)

    def _all_jobs(self) -> list[Job]:
        unscored = [cell for cell in self.cells if cell.id not in self.summaries and not self.is_shard]
        return [*self.jobs, *self.model_jobs(unscored, 1), *self.judge_jobs(unscored)]

    def hindrances(self, pool: Pool) -> Faults:
        """Find what the machines lack for the work that is left: keys, packages and GPUs."""
        from babelgap.engines.remote.http import api_key

        faults = Faults()
        for job in self._all_jobs():
            with faults.noted():
                pool.check(job)
                if isinstance(job.engine, ServerSettings):
                    api_key(job.engine)
        return faults

    def status(self) -> StatusReport:
        """Say how far each cell has come, and what models, services and judges would charge for the rest."""
        cells = [cell_status(cell.planned, self.stored[cell.id], cell.id in self.summaries) for cell in self.cells]
        costs = []
        for name, system in self.plan.systems.items():
            pending = [cell for cell in self.pending if cell.planned.model == name]
            examples = [self.corpora[cell.board].spare[: system.shots] for cell in pending]
            if pending and (cost := cost_of_model(pending, system, examples)):
                costs.append(cost)
        unscored = [cell for cell in self.cells if cell.id not in self.summaries]
        costs += costs_of_judges(self.evaluator, unscored)
        return StatusReport(cells=cells, running=False, costs=costs)

    def download(self, progress: Progress, translators: bool = True) -> None:
        """Fetch what the scorers need, and with `translators` the models that have work left too."""
        scorers = {
            (name, scorer.signature): scorer
            for cell in self.cells
            for name, scorer in self.evaluator.scorers(cell).items()
        }
        engines = [job.engine for job in self.jobs] if translators else []
        engines += [scorer.engine for scorer in scorers.values()]
        fetches = [scorer.download for scorer in scorers.values()]
        if any(map(self._is_aligned, self.pending)):
            fetches.append(self.aligner.encoder.download)
        for engine in engines:
            if isinstance(engine, LocalSettings):
                fetches += [part.folder for part in model_and_adapter(engine, self.evaluator.shared.pins)]
        for done, fetch in enumerate(fetches, 1):
            fetch()
            progress("Downloading", done, len(fetches))

    def save_plan(self) -> None:
        """Write each corpus that is not stored whole, and then the manifest."""
        for file, corpus in self.corpora.items():
            if read_corpus(self.folder.path / file) is None:
                write_corpus(self.folder.path / file, corpus)
        self.folder.save_plan(self.plan.model_dump(mode="json"))


def run_sweep(
    config: Config,
    out: Path,
    shard: Shard | None,
    ray: str | None,
    progress: Progress,
    publish: Callable[[RunFolder, RunReport], None],
) -> RunReport:
    """Run a sweep. A shard only translates; a whole sweep ends by calling `publish`, while it has the folder alone."""
    folder = RunFolder(out)
    folder.manifest()
    with folder.in_use(shared=shard is not None), contextlib.ExitStack() as cleanup:
        pool: Pool = LocalPool()
        with folder.planning():
            sweep = Sweep(config, folder, shard, progress)
            if ray:
                from babelgap.sweep.ray_pool import RayPool

                pool = cleanup.enter_context(contextlib.closing(RayPool(ray)))
            sweep.hindrances(pool).raise_any()
            if not shard and not ray and len(sweep.summaries) < len(sweep.cells):
                sweep.download(progress, translators=False)
            sweep.save_plan()
        reused = dict(sweep.stored)
        _warn_of_unnamed_builds(sweep)
        causes = _translate(sweep, pool, progress)
        if shard:
            return RunReport(cells=[], boards=[], failures=_record_failures(sweep, causes))
        causes |= _evaluate(sweep, causes, pool, progress)
        summaries = [sweep.summaries[cell.id] for cell in sweep.cells if cell.id in sweep.summaries]
        report = RunReport(
            cells=[summary | {"reused": reused[summary["folder"]]} for summary in summaries],
            boards=make_boards(sweep.evaluator, StoredRun(out), summaries),
            failures=_record_failures(sweep, causes),
        )
        if config.gate:
            report["gate"] = gate_of_run(config.gate, config.baselines, sweep.plan.systems, StoredRun(out), report)
        publish(folder, report)
        return report


def _warn_of_unnamed_builds(sweep: Sweep) -> None:
    """Name the servers whose stored translations are reused, though nothing shows that they are the same build."""
    reused = [cell for cell in sweep.cells if sweep.stored[cell.id]]
    models = {cell.planned.model for cell in reused if sweep.system(cell).may_change_unseen}
    if models:
        logging.getLogger("babelgap").warning(
            "Stored translations are reused for %s. If a server has another build now, name it as `revision`.",
            ", ".join(sorted(models)),
        )


def _record_failures(sweep: Sweep, causes: Causes) -> list[FailedCell]:
    """Note in each cell why it is incomplete, or that it is not, and list those that are."""
    failures = []
    for cell in sweep.cells:
        cause = causes.get(cell.id)
        with contextlib.suppress(OSError):  # a full disk must not hide the causes
            cell.set_failure(cause)
        if cause:
            planned = cell.planned
            failures.append(FailedCell(model=planned.model, corpus=planned.corpus, pair=planned.pair, cause=cause))
    return failures


def _run(pool: Pool, jobs: Sequence[Job], progress: Progress) -> Causes:
    """Run jobs in a pool, and pass on the progress that their workers write."""
    readers = [StatusReader(job) for job in jobs]

    def tick() -> None:
        """Report the progress of each job whose worker has written any."""
        for job, reader in zip(jobs, readers, strict=True):
            done = reader.done()
            if done is not None:
                progress(job.subject, done, sum(cell.segments for cell in job.plan.cells))

    causes = pool.run(jobs, tick)
    for reader in readers:
        reader.clear()
    return causes


def _translate(sweep: Sweep, pool: Pool, progress: Progress) -> Causes:
    """Translate what is not stored yet, and say why each cell that is still incomplete is so."""
    jobs = sweep.jobs
    causes = Causes()
    for cell in sweep.pending:
        if sweep.system(cell).prompt:
            continue
        try:
            with cell.lock():
                cell.fold_journal(sweep.without_engine(cell))
            sweep.stored[cell.id] = cell.size
        except InputError as error:
            causes[cell.id] = str(error)
    if jobs:
        causes |= _run(pool, jobs, progress)
    stopped = sweep.stopped()
    by_document = [cell for cell in sweep.pending if cell.planned.unit == "document" and cell.id not in stopped]
    for done, cell in enumerate(by_document):
        progress("Aligning", done, len(by_document))
        try:
            cut_documents(cell, sweep.aligner)
        except BabelgapError as error:
            causes[cell.id] = str(error)
        progress("Aligning", done + 1, len(by_document))
    sweep.aligner.release()
    sweep.stored |= {cell.id: len(cell.replies()) for cell in sweep.pending}
    incomplete = Causes()
    for cell in sweep.pending:
        cause = causes.get(cell.id, "its worker saved nothing for them")
        incomplete[cell.id] = f"{cell.size - sweep.stored[cell.id]} of {cell.size} segments are not translated: {cause}"
    return incomplete | stopped


def _evaluate(sweep: Sweep, failed: Causes, pool: Pool, progress: Progress) -> Causes:
    """Clean, score and sum up each cell that has no summary, and say why any could not be.

    An incomplete cell is not scored: batches go by length, so what it has is no fair sample.
    """
    evaluator = sweep.evaluator
    cells = [cell for cell in sweep.cells if cell.id not in failed and cell.id not in sweep.summaries]
    for cell in cells:
        with cell.lock():
            cell.fold_journal()
            cell.drop_damaged()
    evaluator.clean(cells)
    cells = [cell for cell in cells if cell.id not in evaluator.causes]
    model_jobs = sweep.model_jobs(cells, pool.scoring_workers)
    judge_jobs = sweep.judge_jobs(cells)
    in_jobs = {name for job in (*model_jobs, *judge_jobs) for name in job.scorers}
    here = [name for name in sweep.plan.scorers if name not in in_jobs]
    waiting = [name for name in here if cells and in_jobs.intersection(evaluator.scorer(cells[0].pair, name).after)]
    evaluator.score(cells, [name for name in here if name not in waiting])
    for jobs in (model_jobs, *([job] for job in judge_jobs)):
        evaluator.causes = _run(pool, jobs, progress) | evaluator.causes
    evaluator.score(cells, waiting)
    for place, cell in enumerate(cells, 1):
        sweep.summaries[cell.id] = summarise_cell(evaluator, cell, sweep.system(cell))
        if cell.id not in evaluator.causes:
            cell.save_summary(summary_key(evaluator, cell), sweep.summaries[cell.id])
        progress("Intervals", place, len(cells))
    return evaluator.causes
