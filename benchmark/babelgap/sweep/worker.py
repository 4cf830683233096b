"""A job's own process: the job comes in on standard input, and the causes of any failures go out as one line."""

import contextlib
import json
import os
import signal
import sys
import threading
import traceback
from pathlib import Path

from babelgap.errors import describe
from babelgap.quiet import quiet_libraries
from babelgap.sweep.jobs import Causes, Job
from babelgap.sweep.processes import progress_file


def _end_with_parent(lifeline: int) -> None:
    """Standard input closes when the parent ends, however it ends. The group includes vLLM's own processes."""
    while os.read(lifeline, 1):
        pass
    os.killpg(0, signal.SIGKILL)


def _work(job: Job, causes: Causes) -> None:
    def report(done: int) -> None:
        with contextlib.suppress(OSError):
            progress_file(job).write_text(str(done))

    if job.stage == "translate":
        from babelgap.sweep.translating import translate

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
