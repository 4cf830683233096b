"""Keeping a key out of whatever a server sends back, however the server spells it."""

import base64
import re
from collections.abc import Callable
from functools import partial
from html.entities import html5

# A placeholder such as "EMPTY" or "ollama" is no secret, and may be a word of a translation.
_SHORTEST_SECRET = 8


def key_hider(key: str | None) -> Callable[[str], str]:
    if not key or len(key) < _SHORTEST_SECRET:
        return str
    encoded = (base64.b64encode(text.encode()).decode().rstrip("=") for text in (key, f"Bearer {key}"))
    pattern = re.compile("|".join("".join(map(_spellings, form)) for form in (key, *encoded)), re.I)
    return partial(pattern.sub, "[key]")


def _spellings(character: str) -> str:
    """As it is, or escaped once or several times over for JSON, Python, a URL or HTML."""
    code = ord(character)
    names = [re.escape(name) for name, meaning in html5.items() if meaning == character and name.endswith(";")]
    entities = "|".join([f"#0*{code};", f"#x0*{code:x};", *names])
    literal = character if character.isalnum() else rf"\\{{0,15}}{re.escape(character)}"
    return rf"(?:{literal}|\\{{1,16}}(?:u00|x){code:x}|%(?:25)*{code:x}|&(?:amp;)*(?:{entities}))"
