"""The errors that babelgap raises on purpose, and the wording they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.util import find_spec

_LIKELY_TYPO = 0.7  # the least likeness, from 0 to 1 by difflib, of a name that is suggested
_LONGEST_MESSAGE = 800  # characters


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
        """Catch an InputError that the block raises, and keep its message if it is a new one."""
        try:
            yield
        except InputError as error:
            if str(error) not in self.messages:
                self.messages.append(str(error))

    def raise_any(self) -> None:
        """Raise one InputError that lists all the faults, if there are any."""
        if len(self.messages) > 1:
            raise InputError("\n- ".join([f"There are {len(self.messages)} faults.", *self.messages]))
        if self.messages:
            raise InputError(self.messages[0])


def suggest(given: str, choices: Iterable[str]) -> str:
    """Give the closing sentences of a message about an unknown name: the nearest choice, if any is near, and all."""
    names = sorted(choices)
    listing = f"Choose from: {', '.join(names)}."
    nearest = get_close_matches(given, names, n=1, cutoff=_LIKELY_TYPO)
    if nearest:
        return f"Did you mean {nearest[0]}? {listing}"
    return listing


def require_extra(name: str) -> None:
    """Raise InputError, with the command to install it, if an extra is missing. Each is named after its module."""
    if find_spec(name) is None:
        raise InputError(f"{name} is not installed. In babelgap's checkout, run: pip install '.[{name}]'")


def describe(error: BaseException) -> str:
    """Give an error on one line, with its type where the message was not written for the user."""
    message = " ".join(str(error).split())[:_LONGEST_MESSAGE]
    if isinstance(error, BabelgapError):
        return message
    return f"{type(error).__name__}: {message}"
