"""Running jobs on a Ray cluster whose nodes have babelgap installed and share the run folder."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Sequence
from typing import Any

from babelgap.engines.settings import ServerSettings
from babelgap.errors import InputError, describe, require_extra
from babelgap.evaluation.pipeline import Causes
from babelgap.sweep.jobs import Job
from babelgap.sweep.local_pool import TICK_SECONDS
from babelgap.sweep.processes import run_job

_RETRIES_AFTER_A_CRASH = 3


def _task(job: str) -> Causes:
    """Ray has set CUDA_VISIBLE_DEVICES to the cards that it reserved."""
    return run_job(Job.model_validate_json(job), {}, threading.Event())


class RayPool:
    def __init__(self, address: str) -> None:
        require_extra("ray")
        _check_address(address)
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray: Any = ray
        self._reserved: dict[str, dict[str, int]] = {}
        self._joined = not ray.is_initialized()
        try:
            if self._joined:
                ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise InputError(f"Cannot join Ray at {address} ({describe(error)}). Check `ray status`.") from error

    def close(self) -> None:
        if self._joined:
            self._ray.shutdown()

    @property
    def has_own_gpus(self) -> bool:
        return max(self._on_each_node("GPU"), default=0) > 0

    def check(self, job: Job) -> None:
        self._needs(job)

    def run(self, jobs: Sequence[Job], tick: Callable[[], None]) -> Causes:
        waiting, running, causes = list(jobs), dict[Any, Job](), Causes()
        try:
            while waiting or running:
                for job in list(waiting):
                    if _address(job) is None or _address(job) not in map(_address, running.values()):
                        waiting.remove(job)
                        causes |= self._submit(job, running)
                for finished in self._ray.wait(list(running), timeout=TICK_SECONDS)[0]:
                    job = running.pop(finished)
                    try:
                        causes |= self._ray.get(finished)
                    except self._ray.exceptions.RayError as error:
                        causes |= job.failed(describe(error))
                causes |= self._drop_stranded(running)
                tick()
        finally:
            for task in running:
                self._ray.cancel(task, force=True)
        return causes

    def _submit(self, job: Job, running: dict[Any, Job]) -> Causes:
        try:
            needs = self._needs(job)
        except InputError as error:
            return job.failed(str(error))
        task = self._ray.remote(_task).options(max_retries=_RETRIES_AFTER_A_CRASH, name=job.name, **needs)
        running[task.remote(job.model_dump_json())] = job
        self._reserved[job.name] = needs
        return {}

    def _drop_stranded(self, running: dict[Any, Job]) -> Causes:
        """Ray would wait for ever on a task whose only fitting node has gone."""
        nodes, causes = self._nodes(), Causes()
        for task, job in list(running.items()):
            needs = self._reserved[job.name]
            if not any(
                node.get("GPU", 0) >= needs["num_gpus"] and node.get("CPU", 0) >= needs["num_cpus"] for node in nodes
            ):
                self._ray.cancel(task, force=True)
                causes |= running.pop(task).failed("the cluster has lost every node that could run it")
        return causes

    def _nodes(self) -> list[dict[str, float]]:
        return [node["Resources"] for node in self._ray.nodes() if node["Alive"]]

    def _on_each_node(self, resource: str) -> list[int]:
        return [int(node[resource]) for node in self._nodes() if node.get(resource, 0) >= 1]

    def _needs(self, job: Job) -> dict[str, int]:
        if ":" in job.device:
            raise InputError(f"Ray chooses the GPU, so `device: {job.device}` cannot hold. Use `device: cuda`.")
        gpus, cpus = job.gpus(max(self._on_each_node("GPU"), default=0)), self._on_each_node("CPU")
        if gpus or _address(job):
            return {"num_gpus": gpus, "num_cpus": 0}
        if not cpus:
            raise InputError("No node of the Ray cluster offers a CPU. Add a worker node.")
        return {"num_gpus": 0, "num_cpus": min(cpus)}  # a model on the CPU uses a whole node's cores


def _address(job: Job) -> str | None:
    return job.engine.address if isinstance(job.engine, ServerSettings) else None


def _check_address(address: str) -> None:
    """Ray would start a cluster for `local`, and try a dead address for minutes."""
    if address == "auto":
        return
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not port.isdigit() or int(port) > 65535:
        raise InputError(f"{address!r} is not a Ray address. Write HOST:PORT, or `auto` on a node of the cluster.")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except OSError as error:
        raise InputError(f"Nothing answers at {address} ({error}). Start Ray there, or check the address.") from error
