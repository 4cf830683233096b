"""What a suite's YAML file may say."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from babelgap.files.settings import Settings
from babelgap.parity.checks.register import Register
from babelgap.parity.gate.policy import Dimension, LocaleKey
from babelgap.parity.rubric.scales import RubricSettings
from babelgap.parity.suite.items import JsonSchema, Label, Locale, Name, Phrases, TextList
from babelgap.parity.suite.locales import DEFAULT
from babelgap.parity.suite.variants import Variant
from babelgap.prices import Price

T = TypeVar("T")


def _as_mapping_by_locale(value: Any) -> Any:
    """Let one plain value stand for every locale, by putting it under the key `default`."""
    return value if isinstance(value, dict) else {DEFAULT: value}


def _checked_bounds(bounds: tuple[float, float]) -> tuple[float, float]:
    """Give back a pair of bounds, or refuse it if the lower one does not come first."""
    lower, upper = bounds
    if not lower < upper:
        raise ValueError("write the lower bound first, like [0.5, 2.5]")
    return bounds


def _as_glossary_entry(value: Any) -> Any:
    """Let a plain text stand for a glossary entry that has only its term."""
    return {"term": value} if isinstance(value, str) else value


ByLocale = Annotated[dict[LocaleKey, T], BeforeValidator(_as_mapping_by_locale)]
Bounds = Annotated[tuple[NonNegativeFloat, NonNegativeFloat], AfterValidator(_checked_bounds)]


class GlossaryTerm(Settings):
    """A glossary's term, with the translations that a reply must use and those that it must not."""

    term: Name
    translations: ByLocale[TextList] = Field(default_factory=dict)
    never: ByLocale[Phrases] = Field(default_factory=dict)


class Tool(Settings):
    """A tool that the model is offered: in every case, or only in the cases of some `families`."""

    name: Name
    description: str = ""
    parameters: JsonSchema = Field(default_factory=lambda: {"type": "object", "properties": {}})
    families: TextList = ()


class OwnCheck(Settings):
    """A check that a suite defines for itself, of a reply's phrases and length."""

    required: ByLocale[Phrases] = Field(default_factory=dict)
    forbidden: ByLocale[Phrases] = Field(default_factory=dict)
    max_characters: PositiveInt | None = None
    labels: tuple[Label, ...] = ()
    families: TextList = ()


class Length(Settings):
    """How short and how long a reply may be, as multiples of the length that its control suggests."""

    characters: ByLocale[Bounds] = Field(default_factory=dict)
    tokens: ByLocale[Bounds] = Field(default_factory=dict)


class Regional(Settings):
    """Phrases that belong to another region than the locale's, and phrases that are let through."""

    avoid: ByLocale[Phrases] = Field(default_factory=dict)
    allow: ByLocale[Phrases] = Field(default_factory=dict)


class ModelDetails(Settings):
    """What a model's entry may say besides the settings of its engine and its decoding."""

    price: Price | None = None


class SuiteSettings(Settings):
    """The whole of a suite's YAML file."""

    items: Annotated[TextList, Field(min_length=1)]
    name: Name | None = None
    rationale: str | None = None
    encoding: str | None = None
    reference: Locale | None = None
    locales: tuple[Locale, ...] = ()
    model: str | dict[str, Any] | None = None
    system: ByLocale[str] = Field(default_factory=dict)
    formality: ByLocale[Register] = Field(default_factory=dict, alias="register")  # pydantic has a `register`
    glossary: tuple[Annotated[GlossaryTerm, BeforeValidator(_as_glossary_entry)], ...] = ()
    forbidden: ByLocale[Phrases] = Field(default_factory=dict)
    refusals: ByLocale[Phrases] = Field(default_factory=dict)
    classifier: bool = True  # whether refusals are read by a small model, and not by their phrases alone
    regional: Regional = Regional()
    tools: tuple[Tool, ...] = ()
    enforce_schema: bool = False
    length: Length = Length()
    checks: dict[Dimension, OwnCheck] = Field(default_factory=dict)
    rubric: RubricSettings | None = None
    variants: tuple[Variant, ...] = ()
    repeats: int = Field(1, ge=1, le=1000)
    seed: NonNegativeInt = 0
    redact: Phrases = ()
    policy: str | dict[str, Any] | None = None
