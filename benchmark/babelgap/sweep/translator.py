"""The translation stage of one job: what is not stored yet is generated, and saved batch by batch."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from babelgap.engines.asking import Asker
from babelgap.engines.base import Engine, Request
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine, weights_of
from babelgap.engines.settings import CTranslate2Settings, LocalSettings, TransformersSettings
from babelgap.errors import WorkError
from babelgap.evaluation.pipeline import Causes
from babelgap.languages import parse_pair
from babelgap.records import Reply, Segment
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.jobs import Job
from babelgap.sweep.requests import translation_requests
from babelgap.sweep.trial import reason_to_stop, trial_segments

_SMALL_BATCH_TOKENS = 2048


def translate(job: Job, report: Callable[[int], None], causes: Causes) -> None:
    """`report` is told how many of the job's segments are stored, and `causes` why any could not be."""
    folder, plan = RunFolder(Path(job.folder)), job.plan
    corpus_of = cache(folder.corpus)
    stores = {cell.folder: StoredCell(folder, cell, corpus_of) for cell in plan.cells}
    with ExitStack() as locks:
        # The worker of a killed sweep may live a moment longer, and the same shard may be started twice.
        for name in sorted(stores):
            locks.enter_context(stores[name].lock())
        segments: dict[str, dict[str, Segment]] = {}
        requests: list[Request] = []
        for cell in plan.cells:
            corpus, system = corpus_of(cell.corpus_file), plan.systems[cell.model]
            stored = stores[cell.folder].translations(corpus.segments)
            pending = [segment for segment in corpus.segments if segment.id not in stored]
            segments[cell.folder] = {segment.id: segment for segment in pending}
            assert system.prompt
            examples = corpus.spare[: system.shots]
            requests += translation_requests(
                list(map(stores[cell.folder].prompted, pending)),
                parse_pair(cell.pair),
                system.prompt,
                system.decoding,
                examples,
                cell.folder,
                system.terms,
            )
        done = sum(cell.segments for cell in plan.cells) - len(requests)
        report(done)
        left, asker = Counter(request.group for request in requests), Asker(partial(_engine, job))

        def save(replies: list[Reply]) -> None:
            nonlocal done
            for name in dict.fromkeys(reply.group for reply in replies):
                stores[name].append(own := [reply for reply in replies if reply.group == name], segments[name])
                left[name] -= len(own)
                if not left[name]:
                    stores[name].fold_journal()
            report(done := done + len(replies))

        def generate(some: list[Request]) -> None:
            causes.update({failure.group: failure.cause for failure in reversed(asker.ask(some, save))})

        trials = [[StoredCell(folder, cell, corpus_of) for cell in cells] for cells in job.trials]
        first = {(cell.id, each.id) for cells in trials for cell in cells for each in trial_segments(cell, len(cells))}
        generate([request for request in requests if (request.group, request.id) in first])
        stopped = {cells[0].planned.model for cells in trials if reason_to_stop(cells)}
        going = {cell.folder for cell in plan.cells if cell.model not in stopped}
        generate([r for r in requests if r.group in going and (r.group, r.id) not in first])


def _engine(job: Job) -> Engine:
    settings, pins = job.engine, Pins(job.plan.revisions)
    assert settings
    planned = job.plan.systems[job.plan.cells[0].model].weights
    if isinstance(settings, LocalSettings) and weights_of(settings, pins) != planned:
        raise WorkError(f"{settings.model} has changed since the sweep began")
    if job.small_batches and isinstance(settings, TransformersSettings | CTranslate2Settings):
        settings = settings.changed(batch_tokens=min(settings.batch_tokens or _SMALL_BATCH_TOKENS, _SMALL_BATCH_TOKENS))
    return open_engine(settings, pins)
