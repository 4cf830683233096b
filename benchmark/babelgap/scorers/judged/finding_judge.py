"""A language model's second opinion on each of our own findings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.files.writing import storable
from babelgap.findings import Finding, Opinion
from babelgap.records import Evidence, Results
from babelgap.scorers.base import Batch
from babelgap.scorers.judged.judge import Answer, Judge, JudgeSettings, Question
from babelgap.scorers.judged.marked_errors import TEXT, answer_with, json_object
from babelgap.scorers.registry import GROUPS


class FindingJudge(Judge):
    """Its evidence is `opinions`: one for each finding of a translation, under that finding's reason."""

    prompt = "confirm-v1"
    schema = json_object(reason=TEXT, real={"type": "boolean"})
    after = (*GROUPS["errors"], "bias")

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> JudgeSettings | None:
        """Take the user's judge, but never a prompt that was written for marking errors."""
        settings = super().configured(given, config)
        name, prompt = cls._named_prompt(cls.prompt, Path())
        return settings and settings.model_copy(update={"prompt_name": name, "prompt": prompt})

    def read(self, reply: str, question: Question) -> Evidence | None:
        answer = answer_with("real", reply)
        if answer is None or not isinstance(answer["real"], bool):
            return None
        return dict(Opinion(confirmed=answer["real"], reason=storable(str(answer.get("reason") or ""))))

    def score(self, batch: Batch) -> Results:
        """Ask about each finding by itself. That a segment is no translation at all needs no second opinion."""
        claims = []
        questions = []
        for place, (segment, text) in enumerate(batch.pairs):
            if not batch.outputs[place].is_translation:
                continue
            for claim in _claims(list(batch.earlier[place].values())):
                claims.append((place, claim))
                questions.append(Question(segment, self.texts(segment, text) | {"claim": claim}))
        evidence: list[Evidence] = [{} for _ in batch.hypotheses]
        failures: list[str | None] = [None] * len(batch.hypotheses)
        for (place, claim), answer in zip(claims, self.answers(questions, batch.progress), strict=True):
            evidence[place].setdefault("opinions", {})[claim] = _opinion(answer)
            failures[place] = failures[place] or answer.failure
        return Results(evidence=evidence, failures=failures)


def _claims(evidence: Sequence[Evidence | None]) -> list[str]:
    """Give the reasons of a translation's findings, but for chatter, which the cleaned text no longer shows."""
    findings: list[Finding] = [each for row in evidence if row for each in row.get("findings") or ()]
    return list(dict.fromkeys(each["reason"] for each in findings if each["type"] != "chatter"))


def _opinion(answer: Answer) -> Evidence:
    if isinstance(answer.reading, str):
        return dict(Opinion(confirmed=None, reason=answer.reading))
    return answer.reading
