"""A run's answers as they are stored, and each locale's latency, tokens and cost."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from babelgap.parity.review.people import Row
from babelgap.parity.suite.questions import Exchange
from babelgap.parity.suite.settings import Price
from babelgap.parity_results import Usage


def answer_row(run_id: str, exchange: Exchange, price: Price | None) -> Row:
    """In the form that the `recorded` engine reads."""
    question, read, written = exchange.question, exchange.reply.input_tokens, exchange.reply.output_tokens
    priced = price and read is not None and written is not None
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
        "toolCalls": [{"name": call.name, "arguments": call.arguments} for call in exchange.reply.tool_calls],
        "finishReason": "failed" if exchange.cause else exchange.reply.finish,
        "model": exchange.reply.served_by,
        "latencyMs": None if exchange.reply.seconds is None else round(exchange.reply.seconds * 1000, 1),
        "usage": {"inputTokens": read, "outputTokens": written},
        "cost": ((read or 0) * price.input + (written or 0) * price.output) / 1e6 if price and priced else None,
        "error": exchange.cause,
        "answer": exchange.digest,
    }


def _length(row: Row) -> int:
    """The length of a reply, which is kept when its text is not."""
    return int(row.get("characters", len(row["text"])))


def step_of(row: Row) -> tuple[str, str, int, int]:
    """What an answer shares with its control."""
    return row["caseId"], row["variant"], row["repeat"], row.get("turn", 1)


def usage_of(locale: str, reference: str, answers: Sequence[Row]) -> Usage:
    asked = [row for row in answers if row["locale"] == locale]
    answered = [row for row in asked if not row["error"]]
    seconds = [row["latencyMs"] / 1000 for row in answered if row["latencyMs"] is not None]
    controls = {step_of(row): row for row in answers if row["locale"] == reference}
    pairs = [(row, controls[step_of(row)]) for row in answered if not row["variant"] and step_of(row) in controls]

    def total(values: Sequence[float | None]) -> float | None:
        """A sum that lacks some of its terms would look like the whole."""
        return None if not values or None in values else sum(filter(None, values))

    def ratio(values: Sequence[tuple[int | None, int | None]]) -> float | None:
        ratios = [own / usual for own, usual in values if own is not None and usual]
        return median(ratios) if ratios else None

    read, written = (total([row["usage"][name] for row in answered]) for name in ("inputTokens", "outputTokens"))
    return Usage(
        locale=locale,
        requests=len(asked),
        failed=len(asked) - len(answered),
        cause=next((row["error"] for row in asked if row["error"]), None),
        cut_off=sum(row["finishReason"] == "length" for row in answered),
        median_seconds=median(seconds) if seconds else None,
        p95_seconds=float(np.quantile(seconds, 0.95)) if seconds else None,
        input_tokens=None if read is None else int(read),
        output_tokens=None if written is None else int(written),
        cost=total([row["cost"] for row in answered]),
        character_ratio=ratio([(_length(own), _length(usual)) for own, usual in pairs]),
        token_ratio=ratio([(own["usage"]["outputTokens"], usual["usage"]["outputTokens"]) for own, usual in pairs]),
    )
