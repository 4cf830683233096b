"""Taking a model's reasoning out of its reply, for translations, judges and parity answers alike."""

from functools import cache

import regex

from babelgap.families import reasoning_marks


@cache
def _opening_mark() -> "regex.Pattern[str]":
    """Give a pattern for whatever opens reasoning, in any family of models."""
    return regex.compile("|".join(marks.opens for marks in reasoning_marks()))


@cache
def _last_closing_mark() -> "regex.Pattern[str]":
    """Give a pattern for whatever closes reasoning, which searches from the end of a text."""
    return regex.compile("|".join(marks.closes for marks in reasoning_marks()), regex.REVERSE)


def split_reasoning(reply: str, source: str = "") -> tuple[str, bool]:
    """Give a reply's answer without its reasoning, and whether the reasoning never ended.

    If the source holds such a mark too, the reply's is part of the translation.
    """
    answer = reply
    closing = _last_closing_mark().search(answer)
    if closing and not _last_closing_mark().search(source):
        answer = answer[closing.end() :]
    opening = _opening_mark().search(answer)
    if opening and not _opening_mark().search(source):
        return answer[: opening.start()], True
    return answer, False


def after_reasoning(reply: str) -> str:
    """Give a reply's answer without its reasoning."""
    answer, _ = split_reasoning(reply)
    return answer


def opened_at_end(prompt: str) -> str:
    """Give the mark with which a chat template has itself begun the reasoning, or "" if it has not."""
    prompt = prompt.rstrip()
    for mark in _opening_mark().finditer(prompt):
        if mark.end() == len(prompt):
            return mark[0]
    return ""
