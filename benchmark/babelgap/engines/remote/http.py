"""JSON requests to one server: paced, timed out, retried, and with the key kept out of every message."""

import json
import logging
import os
import random
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, TypeVar

import httpx2

from babelgap.engines.remote.secrets import key_hider
from babelgap.engines.settings import ServerSettings
from babelgap.errors import InputError, WorkError
from babelgap.records import MAX_REPLY_CHARACTERS

T = TypeVar("T")

logger = logging.getLogger("babelgap")

# In seconds. The pause between tries doubles from the first delay up to the longest.
_FIRST_DELAY = 0.25
_LONGEST_DELAY = 60
# Of the waits that a server asks for, a notable one is announced, and one beyond the longest stops the model.
_NOTABLE_DELAY = 10
_LONGEST_STATED_DELAY = 600
# Room for the longest reply that is kept, with every character escaped.
_MOST_BYTES = 16 * MAX_REPLY_CHARACTERS

_DEEPL_NO_QUOTA_STATUS = 456
_NO_QUOTA = re.compile("Daily Limit Exceeded|403001")  # Google's and Azure's, which come with a 403
# Gemini refuses a key with a 400, which only its words tell from a bad request.
_BAD_KEY = re.compile(r"insufficient_quota|api[_ ]key(?:[_ ]| is )(?:not valid|invalid|expired)", re.IGNORECASE)
_WRONG_SETUP_STATUSES = (
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.PAYMENT_REQUIRED,
    HTTPStatus.FORBIDDEN,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.METHOD_NOT_ALLOWED,
)
# The statuses under 500 after which the same request may yet succeed.
_TRANSIENT_STATUSES = (
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.CONFLICT,
    HTTPStatus.TOO_EARLY,
    HTTPStatus.TOO_MANY_REQUESTS,
)
_GEMINI_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')


class RequestError(WorkError):
    """One request failed. `status` is set where the server refused it, and trying again would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TooLargeError(RequestError):
    """The reply is past the limit, and was not read to its end."""


class ServerRefusedError(WorkError):
    """The server will refuse every request: the key, the address, the model or the quota is wrong."""


class ForbiddenError(ServerRefusedError):
    """The server answered 403. Most mean the key by that, but some mean that a filter has flagged the input."""


@dataclass(frozen=True)
class _Setback:
    """A try that failed in such a way that the next may succeed."""

    cause: str
    stated_delay: float | None = None  # the seconds that the server asks to be left alone


def api_key(settings: ServerSettings) -> str | None:
    """Read a server's key from the environment, and check it. Give None if the settings name no key."""
    variable = settings.key_variable
    if not variable:
        return None
    key = os.environ.get(variable, "").strip()
    if not key:
        raise InputError(f"{settings.address} needs a key. Set the environment variable {variable}.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that a key cannot have. Set it again.")
    return key


class JsonClient:
    """A client for one server. Threads may share it, and then share its rate limit and its pauses."""

    def __init__(self, settings: ServerSettings, most_bytes: int = _MOST_BYTES) -> None:
        """Read the server's key, but connect to nothing yet. No reply is read beyond `most_bytes`."""
        self._settings = settings
        self._most_bytes = most_bytes
        key = api_key(settings)
        self._headers = settings.key_header(key) if key else {}
        self._hide_key = key_hider(key)
        self._per_thread = threading.local()  # holds each thread's own client, and so its connection
        self._tls = httpx2.create_ssl_context()
        self._lock = threading.Lock()  # over the two times, which are on the monotonic clock
        self._next_start = 0.0
        self._paused_until = 0.0

    def post(
        self, path: str, body: Any, read: Callable[[Any], T], query: dict[str, str] | None = None
    ) -> tuple[T, float]:
        """Post a JSON body, and give what `read` makes of the JSON reply, with the seconds that the reply took.

        It tries again, after growing pauses, if the network or the server fails or `read` raises on the reply.
        """
        address = self._settings.address
        tries = self._settings.retries + 1
        for attempt in range(tries):
            self._wait_for_turn()
            outcome = self._try_once(path, body, read, query)
            if not isinstance(outcome, _Setback):
                return outcome
            cause = outcome.cause
            stated_delay = outcome.stated_delay
            if stated_delay is not None and stated_delay > _LONGEST_STATED_DELAY:
                raise ServerRefusedError(f"{address} asks for a wait of {stated_delay:.0f} s. {cause}")
            if attempt == tries - 1:
                break
            if stated_delay is not None:
                self._pause_all(stated_delay)
            # Also where the server states a delay, which may be 0 or a date in the past.
            backoff = min(_LONGEST_DELAY, _FIRST_DELAY * 2**attempt)
            time.sleep(backoff * random.uniform(0.5, 1))
        raise RequestError(f"{address} failed {tries} times, last with {cause}")

    def _try_once(
        self, path: str, body: Any, read: Callable[[Any], T], query: dict[str, str] | None
    ) -> tuple[T, float] | _Setback:
        """Post once. Give what `read` makes of the reply and the seconds taken, or a setback that is worth a retry."""
        started = time.monotonic()
        text = ""
        try:
            response, text = self._send(path, body, query)
            if response.is_success:
                return read(json.loads(text)), time.monotonic() - started
            self._raise_if_lasting(response, text)
            return _Setback(_describe_response(response, text), _stated_delay(response, text))
        except (httpx2.HTTPError, TimeoutError) as error:
            return _Setback(self._hide_key(f"{type(error).__name__}: {error}"))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            lacking = f" (it has no `{error.args[0]}`)" if isinstance(error, KeyError) else ""
            return _Setback(f"the reply is malformed{lacking}: {text[:200]!r}")

    def _pause_all(self, seconds: float) -> None:
        """Keep every thread from sending for some seconds, with a warning if that adds much to the current pause."""
        with self._lock:
            now = time.monotonic()
            if now + seconds >= max(now, self._paused_until) + _NOTABLE_DELAY:
                logger.warning("%s asks for a wait of %.0f s. Waiting.", self._settings.address, seconds)
            self._paused_until = max(self._paused_until, now + seconds)

    def _wait_for_turn(self) -> None:
        """Sleep until any pause is over and the rate limit allows another request, and claim that turn."""
        per_minute = self._settings.requests_per_minute
        seconds_between_requests = 60 / per_minute if per_minute else 0
        while True:
            with self._lock:
                wait = max(self._next_start, self._paused_until) - time.monotonic()
                if wait <= 0:
                    self._next_start = time.monotonic() + seconds_between_requests
                    return
            time.sleep(wait)

    def _thread_client(self) -> httpx2.Client:
        """Give this thread's own HTTP client, which is made on first use."""
        # A pool that threads share is searched under one lock, which costs a tenth of the rate.
        if not hasattr(self._per_thread, "client"):
            self._per_thread.client = httpx2.Client(
                headers=self._headers, params=self._settings.query, timeout=self._settings.timeout, verify=self._tls
            )
        client: httpx2.Client = self._per_thread.client
        return client

    def _send(self, path: str, body: Any, query: dict[str, str] | None) -> tuple[httpx2.Response, str]:
        """Send one POST, and give the response and its text, read within the limits and with the key hidden."""
        client = self._thread_client()
        deadline = time.monotonic() + self._settings.timeout
        content = bytearray()
        with client.stream("POST", self._settings.address + path, json=body, params=query or None) as response:
            for chunk in response.iter_bytes():
                content += chunk
                # The client's own time-out restarts with every byte, so a server that drips would never meet it.
                if time.monotonic() > deadline:
                    raise TimeoutError("the reply did not end in time")
                if len(content) > self._most_bytes:
                    if response.is_success:
                        raise TooLargeError(f"the reply is over {self._most_bytes:,} bytes, which is the limit")
                    break
        return response, self._hide_key(content.decode(errors="replace"))

    def _raise_if_lasting(self, response: httpx2.Response, text: str) -> None:
        """Raise for an unsuccessful response, unless trying again may help.

        The error is a ServerRefusedError if every request would fail, and a RequestError if only this one does.
        """
        status = response.status_code
        address = self._settings.address
        cause = _describe_response(response, text)
        is_forbidden = status == HTTPStatus.FORBIDDEN
        if is_forbidden and "User Rate Limit Exceeded" in text:  # Google's limit for a minute
            return
        if status == _DEEPL_NO_QUOTA_STATUS or (is_forbidden and _NO_QUOTA.search(text)):
            raise ServerRefusedError(f"{address} answered {cause}. The quota is used up: raise it, or wait.")
        # Redirects are not followed: they lead to an address that the user did not choose.
        is_redirect = status < HTTPStatus.BAD_REQUEST
        if is_redirect or status in _WRONG_SETUP_STATUSES or _BAD_KEY.search(text):
            advice = "Check the address, model and key."
            if response.url.path == "/chat/completions":
                advice += " Such an address usually ends in /v1."
            error_class = ForbiddenError if is_forbidden else ServerRefusedError
            raise error_class(f"{address} answered {cause}. {advice}")
        if status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in _TRANSIENT_STATUSES:
            raise RequestError(cause, status)


def _describe_response(response: httpx2.Response, text: str) -> str:
    """Give a response's status and the start of its text on one line, for a message."""
    one_line = " ".join(text.split())
    return f"HTTP {response.status_code}: {one_line[:400]}"


def _stated_delay(response: httpx2.Response, text: str) -> float | None:
    """Give the seconds that a server asks to wait, in a header or in its text. None if it states none that parses."""
    milliseconds = response.headers.get("retry-after-ms")
    seconds_or_date = response.headers.get("retry-after")
    try:
        if milliseconds:
            return float(milliseconds) / 1000
        if seconds_or_date and seconds_or_date[0].isdigit():
            return float(seconds_or_date)
        if seconds_or_date:
            return parsedate_to_datetime(seconds_or_date).timestamp() - time.time()
    except ValueError:
        return None
    in_text = _GEMINI_DELAY.search(text)
    return float(in_text[1]) if in_text else None
