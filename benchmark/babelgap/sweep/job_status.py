"""How far a worker has come, and its warnings. They pass through the run folder, which every machine shares."""

import contextlib
import json
import logging
from pathlib import Path

from babelgap.files.writing import TEMPORARY_SUFFIX
from babelgap.sweep.jobs import Job

logger = logging.getLogger("babelgap")


def _status_file(job: Job) -> Path:
    return job.log_file.with_name(f".{job.name}.progress")


class StatusWriter(logging.Handler):
    def __init__(self, job: Job) -> None:
        super().__init__(logging.WARNING)
        self._path, self._done, self._warnings = _status_file(job), 0, list[tuple[float, str]]()

    def emit(self, record: logging.LogRecord) -> None:
        self._warnings.append((record.created, record.getMessage()))
        self.report(self._done)

    def report(self, done: int) -> None:
        self._done, unfinished = done, self._path.with_suffix(TEMPORARY_SUFFIX)
        with self.lock or contextlib.nullcontext(), contextlib.suppress(OSError):  # the disk may be full
            unfinished.write_text(json.dumps([done, self._warnings]))
            unfinished.replace(self._path)


class StatusReader:
    def __init__(self, job: Job) -> None:
        self._job, self._shown = job, set[tuple[float, str]]()
        self.clear()

    def done(self) -> int | None:
        """None until the worker has begun. Any new warning of the worker's is logged here too."""
        try:
            done, warnings = json.loads(_status_file(self._job).read_bytes())
        except (OSError, ValueError):
            return None
        for created, message in warnings:
            if (created, message) not in self._shown:
                self._shown.add((created, message))
                logger.warning("%s: %s", self._job.subject, message)
        return int(done)

    def clear(self) -> None:
        _status_file(self._job).unlink(missing_ok=True)
