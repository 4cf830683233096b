"""A run's records without what was asked and answered. Digests, scores and counts stay, so it can be decided again."""

from dataclasses import replace

from babelgap.parity.gate.examples import REDACTED
from babelgap.parity.gate.scores import NO_REPLY, Score
from babelgap.parity.review.people import Row

_TEXTS = ("prompt", "context", "expected", "text", "error")


def redacted_answer(answer: Row) -> Row:
    texts = {name: REDACTED for name in _TEXTS if answer[name] not in (None, "")}
    calls = [{"name": REDACTED, "arguments": REDACTED} for _ in answer["toolCalls"]]
    return answer | texts | {"toolCalls": calls, "redacted": True}


def redacted_score(score: Score) -> Score:
    """A reason may quote the reply."""
    return score if score.reason in ("", NO_REPLY) else replace(score, reason=REDACTED)
