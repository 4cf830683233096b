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
    """Run the file of a spelling such as `mine.py:my_function`, and give the function's name and the function."""
    file, _, name = spelling.rpartition(":")
    if not Path(file).is_file():
        raise InputError(f"{spelling} names no file. Write it like mine.py:my_function.")
    definitions = call_user_function(f"Loading {file}", lambda: runpy.run_path(file))
    function = definitions.get(name)
    if not callable(function):
        raise InputError(f"{file} has no function {name}. Check the name.")
    return name, function


def call_user_function(subject: str, function: Callable[..., Any], *arguments: Any, **offered: Any) -> Any:
    """Call a user's function with the `arguments`, and with those of the `offered` keywords that it takes.

    What it prints goes to standard error, and so stays out of the results. What it raises becomes an InputError, in
    which `subject` says what was called.
    """
    try:
        keywords = _accepted_keywords(function, offered)
        with redirect_stdout(sys.stderr):
            return function(*arguments, **keywords)
    except (Exception, SystemExit) as error:
        raise InputError(f"{subject} raised {describe(error)}. Mend it.") from error


def _accepted_keywords(function: Callable[..., Any], offered: dict[str, Any]) -> dict[str, Any]:
    """Give the offered keyword arguments that a function has a parameter for. One with `**keywords` takes them all."""
    parameters = inspect.signature(function).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return offered
    return {name: value for name, value in offered.items() if name in parameters}


def one_per_segment(subject: str, returned: Any, count: int) -> list[Any]:
    """Give what a user's function returned as a list, and refuse it unless it has a value for each of the segments."""
    values = returned.tolist() if hasattr(returned, "tolist") else returned  # an array or a tensor
    if not isinstance(values, list | tuple):
        description = f"{values!r:.40}"
    elif len(values) != count:
        description = f"{len(values)} values"
    else:
        return list(values)
    raise InputError(f"{subject} returned {description} for {count} segments. Return a list with one for each.")
