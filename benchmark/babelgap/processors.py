"""How many processors this process may use, and keeping the libraries' threads from wasting them."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CONTROL_GROUPS = Path("/sys/fs/cgroup")
# Between two operations, a library's thread spins in wait for the next, for milliseconds by default. Where another
# process has its partner's core, that makes a model dozens of times slower. These let it sleep almost at once.
_SHORT_WAITS = {"GOMP_SPINCOUNT": "2000", "KMP_BLOCKTIME": "0", "OPENBLAS_THREAD_TIMEOUT": "16"}


def cores() -> int:
    """Give the number of cores that this process may use, within its container's quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, quota_of(_CONTROL_GROUPS) or allowed)


def quota_of(control_group: Path) -> int | None:
    """Give the whole cores that a control group of version 2 or 1 allows, or None if it sets no quota."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((control_group / name).read_text() for name in names).split())
            if quota > 0:
                return max(1, math.floor(quota / period))
    return None


def limit_threads() -> None:
    """Set up the thread pools of the libraries that are yet to be imported. A variable that the user has set wins."""
    if "OMP_WAIT_POLICY" not in os.environ:
        for name, value in _SHORT_WAITS.items():
            os.environ.setdefault(name, value)
    if quota_of(_CONTROL_GROUPS):
        for name in ("OMP_NUM_THREADS", "RAYON_NUM_THREADS"):
            os.environ.setdefault(name, str(cores()))
