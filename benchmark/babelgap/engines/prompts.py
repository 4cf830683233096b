"""Prompt templates, and the messages that they make."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from babelgap.engines.base import Decoding, Message
from babelgap.errors import suggest
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.languages import Pair
from babelgap.records import Segment

_FIELD = re.compile(r"\{(\w+)\}")
_FIELDS = ("text", "source_language", "target_language", "source_code", "target_code", "context")


class Prompt(Settings):
    """The templates that ask for a translation, in which fields such as {text} are filled in."""

    system: str | None = None
    user: str
    context: str | None = None  # stands before `user` where a segment has a preceding text
    stop: tuple[str, ...] = Field((), max_length=4)
    settings: Decoding = Decoding()

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        """Refuse an unknown field, and a template that lacks the place for its text or has it twice."""
        templates = (self.system or "", self.user, self.context or "", *self.stop)
        for name in _FIELD.findall(" ".join(templates)):
            if name not in _FIELDS:
                raise ValueError(f"{{{name}}} is not a field. {suggest(name, _FIELDS)}")
        if self.user.count("{text}") != 1 or "{text}" in (self.system or ""):
            raise ValueError("`user` must hold {text} once, where the source goes, and `system` must not")
        if self.context is not None and self.context.count("{text}") + self.context.count("{context}") != 1:
            raise ValueError("`context` must hold {context} once, where the preceding text goes")
        return self

    @property
    def shows_context(self) -> bool:
        """Tell whether the model is shown the text that precedes a segment."""
        return self.context is not None or "{context}" in f"{self.system}{self.user}"

    def messages(
        self, pair: Pair, text: str, examples: Sequence[Segment] = (), context: str = "", terms: str = ""
    ) -> tuple[Message, ...]:
        """Give the conversation that asks for a translation of `text`, after a question and answer for each example.

        `context` is the text that precedes it. `terms` is a note on terminology, which opens the last message.
        """
        turns = []
        if self.system:
            turns.append(Message("system", _fill(self.system, pair, context=context)))
        for example in examples:
            turns.append(Message("user", self._question(pair, example.source or "", example.context)))
            turns.append(Message("assistant", example.references[0]))
        question = self._question(pair, text, context)
        if terms:
            question = f"{terms}\n\n{question}"
        turns.append(Message("user", question))
        return tuple(turns)

    def _question(self, pair: Pair, text: str, context: str) -> str:
        """Give the user's turn for one text, after its preceding text if it has one and the prompt shows that."""
        question = _fill(self.user, pair, text, context)
        if not self.context or not context:
            return question
        # In the template for the preceding text, {text} and {context} both stand for it.
        preceding = _fill(self.context, pair, text=context, context=context)
        return f"{preceding}\n\n{question}"

    def stops(self, pair: Pair, text: str) -> tuple[str, ...]:
        """Give the strings at which the translation of `text` ends."""
        stops = [_fill(stop, pair) for stop in self.stop]
        # A stop that the source itself holds, such as a blank line, would end its translation early.
        return tuple(stop for stop in stops if stop not in text)


def load_prompt(name: str, base: Path = Path(), folder: str = "prompts") -> Prompt:
    """Read a prompt by its name among those bundled in `folder`, or by its path from `base`."""
    path = find_bundled(name, CONFIGS / folder, "prompt", base)
    return validate(Prompt, read_yaml(path), path)


def _fill(template: str, pair: Pair, text: str = "", context: str = "") -> str:
    """Give a template with each field, such as {text} or {target_language}, replaced by its value."""
    values = {
        "text": text,
        "source_language": pair.source.name,
        "target_language": pair.target.name,
        "source_code": pair.source.tag,
        "target_code": pair.target.tag,
        "context": context,
    }
    # One pass, so that braces in the source stay text.
    return _FIELD.sub(lambda field: values[field[1]], template)
