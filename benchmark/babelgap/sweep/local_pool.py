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

TICK_SECONDS = 0.5  # the longest wait between two reports of progress


class LocalPool:
    @property
    def scoring_workers(self) -> int:
        """Give one for each GPU. With one GPU or none, a worker would only add the time of its start."""
        gpu_count = len(visible_gpus())
        return gpu_count if gpu_count > 1 else 0

    def check(self, job: Job) -> None:
        """Refuse a job that needs a package, or a number of GPUs, that this machine lacks."""
        if job.engine and job.engine.engine in ("vllm", "ctranslate2"):
            require_extra(job.engine.engine)
        if isinstance(job.engine, TransformersSettings) and job.engine.adapter:
            require_extra("peft")
        job.gpus(len(visible_gpus()))

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes:
        """Run each job as soon as what it needs is free, and give the causes of failures. Call `tick` meanwhile."""
        gpus = visible_gpus()
        stop = threading.Event()
        # The job with the most GPUs goes first: later, it might wait long for enough cards to be free at once.
        waiting = sorted(jobs, key=lambda job: -job.gpus(len(gpus)))
        running: dict[Future[Causes], list[str]] = {}  # with the resources that each job holds
        causes: Causes = {}
        with ThreadPoolExecutor(max(1, len(jobs))) as threads:
            try:
                while waiting or running:
                    for job in waiting.copy():
                        taken = {resource for resources in running.values() for resource in resources}
                        resources = _free_resources_for(job, gpus, taken)
                        if resources:
                            waiting.remove(job)
                            future = threads.submit(run_job, job, _environment(job, resources, gpus), stop)
                            running[future] = resources
                    for finished in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
                        causes |= finished.result()
                        del running[finished]
                    tick()
            finally:
                stop.set()
        return causes


def _free_resources_for(job: Job, gpus: Sequence[str], taken: set[str]) -> list[str] | None:
    """Give what a job would hold while it runs: a server's address, the CPU or some GPUs. None if that is not free."""
    gpu_count = job.gpus(len(gpus))
    if isinstance(job.engine, ServerSettings):
        resources = [job.engine.address]  # so that the concurrency and the rate limit hold for the server
    elif not gpu_count:
        resources = ["cpu"]
    elif _names_its_gpu(job):
        gpu_number = int(job.device.partition(":")[2])
        resources = [gpus[gpu_number]]
    else:
        free_gpus = [gpu for gpu in gpus if gpu not in taken]
        resources = free_gpus[:gpu_count]
    if len(resources) >= gpu_count and taken.isdisjoint(resources):
        return resources
    return None


def _names_its_gpu(job: Job) -> bool:
    """Tell whether its device is one certain card, as `cuda:1` is."""
    return ":" in job.device


def _environment(job: Job, resources: list[str], gpus: Sequence[str]) -> dict[str, str]:
    """Give the variables that hide from a worker all GPUs but those that it holds."""
    if not gpus or _names_its_gpu(job):  # hiding cards would change their numbers
        return {}
    return {"CUDA_VISIBLE_DEVICES": ",".join(name for name in resources if name in gpus)}
