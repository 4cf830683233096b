"""The translation stage of one job: what is not stored yet is generated, and saved batch by batch."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from babelgap.engines.asking import Asker
from babelgap.engines.base import Engine, Request, batch_progress
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine, weights_of
from babelgap.engines.settings import CTranslate2Settings, LocalSettings, TransformersSettings
from babelgap.errors import WorkError
from babelgap.evaluation.pipeline import Causes
from babelgap.records import Reply, Segment
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.jobs import Job
from babelgap.sweep.plan import System
from babelgap.sweep.requests import translation_requests
from babelgap.sweep.trial import reason_to_stop, trial_segments

_SMALL_BATCH_TOKENS = 2048


def translate(job: Job, report: Callable[[int], None], causes: Causes) -> None:
    """Translate what a job's cells lack. `report` is told how many segments are stored, and `causes` why any is not."""
    folder = RunFolder(Path(job.folder))
    corpus_of = cache(folder.corpus)
    cells = {cell.folder: StoredCell(folder, cell, corpus_of).asked for cell in job.plan.cells}
    with ExitStack() as locks:
        # The worker of a killed sweep may live a moment longer, and the same shard may be started twice.
        for name in sorted(cells):
            locks.enter_context(cells[name].lock())
        saver = _Saver(cells, {cell.folder: cell.segments for cell in job.plan.cells}, report)
        batch_progress.set(saver.report_stored)
        requests = []
        for name, cell in cells.items():
            system = job.plan.systems[cell.planned.model]
            examples = corpus_of(cell.board).spare[: system.shots]
            requests += requests_of(cell, system, list(saver.pending[name].values()), examples)
        asker = Asker(partial(_engine, job))

        def generate(some: list[Request]) -> None:
            for failure in reversed(asker.ask(some, saver.save)):  # so that each cell is left with its first cause
                causes[failure.group] = failure.cause

        # A model first translates a few segments as a trial, and goes on only if those look like translations.
        trials = [[StoredCell(folder, cell, corpus_of).asked for cell in trial] for trial in job.trials]
        in_trial = {
            (cell.id, segment.id) for trial in trials for cell in trial for segment in trial_segments(cell, len(trial))
        }
        generate([request for request in requests if (request.group, request.id) in in_trial])
        stopped = {trial[0].planned.model for trial in trials if reason_to_stop(trial)}
        rest = [request for request in requests if (request.group, request.id) not in in_trial]
        generate([request for request in rest if cells[request.group].planned.model not in stopped])


class _Saver:
    """Stores each batch of replies in its cell, and reports how many segments are stored in all."""

    def __init__(
        self, cells: Mapping[str, StoredCell], sizes: Mapping[str, int], report: Callable[[int], None]
    ) -> None:
        """`sizes` has the segments of each cell, which are more than its requests if those are for documents."""
        self._cells = cells
        self._sizes = sizes
        self._report = report
        self.pending: dict[str, dict[str, Segment]] = {}  # by cell and id
        for name, cell in cells.items():
            stored = cell.translations(cell.segments)
            self.pending[name] = {segment.id: segment for segment in cell.segments if segment.id not in stored}
        self.report_stored()

    def save(self, replies: Sequence[Reply]) -> None:
        """Add each reply to its cell's journal, and fold the journal of a cell that is now complete."""
        for name in dict.fromkeys(reply.group for reply in replies):
            cell_replies = [reply for reply in replies if reply.group == name]
            self._cells[name].append(cell_replies, self.pending[name])
            for reply in cell_replies:
                del self.pending[name][reply.id]
            if not self.pending[name]:
                self._cells[name].fold_journal()
        self.report_stored()

    def report_stored(self, unsaved: int = 0) -> None:
        """Report the segments that are stored, with those that have ended in a batch that has not."""
        stored = unsaved
        for name, cell in self._cells.items():
            stored += self._sizes[name] * (cell.size - len(self.pending[name])) // cell.size
        self._report(stored)


def requests_of(
    cell: StoredCell, system: System, segments: Sequence[Segment], examples: Sequence[Segment]
) -> list[Request]:
    """Make the requests for some segments of a cell, each with all that its model is shown."""
    assert system.prompt
    prompted = [cell.prompted(segment) for segment in segments]
    return translation_requests(prompted, cell.pair, system.prompt, system.decoding, examples, cell.id, system.terms)


def _engine(job: Job) -> Engine:
    """Load a job's model, unless its weights have changed since the plan was made."""
    settings = job.engine
    pins = Pins(job.plan.revisions)
    assert settings
    planned = job.plan.systems[job.plan.cells[0].model].weights
    if isinstance(settings, LocalSettings) and weights_of(settings, pins) != planned:
        raise WorkError(f"{settings.model} has changed since the sweep began")
    if job.small_batches and isinstance(settings, TransformersSettings | CTranslate2Settings):
        settings = settings.changed(batch_tokens=min(settings.batch_tokens or _SMALL_BATCH_TOKENS, _SMALL_BATCH_TOKENS))
    return open_engine(settings, pins)
