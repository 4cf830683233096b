"""The decorator of the compiled kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Cached on disk, and free of the interpreter's lock so that threads use every core."""
    return cast(F, numba.njit(cache=True, nogil=True)(function))
