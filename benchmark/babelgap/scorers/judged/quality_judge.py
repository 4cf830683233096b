"""A language model as a judge of quality, after GEMBA-ESA: it marks the errors, and then gives a score."""

import json
from collections.abc import Sequence

from babelgap.engines.base import Message
from babelgap.findings import Finding
from babelgap.languages import Pair
from babelgap.records import Evidence, Progress, Segment
from babelgap.scorers.base import Shared
from babelgap.scorers.judged.judge import Answer, Judge, JudgeSettings, Question
from babelgap.scorers.judged.marked_errors import ERRORS, answer_with, json_object, marked_findings
from babelgap.stats.scales import Scale

_BEST_SCORE = 100
_SCORE = {"type": "integer", "enum": list(range(_BEST_SCORE + 1))}  # some services take no maximum


class ErrorJudge(Judge):
    """Asks for the errors alone, which is GEMBA-ESA's first step."""

    prompt = "gemba-v1"
    schema = json_object(errors=ERRORS)

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        context = {"context": segment.surroundings} if segment.surroundings else {}
        return {**context, **super().texts(segment, text)}

    def read(self, reply: str, question: Question) -> Evidence | None:
        answer = answer_with("errors", reply)
        findings = marked_findings(answer["errors"], question) if answer else None
        return None if findings is None else {"findings": findings}

    def unscored(self, reason: str) -> Evidence:
        return {"findings": None, "reason": reason}


class QualityJudge(ErrorJudge):
    """Asks for the errors and the score at once, or one after the other if its prompt has a `scoring` question."""

    scale = Scale("esa", "ESA judge", decimals=1, priority=3)
    prompt = "esa-v1"

    def __init__(self, options: JudgeSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        if not options.prompt.scoring:
            self.schema = json_object(errors=ERRORS, score=_SCORE)

    def unscored(self, reason: str) -> Evidence:
        return {"score": None, "reason": reason}

    def answers(self, questions: Sequence[Question], progress: Progress) -> list[Answer]:
        """Give each translation's score and errors. In two steps, one with no readable errors is not asked again."""
        if not self.options.prompt.scoring:
            return self.ask(questions, _score_and_errors, self.schema, progress)
        answers = super().answers(questions, progress)
        marked = {place: each.reading for place, each in enumerate(answers) if not isinstance(each.reading, str)}
        scoring = [self._scoring_question(questions[place], errors) for place, errors in marked.items()]
        scores = self.ask(scoring, _score_and_errors, json_object(score=_SCORE), progress)
        for (place, errors), score in zip(marked.items(), scores, strict=True):
            answers[place] = score if isinstance(score.reading, str) else Answer(score.reading | errors, None)
        return answers

    def _scoring_question(self, question: Question, errors: Evidence) -> Question:
        """Go on with a conversation, after the errors that could be read from the judge's first reply."""
        listed = [_as_marked(each) for each in errors["findings"]]
        answer = Message("assistant", json.dumps({"errors": listed}, ensure_ascii=False))
        return question._replace(later_turns=(answer, Message("user", self.options.prompt.scoring)))


def _as_marked(finding: Finding) -> dict[str, str]:
    words = "".join(each["text"] for each in (*finding["source"], *finding["translation"]))
    return {"span": words, "type": finding["type"], "severity": finding["severity"]}


def _score_and_errors(reply: str, question: Question) -> Evidence | None:
    """Read the score, and the errors if there are any. A reply that gives two different scores cannot be read."""
    answer = answer_with("score", reply)
    if answer is None:
        return None
    try:
        score = float(str(answer["score"]))
    except ValueError:
        return None
    findings = marked_findings(answer.get("errors") or [], question)
    if findings is None or not 0 <= score <= _BEST_SCORE:
        return None
    return {"score": score, "findings": findings}
