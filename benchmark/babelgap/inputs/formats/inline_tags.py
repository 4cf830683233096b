"""The text of an XLIFF or TMX segment, with each inline code as a tag that the markup check can follow."""

import re
from html import escape
from xml.etree.ElementTree import Element

from babelgap.text.markup.pieces import TRANSLATED_ATTRIBUTES

_AROUND_TEXT = ("g", "pc", "hi")  # these format the text that they hold
_CODES = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "ut", "sc", "ec")  # these hold no text to translate


_TRANSLATED_VALUE = re.compile(rf"""\s(?:{"|".join(TRANSLATED_ATTRIBUTES)})=(?:"[^"]*"?|'[^']*'?)""")


def text_of(element: Element | None) -> str:
    """Give an element's text with its inline codes as tags. Annotations, such as <mrk>, leave only their text."""
    if element is None:
        return ""
    pieces = [element.text or ""]
    for child in element:
        pieces += [_inline_text(child), child.tail or ""]
    return "".join(pieces)


def _inline_text(element: Element) -> str:
    """Write an element within a segment as a character, a pair of tags around text, an empty tag, or plain text."""
    if element.tag == "cp":  # a character that XML cannot hold, given by its code point
        return chr(int(element.get("hex", ""), 16))
    if element.tag in _AROUND_TEXT:
        return f"<{_tag_and_id(element)}>{text_of(element)}</{element.tag}>"
    if element.tag in _CODES:
        return f"<{_tag_and_id(element)}/>"
    return text_of(element)


def _tag_and_id(element: Element) -> str:
    """Give the inside of an opening tag, such as `ph id="1"`, with an id that the source and its translation share."""
    # TMX numbers its codes in each language apart, so there the code itself is the name.
    native_code = _TRANSLATED_VALUE.sub("", element.text or "") if element.tag in _CODES else None
    id = element.get("id") or element.get("startRef") or native_code or element.get("x")
    if not id:
        return element.tag
    return f'{element.tag} id="{escape(id)}"'
