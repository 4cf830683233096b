"""Other spellings of a prompt that mean the same, and should get as good an answer."""

import unicodedata
from typing import Literal

import regex

Variant = Literal["nfc", "nfd", "whitespace", "rtl_ids"]
PREFIX = "variant_"  # of the dimensions that score the variants

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
# Letters and then a digit, as in A-1 or SKU42b.
_ID = regex.compile(r"(?<![A-Za-z0-9_-])[A-Za-z]+[-_]?[0-9][A-Za-z0-9_-]*")
# Inside quotation marks or code, white space may be what is asked about.
_SPACE = regex.compile(r'(?:"[^"]*"|`[^`]*`)(*SKIP)(*FAIL)|(?<=\S) (?=\S)')


def varied(prompt: str, variant: Variant) -> str | None:
    """Give a variant of a prompt, or None where the variant would be the prompt itself."""
    if variant == "whitespace":
        changed = _with_extra_whitespace(prompt)
    elif variant == "rtl_ids":
        changed = _with_isolated_ids(prompt)
    elif variant == "nfc":
        changed = unicodedata.normalize("NFC", prompt)
    else:
        changed = unicodedata.normalize("NFD", prompt)
    return None if changed == prompt else changed


def _with_extra_whitespace(prompt: str) -> str:
    """Double the spaces between a prompt's words, and put white space before and after it."""
    doubled = _SPACE.sub("  ", prompt)
    return f" {doubled} \n"


def _with_isolated_ids(prompt: str) -> str:
    """Put each id of a right-to-left prompt between invisible direction marks, as in text copied from such a page."""
    if not _RIGHT_TO_LEFT.search(prompt):
        return prompt
    return _ID.sub("\N{LEFT-TO-RIGHT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", prompt)


def ids_in(text: str) -> set[str]:
    """Find the ids in a text, such as the order number A-1."""
    return set(_ID.findall(text))
