"""JSON on its way into a prompt, and out of a reply."""

import json
import re
from collections.abc import Iterator
from typing import Any

_LONGEST_SEARCHED = 20_000


def as_data(document: Any) -> str:
    """As JSON, no text can close its own field. Escaping < and [ keeps a chat template's turn markers out too."""
    text = json.dumps(document, ensure_ascii=False, indent=1)
    return text.replace("<", "\\u003c").replace("[INST]", "\\u005bINST]").replace("[/INST]", "\\u005b/INST]")


def strict_json(text: str) -> Any:
    """Raises ValueError on whatever another language's parser would refuse."""

    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    try:
        return json.loads(text, parse_constant=refuse)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def is_json_document(text: str) -> bool:
    try:
        return isinstance(strict_json(text), dict | list)
    except ValueError:
        return False


def embedded_json(text: str, opening: str = "{") -> Iterator[Any]:
    """The outermost objects that stand anywhere in a text, or with `opening="["` the arrays."""
    decoder, text, end = json.JSONDecoder(strict=False), text[:_LONGEST_SEARCHED], 0
    for found in re.finditer(re.escape(opening), text):
        if found.start() >= end:
            try:
                document, end = decoder.raw_decode(text, found.start())
            except (ValueError, RecursionError):
                continue
            yield document
