"""Reading what an OpenAI-compatible server answers."""

import json
from dataclasses import dataclass, replace
from typing import Any

from babelgap.engines.base import Request
from babelgap.files.writing import storable
from babelgap.records import Reply, ToolCall
from babelgap.text.cleaning.reasoning import after_reasoning

# The finish reasons of a reply that was filtered, and of one that was cut off.
BLOCKED_FINISHES = ("content_filter", "safety", "recitation", "prohibited")
CUT_FINISHES = ("length", "max_tokens", "model_length", "repetition")

# A count of tokens that does not fit a 32-bit integer is nonsense.
_TOKEN_COUNT_LIMIT = 2**31
_REASONING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details", "thinking", "thinking_blocks")
# A token holds a byte at least. With this many tokens for each byte of the text, most of them are hidden.
_TOKENS_A_BYTE_IF_HIDDEN = 2
_END_TOKENS = 8  # that a server may count beside the text
# What OpenAI's own format has. Any other field is opaque: it means something to the server alone.
_MESSAGE_FIELDS = ("role", "content", "tool_calls", "refusal", "annotations", "audio", "function_call")
_CALL_FIELDS = ("id", "type", "function", "index")


@dataclass(frozen=True)
class Completion:
    reply: Reply
    shows_thinking: bool = False


def read_completion(request: Request, document: Any) -> Completion:
    """Read a chat completion. Raise on anything but a finished answer, so that it is asked for again."""
    choice = document["choices"][0]
    usage = document.get("usage") or {}
    finish_reason = str(choice.get("finish_reason") or "stop").lower()
    reply = request.reply(
        None,
        served_by=model_name(document),
        input_tokens=token_count(usage.get("prompt_tokens")),
        output_tokens=_billed_output_tokens(usage),
    )
    if finish_reason.startswith(BLOCKED_FINISHES):
        return Completion(replace(reply, finish="blocked"))

    message = choice.get("message") or {}
    text = _message_text(message)
    calls = _tool_calls(message)
    is_cut_off = finish_reason in CUT_FINISHES
    if text is None and (calls or is_cut_off):  # thinking can use up the cap
        text = ""
    if not isinstance(text, str) or finish_reason in ("abort", "error") or document.get("error"):
        raise ValueError("no answer")
    reply = replace(reply, text=storable(text), finish="length" if is_cut_off else "stop", tool_calls=calls)
    return Completion(reply, _shows_thinking(reply, message, usage))


def _billed_output_tokens(usage: Any) -> int | None:
    """Give the tokens that a model wrote. Gemini counts those of its thinking only in the total."""
    written = token_count(usage.get("completion_tokens"))
    read = token_count(usage.get("prompt_tokens"))
    total = token_count(usage.get("total_tokens"))
    if read is None or total is None:
        return written
    return max(written or 0, total - read)


def _shows_thinking(reply: Reply, message: Any, usage: Any) -> bool:
    """Tell whether a model thought before it answered: the server says so, or the text lacks the tokens' worth."""
    details = usage.get("completion_tokens_details") or {}
    if details.get("reasoning_tokens") or any(message.get(name) for name in _REASONING_FIELDS):
        return True
    text = reply.text or ""
    if after_reasoning(text).strip() != text.strip():
        return True
    if reply.tool_calls:
        return False
    if reply.finish == "length" and not text.strip():
        return True
    return (reply.output_tokens or 0) > _TOKENS_A_BYTE_IF_HIDDEN * len(text.encode()) + _END_TOKENS


def _message_text(message: Any) -> Any:
    """Give a server's message as one text: its content, or its refusal if it has no content. It may be None."""
    text = message.get("content")
    if not text and message.get("refusal"):
        text = message["refusal"]
    if isinstance(text, list):
        return "".join(part["text"] for part in text if part["type"] == "text")
    return text


def _tool_calls(message: Any) -> tuple[ToolCall, ...]:
    """Read a message's tool calls, each with the opaque fields that have to go back with it."""
    of_message = _opaque_fields(message, _MESSAGE_FIELDS)
    calls = []
    for given in message.get("tool_calls") or ():
        call = tool_call(given["function"])
        of_call = _opaque_fields(given, _CALL_FIELDS)
        if of_call or of_message:
            if given.get("id"):  # which those fields may refer to
                of_call["id"] = given["id"]
            call = replace(call, opaque=json.dumps({"call": of_call, "message": of_message}))
        calls.append(call)
    return tuple(calls)


def _opaque_fields(fields: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value and name not in known}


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
