"""A product's own gateway: POST /generate with a prompt and a locale, which gives back text and tool calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import Failure, Request, chat_turns
from babelgap.engines.remote.completions import BLOCKED_FINISHES, CUT_FINISHES, model_name, token_count, tool_call
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import JsonClient
from babelgap.engines.settings import GatewaySettings
from babelgap.files.writing import storable
from babelgap.records import Finish, Reply


class GatewayEngine:
    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings
        self._client = JsonClient(settings)

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Send each request to the gateway, several at once, and yield results as they come."""
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request) -> Reply:
        """Post one request to /generate, and give its reply with the time that it took."""
        body = _gateway_body(request) | self._settings.extra_body
        reply, seconds = self._client.post("/generate", body, partial(read_gateway_reply, request))
        return replace(reply, seconds=seconds)


def _gateway_body(request: Request) -> dict[str, Any]:
    """Give the JSON body for a gateway: a prompt and a locale, and whichever optional fields the request has.

    A conversation sends its last user turn as the prompt, and all turns as `messages`. The turns of a translation,
    which are its examples and its source, are joined into one prompt.
    """
    system = next((message.content for message in request.messages if message.role == "system"), None)
    turns = [message for message in request.messages if message.role != "system"]
    is_conversation = len(turns) > 1 and not request.pair
    if is_conversation:
        prompt = next(turn.content for turn in reversed(turns) if turn.role == "user")
    else:
        prompt = "\n\n".join(turn.content for turn in turns)
    locale = request.pair.target.tag.replace("_", "-") if request.pair else request.locale
    body: dict[str, Any] = {"prompt": prompt, "locale": locale}
    if system:
        body["system"] = system
    if request.tools:
        body["tools"] = list(request.tools)
    if request.json_schema:
        body["schema"] = request.json_schema
    if is_conversation:
        body["messages"] = chat_turns(turns)
    return body


def read_gateway_reply(request: Request, output: Any) -> Reply:
    """Read a gateway's JSON output as the reply to a request. Raise on anything that is not an answer."""
    calls = tuple(tool_call(call) for call in output.get("toolCalls") or ())
    finish = _finish(output)
    if finish == "blocked":
        text = None
    elif calls:
        text = storable(output.get("text") or "")
    else:
        text = storable(output["text"])
    usage = output.get("usage") or {}
    return request.reply(
        text,
        finish,
        served_by=model_name(output),
        input_tokens=token_count(usage.get("inputTokens")),
        output_tokens=token_count(usage.get("outputTokens")),
        tool_calls=calls,
    )


def _finish(output: Any) -> Finish:
    """Tell from a gateway's `finishReason` whether its reply was blocked, was cut off or ended by itself."""
    reason = str(output.get("finishReason") or "").lower()
    if reason.startswith(BLOCKED_FINISHES):
        return "blocked"
    return "length" if reason in CUT_FINISHES else "stop"
