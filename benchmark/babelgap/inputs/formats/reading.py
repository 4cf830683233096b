"""Telling a file's format, and reading its units. A structured file is never taken for lines of text."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from babelgap.errors import InputError, describe
from babelgap.files import columns
from babelgap.files.json_lines import json_records
from babelgap.files.lines import read_text
from babelgap.files.mqm import is_mqm, mqm_ratings
from babelgap.files.nesting import check_nesting
from babelgap.files.tables import TABLE_SUFFIXES, column_key, read_table, suffix_of
from babelgap.files.xml_documents import read_xml
from babelgap.inputs.formats import wmt
from babelgap.inputs.formats.android import android_units
from babelgap.inputs.formats.apple import catalog_units, strings_units
from babelgap.inputs.formats.fluent import fluent_units
from babelgap.inputs.formats.gettext_catalogs import po_units
from babelgap.inputs.formats.messages import json_units, yaml_units
from babelgap.inputs.formats.properties import properties_units
from babelgap.inputs.formats.tmx import tmx_units
from babelgap.inputs.formats.units import Unit, Units, check_locale
from babelgap.inputs.formats.xliff import xliff_units
from babelgap.languages import Pair
from babelgap.records import Skipped

_XML_SUFFIXES = (".xml", ".xlf", ".xliff", ".tmx", ".sdlxliff", ".mqxliff", ".mxliff")
_XML_READERS = {"xliff": xliff_units, "tmx": tmx_units, "dataset": wmt.xml_units, "resources": android_units}
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".arb")
_ONE_DOCUMENT_SUFFIXES = (".json", ".arb")
_READERS: dict[str, Callable[[Path, Pair | None], Iterable[Unit | Skipped]]] = {
    ".po": po_units,
    ".pot": po_units,
    ".strings": strings_units,
    ".xcstrings": catalog_units,
    ".properties": properties_units,
    ".yml": yaml_units,
    ".yaml": yaml_units,
    ".ftl": fluent_units,
}
# Formats that have no reader. Most are text, so their syntax would otherwise be scored as if it were translations.
_UNREAD_FORMATS = {
    "JSON with comments": (".jsonc", ".json5", ".resjson"),
    "Apple's older plurals": (".stringsdict",),
    ".NET resources": (".resx", ".resw"),
    "a file of settings": (".ini", ".toml"),
    "source code": (".js", ".php"),
    "SGML": (".sgm", ".sgml"),
    "compiled gettext": (".mo",),
    "a document": (".docx", ".pdf", ".html", ".htm"),
    "subtitles": (".srt", ".vtt"),
    "a glossary": (".tbx",),
}
_SNIFFED_CHARACTERS = 100_000
_JSON_COMMENT = re.compile(r"\s*/[/*]")
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|(?:xliff|tmx|dataset|srcset|refset|tstset)\b)")
_PO_START = re.compile(r'(?:\s*+#.*+)*+\s*+msg(?:id|ctxt) "')
_FORMATS = "one of the formats in docs/formats.md, a table, or plain text with a segment a line"


def read_units(path: Path, pair: Pair | None, may_be_empty: bool = False) -> Units | None:
    """Read a file whose format has units with ids. Give None for plain text, and for an ordinary table."""
    try:
        read = _read(path, pair)
        if read is None:
            return None
        units = _with_distinct_ids(read)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise InputError(
            f"{path} is damaged, or is a form that cannot be read ({describe(error)[:200]}). Check it."
        ) from error
    if not may_be_empty and not any(isinstance(unit, Unit) for unit in units):
        for_pair = f" for {pair}" if pair else ""
        raise InputError(f"{path} holds no unit to translate{for_pair}. Check the file and the pair.")
    return units


def _read(path: Path, pair: Pair | None) -> Iterable[Unit | Skipped] | None:
    """Choose the reader by the file's ending, or else by how its text starts."""
    suffix = suffix_of(path)
    wmt_folder = wmt.text_folder(path) if path.is_dir() else None
    if wmt_folder:
        return wmt.folder_units(wmt_folder, pair)
    for name, suffixes in _UNREAD_FORMATS.items():
        if suffix in suffixes:
            raise InputError(f"{path} is {name}, and {suffix} files cannot be read. Give {_FORMATS}.")
    if suffix in TABLE_SUFFIXES and suffix not in (*_JSON_SUFFIXES, ".tsv"):
        return None
    if suffix in _READERS:
        return _READERS[suffix](path, pair)
    if suffix in _XML_SUFFIXES:
        return _xml_units(path, pair)
    return _units_of_text(path, pair)


def _units_of_text(path: Path, pair: Pair | None) -> Iterable[Unit | Skipped] | None:
    """Tell a text file's format by its start and its ending. Give None for lines or a table."""
    suffix = suffix_of(path)
    start = read_text(path)[:_SNIFFED_CHARACTERS]
    if _XML_START.match(start):
        return _xml_units(path, pair)
    if _PO_START.match(start):
        return po_units(path, pair)
    first_line = start.partition("\n")[0]
    if suffix == ".tsv" and is_mqm([column_key(name) for name in first_line.split("\t")]):
        return wmt.mqm_units(mqm_ratings(read_table(path, is_mqm, "MQM's columns")))
    if suffix in _JSON_SUFFIXES:
        return _json_units(path, pair)
    return None


def _xml_units(path: Path, pair: Pair | None) -> Iterable[Unit | Skipped]:
    """Choose the reader of an XML file by its root element."""
    root = read_xml(path)
    if root.tag not in _XML_READERS:
        raise InputError(f"{path} is XML of a kind that cannot be read: <{root.tag}>. Give {_FORMATS}.")
    return _XML_READERS[root.tag](path, root, pair)


def _json_units(path: Path, pair: Pair | None) -> Iterable[Unit | Skipped] | None:
    """Read WMT's records or an application's messages. Give None for JSON that is the rows of a table."""
    text = read_text(path)
    is_one_document = suffix_of(path) in _ONE_DOCUMENT_SUFFIXES
    start = len(text) - len(text.lstrip())
    try:
        first, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        if _JSON_COMMENT.match(text, error.pos):
            raise InputError(
                f"{path}, line {error.lineno}: JSON has no comments. Save a copy without // and /* */."
            ) from error
        if is_one_document and text.startswith("{", start):
            raise
        return None  # the reader of tables names the line
    if not isinstance(first, dict):
        return None
    check_nesting(first)
    if wmt.is_wmt_record(first):
        return wmt.record_units(path, (record for _, record in json_records(path)), pair)
    if not is_one_document or text[end:].strip() or _is_a_table_row(first, text):
        return None
    check_locale(path, first.get("@@locale"), pair)
    return json_units(first, text, is_arb=suffix_of(path) == ".arb")


def _is_a_table_row(record: dict[str, object], text: str) -> bool:
    """Tell a table of one row, which is on one line, from messages among which one is called `translation`."""
    names = [column_key(name) for name in record]
    return len(names) > 1 and columns.has_column(names, columns.TRANSLATION) and "\n" not in text.strip()


def _with_distinct_ids(units: Iterable[Unit | Skipped]) -> Units:
    """Number an id or a key where it repeats, as in `save (2)`."""
    seen_ids = Counter[str]()
    seen_keys = Counter[str]()
    distinct = Units()
    for unit in units:
        if isinstance(unit, Skipped):
            distinct.append(unit)
            continue
        id = _numbered(unit.id, seen_ids)
        key = _numbered(unit.key, seen_keys)
        metadata = unit.metadata if key == id else {**unit.metadata, "unit_key": key}
        distinct.append(replace(unit, id=id, metadata=metadata))
    return distinct


def _numbered(name: str, seen: Counter[str]) -> str:
    """Count one more use of a name, and give the name with that count if it is not the first."""
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} ({seen[name]})"
