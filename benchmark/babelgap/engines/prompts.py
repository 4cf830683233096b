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
    system: str | None = None
    user: str
    context: str | None = None  # stands before `user` where a segment has a preceding text
    stop: tuple[str, ...] = Field((), max_length=4)
    settings: Decoding = Decoding()

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        for name in _FIELD.findall(" ".join((self.system or "", self.user, self.context or "", *self.stop))):
            if name not in _FIELDS:
                raise ValueError(f"{{{name}}} is not a field. {suggest(name, _FIELDS)}")
        if self.user.count("{text}") != 1 or "{text}" in (self.system or ""):
            raise ValueError("`user` must hold {text} once, where the source goes, and `system` must not")
        if self.context is not None and self.context.count("{text}") + self.context.count("{context}") != 1:
            raise ValueError("`context` must hold {context} once, where the preceding text goes")
        return self

    @property
    def shows_context(self) -> bool:
        return self.context is not None or "{context}" in f"{self.system}{self.user}"

    def messages(
        self, pair: Pair, text: str, examples: Sequence[Segment] = (), context: str = "", terms: str = ""
    ) -> tuple[Message, ...]:
        turns = [Message("system", _fill(self.system, pair, "", context))] if self.system else []
        for example in examples:
            turns.append(Message("user", self._asking(pair, example.source or "", example.context)))
            turns.append(Message("assistant", example.references[0]))
        return (*turns, Message("user", (f"{terms}\n\n" if terms else "") + self._asking(pair, text, context)))

    def _asking(self, pair: Pair, text: str, context: str) -> str:
        before = _fill(self.context, pair, context, context) + "\n\n" if self.context and context else ""
        return before + _fill(self.user, pair, text, context)

    def stops(self, pair: Pair, text: str) -> tuple[str, ...]:
        """A stop that the source itself holds, such as a blank line, would end its translation early."""
        return tuple(filled for stop in self.stop if (filled := _fill(stop, pair)) not in text)


def load_prompt(name: str, base: Path = Path(), folder: str = "prompts") -> Prompt:
    path = find_bundled(name, CONFIGS / folder, "prompt", base)
    return validate(Prompt, read_yaml(path), path)


def _fill(template: str, pair: Pair, text: str = "", context: str = "") -> str:
    values = (text, pair.source.name, pair.target.name, pair.source.tag, pair.target.tag, context)
    # One pass, so that braces in the source stay text.
    return _FIELD.sub(lambda field: values[_FIELDS.index(field[1])], template)
