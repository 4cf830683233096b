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

TOP_RATING = 4  # every scale runs from 0 to this
WRITTEN_RATINGS = tuple(str(points) for points in range(TOP_RATING + 1))
PREFIX = "rubric_"  # of the dimensions that the judge scores

_LONGEST_SPAN = 200  # characters that are kept of what the judge quotes

# By the name of each scale, what each of its ratings means, from 0 up.
Scales = dict[Dimension, Annotated[tuple[str, ...], Field(min_length=TOP_RATING + 1, max_length=TOP_RATING + 1)]]


class Anchor(Settings):
    """A prompt with a good and a bad answer, which show whether the judge can tell the two apart in a locale."""

    locale: Locale
    prompt: str
    good: str
    bad: str


class RubricSettings(Settings):
    """What a suite says under `rubric`."""

    judge: str | dict[str, Any]
    prompt: str = "rubric-v1"
    scales: Annotated[Scales, Field(min_length=1)] | None = None
    anchors: tuple[Anchor, ...] = ()
    tries: int = Field(3, ge=1, le=20)


@dataclass(frozen=True)
class ShownAnswer:
    """What a judge sees of an answer. Neither the model nor which one is the control is among it."""

    locale: str
    prompt: str
    text: str
    context: str | None = None
    expected: Any = None


@dataclass(frozen=True)
class AnswerPair:
    """Two answers in the order in which the judge sees them, as A and as B."""

    first: ShownAnswer
    second: ShownAnswer

    def swapped(self) -> "AnswerPair":
        """Give the same two answers in the other order."""
        return AnswerPair(first=self.second, second=self.first)


@dataclass(frozen=True)
class ScaleRating:
    """The judge's rating of one answer on one scale."""

    points: float
    error: str  # the category of what is wrong
    span: str  # the words that are at fault


@dataclass(frozen=True)
class PairRatings:
    """The judge's ratings of the two answers of a pair, each by scale. A scale with no usable rating is left out."""

    first: dict[str, ScaleRating]
    second: dict[str, ScaleRating]


class Rubric(Settings):
    """A rubric's file: what the judge is told, and which scales and categories of error it has."""

    instructions: str
    errors: tuple[Name, ...]
    scales: Scales
    settings: Decoding = Decoding()

    def messages(self, pair: AnswerPair) -> tuple[Message, ...]:
        """Give the chat that asks the judge to rate a pair: the rubric, and then the two answers as data."""
        paragraphs = [self.instructions]
        for name, meanings in self.scales.items():
            paragraphs.append(f"Scale {name}:\n{scale_guide(meanings)}")
        paragraphs.append(f"Error categories: {', '.join(self.errors)}.")
        answers = {"A": _answer_document(pair.first), "B": _answer_document(pair.second)}
        return Message("system", "\n\n".join(paragraphs)), Message("user", as_data(answers))

    def reply_schema(self) -> dict[str, Any]:
        """Give the JSON schema of the judge's reply: for A and for B, a span, an error and a rating on each scale."""
        rating_properties = {
            "span": {"type": "string"},
            "error": {"type": "string", "enum": list(self.errors)},
            "rating": {"type": "integer", "enum": list(range(TOP_RATING + 1))},
        }
        rating_schema = _object_schema(rating_properties)
        answer_schema = _object_schema(dict.fromkeys(self.scales, rating_schema))
        return _object_schema({"A": answer_schema, "B": answer_schema})

    def read(self, reply: str) -> PairRatings | None:
        """Read the ratings in a judge's reply. Give None if it holds no whole set of them, or sets that differ."""
        whole_sets = []
        for document in embedded_json(after_reasoning(reply)):
            try:
                by_position = _with_lowercase_keys(document)
                first = self._read_scales(by_position["a"])
                second = self._read_scales(by_position["b"])
            except (LookupError, TypeError, ValueError, AttributeError):
                continue  # some other JSON, or ratings with a part missing
            whole_sets.append(PairRatings(first, second))
        if whole_sets and all(ratings == whole_sets[0] for ratings in whole_sets):
            return whole_sets[0]
        return None

    def _read_scales(self, document: Mapping[str, Any]) -> dict[str, ScaleRating]:
        """Read the judge's rating of one answer on every scale. Raise KeyError if it left one out."""
        by_scale = _with_lowercase_keys(document)
        return {name: self._read_rating(by_scale[name]) for name in self.scales}

    def _read_rating(self, document: Mapping[str, Any]) -> ScaleRating:
        """Read one of the judge's ratings. Raise ValueError unless it is a whole number on the scale."""
        fields = _with_lowercase_keys(document)
        points = points_of(str(fields["rating"]))
        if points is None:
            raise ValueError("the rating is not on the scale")
        error = str(fields.get("error") or "none").lower()
        if error not in self.errors:
            error = "other"
        span = str(fields.get("span") or "")[:_LONGEST_SPAN]
        return ScaleRating(points, error, storable(span))


def load_rubric(settings: RubricSettings, base: Path) -> Rubric:
    """Read the rubric that a suite names, bundled or under the folder `base`. The suite's own scales replace its."""
    path = find_bundled(settings.prompt, CONFIGS / "parity" / "rubrics", "rubric", base)
    rubric = validate(Rubric, read_yaml(path), path)
    return rubric.changed(scales=settings.scales or rubric.scales)


def points_of(written: str) -> int | None:
    """Read a rating such as “3” or “3.0”. Give None unless it is a whole number on the scale."""
    digits = written.removesuffix(".0")
    return int(digits) if digits in WRITTEN_RATINGS else None


def scale_guide(meanings: Sequence[str]) -> str:
    """Write what each rating of a scale means, a line each, from 0 up."""
    return "\n".join(f"{points}: {meaning}" for points, meaning in enumerate(meanings))


def _answer_document(answer: ShownAnswer) -> dict[str, Any]:
    """Give an answer as the JSON object that the judge reads, without an empty context or expectation."""
    document = {"locale": f"{answer.locale}, {language_of(answer.locale).name}", "request": answer.prompt}
    if answer.context:
        document["context"] = answer.context
    if answer.expected:
        document["expected"] = answer.expected
    document["answer"] = answer.text
    return document


def _object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    """Give the JSON schema of an object that has all these properties and no others."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _with_lowercase_keys(document: Mapping[str, Any]) -> dict[str, Any]:
    """Give a JSON object with its keys in lower case, since a judge may write them in either."""
    return {key.lower(): value for key, value in document.items()}
