"""Any OpenAI-compatible server."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import TEMPLATE_OPTIONS, Failure, Request, chat_turns
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import JsonClient, RequestError
from babelgap.engines.remote.profiles import PROFILES
from babelgap.engines.settings import EndpointSettings
from babelgap.families import Family
from babelgap.files.writing import storable
from babelgap.records import Reply, ToolCall

_FILTERED = re.compile(r"content[_ ](?:filter|policy|management)|invalid_prompt|prohibited_content", re.I)
_TOO_LONG = re.compile(r"context[_ ](?:length|size|window)|maximum (?:model|context) length|token count.*exceeds", re.I)
BLOCKED_FINISHES = ("content_filter", "safety", "recitation", "prohibited")
CUT_FINISHES = ("length", "max_tokens", "model_length", "repetition")
# Fields that only some of a service's models take, by the words with which it refuses them.
_OPTIONAL = {
    "response_format": re.compile("response.format|json.schema"),
    "reasoning_effort": re.compile("reasoning.effort"),
    "top_p": re.compile("top_p"),
}
_NO_SAMPLING = re.compile(r"(?i)(?:unsupported|not support).*temperature|temperature.*not support")
# No tokenizer puts more characters than this into a token of ordinary text.
_MOST_CHARACTERS_A_TOKEN = 8

logger = logging.getLogger("babelgap")


class EndpointEngine:
    def __init__(self, settings: EndpointSettings, family: Family | None = None) -> None:
        self._settings = settings
        self._profile = PROFILES[settings.profile]
        self._client = JsonClient(settings)
        self._marks_reasoning = bool(family and family.reasoning)
        self._refused: dict[str, Request] = {}  # fields that this model does without, with the request that showed it

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request, trying_without: tuple[str, ...] = ()) -> Reply:
        whole = self._body(request)
        left_out = [name for name in whole if name in (*self._refused, *trying_without) and self._may_go(name, whole)]
        body = {name: value for name, value in whole.items() if name not in left_out}
        try:
            reply, seconds = self._client.post("/chat/completions", body, partial(_read, request))
        except RequestError as error:
            if not error.status:
                raise
            if _FILTERED.search(str(error)):
                return request.reply(None, "blocked")
            if _TOO_LONG.search(str(error)):
                return request.reply(None, "too_long")
            for name in (name for name in body if self._may_go(name, body) and _OPTIONAL[name].search(str(error))):
                return self._ask(request, (*trying_without, name))
            if _NO_SAMPLING.search(str(error)):
                raise RequestError(f"{error}. Set `reasoning: true` for this model", error.status) from error
            raise
        for name in left_out:
            if self._refused.setdefault(name, request) is request and name != "top_p":
                logger.warning("%s refuses `%s`, so it is asked without.", self._settings.model, name)
        # It reaches the signature, since the model was not asked as its settings say.
        notes = "".join(f" without {name}" for name in left_out if name != "top_p")
        served_by = f"{reply.served_by or self._settings.model}{notes}" if notes else reply.served_by
        return replace(reply, seconds=seconds, served_by=served_by, input_cut=self._was_cut(request, reply))

    def _may_go(self, name: str, body: dict[str, Any]) -> bool:
        return name in _OPTIONAL and name not in self._settings.extra_body and (name != "top_p" or body[name] == 1)

    def _was_cut(self, request: Request, reply: Reply) -> bool:
        """The only signs are a count that fills a context of the usual sizes, or one too small for the text."""
        count, size = reply.input_tokens, sum(len(message.content) for message in request.messages)
        if not self._profile.cuts_prompts or not count or size < 2048:
            return False
        return count * _MOST_CHARACTERS_A_TOKEN < size or (count >= 2047 and (count + 1) % 2048 <= 1)

    def _body(self, request: Request) -> dict[str, Any]:
        decoding, profile = request.decoding, self._profile
        body: dict[str, Any] = {
            "model": self._settings.model,
            "messages": chat_turns(request.messages),
            profile.cap_field: request.max_tokens,
        }
        if not self._settings.reasoning:  # such models refuse sampling settings
            # Claude refuses the two together, and without sampling top_p does nothing.
            body |= {"temperature": decoding.temperature} | profile.neutral
            body |= {"top_p": decoding.top_p} if decoding.temperature else {}
            body |= {"stop": stops} if (stops := [s for s in request.stop if profile.blank_stops or s.strip()]) else {}
        if profile.takes_seed and decoding.temperature:
            body["seed"] = request.seed
        if profile.template_switch:
            switch = {} if decoding.thinking is None else {"enable_thinking": decoding.thinking}
            body["chat_template_kwargs"] = TEMPLATE_OPTIONS | switch
        elif decoding.thinking is False:
            body |= profile.no_thinking
        if request.json_schema:
            schema = {"name": "reply", "strict": True, "schema": request.json_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if request.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in request.tools]
        return body | (profile.keep_special_tokens if self._marks_reasoning else {}) | self._settings.extra_body


def _read(request: Request, document: Any) -> Reply:
    """Raises on anything that is not a finished answer, so that it is asked for again."""
    choice, usage = document["choices"][0], document.get("usage") or {}
    finish = str(choice.get("finish_reason") or "stop").lower()
    input_tokens, output_tokens = (token_count(usage.get(name)) for name in ("prompt_tokens", "completion_tokens"))
    served_by = storable(str(document["model"])) if document.get("model") else None
    reply = request.reply(None, served_by=served_by, input_tokens=input_tokens, output_tokens=output_tokens)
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
