"""Users' own Python functions. Only an option or a call can name one, so that a config from elsewhere runs no code."""

import inspect
import runpy
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from babelgap.errors import InputError, describe


def load_function(spelling: str) -> tuple[str, Callable[..., Any]]:
    file, _, name = spelling.rpartition(":")
    if not Path(file).is_file():
        raise InputError(f"{spelling} names no file. Write it like mine.py:my_function.")
    found = call(f"Loading {file}", lambda: runpy.run_path(file)).get(name)
    if not callable(found):
        raise InputError(f"{file} has no function {name}. Check the name.")
    return name, found


def call(subject: str, function: Callable[..., Any], *arguments: Any, **offered: Any) -> Any:
    """With those of the `offered` arguments that it takes. What it prints stays out of the results."""
    try:
        takes = inspect.signature(function).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in takes.values())
        with redirect_stdout(sys.stderr):
            return function(
                *arguments, **{name: value for name, value in offered.items() if takes_all or name in takes}
            )
    except (Exception, SystemExit) as error:
        raise InputError(f"{subject} raised {describe(error)}. Mend it.") from error


def one_each(subject: str, returned: Any, count: int) -> list[Any]:
    values = returned.tolist() if hasattr(returned, "tolist") else returned
    if not isinstance(values, list | tuple) or len(values) != count:
        found = f"{len(values)} values" if isinstance(values, list | tuple) else f"{values!r:.40}"
        raise InputError(f"{subject} returned {found} for {count} segments. Return a list with one for each.")
    return list(values)
