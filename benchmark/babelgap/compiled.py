"""The decorator of the compiled kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile a function with numba. It is cached on disk, and frees the interpreter's lock for other threads."""
    return cast(F, numba.njit(cache=True, nogil=True)(function))
