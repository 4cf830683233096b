"""Asking a model, storing each reply as it comes, and asking again for what is lacking or cannot be read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from functools import cache
from typing import Any, TypeVar

from babelgap.engines.base import Engine, Failure, Request
from babelgap.errors import WorkError
from babelgap.records import Progress, Reply, ToolCall
from babelgap.store.journal import Journal

T = TypeVar("T")

_DETAILS = ("finish", "input_cut", "served_by", "input_tokens", "output_tokens", "seconds")


class Asker:
    def __init__(self, open_engine: Callable[[], Engine]) -> None:
        """The model is loaded only if there is something to ask."""
        self._engine = cache(open_engine)
        self._given_up: str | None = None

    def ask(self, requests: Sequence[Request], save: Callable[[list[Reply]], None]) -> list[Failure]:
        """Hand each batch of replies to `save`, and give the requests that got none, each with its cause.

        Once the engine has given up as a whole, it is asked nothing more.
        """
        waiting = {(request.group, request.id): request for request in requests}
        failures: list[Failure] = []
        try:
            if waiting and not self._given_up:
                for results in self._engine().generate(list(waiting.values())):
                    save([result for result in results if isinstance(result, Reply)])
                    failures += [result for result in results if isinstance(result, Failure)]
                    for result in results:
                        del waiting[result.group, result.id]
        except WorkError as error:
            self._given_up = str(error)
        return failures + [request.failure(self._given_up or "no reply came") for request in waiting.values()]


def request_id(key: str, attempt: int) -> str:
    return f"{key}/{attempt}" if attempt else key


class StoredReplies:
    """A journal of replies by the id of their request, so that none is paid for twice."""

    def __init__(self, journal: Journal, asker: Asker, stamp: Mapping[str, Any] | None = None) -> None:
        """`stamp` is stored with every new reply."""
        self._journal = journal
        self._asker = asker
        self._stamp = dict(stamp or {})
        self.rows: dict[str, dict[str, Any]] = {
            row["key"]: row for row in journal.rows() if {"key", "text"} <= row.keys()
        }
        self.causes: dict[str, str] = {}  # why a request got no reply

    def get(self, request: Request) -> Reply | None:
        """Give the stored reply to a request, if there is one."""
        row = self.rows.get(request.id)
        if row is None:
            return None
        details = {name: row[name] for name in _DETAILS if name in row}
        calls = tuple(ToolCall(*call) for call in row.get("calls", ()))
        return request.reply(row["text"], tool_calls=calls, **details)

    def fill(self, requests: Sequence[Request], task: str, progress: Progress) -> None:
        """Ask for the replies that are not stored yet, and store them. A request that has failed is not asked again."""
        waiting = {each.id: each for each in requests if each.id not in self.rows and each.id not in self.causes}
        done = len(requests) - len(waiting)

        def save(replies: list[Reply]) -> None:
            """Store one batch of replies, and report the progress."""
            nonlocal done
            rows = [self._row(reply) for reply in replies]
            if rows:
                self._journal.append(rows)
            self.rows |= {row["key"]: row for row in rows}
            done += len(rows)
            progress(task, done, len(requests))

        for failure in self._asker.ask(list(waiting.values()), save):
            self.causes[failure.id] = failure.cause

    def _row(self, reply: Reply) -> dict[str, Any]:
        calls = [astuple(call) for call in reply.tool_calls]
        details = {name: getattr(reply, name) for name in _DETAILS}
        return {"key": reply.id, "text": reply.text, "calls": calls, **self._stamp, **details}

    def readings(
        self,
        questions: Sequence[Callable[[int], Request]],
        read: Callable[[str, int], T | None],
        tries: int,
        progress: Progress,
    ) -> list[T | str]:
        """Ask each question until `read` can read its reply. Give that reading, or a sentence on why there is none.

        A question is a function from the number of a try to its request. `read` is given a reply and the place of its
        question.
        """
        settled: dict[int, T | str] = {}
        for attempt in range(tries):
            requests = {place: question(attempt) for place, question in enumerate(questions) if place not in settled}
            self.fill(list(requests.values()), f"Judging, try {attempt + 1}" if attempt else "Judging", progress)
            for place, request in requests.items():
                reading = _reading_of(self.get(request), place, read)
                if reading is not None:
                    settled[place] = reading
        return [settled.get(place, f"No readable verdict in {tries} tries.") for place in range(len(questions))]


def _reading_of(reply: Reply | None, place: int, read: Callable[[str, int], T | None]) -> T | str | None:
    """Read one reply, or say why another try would not help. Give None if another might."""
    if reply is None:  # its engine has retried it already
        return "The judge has not replied."
    if reply.finish == "blocked":
        return "The judge could not take it: blocked."
    if reply.input_cut or reply.finish == "too_long":  # a verdict on part of a text is none on the text
        return "The judge could not take it: too long."
    return read(reply.text or "", place)
