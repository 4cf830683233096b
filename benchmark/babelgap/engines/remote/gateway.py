"""A product's own gateway: POST /generate with a prompt and a locale, which gives back text and tool calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import Failure, Request, chat_turns
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.endpoint import BLOCKED_FINISHES, CUT_FINISHES, token_count, tool_call
from babelgap.engines.remote.http import JsonClient
from babelgap.engines.settings import GatewaySettings
from babelgap.files.writing import storable
from babelgap.records import Reply


class GatewayEngine:
    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings
        self._client = JsonClient(settings)

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request) -> Reply:
        turns = [message for message in request.messages if message.role != "system"]
        prompt = "\n\n".join(message.content for message in turns)
        if history := chat_turns(turns) if turns[1:] and not request.pair else None:
            prompt = next(message.content for message in reversed(turns) if message.role == "user")
        locale = request.pair.target.tag.replace("_", "-") if request.pair else request.locale
        system = next((message.content for message in request.messages if message.role == "system"), None)
        optional = {"system": system, "tools": list(request.tools), "schema": request.json_schema, "messages": history}
        body = {"prompt": prompt, "locale": locale} | {name: value for name, value in optional.items() if value}
        reply, seconds = self._client.post("/generate", body | self._settings.extra_body, partial(read_output, request))
        return replace(reply, seconds=seconds)


def read_output(request: Request, output: Any) -> Reply:
    """Raises on anything that is not an answer."""
    calls = tuple(map(tool_call, output.get("toolCalls") or ()))
    finish, usage = str(output.get("finishReason") or "").lower(), output.get("usage") or {}
    blocked = finish.startswith(BLOCKED_FINISHES)
    text = (output.get("text") or "") if calls or blocked else output["text"]
    return request.reply(
        None if blocked else storable(text),
        "blocked" if blocked else "length" if finish in CUT_FINISHES else "stop",
        served_by=storable(str(output["model"])) if output.get("model") else None,
        input_tokens=token_count(usage.get("inputTokens")),
        output_tokens=token_count(usage.get("outputTokens")),
        tool_calls=calls,
    )
