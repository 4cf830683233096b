"""The translation stage of one job: what is not stored yet is generated, and saved batch by batch."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from babelgap.engines.base import Engine, Failure, Request
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import CTranslate2Settings, LocalSettings, TransformersSettings
from babelgap.errors import WorkError
from babelgap.files.lines import reading_as
from babelgap.languages import parse_pair
from babelgap.records import Corpus, Segment, Translation
from babelgap.store.run_folder import RunFolder
from babelgap.sweep.jobs import Causes, Job
from babelgap.sweep.plan import Plan, PlannedCell
from babelgap.sweep.recorded import recorded_translations
from babelgap.sweep.requests import as_translation, translation_requests
from babelgap.sweep.trial import reason_to_stop, trial_segments

_SMALL_BATCH_TOKENS = 2048


def translate(job: Job, report: Callable[[int], None], causes: Causes) -> None:
    """`report` is told how many of the job's segments are stored, and `causes` why any could not be."""
    folder, plan = RunFolder(Path(job.folder)), job.plan
    stores = {cell.folder: folder.cell(cell.folder) for cell in plan.cells}
    corpus_of = cache(folder.corpus)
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
                pending, parse_pair(cell.pair), system.prompt, system.decoding, examples, cell.folder
            )
        done = sum(cell.segments for cell in plan.cells) - len(requests)
        report(done)
        left, engine = Counter(request.group for request in requests), cache(partial(_engine, job))

        def generate(some: list[Request]) -> None:
            nonlocal done
            for results in engine().generate(some) if some else ():
                batches: dict[str, list[Translation]] = {}
                for result in results:
                    if isinstance(result, Failure):
                        causes.setdefault(result.request.group, result.cause)
                    else:
                        batches.setdefault(result.request.group, []).append(as_translation(result))
                for name, translations in batches.items():
                    stores[name].append(translations, segments[name])
                    left[name] -= len(translations)
                    done += len(translations)
                    if not left[name]:
                        stores[name].fold_journal()
                report(done)

        first = {
            (cell.folder, segment.id)
            for cells in job.trials
            for cell in cells
            for segment in trial_segments(corpus_of(cell.corpus_file), len(cells))
        }
        generate([request for request in requests if (request.group, request.id) in first])
        stopped = {cells[0].model for cells in job.trials if reason_to_stop(folder, cells, corpus_of)}
        going = {cell.folder for cell in plan.cells if cell.model not in stopped}
        generate([r for r in requests if r.group in going and (r.group, r.id) not in first])


def _engine(job: Job) -> Engine:
    settings, pins = job.engine, Pins(job.plan.revisions)
    planned = job.plan.systems[job.plan.cells[0].model].weights
    if isinstance(settings, LocalSettings) and str(pins.model(settings.model, settings.revision)) != planned:
        raise WorkError(f"{settings.model} has changed since the sweep began")
    if job.small_batches and isinstance(settings, TransformersSettings | CTranslate2Settings):
        settings = settings.changed(batch_tokens=min(settings.batch_tokens or _SMALL_BATCH_TOKENS, _SMALL_BATCH_TOKENS))
    return open_engine(settings, pins)


def read_recorded(plan: Plan, cell: PlannedCell, corpus: Corpus) -> list[Translation]:
    assert cell.recorded_file
    with reading_as(getattr(plan.systems[cell.model].engine, "encoding", None)):
        return recorded_translations(Path(cell.recorded_file), corpus, parse_pair(cell.pair), cell.model)
