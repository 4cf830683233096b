"""Keeping a key out of whatever a server sends back, however the server spells it."""

import base64
import re
from collections.abc import Callable
from functools import partial
from html.entities import html5

# A placeholder such as "EMPTY" or "ollama" is no secret, and may be a word of a translation.
_SHORTEST_SECRET = 8


def key_hider(key: str | None) -> Callable[[str], str]:
    """Make a function that replaces the key in a text by "[key]", whether it is plain, escaped or in base64."""
    if not key or len(key) < _SHORTEST_SECRET:
        return str  # which gives a text back as it is
    forms = [key, _base64(key), _base64(f"Bearer {key}")]
    form_patterns = ["".join(map(_spellings, form)) for form in forms]
    pattern = re.compile("|".join(form_patterns), re.IGNORECASE)
    return partial(pattern.sub, "[key]")


def _base64(text: str) -> str:
    """Give a text in base64, without the padding."""
    return base64.b64encode(text.encode()).decode().rstrip("=")


def _spellings(character: str) -> str:
    """Give a pattern for a character as it is, or escaped once or several times for JSON, Python, a URL or HTML.

    It finds a key that a server echoes. Each escaping doubles the backslashes, so 16 allow for four or five rounds.
    """
    code = ord(character)
    literal = character if character.isalnum() else rf"\\{{0,15}}{re.escape(character)}"
    in_json_or_python = rf"\\{{1,16}}(?:u00|x){code:x}"
    in_url = f"%(?:25)*{code:x}"
    entity_names = [re.escape(name) for name, meaning in html5.items() if meaning == character and name.endswith(";")]
    entities = "|".join([f"#0*{code};", f"#x0*{code:x};", *entity_names])
    in_html = f"&(?:amp;)*(?:{entities})"
    return f"(?:{literal}|{in_json_or_python}|{in_url}|{in_html})"
