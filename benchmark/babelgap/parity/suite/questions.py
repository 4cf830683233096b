"""What a run asks, in which order, and what came back."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from babelgap.files.fingerprints import fingerprint
from babelgap.parity.checks.structure import written_calls
from babelgap.parity.suite.items import SuiteItem
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.variants import Variant, varied
from babelgap.records import Reply

T = TypeVar("T")

_MISSING_REPLY = Reply("", None, "missing")


class QuestionKey(NamedTuple):
    """What tells a question from every other question of its run."""

    case_id: str
    locale: str
    variant: str
    repeat: int
    turn: int

    @property
    def stored(self) -> tuple[str | int, ...]:
        """Give the key as a run's plan and a request's id hold it.

        A first turn has no number there. With one, its id would change and its stored reply would not be found.
        """
        without_turn = (self.case_id, self.locale, self.variant, self.repeat)
        if self.turn > 1:
            return (*without_turn, self.turn)
        return without_turn


@dataclass(frozen=True)
class Question:
    """One asking of an item: its prompt in one variant, for one of the repeats."""

    item: SuiteItem
    prompt: str
    variant: str  # empty for the prompt as it was written
    repeat: int

    @property
    def key(self) -> QuestionKey:
        return QuestionKey(self.item.case_id, self.item.locale, self.variant, self.repeat, self.item.turn)


@dataclass(frozen=True)
class Exchange:
    """A question with the model's reply, or with the cause of there being none."""

    question: Question
    reply: Reply = _MISSING_REPLY
    cause: str | None = None  # why there is no reply

    @property
    def text(self) -> str:
        """Give the reply's text, which is empty if there is none."""
        return self.reply.text or ""

    @property
    def digest(self) -> str:
        """Give a fingerprint of the prompt, the reply and its tool calls, by which a score names this answer."""
        calls = [(call.name, call.arguments) for call in self.reply.tool_calls]
        return fingerprint(self.question.prompt, self.text, calls)


@dataclass(frozen=True)
class Conversation:
    """What has been said in a case so far, and what is asked next."""

    earlier: Sequence[Exchange]
    question: Question


def converse(questions: Sequence[Question], ask: Callable[[list[Conversation]], list[Exchange]]) -> list[Exchange]:
    """Ask every first turn, then every second turn and so on, each after the model's own earlier replies.

    A conversation ends where a tool's result is due and no tool was called, and its later turns are left out.
    After a request that failed, the later turns fail with the same cause.
    """
    exchanges: dict[QuestionKey, Exchange] = {}
    for turn in sorted({question.item.turn for question in questions}):
        questions_of_turn = [question for question in questions if question.item.turn == turn]
        to_ask = []
        for question in questions_of_turn:
            earlier = _earlier_turns(question, exchanges)
            has_ended = len(earlier) < turn - 1
            if has_ended:
                continue
            if earlier and earlier[-1].cause:
                exchanges[question.key] = Exchange(question, cause=earlier[-1].cause)
            elif not question.item.is_result or _calls_a_tool(earlier[-1]):
                to_ask.append(Conversation(earlier, question))
        for exchange in ask(to_ask):
            exchanges[exchange.question.key] = exchange
    return [exchanges[question.key] for question in questions if question.key in exchanges]


def _earlier_turns(question: Question, exchanges: dict[QuestionKey, Exchange]) -> list[Exchange]:
    """Find the exchanges that came before a question in its conversation."""
    keys = [question.key._replace(turn=turn) for turn in range(1, question.item.turn)]
    return [exchanges[key] for key in keys if key in exchanges]


def _calls_a_tool(exchange: Exchange) -> bool:
    """Tell whether a reply calls a tool, either through its engine or by writing the call in its text."""
    return bool(exchange.reply.tool_calls or written_calls(exchange.text))


def schedule(suite: Suite) -> list[Question]:
    """Give all of a run's questions in the order of asking.

    The cases are in a seeded order, and each one's locales are together, so that a server's bad minute hits all alike.
    """
    questions_by_case: dict[str, list[Question]] = {}
    for item in sorted(suite.items, key=lambda item: (item.case_id, item.locale)):
        questions_by_case.setdefault(item.case_id, []).extend(_questions_of(item, suite.settings.variants))
    generator = random.Random(suite.settings.seed)
    scheduled = []
    for repeat in range(1, suite.settings.repeats + 1):
        for questions in _shuffled(list(questions_by_case.values()), generator):
            scheduled += [replace(question, repeat=repeat) for question in _shuffled(questions, generator)]
    return scheduled


def _questions_of(item: SuiteItem, variants: Sequence[Variant]) -> list[Question]:
    """Give a question for an item's prompt as it was written, and for a first turn one for each variant of it."""
    questions = [Question(item, item.prompt, variant="", repeat=1)]
    if item.turn != 1:
        return questions
    for variant in dict.fromkeys(variants):
        prompt = varied(item.prompt, variant)
        if prompt:
            questions.append(Question(item, prompt, variant, repeat=1))
    return questions


def _shuffled(values: Sequence[T], generator: random.Random) -> list[T]:
    """Give the values in a random order that, unlike that of `shuffle()`, is the same in every version of Python."""
    return sorted(values, key=lambda _: generator.random())
