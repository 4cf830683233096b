"""A glossary: a table, a TBX file, or a cell of a corpus's row."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.tables import read_table, suffix_of
from babelgap.files.xml_documents import LANGUAGE, read_xml
from babelgap.languages import Language, Pair, match_language

COLUMNS = ("terms", "glossary", "terminology")  # of a corpus
_SOURCE = (*columns.SOURCE, "term", "source_term")
_TARGET = ("target", "translation", "target_term", "tgt", "preferred", "approved")
_FORBIDDEN = ("forbidden", "never", "deprecated", "do_not_use", "avoid")
_KEEP = ("do_not_translate", "dnt", "keep")
_YES = ("yes", "y", "true", "1", "x")
_DISAPPROVED = re.compile("deprecated|superseded|forbidden|not ?recommended|obsolete", re.I)


@dataclass(frozen=True)
class Entry:
    term: str
    translations: tuple[str, ...] = ()  # any one will do. The term itself, if it is not to be translated
    forbidden: tuple[str, ...] = ()


def read_glossary(path: Path, pair: Pair) -> list[Entry]:
    """Entries for the same term are joined."""
    entries: dict[str, Entry] = {}
    for entry in _tbx(path, pair) if suffix_of(path) in (".tbx", ".xml") else _table(path, pair):
        known = entries.get(entry.term, Entry(entry.term))
        entries[entry.term] = Entry(
            entry.term, known.translations + entry.translations, known.forbidden + entry.forbidden
        )
    return [entry for entry in entries.values() if entry.term and (entry.translations or entry.forbidden)]


def _choices(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[|;\n]", cell))))


def _table(path: Path, pair: Pair) -> Iterator[Entry]:
    def side(names: Sequence[str], language: Language, roles: Sequence[str]) -> str | None:
        return match_language(language, [name for name in names if name != "id"]) or columns.first_column(names, roles)

    def is_header(names: list[str]) -> bool:
        others = columns.has_column(names, (*_FORBIDDEN, *_KEEP)) or side(names, pair.target, _TARGET)
        return bool(side(names, pair.source, _SOURCE) and others)

    table = read_table(path, is_header, f"the columns source and target, or {pair.source} and {pair.target}")
    source, target = side(table.columns, pair.source, _SOURCE), side(table.columns, pair.target, _TARGET)
    forbidden, keep = (columns.first_column(table.columns, names) for names in (_FORBIDDEN, _KEEP))
    for row in table.rows:
        term, given, banned, kept, status = (
            row.get(name or "", "").strip() for name in (source, target, forbidden, keep, "status")
        )
        if _DISAPPROVED.search(status) or banned.lower() in _YES:
            given, banned = "", given
        yield Entry(
            term,
            (term,) if kept.lower() in _YES else _choices(given),
            _choices(banned) if banned.lower() not in ("no", "false", "0") else (),
        )


def _tbx(path: Path, pair: Pair) -> Iterator[Entry]:
    root = read_xml(path)
    if root.tag not in ("martif", "tbx"):
        raise InputError(f"{path} is not TBX: its root is <{root.tag}>. Give a TBX file or a table.")
    for concept in (*root.iter("termEntry"), *root.iter("conceptEntry")):
        sections = {each.get(LANGUAGE, ""): each for each in concept if each.tag in ("langSet", "langSec")}
        sides: list[dict[str, bool]] = [{}, {}]
        for terms, language in zip(sides, (pair.source, pair.target), strict=True):
            for group in sections.get(match_language(language, sections) or "", ()):
                status = " ".join(note.text or "" for note in group.iter("termNote"))
                terms |= {
                    "".join(term.itertext()).strip(): not _DISAPPROVED.search(status) for term in group.iter("term")
                }
        fixed = any(each.get("type", "").lower() == "translatable" and each.text == "no" for each in concept.iter())
        allowed, banned = (tuple(term for term, good in sides[1].items() if good == wanted) for wanted in (True, False))
        yield from (Entry(term, (term,) if fixed else allowed, banned) for term in sides[0])


def entries_of(metadata: Mapping[str, str]) -> list[Entry]:
    """`bank = Ufer; river = Fluss | Strom`, or JSON. A term alone is not to be translated."""
    found: dict[str, list[str]] = {}
    for key, cell in metadata.items():
        column, _, term = key.partition(".")
        if column not in COLUMNS or cell.strip() in ("", "[]"):
            continue
        if term and not term.isdigit():  # JSON lines have a column for each key
            found.setdefault(re.sub(r"\.\d+$", "", term).replace("_", " "), []).append(cell)
        elif cell.lstrip().startswith("{"):
            found |= {
                name: [given] if isinstance(given, str) else list(map(str, given))
                for name, given in _json(cell).items()
            }
        else:
            parts = (re.split(r"\s*(?:=>?|->|→)\s*", part.strip(), maxsplit=1) for part in re.split(r"[;\n]", cell))
            found |= {both[0]: list(_choices(both[-1])) for both in parts if both[0]}
    return [Entry(term, tuple(given)) for term, given in found.items() if given]


def _json(cell: str) -> dict[str, Any]:
    try:
        found = dict(json.loads(cell))
    except (ValueError, RecursionError):
        found = {}
    if not all(isinstance(given, str | list) for given in found.values()) or not (found or cell.strip() == "{}"):
        raise InputError(
            f"Cannot read the terms {cell[:60]!r}. Write them like `bank = Ufer; river = Fluss`, or as JSON."
        )
    return found
