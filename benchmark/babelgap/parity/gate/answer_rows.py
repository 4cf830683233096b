"""A run's answers as they are stored: a row for each question, with its reply."""

from typing import NamedTuple

from babelgap.parity.review.people import StoredRow
from babelgap.parity.suite.questions import Exchange
from babelgap.prices import Price


class AnswerStep(NamedTuple):
    """What an answer shares with its control: all that names its question but the locale."""

    case_id: str
    variant: str
    repeat: int
    turn: int


def step_of(answer: StoredRow) -> AnswerStep:
    """Give the case, variant, repeat and turn of a stored answer."""
    return AnswerStep(answer["caseId"], answer["variant"], answer["repeat"], answer["turn"])


def answer_row(run_id: str, exchange: Exchange, price: Price | None) -> StoredRow:
    """Give the row that stores a question with its reply, in the form that the `recorded` engine reads."""
    question = exchange.question
    reply = exchange.reply
    return {
        "runId": run_id,
        "caseId": question.item.case_id,
        "locale": question.item.locale,
        "variant": question.variant,
        "repeat": question.repeat,
        "turn": question.item.turn,
        "prompt": question.prompt,
        "context": question.item.context,
        "expected": question.item.expected,
        "text": exchange.text,
        "characters": len(exchange.text),
        "toolCalls": [{"name": call.name, "arguments": call.arguments} for call in reply.tool_calls],
        "finishReason": "failed" if exchange.cause else reply.finish,
        "model": reply.served_by,
        "latencyMs": None if reply.seconds is None else round(reply.seconds * 1000, 1),
        "usage": {"inputTokens": reply.input_tokens, "outputTokens": reply.output_tokens},
        "cost": price.of(reply.input_tokens, reply.output_tokens) if price else None,
        "error": exchange.cause,
        "answer": exchange.digest,
    }
