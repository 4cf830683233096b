"""How far a worker has come, and its warnings. They pass through the run folder, which every machine shares."""

import contextlib
import json
import logging
from pathlib import Path

from babelgap.files.writing import TEMPORARY_SUFFIX
from babelgap.sweep.jobs import Job

logger = logging.getLogger("babelgap")

_TimedWarning = tuple[float, str]  # when it was logged, and its message


def _status_file(job: Job) -> Path:
    return job.log_file.with_name(f".{job.name}.progress")


class StatusWriter(logging.Handler):
    """The worker's side, which keeps its count of finished segments and all of its warnings in the status file."""

    def __init__(self, job: Job) -> None:
        super().__init__(logging.WARNING)
        self._path = _status_file(job)
        self._done = 0
        self._warnings: list[_TimedWarning] = []

    def emit(self, record: logging.LogRecord) -> None:
        """Add a logged warning to the status file."""
        self._warnings.append((record.created, record.getMessage()))
        self.report(self._done)

    def report(self, done: int) -> None:
        """Write the count of finished segments and the warnings so far. A reader never sees half of the file."""
        self._done = done
        unfinished = self._path.with_suffix(TEMPORARY_SUFFIX)
        lock = self.lock or contextlib.nullcontext()
        with lock, contextlib.suppress(OSError):  # the disk may be full
            unfinished.write_text(json.dumps([done, self._warnings]))
            unfinished.replace(self._path)


class StatusReader:
    """The sweep's side, which follows a job's status file. It begins by removing any that an earlier sweep left."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._logged_warnings: set[_TimedWarning] = set()
        self.clear()

    def done(self) -> int | None:
        """Give the worker's count of finished segments, or None until it has begun. Log its new warnings too."""
        try:
            done, warnings = json.loads(_status_file(self._job).read_bytes())
        except (OSError, ValueError):
            return None
        for created, message in warnings:
            if (created, message) not in self._logged_warnings:
                self._logged_warnings.add((created, message))
                logger.warning("%s: %s", self._job.subject, message)
        return int(done)

    def clear(self) -> None:
        """Remove the job's status file."""
        _status_file(self._job).unlink(missing_ok=True)
