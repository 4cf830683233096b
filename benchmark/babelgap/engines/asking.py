"""Asking a model, storing each reply as it comes, and asking again for what is lacking or cannot be read."""

from collections import Counter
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
        waiting, failures = {(request.group, request.id): request for request in requests}, list[Failure]()
        try:
            for results in self._engine().generate(list(waiting.values())) if waiting and not self._given_up else ():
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
        self._journal, self._asker, self._stamp = journal, asker, dict(stamp or {})
        self.rows: dict[str, dict[str, Any]] = {}
        self.causes: dict[str, str] = {}  # why a request got no reply
        seen: Counter[str] = Counter()
        for row in (row for row in journal.rows() if "key" in row):
            # Format 1 stored all of the bias judge's tries under one key, with their text under `reply`.
            self.rows[request_id(row["key"], seen[row["key"]] if "reply" in row else 0)] = row
            seen[row["key"]] += 1

    def get(self, request: Request) -> Reply | None:
        if (row := self.rows.get(request.id)) is None:
            return None
        details = {name: row[name] for name in _DETAILS if name in row}
        calls = tuple(ToolCall(*call) for call in row.get("calls", ()))
        return request.reply(row.get("text", row.get("reply")), tool_calls=calls, **details)

    def fill(self, requests: Sequence[Request], task: str, progress: Progress) -> None:
        waiting = {each.id: each for each in requests if each.id not in self.rows and each.id not in self.causes}
        done = len(requests) - len(waiting)

        def save(replies: list[Reply]) -> None:
            nonlocal done
            rows = [
                {"key": reply.id, "text": reply.text, "calls": list(map(astuple, reply.tool_calls)), **self._stamp}
                | {name: getattr(reply, name) for name in _DETAILS}
                for reply in replies
            ]
            if rows:
                self._journal.append(rows)
            self.rows |= {row["key"]: row for row in rows}
            progress(task, done := done + len(rows), len(requests))

        self.causes |= {each.id: each.cause for each in self._asker.ask(list(waiting.values()), save)}

    def readings(
        self,
        questions: Sequence[Callable[[int], Request]],
        read: Callable[[str], T | None],
        tries: int,
        progress: Progress,
    ) -> list[T | str]:
        """What `read` makes of each one's reply, or why there is nothing. A question makes the request for a try."""
        found: dict[int, T | str] = {}
        for attempt in range(tries):
            requests = {place: question(attempt) for place, question in enumerate(questions) if place not in found}
            self.fill(list(requests.values()), f"Judging, try {attempt + 1}" if attempt else "Judging", progress)
            for place, request in requests.items():
                if (reply := self.get(request)) is None:  # it has had its retries
                    found[place] = "The judge has not replied."
                elif reply.input_cut or reply.finish in ("blocked", "too_long"):  # part of a text is not the text
                    found[place] = (
                        f"The judge could not take it: {'blocked' if reply.finish == 'blocked' else 'too long'}."
                    )
                elif (reading := read(reply.text or "")) is not None:
                    found[place] = reading
        return [found.get(place, f"No readable verdict in {tries} tries.") for place in range(len(questions))]
