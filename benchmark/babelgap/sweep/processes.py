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

_TRIES = 3  # of a job whose worker is killed by a signal
_POLL_SECONDS = 0.1
SAVING_SECONDS = 5  # for a worker that is told to stop


def run_job(job: Job, environment: Mapping[str, str], stop: threading.Event) -> Causes:
    """Run a job in a worker, and give the causes of any failures. A worker that a signal kills is started again."""
    if not (Path(job.folder) / "manifest.json").is_file():
        return job.failed(f"{job.folder} is not on the worker's machine. Put the run folder on a shared file system")
    for attempt in range(1, _TRIES + 1):
        is_last_try = attempt == _TRIES
        try:
            # A system that runs out of memory kills without warning, so the last try asks for less.
            outcome = _run_once(job.changed(small_batches=is_last_try), environment, stop)
        except OSError as error:
            return job.failed(describe(error))
        if not isinstance(outcome, int):
            return outcome
        status = outcome
        was_killed = status < 0
        if not was_killed or stop.is_set():
            break
    return job.failed(f"its worker {_ending(status)}. See logs/{job.log_file.name}")


def _ending(status: int) -> str:
    """Say how a process ended. A negative exit status is the number of the signal that killed it."""
    if status >= 0:
        return f"ended with status {status}"
    ending = f"was killed by {signal.Signals(-status).name}"
    if status == -signal.SIGKILL:
        ending += ", perhaps for lack of memory"
    return ending


def _run_once(job: Job, environment: Mapping[str, str], stop: threading.Event) -> Causes | int:
    """Run a job in a new worker. Give the causes that it answers with, or its exit status if it gives no answer."""
    worker = _start_worker(job, environment)
    assert worker.stdin
    answer = b""
    try:
        with contextlib.suppress(BrokenPipeError):
            worker.stdin.write(job.model_dump_json().encode() + b"\n")
            worker.stdin.flush()
        answer = _await_answer(worker, stop)
        if not answer and not stop.is_set():
            # It is ending by itself, and killing it would hide its exit status.
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.wait(SAVING_SECONDS)
    finally:
        _end_worker(worker, seconds_to_save=0 if answer else SAVING_SECONDS)
    if answer.endswith(b"\n"):
        return dict(json.loads(answer))
    return worker.returncode


def _start_worker(job: Job, environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    """Start a worker in a process group of its own, with its standard error added to the job's log."""
    job.log_file.parent.mkdir(exist_ok=True)
    with job.log_file.open("ab") as log:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "babelgap.sweep.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | dict(environment),
            start_new_session=True,
        )


def _await_answer(worker: subprocess.Popen[bytes], stop: threading.Event) -> bytes:
    """Wait for the one line that a worker writes. It is empty if the worker ends without one, or `stop` is set."""
    assert worker.stdout
    while not stop.is_set():
        # This is asked before reading, so that an answer written just before the end is not missed.
        has_ended = worker.poll() is not None
        readable, _, _ = select.select([worker.stdout], [], [], _POLL_SECONDS)
        if readable:
            return worker.stdout.readline()
        if has_ended:
            break
    return b""


def _end_worker(worker: subprocess.Popen[bytes], seconds_to_save: float) -> None:
    """Tell a worker to end, give it some time for that, and then kill whatever is left of its process group."""
    assert worker.stdin and worker.stdout
    with contextlib.suppress(BrokenPipeError):
        worker.stdin.close()  # which tells it to save the replies that it has, and end
    with contextlib.suppress(subprocess.TimeoutExpired):
        worker.wait(seconds_to_save)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(worker.pid, signal.SIGKILL)
    worker.stdout.close()
    worker.wait()
