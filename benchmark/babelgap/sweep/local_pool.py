"""Running jobs on this machine: one for each GPU or group of GPUs, one on the CPU, and one for each endpoint."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from babelgap.engines.local.devices import visible_gpus
from babelgap.engines.settings import ServerSettings, TransformersSettings
from babelgap.errors import require_extra
from babelgap.evaluation.pipeline import Causes
from babelgap.sweep.jobs import Job
from babelgap.sweep.processes import run_job

TICK_SECONDS = 0.5


class LocalPool:
    has_own_gpus = False

    def check(self, job: Job) -> None:
        if job.engine and job.engine.engine in ("vllm", "ctranslate2"):
            require_extra(job.engine.engine)
        if isinstance(job.engine, TransformersSettings) and job.engine.adapter:
            require_extra("peft")
        job.gpus(len(visible_gpus()))

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes:
        gpus, stop = visible_gpus(), threading.Event()
        # The widest first: later, it might wait long for enough cards to be free at once.
        waiting = sorted(jobs, key=lambda job: -job.gpus(len(gpus)))
        running: dict[Future[Causes], list[str]] = {}
        causes: Causes = {}
        with ThreadPoolExecutor(max(1, len(jobs))) as threads:
            try:
                while waiting or running:
                    for job in list(waiting):
                        claim = _claim(job, gpus, {name for names in running.values() for name in names})
                        if claim:
                            waiting.remove(job)
                            running[threads.submit(run_job, job, _environment(job, claim, gpus), stop)] = claim
                    for finished in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
                        causes |= finished.result()
                        del running[finished]
                    tick()
            finally:
                stop.set()
        return causes


def _claim(job: Job, gpus: Sequence[str], taken: set[str]) -> list[str] | None:
    """What the job would hold, if that is free."""
    count = job.gpus(len(gpus))
    if isinstance(job.engine, ServerSettings):
        wanted = [job.engine.address]  # so that the concurrency and the rate limit hold for the server
    elif not count:
        wanted = ["cpu"]
    elif ":" in job.device:
        wanted = [gpus[min(int(job.device.partition(":")[2]), len(gpus) - 1)]]
    else:
        wanted = [gpu for gpu in gpus if gpu not in taken][:count]
    return wanted if len(wanted) >= count and taken.isdisjoint(wanted) else None


def _environment(job: Job, claim: list[str], gpus: Sequence[str]) -> dict[str, str]:
    if not gpus or ":" in job.device:
        return {}
    return {"CUDA_VISIBLE_DEVICES": ",".join(name for name in claim if name in gpus)}
