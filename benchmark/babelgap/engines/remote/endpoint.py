"""Any OpenAI-compatible server."""

import logging
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import ROOM_TO_THINK, Failure, Message, Request, chat_turns, template_options
from babelgap.engines.remote.completions import Completion, read_completion
from babelgap.engines.remote.concessions import Concession, conceded, fewest_first, named_in, open_concessions
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import ForbiddenError, JsonClient, RequestError
from babelgap.engines.settings import EndpointSettings
from babelgap.families import Family
from babelgap.records import Reply

# The words in which servers refuse an input. Those of the second kind may also be about the key or a setting.
_FILTERED = re.compile(r"content[_ ](?:filter|policy|management)|invalid_prompt|prohibited_content", re.IGNORECASE)
_MAYBE_FILTERED = re.compile(
    r"HTTP 451|flagged|moderat|safety|unsafe|polic(?:y|ies)|inappropriate|harmful|sensitive|guardrail|blocked|risk",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context[_ ](?:length|size|window)|maximum (?:model|context) length|token count.*exceeds|prompt is too long",
    re.IGNORECASE,
)
_HARMLESS_QUESTION = (Message("user", "Say OK."),)
_HARMLESS_CAP = 16  # the least that OpenAI takes
# After this many searches in vain, a refusal that names no setting is taken to be about its own request.
_BLIND_SEARCHES = 2

# No tokenizer puts more characters than this into a token of ordinary text.
_MOST_CHARACTERS_A_TOKEN = 8
# A server's context is usually a multiple of this many tokens.
_CONTEXT_STEP = 2048

logger = logging.getLogger("babelgap")


class EndpointEngine:
    """Asks for chat completions, and learns from the answers which settings the model takes and whether it thinks."""

    def __init__(self, settings: EndpointSettings, family: Family | None = None) -> None:
        self._settings = settings
        self._profile = settings.server_profile
        self._client = JsonClient(settings)
        self._marks_reasoning = bool(family and family.reasoning)
        self._thinks = False
        self._concessions: frozenset[Concession] = frozenset()
        self._searches_in_vain = 0
        self._search_lock = threading.Lock()  # over the last two

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Ask the server for a chat completion of each request, several at once, and yield results as they come."""
        return ask_all(requests, self._ask, self._settings.concurrency)

    def _ask(self, request: Request) -> Reply:
        """Ask one request. If the model turns out to think, ask again with room for that where it ran out."""
        if request.decoding.has_room_to_think:
            return self._negotiated(request).reply
        if self._thinks:
            return self._ask_with_room(request)
        completion = self._negotiated(request)
        if not completion.shows_thinking:
            return completion.reply
        self._thinks = True
        if completion.reply.finish != "length":
            return completion.reply
        return _with_usage_of(completion.reply, self._ask_with_room(request))

    def _ask_with_room(self, request: Request) -> Reply:
        reply = self._negotiated(replace(request, max_tokens=request.max_tokens + ROOM_TO_THINK)).reply
        return self._noted(reply, [f"with {ROOM_TO_THINK} tokens to think"])

    def _negotiated(self, request: Request) -> Completion:
        """Ask with the concessions that the model is known to need. If it refuses that, find what more it needs."""
        concessions = self._concessions
        try:
            return self._answer(request, concessions)
        except RequestError as refusal:
            if not refusal.status:
                raise
            with self._search_lock:
                if self._concessions == concessions:
                    return self._search(request, refusal)
        return self._negotiated(request)  # another thread has found some meanwhile

    def _search(self, request: Request, refusal: RequestError) -> Completion:
        """Try further concessions until the server takes the request, and keep those. Raise if none helps."""
        body, _ = conceded(self._body(request), self._concessions)
        possible = open_concessions(body, self._concessions, self._settings.extra_body)
        named = named_in(str(refusal), possible)
        unnamed = [concession for concession in possible if concession not in named]
        may_guess = self._searches_in_vain < _BLIND_SEARCHES
        attempts = list(fewest_first(named + unnamed if may_guess else named))
        if may_guess and not named:
            attempts.insert(0, frozenset())  # so that a passing fault of the server costs no setting
        for further in attempts:
            try:
                completion = self._answer(request, self._concessions | further)
            except RequestError as error:
                if not error.status:
                    raise
                continue
            if completion.reply.text is not None:  # a filter may come before the check of the settings
                self._keep(further)
            return completion
        self._searches_in_vain += 1
        raise refusal

    def _keep(self, further: frozenset[Concession]) -> None:
        self._concessions |= further
        notes = sorted(concession.note for concession in further if concession.note)
        if notes:
            logger.warning("%s refuses its settings, so it is asked %s.", self._settings.model, " and ".join(notes))

    def _answer(self, request: Request, concessions: frozenset[Concession]) -> Completion:
        """Give the completion of a request. A filtered or over-long prompt gets a reply that says so."""
        try:
            return self._complete(request, concessions)
        except ForbiddenError as error:
            return self._blocked_unless_all_are(request, concessions, error)
        except RequestError as error:
            if not error.status:
                raise
            if _FILTERED.search(str(error)):
                return Completion(request.reply(None, "blocked", input_tokens=0, output_tokens=0))
            if _TOO_LONG.search(str(error)):
                return Completion(request.reply(None, "too_long", input_tokens=0, output_tokens=0))
            if _MAYBE_FILTERED.search(str(error)):
                return self._blocked_unless_all_are(request, concessions, error)
            raise

    def _blocked_unless_all_are(
        self, request: Request, concessions: frozenset[Concession], refusal: ForbiddenError | RequestError
    ) -> Completion:
        """Tell a filtered input from a bad key or setting, by whether a harmless question is refused too."""
        harmless = replace(request, messages=_HARMLESS_QUESTION, max_tokens=_HARMLESS_CAP)
        blocked = request.reply(None, "blocked", input_tokens=0, output_tokens=0)
        try:
            answer = self._complete(harmless, concessions).reply
        except RequestError as error:
            if not error.status:
                raise
            if not isinstance(refusal, ForbiddenError):
                raise refusal from error
            return Completion(blocked)  # the server has read the settings, so it takes the key
        return Completion(replace(blocked, input_tokens=answer.input_tokens, output_tokens=answer.output_tokens))

    def _complete(self, request: Request, concessions: frozenset[Concession]) -> Completion:
        """Post one request with some concessions, and give its completion."""
        body, notes = conceded(self._body(request), concessions)
        completion, seconds = self._client.post("/chat/completions", body, partial(read_completion, request))
        reply = completion.reply
        if "stop" not in body and not completion.shows_thinking:
            reply = _ended_at_stop(reply, request.stop)
        reply = replace(reply, seconds=seconds, input_cut=self._was_cut(request, reply))
        return replace(completion, reply=self._noted(reply, notes))

    def _noted(self, reply: Reply, notes: list[str]) -> Reply:
        """Add to the name of the model that replied how it was asked otherwise than set. That reaches the signature."""
        if not notes or reply.text is None:
            return reply
        return replace(reply, served_by=" ".join([reply.served_by or self._settings.model, *notes]))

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
        if decoding.temperature:  # without sampling, top_p does nothing
            fields["top_p"] = decoding.top_p
        stops = [stop for stop in request.stop if self._profile.takes_blank_stops or stop.strip()]
        if stops:
            fields["stop"] = stops
        return fields


def _ended_at_stop(reply: Reply, stops: Sequence[str]) -> Reply:
    """End a reply at its first stop string, for a server that was not told of them."""
    text = (reply.text or "").lstrip()
    ends = [text.index(stop) for stop in stops if stop in text]
    return replace(reply, text=text[: min(ends)], finish="stop") if ends else reply


def _with_usage_of(discarded: Reply, reply: Reply) -> Reply:
    """Add to a reply the tokens of an earlier try, which were paid for too."""
    if reply.input_tokens is None or reply.output_tokens is None:
        return reply
    return replace(
        reply,
        input_tokens=reply.input_tokens + (discarded.input_tokens or 0),
        output_tokens=reply.output_tokens + (discarded.output_tokens or 0),
    )
