"""The optional settings of a request that can be given up when a server refuses it, and the order to try that in.

Which models refuse which settings changes by the month, and so do the words in which they say it. So nothing here
knows a model's name, and a refusal's words only decide what is tried first.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

Body = dict[str, Any]  # of a request for a chat completion

_MOST_AT_ONCE = 3  # concessions. A server that wants more is refusing something else
_CAP_FIELDS = ("max_tokens", "max_completion_tokens")
_TURN_FIELDS = ("role", "content", "tool_calls", "tool_call_id")


@dataclass(frozen=True)
class Concession:
    """One change to a request. It leaves a request that it does not concern as it is."""

    field: str  # which `extra_body` keeps as the user set it
    words: str  # a pattern for a refusal that names it
    change: Callable[[Body], Body]
    note: str = ""  # for the signature, unless the change cannot alter a reply


def _without(field: str, body: Body) -> Body:
    return {name: value for name, value in body.items() if name != field}


def _leaving_out(field: str, words: str = "") -> Concession:
    return Concession(field, words or field.replace("_", "."), partial(_without, field), f"without {field}")


def _without_neutral_top_p(body: Body) -> Body:
    """Leave out a top_p of 1, which does nothing. Claude refuses it beside a temperature."""
    return _without("top_p", body) if body.get("top_p") == 1 else body


def _with_other_cap_field(body: Body) -> Body:
    other_name = dict(zip(_CAP_FIELDS, reversed(_CAP_FIELDS), strict=True))
    return {other_name.get(name, name): value for name, value in body.items()}


def _with_tools_but_no_reasoning(body: Body) -> Body:
    return body | {"reasoning_effort": "none"} if "tools" in body else body


def _without_earlier_reasoning(body: Body) -> Body:
    """Take off each turn what a server gave beside it. Some want their reasoning back, and others refuse it."""
    turns = [{name: turn[name] for name in _TURN_FIELDS if name in turn} for turn in body["messages"]]
    return body | {"messages": turns}


# They are applied in this order.
_CONCESSIONS = (
    Concession("max_tokens", "max.(?:completion.)?tokens", _with_other_cap_field),
    Concession("top_p", "top.p", _without_neutral_top_p),
    Concession("messages", "reasoning|messages", _without_earlier_reasoning, "without its earlier reasoning"),
    *map(_leaving_out, ("temperature", "top_p", "seed", "stop", "top_k", "min_p", "skip_special_tokens")),
    *map(_leaving_out, ("repetition_penalty", "repeat_penalty", "chat_template_kwargs")),
    *(_leaving_out(field, "reasoning|thinking") for field in ("reasoning_effort", "reasoning", "thinking")),
    _leaving_out("response_format", "response.format|json.schema"),
    Concession("reasoning_effort", "reasoning|tools", _with_tools_but_no_reasoning, "with reasoning_effort none"),
)


def conceded(body: Body, concessions: Container[Concession]) -> tuple[Body, list[str]]:
    """Apply some concessions to a body. Give it with the notes of those that changed it."""
    notes = []
    for concession in _CONCESSIONS:
        changed = concession.change(body) if concession in concessions else body
        if changed != body and concession.note:
            notes.append(concession.note)
        body = changed
    return body, notes


def open_concessions(body: Body, made: Container[Concession], fixed_fields: Container[str]) -> list[Concession]:
    """List the concessions that have not been made yet, and that would change a body."""
    return [
        concession
        for concession in _CONCESSIONS
        if concession not in made and concession.field not in fixed_fields and concession.change(body) != body
    ]


def named_in(refusal: str, concessions: Iterable[Concession]) -> list[Concession]:
    return [concession for concession in concessions if re.search(concession.words, refusal, re.IGNORECASE)]


def fewest_first(concessions: Sequence[Concession]) -> Iterator[frozenset[Concession]]:
    """Give each concession alone, then each two, and so on.

    A refused request costs nothing, and the first set that a server takes then has nothing in it that is not needed.
    """
    for count in range(1, _MOST_AT_ONCE + 1):
        yield from map(frozenset, combinations(concessions, count))
