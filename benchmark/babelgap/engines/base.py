"""The one protocol behind which every engine generates text."""

from collections.abc import Iterator, Mapping, Sequence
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
TEMPLATE_OPTIONS = {"date_string": "26 Jul 2024"}


class Decoding(Settings):
    temperature: float = Field(0, ge=0, le=2)
    top_p: float = Field(1, gt=0, le=1)
    beams: int = Field(1, ge=1, le=64)
    seed: NonNegativeInt = 0
    max_tokens: PositiveInt | None = None
    reasoning_tokens: NonNegativeInt | None = None
    reserve_tokens: PositiveInt | None = None
    thinking: bool | None = None
    batch_size: PositiveInt | None = None

    def identity(self) -> dict[str, Any]:
        """The settings that decide the output, where they differ from greedy decoding."""
        idle = {"batch_size"} | (set() if self.temperature else {"seed", "top_p"})
        return self.model_dump(
            exclude=idle | (set() if self.reasoning_tokens else {"reasoning_tokens"}), exclude_defaults=True
        )

    def cap(self, usual: int) -> int:
        return (self.max_tokens or usual) + (self.reasoning_tokens or 0)


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    calls: tuple[ToolCall, ...] = ()  # an assistant's. The `tool` messages after it answer them in order


def chat_turns(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """In OpenAI's form."""
    turns, asked, answered = list[dict[str, Any]](), count(), count()
    for message in messages:
        # Mistral wants ids of nine letters and digits.
        calls = [
            {"id": f"call{next(asked):05}", "type": "function"}
            | {"function": {"name": call.name, "arguments": call.arguments or "{}"}}
            for call in message.calls
        ]
        answers = {"tool_call_id": f"call{next(answered):05}"} if message.role == "tool" else {}
        turns.append(
            {"role": message.role, "content": message.content} | answers | ({"tool_calls": calls} if calls else {})
        )
    return turns


@dataclass(frozen=True, slots=True)
class Request:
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
        return Reply(self.id, text, finish, group=self.group, **details)

    def failure(self, cause: str) -> "Failure":
        return Failure(self.id, self.group, cause)


@dataclass(frozen=True, slots=True)
class Failure:
    """A request that got no answer this time. It is a type of its own, so that it cannot be stored as one."""

    id: str
    group: str
    cause: str


class Engine(Protocol):
    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """One result for each request, in any order, in batches that are worth saving."""


def by_group(requests: Sequence[Request]) -> list[list[Request]]:
    groups: dict[str, list[Request]] = {}
    for request in requests:
        groups.setdefault(request.group, []).append(request)
    return list(groups.values())
