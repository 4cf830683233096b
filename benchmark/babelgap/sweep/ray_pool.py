"""Running jobs on a Ray cluster whose nodes have babelgap installed and share the run folder."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from babelgap.engines.settings import ServerSettings
from babelgap.errors import InputError, describe, require_extra
from babelgap.evaluation.pipeline import Causes
from babelgap.sweep.jobs import Job
from babelgap.sweep.local_pool import TICK_SECONDS
from babelgap.sweep.processes import run_job

_RETRIES_AFTER_A_CRASH = 3
_HIGHEST_PORT = 65535
_CONNECTING_SECONDS = 10


@dataclass(frozen=True)
class _Reservation:
    """What Ray keeps free on one node for a job."""

    gpus: int
    cpus: int

    def fits(self, node_resources: Mapping[str, float]) -> bool:
        return node_resources.get("GPU", 0) >= self.gpus and node_resources.get("CPU", 0) >= self.cpus


def _task(job_json: str) -> Causes:
    """Run a job on the node that Ray chose. Ray has set CUDA_VISIBLE_DEVICES to the cards that it reserved."""
    return run_job(Job.model_validate_json(job_json), {}, threading.Event())


class RayPool:
    def __init__(self, address: str) -> None:
        """Join the cluster at an address, unless this process is in one already."""
        require_extra("ray")
        _check_address(address)
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray: Any = ray
        self._reservations: dict[str, _Reservation] = {}  # by the job's name
        self._owns_connection = not ray.is_initialized()
        try:
            if self._owns_connection:
                ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise InputError(f"Cannot join Ray at {address} ({describe(error)}). Check `ray status`.") from error

    def close(self) -> None:
        """Leave the cluster, if it was this pool that joined it."""
        if self._owns_connection:
            self._ray.shutdown()

    @property
    def scoring_workers(self) -> int:
        """Give one for each GPU of the cluster or, if it has none, for each node."""
        return sum(self._amounts_of("GPU")) or len(self._amounts_of("CPU"))

    def check(self, job: Job) -> None:
        """Refuse a job that no node of the cluster can run."""
        self._reservation_for(job)

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes:
        """Run the jobs, one at a time for each endpoint, and give the causes of failures. Call `tick` meanwhile."""
        waiting = list(jobs)
        running: dict[Any, Job] = {}  # by Ray's reference to the task
        causes: Causes = {}
        try:
            while waiting or running:
                for job in waiting.copy():
                    if not _endpoint_is_in_use(job, running.values()):
                        waiting.remove(job)
                        causes |= self._submit(job, running)
                finished_tasks, _ = self._ray.wait(list(running), timeout=TICK_SECONDS)
                for task in finished_tasks:
                    causes |= self._result_of(task, running.pop(task))
                causes |= self._drop_stranded(running)
                tick()
        finally:
            for task in running:
                self._ray.cancel(task, force=True)
        return causes

    def _submit(self, job: Job, running: dict[Any, Job]) -> Causes:
        """Hand a job to Ray and add it to `running`. If no node can run it, give the cause of its failure instead."""
        try:
            reservation = self._reservation_for(job)
        except InputError as error:
            return job.failed(str(error))
        remote_function = self._ray.remote(_task).options(
            max_retries=_RETRIES_AFTER_A_CRASH, name=job.name, num_gpus=reservation.gpus, num_cpus=reservation.cpus
        )
        task = remote_function.remote(job.model_dump_json())
        running[task] = job
        self._reservations[job.name] = reservation
        return {}

    def _result_of(self, task: Any, job: Job) -> Causes:
        """Give the causes that a finished task returned. An error of Ray's own fails the whole job."""
        try:
            causes: Causes = self._ray.get(task)
        except self._ray.exceptions.RayError as error:
            return job.failed(describe(error))
        return causes

    def _drop_stranded(self, running: dict[Any, Job]) -> Causes:
        """Cancel the tasks that no living node fits, and give their failures. Ray would wait on them for ever."""
        nodes = self._resources_by_node()
        causes: Causes = {}
        for task, job in list(running.items()):
            reservation = self._reservations[job.name]
            if not any(reservation.fits(node) for node in nodes):
                self._ray.cancel(task, force=True)
                del running[task]
                causes |= job.failed("the cluster has lost every node that could run it")
        return causes

    def _resources_by_node(self) -> list[dict[str, float]]:
        return [node["Resources"] for node in self._ray.nodes() if node["Alive"]]

    def _amounts_of(self, resource: str) -> list[int]:
        """Give how many of a resource, such as GPU, there are on each living node that has at least one."""
        return [int(node[resource]) for node in self._resources_by_node() if node.get(resource, 0) >= 1]

    def _most_gpus_on_a_node(self) -> int:
        return max(self._amounts_of("GPU"), default=0)

    def _reservation_for(self, job: Job) -> _Reservation:
        """Work out the GPUs and CPUs to ask Ray for. Refuse a job that the cluster cannot run."""
        if ":" in job.device:
            raise InputError(f"Ray chooses the GPU, so `device: {job.device}` cannot hold. Use `device: cuda`.")
        gpus = job.gpus(self._most_gpus_on_a_node())
        if gpus or _endpoint_of(job):
            return _Reservation(gpus=gpus, cpus=0)
        cpus_by_node = self._amounts_of("CPU")
        if not cpus_by_node:
            raise InputError("No node of the Ray cluster offers a CPU. Add a worker node.")
        return _Reservation(gpus=0, cpus=min(cpus_by_node))  # a model on the CPU uses a whole node's cores


def _endpoint_of(job: Job) -> str | None:
    """Give the address of the server that a job asks, if it asks one."""
    return job.engine.address if isinstance(job.engine, ServerSettings) else None


def _endpoint_is_in_use(job: Job, running_jobs: Iterable[Job]) -> bool:
    """Tell whether a job asks a server that one of the running jobs is asking."""
    endpoint = _endpoint_of(job)
    return endpoint is not None and any(_endpoint_of(other) == endpoint for other in running_jobs)


def _check_address(address: str) -> None:
    """Refuse an address at which nothing answers. Ray would start a cluster for `local`, and try others for minutes."""
    if address == "auto":
        return
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not port.isdigit() or int(port) > _HIGHEST_PORT:
        raise InputError(f"{address!r} is not a Ray address. Write HOST:PORT, or `auto` on a node of the cluster.")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=_CONNECTING_SECONDS).close()
    except OSError as error:
        raise InputError(f"Nothing answers at {address} ({error}). Start Ray there, or check the address.") from error
