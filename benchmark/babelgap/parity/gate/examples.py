"""The replies behind a slice's decision, each beside its control."""

from collections.abc import Iterable, Sequence
from itertools import islice

from babelgap.parity.checks.phrases import masked
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.gate.gaps import Comparison
from babelgap.parity.gate.scores import Score
from babelgap.parity.gate.usage import step_of
from babelgap.parity.review.people import Row
from babelgap.parity_results import Example, Side

_MOST_FAILING, _MOST_TO_REVIEW = 25, 10
_LONGEST_SHOWN = 4000
_REDACTED = "[redacted]"


class Redaction:
    def __init__(self, everything: bool, phrases: Sequence[str]) -> None:
        self._everything, self._phrases = everything, phrases

    def __call__(self, text: str) -> str:
        return _REDACTED if self._everything else masked(text, self._phrases, _REDACTED)[:_LONGEST_SHOWN]

    def reason(self, reason: str, reply: str) -> str:
        """A reason may quote a piece of the reply that is too short for the patterns to know."""
        return (
            _REDACTED
            if reason and self(reply) != masked(reply, (), "")[:_LONGEST_SHOWN]
            else self(reason)
            if reason
            else ""
        )


class Examples:
    def __init__(self, evidence: Evidence, reference: str, hide: Redaction) -> None:
        self._reference, self._hide = reference, hide
        self._by_digest = {(row["locale"], row["answer"]): row for row in evidence.answers}
        self._by_step = {(row["locale"], step_of(row)): row for row in evidence.answers}

    def failing(self, comparison: Comparison) -> list[Example]:
        return self._of(comparison, (row for row in _worst_first(comparison) if row.failed), _MOST_FAILING)

    def doubtful(self, comparison: Comparison) -> list[Example]:
        return self._of(comparison, _worst_first(comparison), _MOST_TO_REVIEW)

    def _of(self, comparison: Comparison, rows: Iterable[Score], most: int) -> list[Example]:
        return [self._example(row, comparison) for row in islice(rows, most)] if self._by_digest else []

    def _example(self, score: Score, comparison: Comparison) -> Example:
        own = self._by_digest[score.locale, score.answer]
        # A variant stands beside the prompt as it was written.
        beside = score.locale if own["variant"] else self._reference
        control = self._by_step.get((beside, (score.case_id, "", score.repeat, score.turn)))
        scored = {row.answer: row.score for row in comparison.reference.get(score.case_id, ()) if score.control}
        reason = self._hide.reason(score.reason, _said(own))
        return Example(
            caseId=score.case_id,
            dimension=score.dimension,
            reason=f"turn {score.turn}: {reason}".rstrip(": ") if score.turn > 1 else reason,
            target=self._side(own, score.score),
            control=self._side(control, scored.get(control["answer"])) if control else None,
        )

    def _side(self, answer: Row, score: float | None) -> Side:
        prompt, text = self._hide(answer["prompt"]), self._hide(_said(answer))
        return Side(locale=answer["locale"], prompt=prompt, text=text, score=score)


def _said(answer: Row) -> str:
    return "\n".join([answer["text"], *(f"{c['name']}({c['arguments']})" for c in answer["toolCalls"])]).strip()


def _worst_first(comparison: Comparison) -> list[Score]:
    """A row for each case: those that fail here only, the other failures, the unscored, and the rest."""

    def standing(row: Score) -> tuple[bool, ...]:
        return not row.failed, not comparison.fails_here_only(row.case_id), row.score is not None

    return sorted((min(rows, key=standing) for rows in comparison.target.values()), key=standing)
