"""Machine contracts: JSON's validity, schema and values, each scored apart, and calls that are written as JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from babelgap.files.writing import storable
from babelgap.records import ToolCall
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.cleaning.structured import embedded_json, is_json_document, strict_json

NO_JSON = object()  # stands for a value that is not there, since None is JSON's null
_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_ERROR_KEYS = ("error", "errors", "exception")
_ERROR_OPENING = re.compile(
    r"<!doctype html|<html|traceback \(most|(?:\w*error|exception):|(?:(?:http|error)\W{0,2})?(?:[45]\d\d\W{0,3})?"
    r"(?:internal server error|bad gateway|service unavailable|gateway time-?out|too many requests|upstream \w+)",
    re.IGNORECASE,
)
_ERROR_TITLE = re.compile(r"<title>\s*(?:[45]\d\d|error)", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedJson:
    value: Any  # NO_JSON if the text holds none
    fault: str | None  # why the text as a whole is not valid JSON


def is_error_body(text: str) -> bool:
    """Tell whether the text is what a proxy or a crashed service sends in a reply's place."""
    body = strict_json(text) if is_json_document(text) else None
    if isinstance(body, dict):
        return any(key.lower() in _ERROR_KEYS and value for key, value in body.items())
    if not _ERROR_OPENING.match(text):
        return False
    # A web page may be what was asked for, so only its title tells.
    return not text.startswith("<") or bool(_ERROR_TITLE.search(text))


def checked_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Give the schema back, or raise ValueError if it is no JSON schema or refers to something that it lacks."""
    import jsonschema
    from referencing.jsonschema import DRAFT202012

    try:
        jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator).check_schema(schema)
    except jsonschema.SchemaError as error:
        raise ValueError(f"not a JSON schema: {error.message[:200]}") from error
    for reference in _references(schema):
        if not reference.startswith("#"):
            raise ValueError(f"the schema refers to {reference}, which is not fetched. Write it into the schema")
        try:
            _empty_registry().with_contents([("", schema)], DRAFT202012).resolver().lookup(reference)
        except Exception as error:  # referencing has several unrelated error types
            raise ValueError(f"the schema refers to {reference}, which it does not hold") from error
    return schema


def _references(node: Any) -> Iterator[str]:
    """Find the target of every `$ref` and `$dynamicRef` in a schema, at any depth."""
    if isinstance(node, list):
        for item in node:
            yield from _references(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in ("$ref", "$dynamicRef") and isinstance(value, str):
                yield value
            else:
                yield from _references(value)


def _empty_registry() -> Any:
    """Give a registry of no schemas, because jsonschema's own fetches any address that a schema names."""
    from referencing import Registry

    return Registry()


def schema_of(value: Any, with_items: bool = False) -> dict[str, Any]:
    """Make a schema that takes exactly the value's keys, with its types.

    `with_items`, it also says what each array holds. OpenAI refuses a schema that does not.
    """
    if isinstance(value, list) and with_items:
        examples = value or [""]  # an empty array is taken to hold texts
        item_schemas = [schema_of(item, with_items=True) for item in examples]
        distinct = list({repr(schema): schema for schema in item_schemas}.values())
        return {"type": "array", "items": distinct[0] if len(distinct) == 1 else {"anyOf": distinct}}
    if isinstance(value, dict):
        properties = {key: schema_of(item, with_items) for key, item in value.items()}
        return {"type": "object", "properties": properties, "required": list(value), "additionalProperties": False}
    return {"type": _JSON_TYPES.get(type(value), "null")}


def read_json(text: str, is_array: bool) -> ParsedJson:
    """Read a text as JSON. An object or array inside prose is a fault, but still counts for its content."""
    try:
        return ParsedJson(strict_json(text), None)
    except ValueError as error:
        parser_message = getattr(error, "msg", error)
    value = next(embedded_json(text, "[" if is_array else "{"), NO_JSON)
    if value is NO_JSON:
        return ParsedJson(NO_JSON, f"not JSON: {parser_message}")
    if text.startswith("```"):
        return ParsedJson(value, "a code fence around the JSON")
    if not text.startswith(("{", "[")):
        return ParsedJson(value, "text before the JSON")
    return ParsedJson(value, f"not JSON alone: {parser_message}")


def schema_fault(value: Any, schema: dict[str, Any]) -> str | None:
    """Describe the main way in which a value does not fit a schema. None if it fits."""
    import jsonschema

    validator_class = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
    try:
        validator = validator_class(schema, registry=_empty_registry())
        error = jsonschema.exceptions.best_match(validator.iter_errors(value))
    except RecursionError:
        return "the value or the schema nests without end"
    return None if error is None else f"{error.json_path}: {error.message[:200]}"


def value_fault(value: Any, expected: Any, path: str = "$") -> str | None:
    """Describe the first place where a JSON value differs from the expected one. An object may have more keys."""
    if isinstance(expected, dict) and isinstance(value, dict):
        return _object_fault(value, expected, path)
    if isinstance(expected, list) and isinstance(value, list) and len(value) == len(expected):
        for index, (item, expected_item) in enumerate(zip(value, expected, strict=True)):
            if fault := value_fault(item, expected_item, f"{path}[{index}]"):
                return fault
        return None
    if isinstance(expected, str) and isinstance(value, str):
        is_same = nfc(value) == nfc(expected)
    else:
        # To Python, True equals 1.
        is_same = value == expected and isinstance(value, bool) == isinstance(expected, bool)
    return None if is_same else f"{path} is {_shown(value)}, not {_shown(expected)}"


def _object_fault(members: dict[str, Any], expected: dict[str, Any], path: str) -> str | None:
    """Describe the first expected key whose value is wrong or missing.

    A right value under a translated key is the schema's fault, not this check's.
    """
    values_under_other_keys = [value for key, value in members.items() if key not in expected]
    for key, expected_value in expected.items():
        if key in members:
            if fault := value_fault(members[key], expected_value, f"{path}.{key}"):
                return fault
        elif all(value_fault(value, expected_value) for value in values_under_other_keys):
            return f"{path}.{key} is missing"
    return None


def written_calls(text: str) -> list[ToolCall]:
    """Find the calls that a local model writes into its text, each as a JSON object with a name and arguments."""
    calls = []
    for candidate in embedded_json(text):
        name = candidate.get("name")
        arguments = candidate.get("arguments", candidate.get("parameters"))
        if not isinstance(name, str) or arguments is None:
            continue
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments, ensure_ascii=False)
        calls.append(ToolCall(name, arguments))
    return calls


def _shown(value: Any) -> str:
    """Give the beginning of a value as JSON, for a reason to quote."""
    return storable(json.dumps(value, ensure_ascii=False)[:80])
