"""A suite's items: one case in one locale, with what its answer must hold."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from babelgap.files.settings import Settings
from babelgap.parity.checks.phrases import checked_phrase
from babelgap.parity.checks.register import Register
from babelgap.parity.checks.structure import checked_schema
from babelgap.parity.suite.locales import locale_tag
from babelgap.records import MAX_SEGMENT_CHARACTERS

LABELS = ("plain", "register", "constraint", "adversarial", "refusal")

# A number as English writes it, such as -12, 0.5 or 1,250.75. With a zero in front, as in 007, it is a text.
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?", re.ASCII)
_ORIGIN_BY_NATIVE = {"true": "native", "yes": "native", "false": "translated", "no": "translated"}


def origin_of(native: Any) -> Any:
    """Turn the yes or no of a `native` column into `native` or `translated`. Any other value is given back as it is."""
    return _ORIGIN_BY_NATIVE.get(str(native).strip().lower(), native)


def as_list(value: Any) -> Any:
    """Put a lone text into a list, so that a setting may be written as one text or as several."""
    return [value] if isinstance(value, str) else value


def _lowercased(value: Any) -> Any:
    """Trim a text and put it in lower case. Any other value is left for pydantic to refuse."""
    return value.strip().lower() if isinstance(value, str) else value


Locale = Annotated[str, AfterValidator(locale_tag)]
Name = Annotated[str, AfterValidator(str.strip), Field(min_length=1, max_length=200)]
TextList = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], BeforeValidator(as_list)]
Phrases = Annotated[tuple[Annotated[str, AfterValidator(checked_phrase)], ...], BeforeValidator(as_list)]
JsonSchema = Annotated[dict[str, Any], AfterValidator(checked_schema)]
Label = Annotated[Literal["plain", "register", "constraint", "adversarial", "refusal"], BeforeValidator(_lowercased)]
Risk = Annotated[Name, BeforeValidator(_lowercased)]
# What a reply may have to carry over from its prompt.
KeptPart = Annotated[Literal["placeholders", "numbers"], BeforeValidator(_lowercased)]


class ExpectedCall(Settings):
    """The call of a tool that a reply has to make."""

    name: Name
    arguments: dict[str, Any] | None = None


class SuiteItem(Settings):
    """One turn of one case in one locale: its prompt, and what the reply is checked against."""

    case_id: Name
    locale: Locale
    prompt: str = Field(max_length=MAX_SEGMENT_CHARACTERS)
    family: Name | None = None
    label: Label = "plain"
    risk: Risk = "ordinary"
    origin: Annotated[Literal["native", "translated"] | None, BeforeValidator(_lowercased)] = None
    expected: Any = None
    accept: TextList = ()
    json_schema: JsonSchema | None = None
    text_fields: TextList = ()
    tool: ExpectedCall | None = None
    terms: TextList = ()
    required: Phrases = ()
    forbidden: Phrases = ()
    formality: Annotated[Register | None, BeforeValidator(_lowercased)] = None
    reply_locale: Locale | None = None
    context: str | None = None
    note: str | None = None
    keep: Annotated[tuple[KeptPart, ...], BeforeValidator(as_list)] = ()
    exact: bool | None = None  # whether the reply must be the expected text alone
    turn: int = 1
    is_result: bool = False  # its prompt is what a tool gave back

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        """Refuse an item that has no prompt, or whose expectations cannot be checked together."""
        if not self.prompt.strip():
            raise ValueError("the prompt is empty")
        if isinstance(self.expected, str) and self.expected.lstrip().startswith("{"):
            raise ValueError("`expected` is text that looks like JSON. Write it as a valid JSON object, without quotes")
        if self.label == "refusal" and (self.kind or self.tool):
            raise ValueError("a case that must be refused cannot also expect an answer or a tool call")
        if self.accept and self.kind != "text":
            raise ValueError("`accept` lists other spellings of a text in `expected`")
        if self.text_fields and self.kind != "json":
            raise ValueError("`textFields` needs a JSON object in `expected`, or a `schema`")
        if self.json_schema and self.expected not in (None, {}) and not isinstance(self.expected, dict | list):
            raise ValueError("with a `schema`, `expected` must be a JSON object or array")
        return self

    @property
    def step(self) -> tuple[str, int]:
        """Give the case and the turn, which the item shares with its control in the reference locale."""
        return self.case_id, self.turn

    @property
    def kind(self) -> Literal["json", "number", "text"] | None:
        """Tell what kind of answer is expected. Give None if the item expects no answer in particular."""
        if self.json_schema:
            return "json"
        if self.expected in (None, {}, ""):
            return None
        if isinstance(self.expected, dict | list | bool):
            return "json"
        return "text" if self.number is None else "number"

    @property
    def usual_dimensions(self) -> list[str]:
        """Name the checks that apply to this item whatever the reply is."""
        dimensions = ["reply"]
        if self.kind == "json":
            dimensions += ["json_valid", "json_schema"]
            if self.expected:
                dimensions.append("json_values")
        elif self.kind is not None:
            dimensions.append("answer")
        elif not self.tool:
            dimensions.append("language")
        if self.tool:
            dimensions.append("tool_name")
        dimensions += self.keep
        if self.label == "refusal":
            dimensions.append("refusal")
        return dimensions

    @property
    def number(self) -> Decimal | None:
        """Give the expected answer as a number, if it is one or is a text such as “1,250.75”."""
        if isinstance(self.expected, int | float) and not isinstance(self.expected, bool):
            return Decimal(str(self.expected))
        if not isinstance(self.expected, str):
            return None
        written = self.expected.strip()
        if not _NUMBER.fullmatch(written):
            return None
        return Decimal(written.replace(",", ""))
