"""The one protocol behind which every engine generates text."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any, Literal, Protocol

from pydantic import Field, NonNegativeInt, PositiveInt

from babelgap.files.settings import Settings
from babelgap.languages import Pair
from babelgap.records import Finish, Reply, ToolCall

# Some chat templates print today's date, which would make results change by the day.
TEMPLATE_DATE = datetime(2024, 7, 26)
_TEMPLATE_DATE_STRING = "26 Jul 2024"
# The tokens that a model which thinks gets on top of its cap, unless `reasoning_tokens` is set.
ROOM_TO_THINK = 4096
_LARGEST_PLAIN_CAP = 1024  # a larger `max_tokens` is taken to include the reasoning


class Decoding(Settings):
    """How a model chooses its tokens, and how many it may write. The defaults are greedy decoding."""

    temperature: float = Field(0, ge=0, le=2)
    top_p: float = Field(1, gt=0, le=1)
    beams: int = Field(1, ge=1, le=64)
    seed: NonNegativeInt = 0
    max_tokens: PositiveInt | None = None
    reasoning_tokens: NonNegativeInt | None = None  # room to think, on top of `max_tokens`
    reserve_tokens: PositiveInt | None = None  # how much of the context the prompt must leave for the reply
    thinking: bool | None = None
    batch_size: PositiveInt | None = None

    def identity(self) -> dict[str, Any]:
        """Give the settings that decide the output, where they differ from greedy decoding."""
        without_effect = {"batch_size"}
        if not self.temperature:
            without_effect |= {"seed", "top_p"}
        if not self.reasoning_tokens:
            without_effect.add("reasoning_tokens")
        return self.model_dump(exclude=without_effect, exclude_defaults=True)

    @property
    def has_room_to_think(self) -> bool:
        """Tell whether the settings already say how much a model may think."""
        return self.reasoning_tokens is not None or (self.max_tokens or 0) > _LARGEST_PLAIN_CAP

    def cap(self, usual: int) -> int:
        """Give the most tokens that a reply may have: `max_tokens`, or else `usual`, plus any room to think."""
        return (self.max_tokens or usual) + (self.reasoning_tokens or 0)


def template_options(decoding: Decoding) -> dict[str, Any]:
    """Give the variables for a chat template: the fixed date, and whether to think if the decoding says."""
    options: dict[str, Any] = {"date_string": _TEMPLATE_DATE_STRING}
    if decoding.thinking is not None:
        options["enable_thinking"] = decoding.thinking
    return options


@dataclass(frozen=True, slots=True)
class Message:
    """One turn of a conversation."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str
    calls: tuple[ToolCall, ...] = ()  # an assistant's. The `tool` messages after it answer them in order


def chat_turns(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """Give the messages in OpenAI's form, in which each tool result has the id of the call that it answers."""
    call_numbers = count()
    unanswered_ids: list[str] = []
    turns = []
    for message in messages:
        turn: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.role == "tool":
            turn["tool_call_id"] = unanswered_ids.pop(0) if unanswered_ids else _call_id(next(call_numbers))
        if message.calls:
            turn["tool_calls"] = [_openai_call(call, next(call_numbers)) for call in message.calls]
            turn |= _opaque_fields(message.calls[0], "message")
            unanswered_ids = [call["id"] for call in turn["tool_calls"]]
        turns.append(turn)
    return turns


def _openai_call(call: ToolCall, number: int) -> dict[str, Any]:
    """Give a tool call in OpenAI's form. `number` is its place among all the calls of the conversation."""
    function = {"name": call.name, "arguments": call.arguments or "{}"}
    return {"id": _call_id(number), "type": "function", "function": function} | _opaque_fields(call, "call")


def _opaque_fields(call: ToolCall, owner: Literal["call", "message"]) -> dict[str, Any]:
    """Give the fields of its own that a server put on a call, or on the message that held it."""
    return dict(json.loads(call.opaque)[owner]) if call.opaque else {}


def _call_id(number: int) -> str:
    """Give a tool call an id of nine letters and digits, which is what Mistral wants."""
    return f"call{number:05}"


@dataclass(frozen=True, slots=True)
class Request:
    """A conversation for a model to continue, with all that decides how it does so."""

    id: str
    messages: tuple[Message, ...]
    max_tokens: int
    decoding: Decoding = field(default_factory=Decoding)
    seed: int = 0
    group: str = ""  # requests of one group share their decoding and pair, and are saved together
    pair: Pair | None = None
    locale: str = ""  # the language that is asked for, where there is no pair
    passage: str = ""  # the part of the last message that may be cut to fit the model's context
    stop: tuple[str, ...] = ()
    json_schema: Mapping[str, Any] | None = None
    tools: Sequence[Mapping[str, Any]] = ()

    def reply(self, text: str | None, finish: Finish = "stop", **details: Any) -> Reply:
        """Make the reply to this request. `details` are further fields of `Reply`."""
        return Reply(self.id, text, finish, group=self.group, **details)

    def failure(self, cause: str) -> "Failure":
        """Make the record that this request got no answer, and why."""
        return Failure(self.id, self.group, cause)


@dataclass(frozen=True, slots=True)
class Failure:
    """A request that got no answer this time. It is a type of its own, so that it cannot be stored as one."""

    id: str
    group: str
    cause: str


# An engine that answers in batches calls this with the number of rows that have ended in the batch at hand.
batch_progress: ContextVar[Callable[[int], None]] = ContextVar("batch_progress", default=lambda ended: None)


class Engine(Protocol):
    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Yield one result for each request, in any order, in batches that are worth saving."""


def by_group(requests: Sequence[Request]) -> list[list[Request]]:
    """Give the requests of each group as a list, in the order in which the groups first appear."""
    groups: dict[str, list[Request]] = {}
    for request in requests:
        groups.setdefault(request.group, []).append(request)
    return list(groups.values())
