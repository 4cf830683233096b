"""Running a job in a process of its own, so that its memory is freed for sure and its crash is only its own."""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path

from babelgap.errors import describe
from babelgap.evaluation.pipeline import Causes
from babelgap.sweep.jobs import Job

_TRIES = 3
_POLL_SECONDS = 0.1
SAVING_SECONDS = 5  # for a worker that is told to stop


def run_job(job: Job, environment: Mapping[str, str], stop: threading.Event) -> Causes:
    if not (Path(job.folder) / "manifest.json").is_file():
        return job.failed(f"{job.folder} is not on the worker's machine. Put the run folder on a shared file system")
    for attempt in range(1, _TRIES + 1):
        try:
            # A system that runs out of memory kills without warning, so the last try asks for less.
            outcome = _run_once(job.changed(small_batches=attempt == _TRIES), environment, stop)
        except OSError as error:
            return job.failed(describe(error))
        if not isinstance(outcome, int):
            return outcome
        status = outcome
        if status >= 0 or stop.is_set():
            break
    ending = f"was killed by {signal.Signals(-status).name}" if status < 0 else f"ended with status {status}"
    hint = ", perhaps for lack of memory" if status == -signal.SIGKILL else ""
    return job.failed(f"its worker {ending}{hint}. See logs/{job.log_file.name}")


def _run_once(job: Job, environment: Mapping[str, str], stop: threading.Event) -> Causes | int:
    """The worker's answer, or its exit status if it gave none."""
    job.log_file.parent.mkdir(exist_ok=True)
    with job.log_file.open("ab") as log:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "babelgap.sweep.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | dict(environment),
            start_new_session=True,
        )
    assert worker.stdin and worker.stdout
    answer = b""
    try:
        with contextlib.suppress(BrokenPipeError):
            worker.stdin.write(job.model_dump_json().encode() + b"\n")
            worker.stdin.flush()
        while not stop.is_set():
            ended = worker.poll() is not None
            if select.select([worker.stdout], [], [], _POLL_SECONDS)[0]:
                answer = worker.stdout.readline()
                break
            if ended:
                break
        if not answer and not stop.is_set():
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.wait(SAVING_SECONDS)
    finally:
        with contextlib.suppress(BrokenPipeError):
            worker.stdin.close()  # which tells it to save the replies that it has, and end
        with contextlib.suppress(subprocess.TimeoutExpired):
            worker.wait(0 if answer else SAVING_SECONDS)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
        worker.stdout.close()
        worker.wait()
    return dict(json.loads(answer)) if answer.endswith(b"\n") else worker.returncode
