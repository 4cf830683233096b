"""The errors that babelgap raises on purpose, and the wording they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import find_spec


class BabelgapError(Exception):
    """An error whose message is written for the user."""


class InputError(BabelgapError, ValueError):
    """Bad input or usage. The message gives the cause, the place and the fix."""


class WorkError(BabelgapError):
    """Work that failed on good input, and that the same command may finish later."""


class Faults:
    """Bad input, collected so that the user can mend all of it before trying again."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.messages += [] if str(error) in self.messages else [str(error)]

    def raise_any(self) -> None:
        if len(self.messages) > 1:
            raise InputError("\n- ".join([f"There are {len(self.messages)} faults.", *self.messages]))
        if self.messages:
            raise InputError(self.messages[0])


def suggest(given: str, choices: Iterable[str]) -> str:
    """The closing sentence of a message about an unknown name."""
    known = sorted(choices)
    close = get_close_matches(given, known, n=1, cutoff=0.7)
    return (f"Did you mean {close[0]}? " if close else "") + f"Choose from: {', '.join(known)}."


def require_extra(name: str) -> None:
    """Each extra is named after the module that it installs."""
    if find_spec(name) is None:
        raise InputError(f"{name} is not installed. In babelgap's checkout, run: pip install '.[{name}]'")


def describe(error: BaseException) -> str:
    """An error on one line, with its type where the message was not written for the user."""
    message = " ".join(str(error).split())[:800]
    return message if isinstance(error, BabelgapError) else f"{type(error).__name__}: {message}"
