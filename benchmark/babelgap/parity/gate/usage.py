"""Each locale's failed requests, latency, tokens and cost."""

from collections.abc import Callable, Sequence
from statistics import median

import numpy as np

from babelgap.parity.gate.answer_rows import step_of
from babelgap.parity.review.people import StoredRow
from babelgap.parity_results import Usage


def usage_of(locale: str, reference: str, answers: Sequence[StoredRow]) -> Usage:
    """Sum up one locale's requests from all the stored answers of a run. Lengths are held against the reference's."""
    asked = [row for row in answers if row["locale"] == locale]
    answered = [row for row in asked if not row["error"]]
    causes = [row["error"] for row in asked if row["error"]]
    seconds = [row["latencyMs"] / 1000 for row in answered if row["latencyMs"] is not None]
    input_tokens = _total([row["usage"]["inputTokens"] for row in answered])
    output_tokens = _total([_output_tokens(row) for row in answered])
    controls = [row for row in answers if row["locale"] == reference]
    return Usage(
        locale=locale,
        requests=len(asked),
        failed=len(causes),
        cause=causes[0] if causes else None,
        cut_off=sum(row["finishReason"] == "length" for row in answered),
        median_seconds=median(seconds) if seconds else None,
        p95_seconds=float(np.quantile(seconds, 0.95)) if seconds else None,
        input_tokens=None if input_tokens is None else int(input_tokens),
        output_tokens=None if output_tokens is None else int(output_tokens),
        cost=_total([row["cost"] for row in answered]),
        character_ratio=_median_ratio(answered, controls, _characters),
        token_ratio=_median_ratio(answered, controls, _output_tokens),
    )


def _total(values: Sequence[float | None]) -> float | None:
    """Add up some values. Give None if any is unknown, because a sum that lacks terms would look like the whole."""
    if not values or None in values:
        return None
    return sum(value for value in values if value)


def _median_ratio(
    answers: Sequence[StoredRow], controls: Sequence[StoredRow], length_of: Callable[[StoredRow], int | None]
) -> float | None:
    """Give the median length of a reply as a multiple of its control's. Replies to variants are left out."""
    control_at = {step_of(control): control for control in controls}
    ratios = []
    for answer in answers:
        control = control_at.get(step_of(answer))
        if control is None or answer["variant"]:
            continue
        length = length_of(answer)
        control_length = length_of(control)
        if length is not None and control_length:
            ratios.append(length / control_length)
    return median(ratios) if ratios else None


def _characters(answer: StoredRow) -> int:
    """Give the length of a stored reply. It has a key of its own, which is kept when the text is redacted."""
    return int(answer["characters"])


def _output_tokens(answer: StoredRow) -> int | None:
    """Give the number of tokens in a stored reply, if its engine counted them."""
    tokens: int | None = answer["usage"]["outputTokens"]
    return tokens
