"""Any OpenAI-compatible server."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import Failure, Reply, Request, ToolCall
from babelgap.engines.concurrency import ask_all
from babelgap.engines.http import JsonClient, RequestError
from babelgap.engines.profiles import PROFILES
from babelgap.engines.settings import EndpointSettings
from babelgap.files.writing import storable

_FILTERED = re.compile(r"content[_ ](?:filter|policy|management)|invalid_prompt|prohibited_content", re.I)
_TOO_LONG = re.compile(r"context[_ ](?:length|size|window)|maximum (?:model|context) length|token count.*exceeds", re.I)
BLOCKED_FINISHES = ("content_filter", "safety", "recitation", "prohibited")
CUT_FINISHES = ("length", "max_tokens", "model_length", "repetition")


class EndpointEngine:
    def __init__(self, settings: EndpointSettings) -> None:
        self._settings = settings
        self._profile = PROFILES[settings.profile]
        self._client = JsonClient(settings)

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request) -> Reply:
        try:
            reply, seconds = self._client.post("/chat/completions", self._body(request), partial(_read, request))
        except RequestError as error:
            if error.status and _FILTERED.search(str(error)):
                return Reply(request, None, "blocked")
            if error.status and _TOO_LONG.search(str(error)):
                return Reply(request, None, "too_long")
            raise
        return replace(reply, seconds=seconds)

    def _body(self, request: Request) -> dict[str, Any]:
        decoding, profile = request.decoding, self._profile
        body: dict[str, Any] = {
            "model": self._settings.model,
            "messages": [{"role": message.role, "content": message.content} for message in request.messages],
            profile.cap_field: request.max_tokens,
        }
        if not self._settings.reasoning:  # such models refuse sampling settings
            body |= {"temperature": decoding.temperature, "top_p": decoding.top_p} | profile.neutral
            body |= {"stop": list(request.stop)} if request.stop else {}
        if profile.takes_seed and decoding.temperature:
            body["seed"] = request.seed
        if decoding.thinking is not None and profile.template_switch:
            body["chat_template_kwargs"] = {"enable_thinking": decoding.thinking}
        elif decoding.thinking is False:
            body["reasoning_effort"] = "none"
        if request.json_schema:
            schema = {"name": "reply", "strict": True, "schema": request.json_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if request.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in request.tools]
        return body | self._settings.extra_body


def _read(request: Request, document: Any) -> Reply:
    """Raises on anything that is not a finished answer, so that it is asked for again."""
    choice, usage = document["choices"][0], document.get("usage") or {}
    finish = str(choice.get("finish_reason") or "stop").lower()
    input_tokens, output_tokens = (token_count(usage.get(name)) for name in ("prompt_tokens", "completion_tokens"))
    served_by = storable(str(document["model"])) if document.get("model") else None
    reply = Reply(request, None, served_by=served_by, input_tokens=input_tokens, output_tokens=output_tokens)
    if finish.startswith(BLOCKED_FINISHES):
        return replace(reply, finish="blocked")
    message = choice.get("message") or {}
    text = message.get("content") or message.get("refusal") or message.get("content")
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    calls = tuple(tool_call(call["function"]) for call in message.get("tool_calls") or ())
    cut = finish in CUT_FINISHES
    if text is None and (calls or cut):  # thinking can use up the cap
        text = ""
    if not isinstance(text, str) or finish in ("abort", "error") or document.get("error"):
        raise ValueError("no answer")
    return replace(reply, text=storable(text), finish="length" if cut else "stop", tool_calls=calls)


def tool_call(function: Any) -> ToolCall:
    arguments = function.get("arguments", "")
    written = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return ToolCall(storable(str(function["name"])), storable(written))


def token_count(reported: Any) -> int | None:
    return reported if isinstance(reported, int) and 0 <= reported < 2**31 else None
