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

_SAVE_SECONDS = 0.25  # how often the replies that have come are handed over to be saved
_LAST_REPLIES_SECONDS = 1.5  # how long an interrupt waits for the requests that are under way
_FAILURES_TO_GIVE_UP = 16  # in a row, within one group
_GROUPS_TO_GIVE_UP = 3  # given up with no reply between them, after which the whole server is


class _Breaker:
    """Gives up on a group after a run of failures, and on the server after several such groups in a row."""

    def __init__(self) -> None:
        self._failures_in_a_row: Counter[str] = Counter()
        self._cause_by_group: dict[str, str] = {}  # of the groups that were given up
        self._causes_since_reply: list[str] = []  # one for each group that was given up since the last reply

    def reason_to_skip(self, group: str) -> str | None:
        """Give the failure for which a group, or the whole server, was given up. None means that it is still asked."""
        if len(self._causes_since_reply) >= _GROUPS_TO_GIVE_UP:
            return self._causes_since_reply[-1]
        return self._cause_by_group.get(group)

    def record(self, result: Reply | Failure) -> None:
        """Count a failure against its group, and give the group up at the limit. A reply starts the counts anew."""
        group = result.group
        if isinstance(result, Reply):
            self._failures_in_a_row[group] = 0
            self._causes_since_reply = []
            return
        self._failures_in_a_row[group] += 1
        if self._failures_in_a_row[group] == _FAILURES_TO_GIVE_UP:
            self._cause_by_group[group] = result.cause
            self._causes_since_reply.append(result.cause)


class _RequestQueue:
    """Requests that several threads work through, and the results that they have got so far."""

    def __init__(self, requests: Sequence[Request], ask: Callable[[Request], Reply]) -> None:
        self._waiting = iter(requests)
        self._ask = ask
        self._breaker = _Breaker()
        self._lock = threading.Lock()  # over the waiting requests and the breaker
        self._results: queue.SimpleQueue[Reply | Failure] = queue.SimpleQueue()
        self.stopped = threading.Event()
        self.fatal_errors: list[Exception] = []

    def work(self) -> None:
        """Ask one request after another, until none is left or the queue is stopped. Each thread runs this."""
        while not self.stopped.is_set():
            with self._lock:
                request = next(self._waiting, None)
                if request is None:
                    return
                if cause := self._breaker.reason_to_skip(request.group):
                    self._results.put(request.failure(cause))
                    continue
            try:
                result = _result_of(request, self._ask)
            except Exception as error:
                self.fatal_errors.append(error)
                self.stopped.set()
                return
            with self._lock:
                self._breaker.record(result)
            self._results.put(result)

    def take_results(self) -> list[Reply | Failure]:
        """Give the results that have come since the last call."""
        return [self._results.get() for _ in range(self._results.qsize())]


def ask_all(
    requests: Sequence[Request], ask: Callable[[Request], Reply], concurrency: int
) -> Iterator[list[Reply | Failure]]:
    """Call `ask` for each request on `concurrency` threads, and yield the new results several times a second.

    A signal, or any error but a RequestError, ends the work once the replies that have come are yielded.
    """
    request_queue = _RequestQueue(requests, ask)
    thread_count = min(concurrency, len(requests))
    # Daemon threads, so that an interrupt does not wait for a server that hangs.
    threads = [threading.Thread(target=request_queue.work, daemon=True) for _ in range(thread_count)]
    with _signals_held() as signals:
        try:
            for thread in threads:
                thread.start()
            while threads:
                if signals:
                    request_queue.stopped.set()
                    _wait_for(threads, _LAST_REPLIES_SECONDS)
                    yield request_queue.take_results()
                    break
                _wait_for(threads, _SAVE_SECONDS)
                threads = [thread for thread in threads if thread.is_alive()]
                yield request_queue.take_results()
        finally:
            request_queue.stopped.set()
    if request_queue.fatal_errors:
        raise request_queue.fatal_errors[0]


def _result_of(request: Request, ask: Callable[[Request], Reply]) -> Reply | Failure:
    """Ask one request. A RequestError becomes a failure, and a reply that is too large to keep becomes `too_long`."""
    try:
        reply = ask(request)
    except TooLargeError:
        return request.reply(None, "too_long")
    except RequestError as error:
        return request.failure(str(error))
    characters = len(reply.text or "") + sum(len(call.arguments) for call in reply.tool_calls)
    if characters > MAX_REPLY_CHARACTERS:
        return request.reply(None, "too_long")
    return reply


def _wait_for(threads: list[threading.Thread], seconds: float) -> None:
    """Wait until all the threads have ended, but for no longer than `seconds` in all."""
    deadline = time.monotonic() + seconds
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))


@contextmanager
def _signals_held() -> Iterator[list[int]]:
    """Hold back SIGINT and SIGTERM. One that arrives is noted in the list, and takes its usual course on leaving."""
    held: list[int] = []
    usual_handlers = {}
    # Only the main thread may set a handler.
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            handler = signal.getsignal(number)
            if handler not in (None, signal.SIG_IGN):
                usual_handlers[number] = handler
    for number in usual_handlers:
        signal.signal(number, lambda arrived, _frame: held.append(arrived))
    try:
        yield held
    finally:
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])
