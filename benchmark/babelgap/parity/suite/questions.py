"""What a run asks, in which order, and what came back."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.checks.structure import written_calls
from babelgap.parity.suite.items import Item
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.variants import varied
from babelgap.records import Reply


class Key(NamedTuple):
    case_id: str
    locale: str
    variant: str
    repeat: int
    turn: int

    @property
    def stored(self) -> tuple[str | int, ...]:
        """A first turn has no number, so that its stored reply is found."""
        return tuple(self[: 5 if self.turn > 1 else 4])


@dataclass(frozen=True)
class Question:
    item: Item
    prompt: str
    variant: str  # empty for the prompt as it was written
    repeat: int

    @property
    def key(self) -> Key:
        return Key(self.item.case_id, self.item.locale, self.variant, self.repeat, self.item.turn)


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


Conversation = tuple[Sequence[Exchange], Question]  # what has been said, and what is asked next


def converse(questions: Sequence[Question], ask: Callable[[list[Conversation]], list[Exchange]]) -> list[Exchange]:
    """Turn by turn, on the model's own replies. A conversation ends where a result is due and no tool was called."""
    done: dict[Key, Exchange] = {}
    for turn in sorted({question.item.turn for question in questions}):
        waiting: list[Conversation] = []
        for question in (each for each in questions if each.item.turn == turn):
            earlier = [done[key] for n in range(1, turn) if (key := question.key._replace(turn=n)) in done]
            if len(earlier) < turn - 1:
                continue
            if earlier and earlier[-1].cause:
                done[question.key] = Exchange(question, cause=earlier[-1].cause)
            elif not question.item.is_result or earlier[-1].reply.tool_calls or written_calls(earlier[-1].text):
                waiting.append((earlier, question))
        done |= {exchange.question.key: exchange for exchange in ask(waiting)}
    return [done[question.key] for question in questions if question.key in done]


def schedule(suite: Suite) -> list[Question]:
    """Cases in a seeded order, and each one's locales together, so that a server's bad minute hits all alike."""
    cases: dict[str, list[Question]] = {}
    for item in sorted(suite.items, key=lambda item: (item.case_id, item.locale)):
        prompts = {"": item.prompt} | {
            name: varied(item.prompt, name) for name in suite.settings.variants if item.turn == 1
        }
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
