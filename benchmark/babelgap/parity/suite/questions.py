"""What a run asks, in which order, and what came back."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.suite.items import Item
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.variants import varied
from babelgap.records import Reply

Key = tuple[str, str, str, int]


@dataclass(frozen=True)
class Question:
    item: Item
    prompt: str
    variant: str  # empty for the prompt as it was written
    repeat: int

    @property
    def key(self) -> Key:
        return self.item.case_id, self.item.locale, self.variant, self.repeat


@dataclass(frozen=True)
class Exchange:
    question: Question
    reply: Reply = Reply("", None, "missing")  # noqa: RUF009 (it is frozen)
    cause: str | None = None  # why there is no reply

    @property
    def text(self) -> str:
        return self.reply.text or ""

    @property
    def digest(self) -> str:
        return fingerprint(
            self.question.prompt, self.text, [(call.name, call.arguments) for call in self.reply.tool_calls]
        )


def schedule(suite: Suite) -> list[Question]:
    """Cases in a seeded order, and each one's locales together, so that a server's bad minute hits all alike."""
    cases: dict[str, list[Question]] = {}
    for item in sorted(suite.items, key=lambda item: (item.case_id, item.locale)):
        prompts = {"": item.prompt} | {name: varied(item.prompt, name) for name in suite.settings.variants}
        cases.setdefault(item.case_id, []).extend(
            Question(item, prompt, variant, 0) for variant, prompt in prompts.items() if prompt
        )
    order = random.Random(suite.settings.seed)

    def shuffled(values: Sequence[Any]) -> list[Any]:
        return sorted(values, key=lambda _: order.random())  # unlike shuffle(), the same in every Python

    return [
        replace(question, repeat=repeat)
        for repeat in range(1, suite.settings.repeats + 1)
        for case in shuffled(list(cases.values()))
        for question in shuffled(case)
    ]
