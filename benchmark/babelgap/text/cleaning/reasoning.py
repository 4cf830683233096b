"""Taking a model's reasoning out of its reply, for translations, judges and parity answers alike."""

from functools import cache

import regex

from babelgap.families import reasoning_marks


@cache
def _patterns() -> "tuple[regex.Pattern[str], regex.Pattern[str]]":
    """Whatever opens reasoning, and whatever closes it, which is searched from the end."""
    marks = reasoning_marks()
    return regex.compile("|".join(m.opens for m in marks)), regex.compile("|".join(m.closes for m in marks), regex.R)


def split_reasoning(reply: str, source: str = "") -> tuple[str, bool]:
    """The answer, and whether the reasoning never ended. Marks that the `source` holds are its text."""
    opens, closes = _patterns()
    if (end := closes.search(reply)) and not closes.search(source):
        reply = reply[end.end() :]
    if (start := opens.search(reply)) and not opens.search(source):
        return reply[: start.start()], True
    return reply, False


def after_reasoning(reply: str) -> str:
    return split_reasoning(reply)[0]


def opened_at_end(prompt: str) -> str:
    """The mark with which a chat template has begun the reasoning itself, if it has."""
    prompt = prompt.rstrip()
    return next((found[0] for found in _patterns()[0].finditer(prompt) if found.end() == len(prompt)), "")
