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
from pathlib import Path

from babelgap.errors import describe
from babelgap.quiet import quiet_libraries
from babelgap.sweep.job_status import StatusWriter
from babelgap.sweep.jobs import Causes, Job
from babelgap.sweep.processes import SAVING_SECONDS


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
    report = status.report
    logging.getLogger("babelgap").handlers = [status, logging.StreamHandler()]
    if job.stage == "translate":
        from babelgap.sweep.translator import translate

        translate(job, report, causes)
        return
    from babelgap.store.run_folder import RunFolder
    from babelgap.sweep.assessing import Assessor

    assessor = Assessor(RunFolder(Path(job.folder)), job.plan, lambda task, done, total: report(done))
    if job.stage == "assess":
        causes |= assessor.assess(job.plan.cells)
    elif assessor.judge:
        cases = [case for cell in job.plan.cells for case in assessor.cases(cell)]
        if cause := assessor.judge.ask(cases, lambda task, done, total: report(done)):
            causes |= job.failed(cause)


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
