"""A rubric: its scales and anchors, how it is put to a judge, and how the judge's reply is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from babelgap.engines.base import Decoding, Message
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.files.writing import storable
from babelgap.parity.gate.policy import Dimension
from babelgap.parity.suite.items import Locale, Name
from babelgap.parity.suite.locales import language_of
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import as_data, embedded_json

TOP = 4
PREFIX = "rubric_"
_POSITIONS = ("A", "B")
Scales = dict[Dimension, Annotated[tuple[str, ...], Field(min_length=TOP + 1, max_length=TOP + 1)]]


class Anchor(Settings):
    locale: Locale
    prompt: str
    good: str
    bad: str


class RubricSettings(Settings):
    judge: str | dict[str, Any]
    prompt: str = "rubric-v1"
    scales: Annotated[Scales, Field(min_length=1)] | None = None
    anchors: tuple[Anchor, ...] = ()
    tries: int = Field(3, ge=1, le=20)


@dataclass(frozen=True)
class Shown:
    """What a judge sees of an answer. Neither the model nor which one is the control is among it."""

    locale: str
    prompt: str
    text: str
    context: str | None = None
    expected: Any = None


@dataclass(frozen=True)
class Rating:
    points: float
    error: str
    span: str


class Rubric(Settings):
    instructions: str
    errors: tuple[Name, ...]
    scales: Scales
    settings: Decoding = Decoding()

    def messages(self, pair: Sequence[Shown]) -> tuple[Message, ...]:
        scales = [
            "\n".join([f"Scale {name}:", *(f"{points}: {meaning}" for points, meaning in enumerate(meanings))])
            for name, meanings in self.scales.items()
        ]
        system = "\n\n".join([self.instructions, *scales, f"Error categories: {', '.join(self.errors)}."])
        answers = {
            position: {"locale": f"{shown.locale}, {language_of(shown.locale).name}", "request": shown.prompt}
            | {name: value for name, value in (("context", shown.context), ("expected", shown.expected)) if value}
            | {"answer": shown.text}
            for position, shown in zip(_POSITIONS, pair, strict=True)
        }
        return Message("system", system), Message("user", as_data(answers))

    def reply_schema(self) -> dict[str, Any]:
        rating = {
            "span": {"type": "string"},
            "error": {"type": "string", "enum": list(self.errors)},
            "rating": {"type": "integer", "enum": list(range(TOP + 1))},
        }
        return _object(dict.fromkeys(_POSITIONS, _object(dict.fromkeys(self.scales, _object(rating)))))

    def read(self, reply: str) -> list[dict[str, Rating]] | None:
        """Each position's ratings. None unless the reply holds one whole set of them."""
        found = []
        for document in embedded_json(after_reasoning(reply)):
            try:
                sides = [_lowered(_lowered(document)[position.lower()]) for position in _POSITIONS]
                found.append([{name: self._rating(side[name]) for name in self.scales} for side in sides])
            except (LookupError, TypeError, ValueError, AttributeError):
                continue
        return found[0] if found and all(each == found[0] for each in found) else None

    def _rating(self, given: Mapping[str, Any]) -> Rating:
        given = _lowered(given)
        points = [str(number) for number in range(TOP + 1)].index(str(given["rating"]).removesuffix(".0"))
        error = str(given.get("error") or "none").lower()
        span = storable(str(given.get("span") or "")[:200])
        return Rating(points, error if error in self.errors else "other", span)


def load_rubric(settings: RubricSettings, base: Path) -> Rubric:
    path = find_bundled(settings.prompt, CONFIGS / "parity" / "rubrics", "rubric", base)
    rubric = validate(Rubric, read_yaml(path), path)
    return rubric.changed(scales=settings.scales or rubric.scales)


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _lowered(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in document.items()}
