"""What a suite's YAML file may say."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from babelgap.files.settings import Settings
from babelgap.parity.checks.register import Register
from babelgap.parity.gate.policy import Dimension, LocaleKey
from babelgap.parity.rubric.scales import RubricSettings
from babelgap.parity.suite.items import Label, Locale, Name, Phrases, Schema, Texts
from babelgap.parity.suite.locales import DEFAULT
from babelgap.parity.suite.variants import Variant

T = TypeVar("T")


def _for_all(value: Any) -> Any:
    return value if isinstance(value, dict) else {DEFAULT: value}


def _ordered(bounds: tuple[float, float]) -> tuple[float, float]:
    if not bounds[0] < bounds[1]:
        raise ValueError("write the lower bound first, like [0.5, 2.5]")
    return bounds


ByLocale = Annotated[dict[LocaleKey, T], BeforeValidator(_for_all)]
Bounds = Annotated[tuple[NonNegativeFloat, NonNegativeFloat], AfterValidator(_ordered)]


class Term(Settings):
    term: Name
    translations: ByLocale[Texts] = Field(default_factory=dict)
    never: ByLocale[Phrases] = Field(default_factory=dict)


class Tool(Settings):
    name: Name
    description: str = ""
    parameters: Schema = Field(default_factory=lambda: {"type": "object", "properties": {}})
    families: Texts = ()


class OwnCheck(Settings):
    required: ByLocale[Phrases] = Field(default_factory=dict)
    forbidden: ByLocale[Phrases] = Field(default_factory=dict)
    max_characters: PositiveInt | None = None
    labels: tuple[Label, ...] = ()
    families: Texts = ()


class Length(Settings):
    characters: ByLocale[Bounds] = Field(default_factory=dict)
    tokens: ByLocale[Bounds] = Field(default_factory=dict)


class Regional(Settings):
    avoid: ByLocale[Phrases] = Field(default_factory=dict)
    allow: ByLocale[Phrases] = Field(default_factory=dict)


class Price(Settings):
    """For a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat


class ModelDetails(Settings):
    price: Price | None = None


class SuiteSettings(Settings):
    items: Annotated[Texts, Field(min_length=1)]
    name: Name | None = None
    rationale: str | None = None
    encoding: str | None = None
    reference: Locale | None = None
    locales: tuple[Locale, ...] = ()
    model: str | dict[str, Any] | None = None
    system: ByLocale[str] = Field(default_factory=dict)
    formality: ByLocale[Register] = Field(default_factory=dict, alias="register")  # pydantic has a `register`
    glossary: tuple[Annotated[Term, BeforeValidator(lambda v: {"term": v} if isinstance(v, str) else v)], ...] = ()
    forbidden: ByLocale[Phrases] = Field(default_factory=dict)
    refusals: ByLocale[Phrases] = Field(default_factory=dict)
    classifier: bool = True  # of refusals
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
