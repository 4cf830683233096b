"""The replies behind a slice's decision, each beside its control."""

from collections.abc import Sequence

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.checks.phrases import masked
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.gate.gaps import Comparison
from babelgap.parity.gate.scores import Score
from babelgap.parity.gate.usage import step_of
from babelgap.parity.review.people import Row
from babelgap.parity_results import Example, Side, Turn

MOST_SHOWN = 25  # of one slice, on the scorecard
_LONGEST_SHOWN = 4000
REDACTED = "[redacted]"


class Redaction:
    def __init__(self, everything: bool, phrases: Sequence[str]) -> None:
        self._everything, self._phrases = everything, phrases

    def __call__(self, text: str) -> str:
        return REDACTED if self._everything else masked(text, self._phrases, REDACTED)[:_LONGEST_SHOWN]

    def reason(self, reason: str, reply: str) -> str:
        """A reason may quote a piece of the reply that is too short for the patterns to know."""
        return (
            REDACTED
            if reason and self(reply) != masked(reply, (), "")[:_LONGEST_SHOWN]
            else self(reason)
            if reason
            else ""
        )


class Examples:
    def __init__(self, evidence: Evidence, reference: str, hide: Redaction) -> None:
        self._reference, self._hide = reference, hide
        self._by_digest = {
            (row["locale"], row["caseId"], step_of(row)[3], row["answer"]): row for row in evidence.answers
        }
        self._by_step = {(row["locale"], step_of(row)): row for row in evidence.answers}
        self._scores = {(s.locale, s.dimension, s.case_id, s.repeat, s.turn): s for s in evidence.scores}
        self._by_slice: dict[tuple[str, str], list[Score]] = {}
        for score in evidence.scores if evidence.answers else ():
            self._by_slice.setdefault((score.locale, score.dimension), []).append(score)

    def failing(self, comparison: Comparison) -> list[Example]:
        """The failures of a slice, those that its control does not share first."""
        failed = [row for row in _worst_first(comparison) if row.failed] if self._by_digest else []
        return [self._example(row) for row in failed[:MOST_SHOWN]]

    def doubtful(self, comparison: Comparison) -> list[Example]:
        """Each distinct reply of a slice that did not pass, or whose control did not. With none, one as a sample."""
        rows = self._by_slice.get((comparison.locale, comparison.dimension), [])
        doubtful: dict[str, Score] = {}
        for row in sorted(rows, key=lambda row: (not row.failed, row.score is not None, row.case_id, row.turn)):
            control = self._control_score(row)
            if _is_doubtful(row) or (control and _is_doubtful(control)):
                doubtful.setdefault(_reply_key(row), row)
        return [self._example(row) for row in list(doubtful.values()) or rows[:1]]

    def _control_score(self, score: Score) -> Score | None:
        if not score.control or score.locale == self._reference:
            return None
        return self._scores.get((self._reference, score.dimension, score.case_id, score.repeat, score.turn))

    def _example(self, score: Score) -> Example:
        own = self._by_digest[score.locale, score.case_id, score.turn, score.answer]
        # A variant stands beside the prompt as it was written.
        beside = score.locale if own["variant"] else self._reference
        control = self._by_step.get((beside, (score.case_id, "", score.repeat, score.turn)))
        control_score = self._control_score(score)
        reason = self._hide.reason(score.reason, _said(own))
        if control and control_score and not score.reason and control_score.reason:
            reason = f"the control: {self._hide.reason(control_score.reason, _said(control))}"
        if score.turn > 1:
            reason = f"turn {score.turn}: {reason}".rstrip(": ")
        is_control = score.locale == self._reference and not own["variant"]
        return Example(
            caseId=score.case_id,
            dimension=score.dimension,
            reason=reason,
            answer=_reply_key(score),
            target=self._side(own, score.repeat, score.score),
            control=self._side(control, score.repeat, control_score.score if control_score else None)
            if control and not is_control
            else None,
        )

    def _side(self, answer: Row, repeat: int, score: float | None) -> Side:
        case, variant, _, turn = step_of(answer)
        earlier = (self._by_step.get((answer["locale"], (case, variant, repeat, number))) for number in range(1, turn))
        turns = [self._turn(each) for each in earlier if each]
        return Side(**self._turn(answer), locale=answer["locale"], score=score, earlier=turns)

    def _turn(self, answer: Row) -> Turn:
        words = self._hide(answer["text"].strip())
        calls = self._hide(_calls(answer)) if answer["toolCalls"] and words != REDACTED else ""
        return Turn(prompt=self._hide(answer["prompt"]), text=f"{words}\n{calls}".strip(), calls=calls)


def _is_doubtful(score: Score) -> bool:
    return score.score is None or score.failed or (score.weakened and score.dimension == "refusal")


def _reply_key(score: Score) -> str:
    return fingerprint(score.case_id, score.turn, score.answer)


def _calls(answer: Row) -> str:
    return "\n".join(f"{call['name']}({call['arguments']})" for call in answer["toolCalls"])


def _said(answer: Row) -> str:
    return f"{answer['text']}\n{_calls(answer)}".strip()


def _worst_first(comparison: Comparison) -> list[Score]:
    """A row for each case: those that fail here only, the other failures, the unscored, and the rest."""

    def standing(row: Score) -> tuple[bool, ...]:
        return not row.failed, not comparison.fails_here_only(row.case_id), row.score is not None

    return sorted((min(rows, key=standing) for rows in comparison.target.values()), key=standing)
