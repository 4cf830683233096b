"""Many requests at once, with a stop for a server that has gone bad."""

import queue
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from babelgap.engines.base import Failure, Reply, Request
from babelgap.engines.http import RequestError

_SAVE_SECONDS = 0.25
_FAILURES_TO_GIVE_UP = 16
_GROUPS_TO_GIVE_UP = 3


class _Breaker:
    """Gives up on a group after a run of failures, and on the server after several such groups in a row."""

    def __init__(self) -> None:
        self._in_a_row: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}
        self._since_success: list[str] = []

    def reason_to_skip(self, group: str) -> str | None:
        return self._since_success[-1] if len(self._since_success) >= _GROUPS_TO_GIVE_UP else self._given_up.get(group)

    def record(self, result: Reply | Failure) -> None:
        group = result.request.group
        if isinstance(result, Reply):
            self._in_a_row[group], self._since_success = 0, []
            return
        self._in_a_row[group] += 1
        if self._in_a_row[group] == _FAILURES_TO_GIVE_UP:
            self._given_up[group] = result.cause
            self._since_success.append(result.cause)


def ask_all(
    requests: Sequence[Request], ask: Callable[[Request], Reply], concurrency: int
) -> Iterator[list[Reply | Failure]]:
    """Any error but a RequestError ends the work, once the replies that are on their way have been yielded."""
    waiting, lock, breaker, stopped = iter(requests), threading.Lock(), _Breaker(), threading.Event()
    results: queue.SimpleQueue[Reply | Failure] = queue.SimpleQueue()
    errors: list[Exception] = []

    def work() -> None:
        while not stopped.is_set():
            with lock:
                if (request := next(waiting, None)) is None:
                    return
                if cause := breaker.reason_to_skip(request.group):
                    results.put(Failure(request, cause))
                    continue
            result: Reply | Failure
            try:
                result = ask(request)
            except RequestError as error:
                result = Failure(request, str(error))
            except Exception as error:
                errors.append(error)
                return stopped.set()
            with lock:
                breaker.record(result)
            results.put(result)

    # Daemon threads, so that an interrupt does not wait for a server that hangs.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(concurrency, len(requests)))]
    for thread in threads:
        thread.start()
    try:
        while threads:
            deadline = time.monotonic() + _SAVE_SECONDS
            for thread in threads:
                thread.join(max(0, deadline - time.monotonic()))
            threads = [thread for thread in threads if thread.is_alive()]
            yield [results.get() for _ in range(results.qsize())]
    finally:
        stopped.set()
    if errors:
        raise errors[0]
