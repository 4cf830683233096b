"""Reading a file of items, in which one line may hold a case in many locales and with many turns."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from babelgap.errors import suggest
from babelgap.files.records import read_records, with_proper_keys
from babelgap.files.settings import first_problem
from babelgap.parity.suite.items import SuiteItem, origin_of
from babelgap.parity.suite.locales import locale_tag

_REQUIRED_KEYS = ("case_id", "locale", "prompt")
# A line may have these keys too, which are not fields of an item.
_LINE_KEYS = ("by_language", "native_for", "native", "metadata", "turns", "tool_result")
# These fields of an item are worked out from its line, which must not give them.
_WORKED_OUT_KEYS = {"turn", "is_result"}
_SYNONYMS = {
    "case_id": ("case", "id"),
    "locale": ("language", "lang", "tag"),
    "prompt": ("input", "question"),
    "expected": ("answer",),
    "risk": ("risk_tier",),
    "json_schema": ("schema",),
    "formality": ("register",),
}
_KEYS = {key: _SYNONYMS.get(key, ()) for key in (*SuiteItem.model_fields, *_LINE_KEYS)}
# In a table, the cells of these columns may hold JSON.
_JSON_CELLS = {
    "expected",
    "accept",
    "json_schema",
    "text_fields",
    "tool",
    "terms",
    "required",
    "forbidden",
    "turns",
    "keep",
}
# What holds for a whole conversation. Whatever else a line says is of its first turn.
_OF_EVERY_TURN = ("case_id", "locale", "family", "risk", "origin", "formality", "reply_locale", "context", "forbidden")
_MOST_LATER_TURNS = 50


def read_items(path: Path, problems: list[str]) -> list[tuple[str, SuiteItem]]:
    """Read each item of a file with its place, such as “items.jsonl, line 3”.

    What is wrong with a line is added to `problems` and not raised, so that one pass names every fault.
    """
    placed_items = []
    for line, record in read_records(path, _KEYS, _REQUIRED_KEYS, problems, _JSON_CELLS):
        place = f"{path}, line {line}"
        try:
            placed_items += [(place, item) for item in _items_of_line(record)]
        except ValidationError as error:
            problems.append(_validation_problem(error, place))
        except ValueError as error:
            problems.append(f"{place}: {error}.")
    return placed_items


def _items_of_line(record: dict[str, Any]) -> Iterator[SuiteItem]:
    """Give an item for each locale and each turn that a line holds."""
    for case in _split_by_locale(record):
        for turn in _split_by_turn(case):
            yield SuiteItem.model_validate(turn)


def _validation_problem(error: ValidationError, place: str) -> str:
    """Word the first thing that pydantic found wrong with a line, with its keys spelt as users type them."""
    keys, message = first_problem(error)
    key_path = ".".join(_camel_case(str(key)) for key in keys)
    if len(keys) == 1 and keys[0] not in _KEYS:
        allowed = map(_camel_case, _KEYS.keys() - _WORKED_OUT_KEYS)
        message = f"unknown key. {suggest(key_path, allowed)}".removesuffix(".")
    if key_path:
        return f"{place} ({key_path}): {message}."
    return f"{place}: {message}."


def _camel_case(key: str) -> str:
    """Spell a key as users type it: `case_id` as `caseId`."""
    return re.sub(r"_(.)", lambda match: match[1].upper(), key)


def _split_by_locale(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Give a line's fields once for each of its locales. It has one, unless `byLanguage` gives a prompt for several."""
    fields = {key: value for key, value in record.items() if value is not None and key != "metadata"}
    json.dumps(fields, allow_nan=False)  # only to raise ValueError on NaN and infinity, which JSON does not have
    if "native" in fields:
        fields.setdefault("origin", origin_of(fields.pop("native")))
    if "by_language" not in fields:
        yield fields
        return
    prompts = fields.pop("by_language")
    native_for = fields.pop("native_for", None)
    if not isinstance(prompts, dict) or not prompts or not isinstance(native_for, list | None):
        raise ValueError("`byLanguage` maps each locale to its prompt, and `nativeFor` lists locales")
    native_locales = {locale_tag(str(tag)) for tag in native_for or ()}
    for tag, prompt in prompts.items():
        case = fields | {"locale": tag, "prompt": prompt}
        if native_for is not None:
            case["origin"] = "native" if locale_tag(tag) in native_locales else "translated"
        yield case


def _split_by_turn(case: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Give the fields of an item for each turn of a case in one locale.

    A turn is written as a prompt, or as an object with a prompt or a tool's result and checks of its own.
    """
    of_first_turn = {key: value for key, value in case.items() if key not in ("prompt", "turns")}
    of_later_turns = {key: value for key, value in case.items() if key in _OF_EVERY_TURN}
    follows_call = False
    for number, written in enumerate(_written_turns(case), 1):
        inherited = of_first_turn if number == 1 else of_later_turns
        stated = with_proper_keys(written, _KEYS) if isinstance(written, dict) else {"prompt": written}
        turn = inherited | stated
        if isinstance(turn.get("tool"), str):
            turn["tool"] = {"name": turn["tool"]}
        result = turn.pop("tool_result", None)
        if result is not None:
            if not follows_call or "prompt" in turn:
                raise ValueError("a `toolResult` is a turn of its own, right after one that expects a `tool`")
            turn["prompt"] = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            turn["is_result"] = True
        if number > 1:
            turn["turn"] = number
        follows_call = "tool" in turn
        yield turn


def _written_turns(case: dict[str, Any]) -> list[Any]:
    """List a case's turns as they are written: its prompt, or its list of prompts, and then those under `turns`."""
    later = case.get("turns", [])
    if not isinstance(later, list) or len(later) > _MOST_LATER_TURNS or case.keys() & _WORKED_OUT_KEYS:
        raise ValueError(f"write a conversation's later turns as a list in `turns`, {_MOST_LATER_TURNS} at most")
    prompt = case.get("prompt", [])
    opening = prompt if isinstance(prompt, list) else [prompt]
    # A case with no turn gets an empty one, which is then refused for lack of a prompt.
    return [*opening, *later] or [{}]
