"""Android's string resources."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from babelgap.files.xml_documents import attributes_of, line_of
from babelgap.inputs.formats.units import Unit, message_unit
from babelgap.languages import Pair
from babelgap.records import Skipped

_ESCAPE_QUOTE_OR_SPACE = re.compile(r'\\u(?P<code>[0-9a-fA-F]{4})|\\(?P<escaped>.)|(?P<quote>")|\s+', re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t"}


def android_units(path: Path, root: Element, pair: Pair | None) -> Iterator[Unit | Skipped]:
    """Give a unit for each string, for each form of a plural, and for each item of an array."""
    for resource in root:
        name = resource.get("name", "")
        if resource.tag == "string":
            items = {name: resource}
        elif resource.tag == "plurals":
            items = {f"{name}.{item.get('quantity')}": item for item in resource}
        elif resource.tag == "string-array":
            items = {f"{name}.{place}": item for place, item in enumerate(resource)}
        else:
            continue
        syntax = "plain" if resource.get("formatted") == "false" else "java"
        for id, item in items.items():
            is_reference = (item.text or "").lstrip().startswith(("@", "?"))
            if resource.get("translatable") == "false" or is_reference:
                yield Skipped("not to be translated")
            else:
                yield message_unit(id, _text_of(item), "android", syntax, line_of(item), item.get("quantity", ""))


def _text_of(element: Element) -> str:
    """Give a string as the app shows it, with its tags. White space is evened out but within quotation marks."""
    is_quoted = False

    def read(piece: re.Match[str]) -> str:
        nonlocal is_quoted
        if piece["code"]:
            return chr(int(piece["code"], 16))
        if piece["escaped"]:
            return _ESCAPED.get(piece["escaped"], piece["escaped"])
        if piece["quote"]:
            is_quoted = not is_quoted
            return ""
        return piece[0] if is_quoted else " "

    text = _ESCAPE_QUOTE_OR_SPACE.sub(read, _with_tags(element).strip())
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # which joins two escaped halves


def _with_tags(element: Element) -> str:
    """Write an element's content out again. <xliff:g> only marks a placeholder, and leaves its text."""
    pieces = [element.text or ""]
    for child in element:
        attributes = "".join(f' {name}=\\"{escape(value)}\\"' for name, value in attributes_of(child).items())
        inner = _with_tags(child)
        pieces += [inner if child.tag == "g" else f"<{child.tag}{attributes}>{inner}</{child.tag}>", child.tail or ""]
    return "".join(pieces)
