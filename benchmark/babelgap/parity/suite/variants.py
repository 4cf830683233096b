"""Other spellings of a prompt that mean the same, and should get as good an answer."""

import unicodedata
from typing import Literal

import regex

Variant = Literal["nfc", "nfd", "whitespace", "rtl_ids"]
PREFIX = "variant_"

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_ID = regex.compile(r"(?<![A-Za-z0-9_-])[A-Za-z]+[-_]?[0-9][A-Za-z0-9_-]*")
# Inside quotation marks or code, white space may be what is asked about.
_SPACE = regex.compile(r'(?:"[^"]*"|`[^`]*`)(*SKIP)(*FAIL)|(?<=\S) (?=\S)')


def varied(prompt: str, variant: Variant) -> str | None:
    """None where the variant would be the prompt itself."""
    if variant == "whitespace":
        changed = f" {_SPACE.sub('  ', prompt)} \n"
    elif variant == "rtl_ids":
        # Text copied from a right-to-left page has its ids between invisible direction marks.
        changed = _ID.sub("\u2066\\g<0>\u2069", prompt) if _RIGHT_TO_LEFT.search(prompt) else prompt
    else:
        changed = unicodedata.normalize("NFC" if variant == "nfc" else "NFD", prompt)
    return None if changed == prompt else changed


def ids_in(text: str) -> set[str]:
    return set(_ID.findall(text))
