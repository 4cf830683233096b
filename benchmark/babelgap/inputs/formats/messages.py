"""An application's messages in one locale, as JSON with nested keys or as ARB."""

from collections.abc import Iterator
from typing import Any

from babelgap.files.writing import storable
from babelgap.inputs.formats.units import Unit

_NOTE_KEYS = frozenset({"description", "placeholders"})


def message_units(document: Any, key: str = "") -> Iterator[Unit]:
    """Give a unit for each string in a JSON document, at any depth. Its id is the keys that lead to it: `menu.save`.

    `key` is the id of `document` itself, which is empty at the top. A null is an empty message.
    """
    if isinstance(document, str) or document is None:
        yield Unit(key, source=None, target=storable(document or ""), metadata={"unit_format": "json"})
        return
    message_key = _key_of_annotated_message(document)
    if key and message_key:
        yield from message_units(document[message_key], key)
        return
    for name, child in _children(document):
        if name.startswith("@"):  # ARB's notes
            continue
        child_key = f"{key}.{name}" if key else name
        yield from message_units(child, storable(child_key))


def _key_of_annotated_message(value: Any) -> str | None:
    """Give the key of the text, if a value is one message with only notes for its translator beside it.

    Browser extensions write it as `message`, and FormatJS as `defaultMessage`.
    """
    if not isinstance(value, dict):
        return None
    other_keys: set[str] = value.keys() - _NOTE_KEYS
    if other_keys in ({"message"}, {"defaultMessage"}):
        return other_keys.pop()
    return None


def _children(value: Any) -> list[tuple[str, Any]]:
    """Give an object's values with their keys, or an array's with their places. A number or a boolean has none."""
    if isinstance(value, dict):
        return [(str(name), child) for name, child in value.items()]
    if isinstance(value, list):
        return [(str(place), child) for place, child in enumerate(value)]
    return []
