"""The text of an XLIFF or TMX segment, with each inline code as a tag that the markup check can follow."""

from html import escape
from xml.etree.ElementTree import Element

_AROUND_TEXT = ("g", "pc", "hi")
_CODES = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "ut", "sc", "ec")


def text_of(element: Element | None) -> str:
    """Annotations, such as <mrk>, leave only their text."""
    return (
        "" if element is None else (element.text or "") + "".join(_inline(each) + (each.tail or "") for each in element)
    )


def _inline(element: Element) -> str:
    if element.tag == "cp":
        return chr(int(element.get("hex", ""), 16))
    # TMX numbers its codes in each language apart, so there the code itself is the name.
    name = element.get("id") or element.get("startRef") or (element.tag in _CODES and element.text) or element.get("x")
    opening = element.tag + (f' id="{escape(name)}"' if name else "")
    if element.tag in _AROUND_TEXT:
        return f"<{opening}>{text_of(element)}</{element.tag}>"
    return f"<{opening}/>" if element.tag in _CODES else text_of(element)
