"""Machine contracts: JSON's validity, schema and values, each scored apart, and calls that are written as JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from babelgap.files.writing import storable
from babelgap.records import ToolCall
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.cleaning.structured import embedded_json, is_json_document, strict_json

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
NO_JSON = object()
_ERROR_PAGE = re.compile(
    r"<!doctype html|<html|traceback \(most|(?:\w*error|exception):|(?:(?:http|error)\W{0,2})?(?:[45]\d\d\W{0,3})?"
    r"(?:internal server error|bad gateway|service unavailable|gateway time-?out|too many requests|upstream \w+)",
    re.I,
)


def is_error_body(text: str) -> bool:
    """What a proxy or a crashed service sends in a reply's place."""
    body = strict_json(text) if is_json_document(text) else None
    if isinstance(body, dict):
        return any(key.lower() in ("error", "errors", "exception") and value for key, value in body.items())
    found = _ERROR_PAGE.match(text)
    return bool(found and (text[0] != "<" or re.search(r"<title>\s*(?:[45]\d\d|error)", text, re.I)))


def checked_schema(schema: dict[str, Any]) -> dict[str, Any]:
    import jsonschema

    try:
        jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator).check_schema(schema)
    except jsonschema.SchemaError as error:
        raise ValueError(f"not a JSON schema: {error.message[:200]}") from error
    for reference in _references(schema):
        if not reference.startswith("#"):
            raise ValueError(f"the schema refers to {reference}, which is not fetched. Write it into the schema")
        try:
            _registry().with_contents([("", schema)], _draft()).resolver().lookup(reference)
        except Exception as error:  # referencing has several unrelated error types
            raise ValueError(f"the schema refers to {reference}, which it does not hold") from error
    return schema


def _references(node: Any) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield from [value] if key in ("$ref", "$dynamicRef") and isinstance(value, str) else _references(value)


def _registry() -> Any:
    """An empty one, because jsonschema's own fetches any address that a schema names."""
    from referencing import Registry

    return Registry()


def _draft() -> Any:
    from referencing.jsonschema import DRAFT202012

    return DRAFT202012


def schema_of(value: Any, with_items: bool = False) -> dict[str, Any]:
    """Exactly the value's keys, with its types. OpenAI refuses a schema that does not say what an array holds."""
    if isinstance(value, list) and with_items:
        kinds = list({repr(kind): kind for item in value or [""] for kind in [schema_of(item, True)]}.values())
        return {"type": "array", "items": kinds[0] if len(kinds) == 1 else {"anyOf": kinds}}
    if isinstance(value, dict):
        properties = {key: schema_of(item, with_items) for key, item in value.items()}
        return {"type": "object", "properties": properties, "required": list(value), "additionalProperties": False}
    return {"type": _TYPES.get(type(value), "null")}


def read_json(text: str, is_array: bool) -> tuple[Any, str | None]:
    """The value, or NO_JSON, and why the text is not valid JSON. A value inside prose still counts for its content."""
    try:
        return strict_json(text), None
    except ValueError as error:
        value = next(embedded_json(text, "[" if is_array else "{"), NO_JSON)
        if value is NO_JSON:
            return value, f"not JSON: {getattr(error, 'msg', error)}"
        wrapped = "a code fence around" if text.startswith("```") else "text before" if text[0] not in "{[" else None
        return value, f"{wrapped} the JSON" if wrapped else f"not JSON alone: {getattr(error, 'msg', error)}"


def schema_fault(value: Any, schema: dict[str, Any]) -> str | None:
    import jsonschema

    kind = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
    try:
        error = jsonschema.exceptions.best_match(kind(schema, registry=_registry()).iter_errors(value))
    except RecursionError:
        return "the value or the schema nests without end"
    return None if error is None else f"{error.json_path}: {error.message[:200]}"


def value_fault(value: Any, expected: Any, path: str = "$") -> str | None:
    """A right value under a translated key is the schema's fault, not this check's."""
    if isinstance(expected, dict) and isinstance(value, dict):
        strays = [item for key, item in value.items() if key not in expected]
        for key, wanted in expected.items():
            if key not in value and not any(value_fault(stray, wanted) is None for stray in strays):
                return f"{path}.{key} is missing"
            if key in value and (fault := value_fault(value[key], wanted, f"{path}.{key}")):
                return fault
        return None
    if isinstance(expected, list) and isinstance(value, list) and len(value) == len(expected):
        faults = (
            value_fault(*pair, f"{path}[{place}]") for place, pair in enumerate(zip(value, expected, strict=True))
        )
        return next(filter(None, faults), None)
    if isinstance(expected, str) and isinstance(value, str):
        same = nfc(value) == nfc(expected)
    else:
        same = value == expected and isinstance(value, bool) == isinstance(expected, bool)
    return None if same else f"{path} is {_shown(value)}, not {_shown(expected)}"


def written_calls(text: str) -> list[ToolCall]:
    """The calls that a local model writes into its text, as a JSON object with a name and arguments."""
    return [
        ToolCall(found["name"], given if isinstance(given, str) else json.dumps(given, ensure_ascii=False))
        for found in embedded_json(text)
        if isinstance(found.get("name"), str) and (given := found.get("arguments", found.get("parameters"))) is not None
    ]


def _shown(value: Any) -> str:
    return storable(json.dumps(value, ensure_ascii=False)[:80])
