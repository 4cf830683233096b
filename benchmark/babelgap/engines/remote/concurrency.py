"""Many requests at once, with a stop for a server that has gone bad."""

import queue
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from babelgap.engines.base import Failure, Request
from babelgap.engines.remote.http import RequestError, TooLargeError
from babelgap.records import MAX_REPLY_CHARACTERS, Reply

_SAVE_SECONDS = 0.25
_LAST_REPLIES_SECONDS = 1.5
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
        group = result.group
        if isinstance(result, Reply):
            self._in_a_row[group], self._since_success = 0, []
            return
        self._in_a_row[group] += 1
        if self._in_a_row[group] == _FAILURES_TO_GIVE_UP:
            self._given_up[group] = result.cause
            self._since_success.append(result.cause)


@contextmanager
def _signals_held() -> Iterator[list[int]]:
    """An interrupt is noted in the list, and takes its usual course only on leaving."""
    held: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    usual = {n: handler for n in numbers if (handler := signal.getsignal(n)) not in (None, signal.SIG_IGN)}
    for number in usual:
        signal.signal(number, lambda number, _: held.append(number))
    try:
        yield held
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])


def ask_all(
    requests: Sequence[Request], ask: Callable[[Request], Reply], concurrency: int
) -> Iterator[list[Reply | Failure]]:
    """A signal, or any error but a RequestError, ends the work once the replies that have come are yielded."""
    waiting, lock, breaker, stopped = iter(requests), threading.Lock(), _Breaker(), threading.Event()
    results: queue.SimpleQueue[Reply | Failure] = queue.SimpleQueue()
    errors: list[Exception] = []

    def work() -> None:
        while not stopped.is_set():
            with lock:
                if (request := next(waiting, None)) is None:
                    return
                if cause := breaker.reason_to_skip(request.group):
                    results.put(request.failure(cause))
                    continue
            result: Reply | Failure
            try:
                result = ask(request)
                if (
                    len(result.text or "") + sum(len(call.arguments) for call in result.tool_calls)
                    > MAX_REPLY_CHARACTERS
                ):
                    result = request.reply(None, "too_long")
            except TooLargeError:
                result = request.reply(None, "too_long")
            except RequestError as error:
                result = request.failure(str(error))
            except Exception as error:
                errors.append(error)
                return stopped.set()
            with lock:
                breaker.record(result)
            results.put(result)

    # Daemon threads, so that an interrupt does not wait for a server that hangs.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(concurrency, len(requests)))]
    with _signals_held() as signals:
        try:
            for thread in threads:
                thread.start()
            while threads:
                if ending := bool(signals):
                    stopped.set()
                deadline = time.monotonic() + (_LAST_REPLIES_SECONDS if ending else _SAVE_SECONDS)
                for thread in threads:
                    thread.join(max(0, deadline - time.monotonic()))
                threads = [] if ending else [thread for thread in threads if thread.is_alive()]
                yield [results.get() for _ in range(results.qsize())]
        finally:
            stopped.set()
    if errors:
        raise errors[0]
