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

from babelgap.errors import describe
from babelgap.evaluation.pipeline import Causes
from babelgap.processors import limit_threads
from babelgap.quiet import quiet_libraries
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.job_status import StatusWriter
from babelgap.sweep.jobs import Job
from babelgap.sweep.processes import SAVING_SECONDS
from babelgap.sweep.translator import translate

# File descriptors.
_STANDARD_INPUT = 0
_STANDARD_OUTPUT = 1
_STANDARD_ERROR = 2


def _kill_process_group(*_: object) -> None:
    """Kill this process and those that it started, such as vLLM's. It also serves as a signal handler."""
    os.killpg(0, signal.SIGKILL)


def _end_with_parent(standard_input: int) -> None:
    """Wait until standard input closes, as it does however the parent ends, and then end this worker."""
    while os.read(standard_input, 1):
        pass
    # An engine holds this signal back while it saves, so it gets some time before it is killed.
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(SAVING_SECONDS)
    _kill_process_group()


def _work(job: Job, causes: Causes) -> None:
    """Translate or score the job's cells, and add the cause of each failure to `causes`."""
    status = StatusWriter(job)
    logging.getLogger("babelgap").handlers = [status, logging.StreamHandler()]
    if job.scorers:
        causes.update(_score(job, status))
    else:
        translate(job, status.report, causes)


def _score(job: Job, status: StatusWriter) -> Causes:
    """Score the job's cells with its scorers, and give the causes of any failures."""
    folder = RunFolder(Path(job.folder))
    corpus_of = cache(folder.corpus)
    evaluator = job.plan.evaluator(folder, {}, lambda task, done, total: status.report(done))
    cells = [StoredCell(folder, cell, corpus_of) for cell in job.plan.cells]
    evaluator.score(cells, job.scorers)
    return evaluator.causes


def main() -> None:
    """Read a job from standard input, do it, and write the causes of its failures as a line of JSON."""
    # Libraries print. So the real standard output is kept for the answer, and what they print goes to the log.
    answer = os.fdopen(os.dup(_STANDARD_OUTPUT), "w")
    os.dup2(_STANDARD_ERROR, _STANDARD_OUTPUT)
    job = Job.model_validate_json(sys.stdin.buffer.readline())
    signal.signal(signal.SIGTERM, _kill_process_group)
    threading.Thread(target=_end_with_parent, args=[os.dup(_STANDARD_INPUT)], daemon=True).start()
    quiet_libraries()
    limit_threads()
    causes: Causes = {}
    try:
        _work(job, causes)
    except Exception as error:
        with contextlib.suppress(OSError):  # the disk may be full
            traceback.print_exc()
        causes = job.failed(describe(error)) | causes  # a cell that has a cause of its own keeps it
    answer.write(json.dumps(causes) + "\n")
    answer.flush()


if __name__ == "__main__":
    main()
