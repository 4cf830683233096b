"""A job's own process: the job comes in on standard input, and the causes of any failures go out as one line."""

import contextlib
import json
import logging
import os
import signal
import sys
import threading
import time
import traceback
from functools import cache
from pathlib import Path

from babelgap.engines.hub import Pins
from babelgap.errors import describe
from babelgap.evaluation.pipeline import Causes, Evaluator
from babelgap.quiet import quiet_libraries
from babelgap.scorers.base import Shared
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.job_status import StatusWriter
from babelgap.sweep.jobs import Job
from babelgap.sweep.processes import SAVING_SECONDS
from babelgap.sweep.translator import translate


def _end(*_: object) -> None:
    """The group includes vLLM's own processes."""
    os.killpg(0, signal.SIGKILL)


def _end_with_parent(lifeline: int) -> None:
    """Standard input closes when the parent ends, however it ends. An engine holds the signal while it saves."""
    while os.read(lifeline, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(SAVING_SECONDS)
    _end()


def _work(job: Job, causes: Causes) -> None:
    status = StatusWriter(job)
    logging.getLogger("babelgap").handlers = [status, logging.StreamHandler()]
    if not job.scorers:
        return translate(job, status.report, causes)
    folder, plan = RunFolder(Path(job.folder)), job.plan
    shared, corpus_of = Shared(Pins(plan.revisions), folder.path), cache(folder.corpus)
    evaluator = Evaluator(plan, shared, {}, lambda task, done, total: status.report(done), tolerant=True)
    evaluator.score([StoredCell(folder, cell, corpus_of) for cell in plan.cells], job.scorers)
    return causes.update(evaluator.causes)


def main() -> None:
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # libraries print
    job = Job.model_validate_json(sys.stdin.buffer.readline())
    signal.signal(signal.SIGTERM, _end)
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    quiet_libraries()
    causes: Causes = {}
    try:
        _work(job, causes)
    except Exception as error:
        with contextlib.suppress(OSError):  # the disk may be full
            traceback.print_exc()
        causes = job.failed(describe(error)) | causes
    answer.write(json.dumps(causes) + "\n")
    answer.flush()


if __name__ == "__main__":
    main()
