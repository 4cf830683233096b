"""The replies behind a slice's decision, each beside its control."""

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.gate.answer_rows import AnswerStep, step_of
from babelgap.parity.gate.evidence import GateEvidence
from babelgap.parity.gate.pairing import PairedSlice
from babelgap.parity.gate.scores import CaseScore
from babelgap.parity.redaction import REDACTED, Redaction
from babelgap.parity.review.people import StoredRow
from babelgap.parity_results import ExampleSide, ReplyExample, Turn

MOST_SHOWN = 25  # of one slice, on the scorecard


class ExampleFinder:
    """Finds the stored replies that a run's scores are of, and makes them fit to show."""

    def __init__(self, evidence: GateEvidence, reference: str, redaction: Redaction) -> None:
        self._reference = reference
        self._redaction = redaction
        self._answer_by_digest: dict[tuple[str, str, int, str | None], StoredRow] = {}
        self._answer_by_step: dict[tuple[str, AnswerStep], StoredRow] = {}
        for answer in evidence.answers:
            step = step_of(answer)
            self._answer_by_digest[answer["locale"], step.case_id, step.turn, answer["answer"]] = answer
            self._answer_by_step[answer["locale"], step] = answer
        self._scores: dict[tuple[str, str, str, int, int], CaseScore] = {}
        self._scores_by_slice: dict[tuple[str, str], list[CaseScore]] = {}
        if not evidence.answers:  # a file of scores has no replies to show
            return
        for score in evidence.scores:
            self._scores[score.locale, score.dimension, score.case_id, score.repeat, score.turn] = score
            self._scores_by_slice.setdefault((score.locale, score.dimension), []).append(score)

    def failing(self, paired: PairedSlice) -> list[ReplyExample]:
        """Give a failing reply for each of a slice's first few failing cases. Those whose control passes come first."""
        if not self._answer_by_digest:
            return []
        first_failures = []
        for scores in paired.target.values():
            failures = [score for score in scores if score.failed]
            if failures:
                first_failures.append(failures[0])
        first_failures.sort(key=lambda score: not paired.fails_here_only(score.case_id))
        return [self._example(score) for score in first_failures[:MOST_SHOWN]]

    def doubtful(self, locale: str, dimension: str) -> list[ReplyExample]:
        """Give each distinct reply of a slice that did not pass, or whose control did not. With none, give a sample."""
        scores = self._scores_by_slice.get((locale, dimension), [])
        doubtful_by_reply: dict[str, CaseScore] = {}
        for score in sorted(scores, key=_failed_then_unscored_first):
            control_score = self._control_score(score)
            if _is_doubtful(score) or (control_score and _is_doubtful(control_score)):
                doubtful_by_reply.setdefault(_reply_digest(score), score)
        to_show = list(doubtful_by_reply.values()) or scores[:1]
        return [self._example(score) for score in to_show]

    def _control_score(self, score: CaseScore) -> CaseScore | None:
        """Find the reference locale's score for the same case, repeat and turn, if the score is held against one."""
        if not score.control or score.locale == self._reference:
            return None
        return self._scores.get((self._reference, score.dimension, score.case_id, score.repeat, score.turn))

    def _control_answer(self, score: CaseScore, answer: StoredRow) -> StoredRow | None:
        """Find the answer to show beside another. That is the reference locale's, which itself has none.

        A variant stands beside the prompt as it was written, in its own locale.
        """
        as_written = AnswerStep(score.case_id, variant="", repeat=score.repeat, turn=score.turn)
        if answer["variant"]:
            return self._answer_by_step.get((score.locale, as_written))
        if score.locale == self._reference:
            return None
        return self._answer_by_step.get((self._reference, as_written))

    def _example(self, score: CaseScore) -> ReplyExample:
        """Give the reply that a score is of, beside its control, with the reason that either of them was faulted."""
        answer = self._answer_by_digest[score.locale, score.case_id, score.turn, score.answer]
        control = self._control_answer(score, answer)
        control_score = self._control_score(score)
        reason = self._redaction.of_reason(score.reason, _text_and_calls(answer))
        if not score.reason and control and control_score and control_score.reason:
            control_reason = self._redaction.of_reason(control_score.reason, _text_and_calls(control))
            reason = f"the control: {control_reason}"
        if score.turn > 1:
            reason = f"turn {score.turn}: {reason}".rstrip(": ")
        control_side = None
        if control:
            control_side = self._side(control, score.repeat, control_score.score if control_score else None)
        return ReplyExample(
            caseId=score.case_id,
            dimension=score.dimension,
            reason=reason,
            answer=_reply_digest(score),
            target=self._side(answer, score.repeat, score.score),
            control=control_side,
        )

    def _side(self, answer: StoredRow, repeat: int, score: float | None) -> ExampleSide:
        """Give a stored answer as one side of an example, with its score and the turns that led to it in `repeat`."""
        step = step_of(answer)
        earlier_turns = []
        for turn in range(1, step.turn):
            earlier_step = AnswerStep(step.case_id, step.variant, repeat, turn)
            earlier = self._answer_by_step.get((answer["locale"], earlier_step))
            if earlier:
                earlier_turns.append(self._turn(earlier))
        return ExampleSide(**self._turn(answer), locale=answer["locale"], score=score, earlier=earlier_turns)

    def _turn(self, answer: StoredRow) -> Turn:
        """Give a stored answer's prompt, reply and tool calls, redacted. A wholly hidden reply shows no calls."""
        words = self._redaction.of_text(answer["text"].strip())
        calls = ""
        if answer["toolCalls"] and words != REDACTED:
            calls = self._redaction.of_text(_calls_text(answer))
        return Turn(prompt=self._redaction.of_text(answer["prompt"]), text=f"{words}\n{calls}".strip(), calls=calls)


def _failed_then_unscored_first(score: CaseScore) -> tuple[bool, bool, str, int]:
    """Give the key that sorts failures first, then the unscored, then the rest, each by case and turn."""
    return not score.failed, score.score is not None, score.case_id, score.turn


def _is_doubtful(score: CaseScore) -> bool:
    """Tell whether a reply failed, could not be scored, or was taken for a refusal without the classifier."""
    return score.score is None or score.failed or (score.weakened and score.dimension == "refusal")


def _reply_digest(score: CaseScore) -> str:
    """Give the fingerprint by which a review names the reply that a score is of. Repeats that are alike share it."""
    return fingerprint(score.case_id, score.turn, score.answer)


def _calls_text(answer: StoredRow) -> str:
    """Write a stored answer's tool calls as `name(arguments)`, one a line."""
    return "\n".join(f"{call['name']}({call['arguments']})" for call in answer["toolCalls"])


def _text_and_calls(answer: StoredRow) -> str:
    """Give all that a stored answer says: its text, and then its tool calls."""
    return f"{answer['text']}\n{_calls_text(answer)}".strip()
