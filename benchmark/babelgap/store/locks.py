"""Locks that the operating system holds, so that none outlives a killed process."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from babelgap.errors import InputError

_PAUSE = 0.05


class LockedError(InputError):
    pass


@contextmanager
def locked(path: Path, *, shared: bool = False, patience: float = float("inf")) -> Iterator[None]:
    """Hold a lock on a file, after waiting up to `patience` seconds for it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        deadline = time.monotonic() + patience
        while True:
            try:
                fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise LockedError(
                        f"Another run is working in {path.parent}. Wait for it, or choose another --out."
                    ) from None
                time.sleep(_PAUSE)
            except OSError as error:
                raise InputError(
                    f"The file system of {path.parent} has no locks ({error.strerror}). "
                    "Mount it with them (Lustre: flock), or choose another --out."
                ) from error
        yield
