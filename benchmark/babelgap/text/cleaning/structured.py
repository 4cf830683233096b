"""JSON on its way into a prompt, and out of a reply."""

import json
import re
from collections.abc import Iterator
from typing import Any

_LONGEST_SEARCHED = 20_000  # characters. Every bracket starts a new parse, which is slow on a runaway reply


def as_data(document: Any) -> str:
    """Write a document as JSON for a prompt, where no text can then close its own field.

    Escaping < and [ keeps a chat template's turn markers out too.
    """
    text = json.dumps(document, ensure_ascii=False, indent=1)
    return text.replace("<", "\\u003c").replace("[INST]", "\\u005bINST]").replace("[/INST]", "\\u005b/INST]")


def strict_json(text: str) -> Any:
    """Parse JSON, and raise ValueError on whatever another language's parser would refuse, such as NaN."""

    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    try:
        return json.loads(text, parse_constant=refuse)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def is_json_document(text: str) -> bool:
    """Tell whether the whole text is one JSON object or array."""
    try:
        return isinstance(strict_json(text), dict | list)
    except ValueError:
        return False


def embedded_json(text: str, opening: str = "{") -> Iterator[Any]:
    """Give the outermost JSON objects that stand anywhere in a text, or with `opening="["` the arrays."""
    decoder = json.JSONDecoder(strict=False)
    searched = text[:_LONGEST_SEARCHED]
    end_of_last_document = 0
    for bracket in re.finditer(re.escape(opening), searched):
        if bracket.start() < end_of_last_document:
            continue
        try:
            document, end_of_last_document = decoder.raw_decode(searched, bracket.start())
        except (ValueError, RecursionError):
            continue
        yield document
