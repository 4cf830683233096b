"""A suite's items: one case in one locale, with what its answer must hold."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from babelgap.errors import suggest
from babelgap.files.records import read_records, with_proper_keys
from babelgap.files.settings import Settings, first_problem
from babelgap.parity.checks.phrases import checked_phrase
from babelgap.parity.checks.register import Register
from babelgap.parity.checks.structure import checked_schema
from babelgap.parity.suite.locales import locale_tag
from babelgap.records import MAX_SEGMENT_CHARACTERS

LABELS = ("plain", "register", "constraint", "adversarial", "refusal")

_NUMBER = re.compile(r"-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?", re.A)
_NAMES = {
    "case_id": ("case", "id"),
    "locale": ("language", "lang", "tag"),
    "prompt": ("input", "question"),
    "expected": ("answer",),
    "risk": ("risk_tier",),
    "json_schema": ("schema",),
}


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def origin_of(native: Any) -> Any:
    origins = {"true": "native", "yes": "native", "false": "translated", "no": "translated"}
    return origins.get(str(native).strip().lower(), native)


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Locale = Annotated[str, AfterValidator(locale_tag)]
Name = Annotated[str, AfterValidator(str.strip), Field(min_length=1, max_length=200)]
Texts = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], BeforeValidator(_several)]
Phrases = Annotated[tuple[Annotated[str, AfterValidator(checked_phrase)], ...], BeforeValidator(_several)]
Schema = Annotated[dict[str, Any], AfterValidator(checked_schema)]
Label = Annotated[Literal["plain", "register", "constraint", "adversarial", "refusal"], BeforeValidator(_word)]
Risk = Annotated[Name, BeforeValidator(_word)]
Kept = Annotated[
    tuple[Annotated[Literal["placeholders", "numbers"], BeforeValidator(_word)], ...], BeforeValidator(_several)
]


class ExpectedCall(Settings):
    name: Name
    arguments: dict[str, Any] | None = None


class Item(Settings):
    case_id: Name
    locale: Locale
    prompt: str = Field(max_length=MAX_SEGMENT_CHARACTERS)
    family: Name | None = None
    label: Label = "plain"
    risk: Risk = "ordinary"
    origin: Annotated[Literal["native", "translated"] | None, BeforeValidator(_word)] = None
    expected: Any = None
    accept: Texts = ()
    json_schema: Schema | None = None
    text_fields: Texts = ()
    tool: ExpectedCall | None = None
    terms: Texts = ()
    required: Phrases = ()
    forbidden: Phrases = ()
    formality: Annotated[Register | None, BeforeValidator(_word)] = None
    reply_locale: Locale | None = None
    context: str | None = None
    note: str | None = None
    keep: Kept = ()
    exact: bool | None = None  # whether the reply must be the expected text alone
    turn: int = 1
    is_result: bool = False  # its prompt is what a tool gave back

    @model_validator(mode="after")
    def _check(self) -> Self:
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
        return self.case_id, self.turn

    @property
    def kind(self) -> Literal["json", "number", "text"] | None:
        if self.json_schema or (isinstance(self.expected, dict | list | bool) and self.expected != {}):
            return "json"
        if self.expected in (None, {}, ""):
            return None
        return "text" if self.number is None else "number"

    @property
    def usual_dimensions(self) -> list[str]:
        """Those that apply whatever the reply is."""
        by_kind = {"json": ["json_valid", "json_schema", "json_values"], None: [] if self.tool else ["language"]}
        names = ["reply", *by_kind.get(self.kind, ["answer"]), *["tool_name"] * bool(self.tool), *self.keep]
        return [name for name in names if name != "json_values" or self.expected] + ["refusal"] * (
            self.label == "refusal"
        )

    @property
    def number(self) -> Decimal | None:
        if isinstance(self.expected, int | float) and not isinstance(self.expected, bool):
            return Decimal(str(self.expected))
        written = self.expected.strip() if isinstance(self.expected, str) else ""
        return Decimal(written.replace(",", "")) if _NUMBER.fullmatch(written) else None


def read_items(path: Path, problems: list[str]) -> list[tuple[str, Item]]:
    """Each item with its place. What is wrong goes into `problems`, so that one pass names every fault."""
    found = []
    for line, record in read_records(path, _KEYS, ("case_id", "locale", "prompt"), problems, _JSON_CELLS):
        place = f"{path}, line {line}"
        try:
            found += [(place, Item.model_validate(entry)) for case in _by_locale(record) for entry in _turns(case)]
        except ValidationError as error:
            keys, message = first_problem(error)
            named = ".".join(_as_typed(str(key)) for key in keys)
            if len(keys) == 1 and keys[0] not in _KEYS:
                message = f"unknown key. {suggest(named, map(_as_typed, _KEYS.keys() - _WORKED_OUT))}".removesuffix(".")
            problems.append(f"{place}{f' ({named})' if named else ''}: {message}.")
        except ValueError as error:
            problems.append(f"{place}: {error}.")
    return found


def _as_typed(key: str) -> str:
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), key)


_WORKED_OUT = {"turn", "is_result"}
_JSON_CELLS = {"expected", "accept", "json_schema", "text_fields", "tool", "terms", "required", "forbidden"}
_JSON_CELLS |= {"turns", "keep"}
_OTHER_KEYS = ("by_language", "native_for", "native", "metadata", "turns", "tool_result")
_KEYS = dict.fromkeys((*Item.model_fields, *_OTHER_KEYS), ()) | _NAMES | {"formality": ("register",)}
# What holds for a whole conversation. Whatever else a line says is of its first turn.
_OF_EVERY_TURN = ("case_id", "locale", "family", "risk", "origin", "formality", "reply_locale", "context", "forbidden")
_MOST_TURNS = 50


def _turns(case: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """An item for each turn. A turn is a prompt, or an object with a prompt or a tool's result and its own checks."""
    later, first = case.pop("turns", []), case.pop("prompt", [])
    if not isinstance(later, list) or len(later) > _MOST_TURNS or case.keys() & _WORKED_OUT:
        raise ValueError(f"write a conversation's later turns as a list in `turns`, {_MOST_TURNS} at most")
    expects_call, turns = False, [*(first if isinstance(first, list) else [first]), *later]
    for number, given in enumerate(turns or [{}], 1):
        own = with_proper_keys(given, _KEYS) if isinstance(given, dict) else {"prompt": given}
        turn = {key: value for key, value in case.items() if number == 1 or key in _OF_EVERY_TURN} | own
        if isinstance(turn.get("tool"), str):
            turn["tool"] = {"name": turn["tool"]}
        if (result := turn.pop("tool_result", None)) is not None:
            if not expects_call or "prompt" in turn:
                raise ValueError("a `toolResult` is a turn of its own, right after one that expects a `tool`")
            text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            turn |= {"prompt": text, "is_result": True}
        expects_call = "tool" in turn
        yield turn | ({"turn": number} if number > 1 else {})


def _by_locale(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A line is one item, or with `byLanguage` a whole case."""
    record = {key: value for key, value in record.items() if value is not None and key != "metadata"}
    json.dumps(record, allow_nan=False)
    if (native := record.pop("native", None)) is not None:
        record.setdefault("origin", origin_of(native))
    if "by_language" not in record:
        yield record
        return
    prompts, native_for = record.pop("by_language"), record.pop("native_for", None)
    if not isinstance(prompts, dict) or not prompts or not isinstance(native_for, list | None):
        raise ValueError("`byLanguage` maps each locale to its prompt, and `nativeFor` lists locales")
    natives = {locale_tag(str(tag)) for tag in native_for or ()}
    for tag, prompt in prompts.items():
        origin = {} if native_for is None else {"origin": "native" if locale_tag(tag) in natives else "translated"}
        yield record | origin | {"locale": tag, "prompt": prompt}
