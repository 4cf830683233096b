"""XML files, read without expanding any entity or fetching anything."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from babelgap.errors import InputError
from babelgap.files.lines import read_bytes, read_text

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"  # the attribute xml:lang


_LINE = "line in its file"  # no real attribute has such a name


class _BuilderWithLines(TreeBuilder):
    expat: Any = None

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        return super().start(tag, attributes | {_LINE: str(self.expat.CurrentLineNumber)})


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def attributes_of(element: Element) -> dict[str, str]:
    return {name: value for name, value in element.attrib.items() if name != _LINE}


def read_xml(path: Path) -> Element:
    """Give the root of an XML file. Tags lose their namespaces, which differ between the versions of a format."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    data = read_bytes(path)
    # An editor that saves as UTF-16 leaves the declaration as it was, so such a file is decoded before it is parsed.
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    builder = _BuilderWithLines()
    parser = XMLParser(target=builder)
    builder.expat = parser.parser
    try:
        parser.feed(read_text(path) if is_utf16 else data)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise InputError(f"{path} declares entities, which are never expanded. Save it without them.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} is not well-formed XML ({error}). Mend it, or save it again as UTF-8.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # it is written as {namespace}name
    return root
