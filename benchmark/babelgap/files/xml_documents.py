"""XML files, read without expanding any entity or fetching anything."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from babelgap.errors import InputError
from babelgap.files.lines import read_bytes, read_text

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"  # the attribute xml:lang


def read_xml(path: Path) -> Element:
    """Give the root of an XML file. Tags lose their namespaces, which differ between the versions of a format."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    data = read_bytes(path)
    # An editor that saves as UTF-16 leaves the declaration as it was, so such a file is decoded before it is parsed.
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    try:
        root: Element = fromstring(read_text(path) if is_utf16 else data)
    except DefusedXmlException as error:
        raise InputError(f"{path} declares entities, which are never expanded. Save it without them.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} is not well-formed XML ({error}). Mend it, or save it again as UTF-8.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # it is written as {namespace}name
    return root
