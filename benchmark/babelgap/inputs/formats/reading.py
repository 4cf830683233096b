"""Telling a file's format, and reading its units. A structured file is never taken for lines of text."""

import json
import re
from collections import Counter
from collections.abc import Iterable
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
from babelgap.inputs.formats.gettext_catalogs import po_units
from babelgap.inputs.formats.messages import message_units
from babelgap.inputs.formats.tmx import tmx_units
from babelgap.inputs.formats.units import Unit, Units, checked_pair, is_language
from babelgap.inputs.formats.xliff import xliff_units
from babelgap.languages import Pair
from babelgap.records import Skipped

_XML_SUFFIXES = (".xml", ".xlf", ".xliff", ".tmx", ".sdlxliff", ".mqxliff", ".mxliff")
_XML_READERS = {"xliff": xliff_units, "tmx": tmx_units, "dataset": wmt.xml_units}
_UNREAD = (
    ".sgm",
    ".sgml",
    ".mo",
    ".docx",
    ".pdf",
    ".srt",
    ".vtt",
    ".resx",
    ".strings",
    ".properties",
    ".yaml",
    ".yml",
    ".html",
    ".tbx",
)
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|(?:xliff|tmx|dataset|srcset|refset|tstset)\b)")
_PO_START = re.compile(r'(?:\s*+#.*+)*+\s*+msg(?:id|ctxt) "')
_FORMATS = "WMT's XML or JSON lines, XLIFF, TMX, PO, JSON messages, a table, or plain text with a segment a line"


def read_units(path: Path, pair: Pair | None) -> Units | None:
    """None for plain text, and for an ordinary table."""
    try:
        found = _read(path, pair)
        units = None if found is None else _with_own_ids(found)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise InputError(
            f"{path} is damaged, or is a form that cannot be read ({describe(error)[:200]}). Check it."
        ) from error
    if units is not None and not any(isinstance(unit, Unit) for unit in units):
        raise InputError(
            f"{path} holds no unit to translate{f' for {pair}' if pair else ''}. Check the file and the pair."
        )
    return units


def _read(path: Path, pair: Pair | None) -> Iterable[Unit | Skipped] | None:
    suffix = suffix_of(path)
    if path.is_dir() and (folder := wmt.text_folder(path)):
        return wmt.folder_units(folder, pair)
    if suffix in _UNREAD:
        raise InputError(f"{path}: {suffix} files cannot be read. Give {_FORMATS}.")
    if suffix in TABLE_SUFFIXES and suffix not in (".json", ".jsonl", ".ndjson", ".tsv"):
        return None
    start = read_text(path)[:100_000] if suffix not in _XML_SUFFIXES else ""
    if suffix in _XML_SUFFIXES or _XML_START.match(start):
        root = read_xml(path)
        if root.tag not in _XML_READERS:
            raise InputError(f"{path} is XML of a kind that cannot be read: <{root.tag}>. Give {_FORMATS}.")
        return _XML_READERS[root.tag](path, root, pair)
    if suffix in (".po", ".pot") or _PO_START.match(start):
        return po_units(path, pair)
    if suffix == ".tsv" and is_mqm([column_key(name) for name in start.partition("\n")[0].split("\t")]):
        return wmt.mqm_units(each[:4] for each in mqm_ratings(read_table(path, is_mqm, "MQM's columns")))
    return _json_units(path, start, pair) if suffix in (".json", ".jsonl", ".ndjson", ".arb") else None


def _json_units(path: Path, start: str, pair: Pair | None) -> Iterable[Unit | Skipped] | None:
    if not start.lstrip().startswith("{") and suffix_of(path) != ".arb":
        return None
    text = read_text(path).strip()
    try:
        first, end = json.JSONDecoder().raw_decode(text)
    except ValueError:
        if suffix_of(path) in (".json", ".arb"):
            raise
        return None  # the reader of tables names the line
    check_nesting(first)
    if wmt.is_wmt_record(first):
        return wmt.record_units(path, (record for _, record in json_records(path)), pair)
    names = list(map(column_key, first))
    is_row = columns.has_column(names, columns.TRANSLATION) and "\n" not in text and len(names) > 1
    if suffix_of(path) not in (".json", ".arb") or end < len(text) or is_row:
        return None
    if pair and (locale := first.get("@@locale")) and not is_language(locale, pair.source):
        checked_pair(path, None, locale, pair)
    return message_units(first)


def _with_own_ids(units: Iterable[Unit | Skipped]) -> Units:
    """An id or a key that repeats gets its number."""
    seen, found = Counter[tuple[str, str]](), Units()
    for unit in units:
        if isinstance(unit, Unit):
            names = {"id": unit.id, "key": unit.key}
            seen.update(names.items())
            id, key = (name + f" ({seen[kind, name]})" * (seen[kind, name] > 1) for kind, name in names.items())
            unit = replace(unit, id=id, metadata={**unit.metadata, "unit_key": key} if key != id else unit.metadata)
        found.append(unit)
    return found
