"""An application's messages in one locale, as JSON with nested keys or as ARB."""

from collections.abc import Iterator
from typing import Any

from babelgap.files.writing import storable
from babelgap.inputs.formats.units import Unit

_NOTES = ("description", "placeholders")


def message_units(document: Any, key: str = "") -> Iterator[Unit]:
    if isinstance(document, str) or document is None:
        yield Unit(key, None, storable(document or ""), {"unit_format": "json"})
    elif (
        isinstance(document, dict)
        and key
        and (named := document.keys() - set(_NOTES)) in ({"message"}, {"defaultMessage"})
    ):
        # A browser extension's or FormatJS's message, with notes for its translator.
        yield from message_units(document[named.pop()], key)
    elif isinstance(document, dict | list):
        for name, value in document.items() if isinstance(document, dict) else enumerate(document):
            if not str(name).startswith("@"):  # ARB's notes
                yield from message_units(value, storable(f"{key}.{name}" if key else str(name)))
