"""A sweep from start to end: plan, translate, evaluate, rank."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol, cast

from babelgap.engines.hub import Pins
from babelgap.engines.registry import parts_of
from babelgap.engines.settings import LocalSettings, ServerSettings, ServiceSettings
from babelgap.errors import Faults, InputError
from babelgap.evaluation.pipeline import Causes, Evaluator
from babelgap.evaluation.stored_run import StoredRun, cell_status
from babelgap.files.lines import reading_as
from babelgap.inputs.recorded import function_translations, recorded_translations
from babelgap.records import Progress, Reply, Segment
from babelgap.results import Cell, Cost, FailedCell, RunReport, StatusReport
from babelgap.scorers.base import Shared
from babelgap.store.corpus_file import read_corpus, write_corpus
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell, StoredCell
from babelgap.sweep.cell_results import make_boards, summarise_cell, summary_key
from babelgap.sweep.config import Config, blamed_on
from babelgap.sweep.job_status import StatusReader
from babelgap.sweep.jobs import Job, Shard, by_model
from babelgap.sweep.local_pool import LocalPool
from babelgap.sweep.plan import System
from babelgap.sweep.planning import make_plan
from babelgap.sweep.run_gate import gate_of_run
from babelgap.sweep.trial import reason_to_stop, trial_cells
from babelgap.text.cleaning.normalising import normalised


class Pool(Protocol):
    @property
    def has_own_gpus(self) -> bool:
        """Whether it has GPUs that this process cannot use itself."""

    def check(self, job: Job) -> None: ...

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes: ...


class Sweep:
    """A planned sweep, with what its folder already holds."""

    def __init__(self, config: Config, folder: RunFolder, shard: Shard | None, progress: Progress) -> None:
        """Writes nothing, and raises all the faults of the config at once."""
        manifest, faults, self.folder, self.is_shard = folder.manifest(), config.faults, folder, shard is not None
        plan, self.corpora = make_plan(config, manifest and manifest["plan"], progress)
        self._functions = {model.name: model.function for model in config.models.values()}
        shared = Shared(Pins(plan.revisions), folder.path)
        self.plan, self.evaluator = plan, Evaluator(plan, shared, config.own, progress, tolerant=True)
        cells = [self._cell(cell) for cell in plan.cells]
        for cell in cells:
            with faults.noted(), blamed_on(config.path):
                self.evaluator.scorers(cell)
            if cell.planned.recorded_file and not cell.was_scored:
                with faults.noted():
                    self.without_engine(cell)
        faults.raise_any()
        models = {name: getattr(system.engine, "model", name) for name, system in plan.systems.items()}
        self.evaluator.warn_of_rival_judges(cells[0].pair, models)
        self.plan = plan.changed(revisions=shared.pins.revisions)
        self.cells = list(map(self._cell, shard.cells(plan))) if shard else cells
        self.summaries = {c.id: found for c in self.cells if (found := c.summary(summary_key(self.evaluator, c)))}
        self.stored = {cell.id: cell.size if cell.id in self.summaries else len(cell.replies()) for cell in self.cells}
        # A model that has been scored in this folder as it is now needs no trial.
        tried = {cell.planned.model for cell in self.cells if cell.was_scored}
        own = {name: [c.planned for c in self.cells if c.planned.model == name] for name in plan.systems}
        self._trials = {
            n: trial_cells(own[n]) for n, s in plan.systems.items() if s.trial and own[n] and n not in tried
        }

    def _cell(self, planned: PlannedCell) -> StoredCell:
        return StoredCell(self.folder, planned, self.corpora.__getitem__)

    @property
    def pending(self) -> list[StoredCell]:
        return [cell for cell in self.cells if self.stored[cell.id] < cell.size]

    def system(self, cell: StoredCell) -> System:
        return self.plan.systems[cell.planned.model]

    def without_engine(self, cell: StoredCell) -> list[tuple[Reply, Segment]]:
        """The translations of a recorded system, or those that a function has yet to give."""
        name, segments = cell.planned.model, cell.segments
        if function := self._functions[name]:
            stored = cell.translations(segments)
            segments = [segment for segment in segments if segment.id not in stored]
            return list(zip(function_translations(function, segments, cell.pair, name), segments, strict=True))
        with reading_as(getattr(self.system(cell).engine, "encoding", None)):
            file = Path(str(cell.planned.recorded_file))
            return list(
                zip(recorded_translations(file, self.corpora[cell.board], cell.pair, name), segments, strict=True)
            )

    def stopped(self) -> Causes:
        """The cells of the models that have failed their trial."""
        reasons = {model: reason_to_stop(list(map(self._cell, cells))) for model, cells in self._trials.items()}
        return {cell.id: reason for cell in self.cells if (reason := reasons.get(cell.planned.model))}

    @property
    def jobs(self) -> list[Job]:
        stopped = self.stopped()
        cells = [cell.planned for cell in self.pending if self.system(cell).prompt and cell.id not in stopped]
        return [
            self._job(own[0].model, own, self.plan.systems[own[0].model].engine).changed(
                trials=tuple(trial for model, trial in self._trials.items() if any(c.model == model for c in own))
            )
            for own in by_model(self.plan, cells)
        ]

    def scoring_jobs(self, cells: Sequence[StoredCell], with_models: bool) -> list[Job]:
        """One for each scorer that asks a model, after one for all that load a model, if they are to run elsewhere."""
        found = {name: scorer for cell in cells for name, scorer in self.evaluator.scorers(cell).items()}
        planned, loading = [cell.planned for cell in cells], [n for n, each in found.items() if "model" in each.needs]
        jobs = [self._job("assess", planned, None, loading)] if loading and with_models else []
        return jobs + [self._job(name, planned, each.engine, [name]) for name, each in found.items() if each.engine]

    def _job(self, subject: str, cells: list[PlannedCell], engine: Any, scorers: Sequence[str] = ()) -> Job:
        plan = self.plan.changed(cells=cells)
        return Job(folder=str(self.folder.path.absolute()), plan=plan, subject=subject, engine=engine, scorers=scorers)

    def _all_jobs(self) -> list[Job]:
        unscored = [cell for cell in self.cells if cell.id not in self.summaries and not self.is_shard]
        return [*self.jobs, *self.scoring_jobs(unscored, with_models=False)]

    def hindrances(self, pool: Pool) -> Faults:
        """What the machines lack: keys, packages and GPUs."""
        from babelgap.engines.remote.http import api_key

        faults = Faults()
        for job in self._all_jobs():
            with faults.noted():
                pool.check(job)
                if isinstance(job.engine, ServerSettings):
                    api_key(job.engine)
        return faults

    def status(self) -> StatusReport:
        cells = [cell_status(cell.planned, self.stored[cell.id], cell.id in self.summaries) for cell in self.cells]
        return StatusReport(cells=cells, running=False, costs=[*self._characters(), *self._costs()])

    def _characters(self) -> list[Cost]:
        """What the services charge for."""
        texts: dict[str, list[str]] = {}
        for cell in (cell for cell in self.pending if isinstance(self.system(cell).engine, ServiceSettings)):
            stored = cell.translations(cell.segments)
            texts.setdefault(cell.planned.model, []).extend(
                (s.source or "").strip() for s in cell.segments if s.id not in stored
            )
        return [Cost(name=name, requests=len(own), characters=sum(map(len, own))) for name, own in texts.items()]

    def _costs(self) -> list[Cost]:
        """A translation that is yet to come is taken to be as long as its source, and unlike any other."""
        totals: dict[str, list[tuple[int, int, int]]] = {}
        for cell in (cell for cell in self.cells if cell.id not in self.summaries):
            known = {each.id: each.text for each in cell.outputs(self.evaluator.key(cell)) or ()}
            segments = [normalised(each) if self.plan.clean else each for each in cell.segments]
            texts = [known.get(each.id, f"{each.source} ") for each in segments]
            for name, scorer in self.evaluator.scorers(cell).items():
                totals.setdefault(name, []).append(scorer.cost(segments, texts))
        return [
            Cost(name=name, requests=requests, input_tokens=given, most_output_tokens=cap)
            for name, own in totals.items()
            for requests, given, cap in [map(sum, zip(*own, strict=True))]
            if requests
        ]

    def download(self, progress: Progress, translators: bool = True) -> None:
        scorers = {(n, s.signature): s for cell in self.cells for n, s in self.evaluator.scorers(cell).items()}.values()
        engines = [*(job.engine for job in self.jobs if translators), *(scorer.engine for scorer in scorers)]
        pins, fetches = self.evaluator.shared.pins, [scorer.download for scorer in scorers]
        fetches += [part.folder for each in engines if isinstance(each, LocalSettings) for part in parts_of(each, pins)]
        for place, fetch in enumerate(fetches, 1):
            fetch()
            progress("Downloading", place, len(fetches))

    def save_plan(self) -> None:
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
    """A shard only translates. A whole sweep ends by calling `publish`, while it still has the folder to itself."""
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
        causes = _translate(sweep, pool, progress)
        report = RunReport(cells=[], boards=[], failures=[])
        if not shard:
            causes |= _evaluate(sweep, causes, pool, progress)
            done = [sweep.summaries[cell.id] for cell in sweep.cells if cell.id in sweep.summaries]
            report["cells"] = [cast(Cell, {**cell, "reused": reused[cell["folder"]]}) for cell in done]
            report["boards"] = make_boards(sweep.evaluator, StoredRun(out), done)
        for cell in sweep.cells:
            with contextlib.suppress(OSError):  # a full disk must not hide the causes
                cell.set_failure(cause := causes.get(cell.id))
            if cause:
                planned = cell.planned
                report["failures"].append(
                    FailedCell(model=planned.model, corpus=planned.corpus, pair=planned.pair, cause=cause)
                )
        if not shard and config.gate:
            report["gate"] = gate_of_run(config.gate, config.baselines, StoredRun(out), report)
        if not shard:
            publish(folder, report)
        return report


def _run(pool: Pool, jobs: Sequence[Job], progress: Progress) -> Causes:
    readers = [StatusReader(job) for job in jobs]

    def tick() -> None:
        for job, reader in zip(jobs, readers, strict=True):
            if (done := reader.done()) is not None:
                progress(job.subject, done, sum(cell.segments for cell in job.plan.cells))

    causes = pool.run(jobs, tick)
    for reader in readers:
        reader.clear()
    return causes


def _translate(sweep: Sweep, pool: Pool, progress: Progress) -> Causes:
    """Why each cell that is still incomplete is so."""
    pending, jobs, causes = sweep.pending, sweep.jobs, Causes()
    for cell in (cell for cell in pending if not sweep.system(cell).prompt):
        try:
            with cell.lock():
                cell.fold_journal(sweep.without_engine(cell))
            sweep.stored[cell.id] = cell.size
        except InputError as error:
            causes[cell.id] = str(error)
    causes |= _run(pool, jobs, progress) if jobs else {}
    sweep.stored |= {cell.id: len(cell.replies()) for cell in sweep.pending}
    return {
        cell.id: f"{cell.size - sweep.stored[cell.id]} of {cell.size} segments are not translated: "
        + causes.get(cell.id, "its worker saved nothing for them")
        for cell in sweep.pending
    } | sweep.stopped()


def _evaluate(sweep: Sweep, failed: Causes, pool: Pool, progress: Progress) -> Causes:
    """An incomplete cell is not scored: batches go by length, so what it has is no fair sample."""
    evaluator, cells = sweep.evaluator, [c for c in sweep.cells if c.id not in failed and c.id not in sweep.summaries]
    for cell in cells:
        with cell.lock():
            cell.fold_journal()
            cell.drop_damaged()
    evaluator.clean(cells)
    cells = [cell for cell in cells if cell.id not in evaluator.causes]
    jobs = sweep.scoring_jobs(cells, pool.has_own_gpus)
    evaluator.score(cells, [name for name in sweep.plan.scorers if all(name not in job.scorers for job in jobs)])
    for job in jobs:
        evaluator.causes = _run(pool, [job], progress) | evaluator.causes
    for place, cell in enumerate(cells, 1):
        sweep.summaries[cell.id] = summarise_cell(evaluator, cell, sweep.system(cell))
        if cell.id not in evaluator.causes:
            cell.save_summary(summary_key(evaluator, cell), sweep.summaries[cell.id])
        progress("Intervals", place, len(cells))
    return evaluator.causes
