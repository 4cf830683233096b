"""JSON requests to one server: paced, timed out, retried, and with the key kept out of every message."""

import json
import logging
import os
import random
import re
import threading
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx2

from babelgap.engines.remote.secrets import key_hider
from babelgap.engines.settings import ServerSettings
from babelgap.errors import InputError, WorkError
from babelgap.records import MAX_REPLY_CHARACTERS

T = TypeVar("T")

logger = logging.getLogger("babelgap")

_FIRST_DELAY = 0.25
_LONGEST_DELAY = 60
_LONGEST_STATED_DELAY = 600
_NOTABLE_DELAY = 10
# Room for the longest reply that is kept, with every character escaped.
_MOST_BYTES = 16 * MAX_REPLY_CHARACTERS
_NO_QUOTA = re.compile("Daily Limit Exceeded|403001")  # Google's and Azure's. DeepL's is a 456
_BAD_KEY = re.compile(
    r"insufficient_quota|api[_ ]key(?:[_ ]| is )(?:not valid|invalid|expired)", re.I
)  # Gemini's is a 400


class RequestError(WorkError):
    """One request failed. `status` is set where the server refused it, and trying again would not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TooLargeError(RequestError):
    """The reply is past the limit, and was not read to its end."""


class ServerRefusedError(WorkError):
    """The server will refuse every request: the key, the address, the model or the quota is wrong."""


def api_key(settings: ServerSettings) -> str | None:
    variable = settings.key_variable
    key = os.environ.get(variable, "").strip() if variable else None
    if key == "":
        raise InputError(f"{settings.address} needs a key. Set the environment variable {variable}.")
    if key and not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that a key cannot have. Set it again.")
    return key


class JsonClient:
    def __init__(self, settings: ServerSettings, most_bytes: int = _MOST_BYTES) -> None:
        self._settings, self._most_bytes = settings, most_bytes
        key = api_key(settings)
        self._headers, self._hide_key = settings.key_header(key) if key else {}, key_hider(key)
        # A client for each thread: a shared pool is searched under one lock, which costs a tenth of the rate.
        self._clients = threading.local()
        self._tls = httpx2.create_ssl_context()
        self._lock = threading.Lock()
        self._next_start = self._paused_until = 0.0

    def post(
        self, path: str, body: Any, read: Callable[[Any], T], query: dict[str, str] | None = None
    ) -> tuple[T, float]:
        """What `read` makes of the reply, and the latency. A reply that `read` cannot make sense of is asked again."""
        for attempt in range(self._settings.retries + 1):
            self._wait_for_turn()
            started, stated = time.monotonic(), None
            try:
                response, text = self._send(path, body, query)
                if response.is_success:
                    return read(json.loads(text)), time.monotonic() - started
                cause, stated = self._refusal(response, text), _stated_delay(response, text)
            except (httpx2.HTTPError, TimeoutError) as error:
                cause = self._hide_key(f"{type(error).__name__}: {error}")
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                lacking = f" (it has no `{error.args[0]}`)" if isinstance(error, KeyError) else ""
                cause = f"the reply is malformed{lacking}: {text[:200]!r}"
            if stated is not None and stated > _LONGEST_STATED_DELAY:
                raise ServerRefusedError(f"{self._settings.address} asks for a wait of {stated:.0f} s. {cause}")
            if attempt == self._settings.retries:
                break
            if stated is not None:
                self._pause_all(stated)
            # Also where the server states a delay, which may be 0 or a date in the past.
            time.sleep(min(_LONGEST_DELAY, _FIRST_DELAY * 2**attempt) * random.uniform(0.5, 1))
        raise RequestError(f"{self._settings.address} failed {self._settings.retries + 1} times, last with {cause}")

    def _pause_all(self, seconds: float) -> None:
        with self._lock:
            now = time.monotonic()
            if now + seconds >= max(now, self._paused_until) + _NOTABLE_DELAY:
                logger.warning("%s asks for a wait of %.0f s. Waiting.", self._settings.address, seconds)
            self._paused_until = max(self._paused_until, now + seconds)

    def _wait_for_turn(self) -> None:
        gap = 60 / self._settings.requests_per_minute if self._settings.requests_per_minute else 0
        while True:
            with self._lock:
                wait = max(self._next_start, self._paused_until) - time.monotonic()
                if wait <= 0:
                    self._next_start = time.monotonic() + gap
                    return
            time.sleep(wait)

    def _send(self, path: str, body: Any, query: dict[str, str] | None) -> tuple[httpx2.Response, str]:
        if not hasattr(self._clients, "client"):
            self._clients.client = httpx2.Client(
                headers=self._headers, params=self._settings.query, timeout=self._settings.timeout, verify=self._tls
            )
        deadline, content = time.monotonic() + self._settings.timeout, bytearray()
        with self._clients.client.stream(
            "POST", self._settings.address + path, json=body, params=query or None
        ) as response:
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

    def _refusal(self, response: httpx2.Response, text: str) -> str:
        """Raises, unless trying again may help."""
        status = response.status_code
        cause = f"HTTP {status}: {' '.join(text.split())[:400]}"
        if status == 403 and "User Rate Limit Exceeded" in text:  # Google's limit for a minute
            return cause
        if status == 456 or (status == 403 and _NO_QUOTA.search(text)):
            raise ServerRefusedError(
                f"{self._settings.address} answered {cause}. The quota is used up: raise it, or wait."
            )
        # Redirects are not followed: they lead to an address that the user did not choose.
        if status in (401, 402, 403, 404, 405) or status < 400 or _BAD_KEY.search(text):
            hint = " Such an address usually ends in /v1." * (response.url.path == "/chat/completions")
            raise ServerRefusedError(
                f"{self._settings.address} answered {cause}. Check the address, model and key.{hint}"
            )
        if status < 500 and status not in (408, 409, 425, 429):
            raise RequestError(cause, status)
        return cause


def _stated_delay(response: httpx2.Response, text: str) -> float | None:
    header = response.headers.get("retry-after", "")
    try:
        if milliseconds := response.headers.get("retry-after-ms"):
            return float(milliseconds) / 1000
        if header:
            return float(header) if header[0].isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    except ValueError:
        return None
    in_body = re.search(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"', text)  # Gemini
    return float(in_body[1]) if in_body else None
