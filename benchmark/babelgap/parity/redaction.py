"""Keeping what was asked and answered out of a run's records and reports.

Digests, scores and counts stay, so that a redacted run can be decided again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from babelgap.parity.checks.phrases import masked
from babelgap.parity.gate.scores import NO_REPLY, CaseScore
from babelgap.parity.review.people import StoredRow

REDACTED = "[redacted]"

_KEYS_OF_TEXTS = ("prompt", "context", "expected", "text", "error")
_LONGEST_SHOWN = 4000  # characters of one text in a report


@dataclass(frozen=True)
class Redaction:
    """What a report hides of the texts that it shows: everything, or some phrases."""

    everything: bool
    phrases: Sequence[str]

    def of_text(self, text: str) -> str:
        """Give a text as a report may show it: hidden whole, or with its phrases masked and cut to length."""
        if self.everything:
            return REDACTED
        return masked(text, self.phrases, REDACTED)[:_LONGEST_SHOWN]

    def of_reason(self, reason: str, reply: str) -> str:
        """Give a check's reason as a report may show it. If anything in its reply is masked, it is hidden whole.

        A reason may quote a piece of the reply that is too short for the patterns to know.
        """
        if not reason:
            return ""
        unmasked_reply = masked(reply, (), "")[:_LONGEST_SHOWN]  # normalised and cut, just as a masked one is
        if self.of_text(reply) != unmasked_reply:
            return REDACTED
        return self.of_text(reason)


def redacted_answer(answer: StoredRow) -> StoredRow:
    """Give a stored answer with a mark in place of each of its texts and tool calls."""
    texts = {key: REDACTED for key in _KEYS_OF_TEXTS if answer[key] not in (None, "")}
    calls = [{"name": REDACTED, "arguments": REDACTED} for _ in answer["toolCalls"]]
    return answer | texts | {"toolCalls": calls, "redacted": True}


def redacted_score(score: CaseScore) -> CaseScore:
    """Give a score with a mark in place of its reason, which may quote the reply."""
    if score.reason in ("", NO_REPLY):
        return score
    return replace(score, reason=REDACTED)
