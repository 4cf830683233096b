"""Any OpenAI-compatible server."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import Failure, Request, chat_turns, template_options
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import JsonClient, RequestError
from babelgap.engines.settings import EndpointSettings
from babelgap.families import Family
from babelgap.files.writing import storable
from babelgap.records import Reply, ToolCall

# The words in which servers refuse a request.
_FILTERED = re.compile(r"content[_ ](?:filter|policy|management)|invalid_prompt|prohibited_content", re.IGNORECASE)
_TOO_LONG = re.compile(
    r"context[_ ](?:length|size|window)|maximum (?:model|context) length|token count.*exceeds", re.IGNORECASE
)
_NO_SAMPLING = re.compile(r"(?:unsupported|not support).*temperature|temperature.*not support", re.IGNORECASE)
# Fields that only some of a service's models take, by the words with which it refuses them.
_OPTIONAL_FIELDS = {
    "response_format": re.compile("response.format|json.schema"),
    "reasoning_effort": re.compile("reasoning.effort"),
    "top_p": re.compile("top_p"),
}

# The finish reasons of a reply that was filtered, and of one that was cut off.
BLOCKED_FINISHES = ("content_filter", "safety", "recitation", "prohibited")
CUT_FINISHES = ("length", "max_tokens", "model_length", "repetition")

# No tokenizer puts more characters than this into a token of ordinary text.
_MOST_CHARACTERS_A_TOKEN = 8
# A server's context is usually a multiple of this many tokens.
_CONTEXT_STEP = 2048
# A count of tokens that does not fit a 32-bit integer is nonsense.
_TOKEN_COUNT_LIMIT = 2**31

logger = logging.getLogger("babelgap")


class EndpointEngine:
    def __init__(self, settings: EndpointSettings, family: Family | None = None) -> None:
        self._settings = settings
        self._profile = settings.server_profile
        self._client = JsonClient(settings)
        self._marks_reasoning = bool(family and family.reasoning)
        # The fields that this model does without, each with the request that first showed it.
        self._refused_fields: dict[str, Request] = {}

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Ask the server for a chat completion of each request, several at once, and yield results as they come."""
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request, trying_without: tuple[str, ...] = ()) -> Reply:
        """Ask for one chat completion, without the fields that the model is known to refuse or that are named."""
        body = self._body(request)
        left_out = [name for name in self._dispensable(body) if name in self._refused_fields or name in trying_without]
        for name in left_out:
            del body[name]
        try:
            reply, seconds = self._client.post("/chat/completions", body, partial(_read_completion, request))
        except RequestError as error:
            if not error.status:
                raise
            return self._after_refusal(request, body, error, trying_without)
        self._remember_refused(left_out, request)
        served_by = self._served_by(reply, left_out)
        return replace(reply, seconds=seconds, served_by=served_by, input_cut=self._was_cut(request, reply))

    def _after_refusal(
        self, request: Request, body: dict[str, Any], error: RequestError, tried_without: tuple[str, ...]
    ) -> Reply:
        """Give the reply to a request that the server has refused, or raise if there can be none.

        A filtered or over-long prompt gets a reply that says so. One with a refused field is asked again without it.
        """
        message = str(error)
        if _FILTERED.search(message):
            return request.reply(None, "blocked")
        if _TOO_LONG.search(message):
            return request.reply(None, "too_long")
        for name in self._dispensable(body):
            if _OPTIONAL_FIELDS[name].search(message):
                return self._ask(request, (*tried_without, name))
        if _NO_SAMPLING.search(message):
            raise RequestError(f"{error}. Set `reasoning: true` for this model", error.status) from error
        raise error

    def _dispensable(self, body: dict[str, Any]) -> list[str]:
        """Give the names of the fields of a request's body that may be left out if the server refuses them."""
        names = [name for name in body if name in _OPTIONAL_FIELDS and name not in self._settings.extra_body]
        # Only a top_p of 1 can go without changing what is sampled.
        return [name for name in names if name != "top_p" or body[name] == 1]

    def _remember_refused(self, fields: list[str], request: Request) -> None:
        """Note the fields without which a request succeeded, so that later ones leave them out. Warn once of each."""
        for name in fields:
            # setdefault is one step, so of several threads only one finds its own request there.
            is_first = self._refused_fields.setdefault(name, request) is request
            if is_first and name != "top_p":  # a top_p of 1 did nothing anyway
                logger.warning("%s refuses `%s`, so it is asked without.", self._settings.model, name)

    def _served_by(self, reply: Reply, left_out: list[str]) -> str | None:
        """Name the model that replied, adding "without FIELD" for each field whose absence may change a reply."""
        # The notes reach the signature, since the model was not asked as its settings say.
        notes = [f"without {name}" for name in left_out if name != "top_p"]
        if not notes:
            return reply.served_by
        return " ".join([reply.served_by or self._settings.model, *notes])

    def _was_cut(self, request: Request, reply: Reply) -> bool:
        """Tell whether a server that cuts long prompts in silence, as Ollama does, seems to have cut this one.

        The only signs are a count of tokens that is too small for the text, or that fills a context of a usual size.
        """
        tokens = reply.input_tokens
        characters = sum(len(message.content) for message in request.messages)
        if not self._profile.cuts_prompts or not tokens or characters < _CONTEXT_STEP:
            return False
        too_few_for_text = tokens * _MOST_CHARACTERS_A_TOKEN < characters
        fills_context = tokens % _CONTEXT_STEP == 0 or (tokens + 1) % _CONTEXT_STEP == 0
        return too_few_for_text or fills_context

    def _body(self, request: Request) -> dict[str, Any]:
        """Give the JSON body that asks this kind of server for a chat completion. `extra_body` has the last word."""
        profile = self._profile
        body: dict[str, Any] = {
            "model": self._settings.model,
            "messages": chat_turns(request.messages),
            profile.cap_field: request.max_tokens,
        }
        if not self._settings.reasoning:  # such models refuse sampling settings
            body |= self._sampling_fields(request)
        if profile.takes_seed and request.decoding.temperature:
            body["seed"] = request.seed
        if profile.thinking_in_template:
            body["chat_template_kwargs"] = template_options(request.decoding)
        elif request.decoding.thinking is False:
            body |= profile.no_thinking
        if request.json_schema:
            schema = {"name": "reply", "strict": True, "schema": request.json_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if request.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in request.tools]
        if self._marks_reasoning:
            body |= profile.keep_special_tokens
        return body | self._settings.extra_body

    def _sampling_fields(self, request: Request) -> dict[str, Any]:
        """Give the fields of a request's body that say how to sample and where to stop."""
        decoding = request.decoding
        fields = {"temperature": decoding.temperature} | self._profile.neutral_sampling
        # Claude refuses the two together, and without sampling top_p does nothing.
        if decoding.temperature:
            fields["top_p"] = decoding.top_p
        stops = [stop for stop in request.stop if self._profile.takes_blank_stops or stop.strip()]
        if stops:
            fields["stop"] = stops
        return fields


def _read_completion(request: Request, document: Any) -> Reply:
    """Read a chat completion as a reply. Raise on anything but a finished answer, so that it is asked for again."""
    choice = document["choices"][0]
    usage = document.get("usage") or {}
    finish_reason = str(choice.get("finish_reason") or "stop").lower()
    reply = request.reply(
        None,
        served_by=model_name(document),
        input_tokens=token_count(usage.get("prompt_tokens")),
        output_tokens=token_count(usage.get("completion_tokens")),
    )
    if finish_reason.startswith(BLOCKED_FINISHES):
        return replace(reply, finish="blocked")
    message = choice.get("message") or {}
    text = _message_text(message)
    calls = tuple(tool_call(call["function"]) for call in message.get("tool_calls") or ())
    is_cut_off = finish_reason in CUT_FINISHES
    if text is None and (calls or is_cut_off):  # thinking can use up the cap
        text = ""
    if not isinstance(text, str) or finish_reason in ("abort", "error") or document.get("error"):
        raise ValueError("no answer")
    return replace(reply, text=storable(text), finish="length" if is_cut_off else "stop", tool_calls=calls)


def _message_text(message: Any) -> Any:
    """Give a server's message as one text: its content, or its refusal if it has no content. It may be None."""
    text = message.get("content")
    if not text and message.get("refusal"):
        text = message["refusal"]
    if isinstance(text, list):
        return "".join(part["text"] for part in text if part["type"] == "text")
    return text


def model_name(document: Any) -> str | None:
    """Give the model that a server's reply says it is from, if it says so."""
    return storable(str(document["model"])) if document.get("model") else None


def tool_call(function: Any) -> ToolCall:
    """Read a tool call from a server's reply. Arguments that come as an object are written out as JSON."""
    arguments = function.get("arguments", "")
    if not isinstance(arguments, str):
        arguments = json.dumps(arguments, ensure_ascii=False)
    return ToolCall(storable(str(function["name"])), storable(arguments))


def token_count(reported: Any) -> int | None:
    """Give the count of tokens that a server reported, or None if that is no sensible count."""
    return reported if isinstance(reported, int) and 0 <= reported < _TOKEN_COUNT_LIMIT else None
