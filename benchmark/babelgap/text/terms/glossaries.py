"""A glossary: a table, a TBX file, or a cell of a corpus's row."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.tables import read_table, suffix_of
from babelgap.files.xml_documents import LANGUAGE, read_xml
from babelgap.languages import Language, Pair, match_language

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_TERMS = 100_000
TERM_COLUMNS = ("terms", "glossary", "terminology")  # of a corpus
_SOURCE_COLUMNS = (*columns.SOURCE, "term", "source_term")
_TARGET_COLUMNS = ("target", "translation", "target_term", "tgt", "preferred", "approved")
_FORBIDDEN_COLUMNS = ("forbidden", "never", "deprecated", "do_not_use", "avoid")
_DO_NOT_TRANSLATE_COLUMNS = ("do_not_translate", "dnt", "keep")
_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "false", "0")
_DISAPPROVED = re.compile("deprecated|superseded|forbidden|not ?recommended|obsolete", re.IGNORECASE)
_STATUS_TAGS = ("termNote", "administrativeStatus", "normativeAuthorization", "usageStatus")
_ARROW = re.compile(r"\s*(?:=>?|->|→)\s*")


@dataclass(frozen=True)
class GlossaryEntry:
    term: str
    translations: tuple[str, ...] = ()  # any one will do. The term itself, if it is not to be translated
    forbidden: tuple[str, ...] = ()


def read_glossary(path: Path, pair: Pair) -> list[GlossaryEntry]:
    """Read a TBX file or a table. Entries for the same term are joined, and those that say nothing are left out."""
    read_entries = _tbx_entries if suffix_of(path) in (".tbx", ".xml") else _table_entries
    by_term: dict[str, GlossaryEntry] = {}
    for entry in read_entries(path, pair):
        earlier = by_term.get(entry.term, GlossaryEntry(entry.term))
        translations = earlier.translations + entry.translations
        forbidden = earlier.forbidden + entry.forbidden
        by_term[entry.term] = GlossaryEntry(entry.term, translations, forbidden)
        if len(by_term) > MAX_TERMS:
            raise InputError(f"{path} has over {MAX_TERMS:,} terms, which is the limit. Keep those of this product.")
    return [entry for entry in by_term.values() if entry.term and (entry.translations or entry.forbidden)]


def _alternatives(cell: str) -> tuple[str, ...]:
    """Split a cell such as `Fluss | Strom` into its terms."""
    terms = (term.strip() for term in re.split(r"[|;\n]", cell))
    return tuple(term for term in terms if term)


def _table_entries(path: Path, pair: Pair) -> Iterator[GlossaryEntry]:
    """Give an entry for each row of a glossary table."""
    expected = f"the columns source and target, or {pair.source} and {pair.target}"
    table = read_table(path, lambda names: _is_header(names, pair), expected)
    source_column = _language_column(table.columns, pair.source, _SOURCE_COLUMNS)
    target_column = _language_column(table.columns, pair.target, _TARGET_COLUMNS)
    forbidden_column = columns.first_column(table.columns, _FORBIDDEN_COLUMNS)
    do_not_translate_column = columns.first_column(table.columns, _DO_NOT_TRANSLATE_COLUMNS)
    for row in table.rows:
        term = _cell(row, source_column)
        approved = _cell(row, target_column)
        forbidden = _cell(row, forbidden_column)
        # The forbidden column holds either terms, or a yes or no about the row's translation.
        if _DISAPPROVED.search(_cell(row, "status")) or forbidden.lower() in _YES:
            forbidden = approved
            approved = ""
        if forbidden.lower() in _NO:
            forbidden = ""
        is_protected = _cell(row, do_not_translate_column).lower() in _YES
        translations = (term,) if is_protected else _alternatives(approved)
        yield GlossaryEntry(term, translations, _alternatives(forbidden))


def _cell(row: Mapping[str, str], column: str | None) -> str:
    return row.get(column or "", "").strip()


def _is_header(names: Sequence[str], pair: Pair) -> bool:
    """Tell whether a row names a column of source terms, and a column that says something about them."""
    has_rules = columns.has_column(names, (*_FORBIDDEN_COLUMNS, *_DO_NOT_TRANSLATE_COLUMNS))
    says_something = has_rules or _language_column(names, pair.target, _TARGET_COLUMNS)
    return bool(_language_column(names, pair.source, _SOURCE_COLUMNS) and says_something)


def _language_column(names: Sequence[str], language: Language, role_names: Sequence[str]) -> str | None:
    """Find the column that is named for a language, or else for its role, such as `source`."""
    possible_tags = [name for name in names if name != "id"]  # which is also the tag of Indonesian
    return match_language(language, possible_tags) or columns.first_column(names, role_names)


def _tbx_entries(path: Path, pair: Pair) -> Iterator[GlossaryEntry]:
    """Give an entry for each source term of each concept in a TBX file, of version 2 or 3."""
    root = read_xml(path)
    if root.tag not in ("martif", "tbx"):
        raise InputError(f"{path} is not TBX: its root is <{root.tag}>. Give a TBX file or a table.")
    for concept in (*root.iter("termEntry"), *root.iter("conceptEntry")):
        source_terms = _approval_by_term(concept, pair.source)
        target_terms = _approval_by_term(concept, pair.target)
        approved = tuple(term for term, is_approved in target_terms.items() if is_approved)
        forbidden = tuple(term for term, is_approved in target_terms.items() if not is_approved)
        is_protected = any(map(_says_not_translatable, concept.iter()))
        for term in source_terms:
            translations = (term,) if is_protected else approved
            yield GlossaryEntry(term, translations, forbidden)


def _approval_by_term(concept: "Element", language: Language) -> dict[str, bool]:
    """Give the terms that a TBX concept has in a language, and whether each is approved."""
    sections = {child.get(LANGUAGE, ""): child for child in concept if child.tag in ("langSet", "langSec")}
    tag = match_language(language, sections) or ""
    approval = {}
    for term_group in sections.get(tag, ()):
        # Version 3 may write a note's type as its tag.
        notes = [each for each in term_group.iter() if each.tag in _STATUS_TAGS]
        status = " ".join(note.text or "" for note in notes)
        for term in term_group.iter("term"):
            text = "".join(term.itertext()).strip()
            approval[text] = not _DISAPPROVED.search(status)
    return approval


def _says_not_translatable(element: "Element") -> bool:
    return element.get("type", "").lower() == "translatable" and element.text == "no"


def entries_of(metadata: Mapping[str, str]) -> list[GlossaryEntry]:
    """Read the terms that a corpus's row has for itself: `bank = Ufer; river = Fluss | Strom`, or JSON."""
    translations_by_term: dict[str, list[str]] = {}
    for key, cell in metadata.items():
        column, _, nested_key = key.partition(".")
        if column not in TERM_COLUMNS or cell.strip() in ("", "[]"):
            continue
        if nested_key and not nested_key.isdigit():
            # JSON lines have a column for each key: `terms.river_bank`, or `terms.river_bank.1` for a list.
            term = re.sub(r"\.\d+$", "", nested_key).replace("_", " ")
            translations_by_term.setdefault(term, []).append(cell)
        elif cell.lstrip().startswith("{"):
            translations_by_term |= _json_terms(cell)
        else:
            translations_by_term |= _listed_terms(cell)
    return [
        GlossaryEntry(term, tuple(translations)) for term, translations in translations_by_term.items() if translations
    ]


def _listed_terms(cell: str) -> dict[str, list[str]]:
    """Read `bank = Ufer; river = Fluss | Strom`. A term that stands alone is its own translation."""
    translations_by_term = {}
    for item in re.split(r"[;\n]", cell):
        sides = _ARROW.split(item.strip(), maxsplit=1)
        term = sides[0]
        if term:
            translations_by_term[term] = list(_alternatives(sides[-1]))
    return translations_by_term


def _json_terms(cell: str) -> dict[str, list[str]]:
    """Read a JSON object that gives each term one translation or a list of them."""
    if cell.strip() == "{}":
        return {}
    try:
        document: dict[str, Any] = dict(json.loads(cell))
    except (ValueError, RecursionError):
        document = {}
    if not document or not all(isinstance(value, str | list) for value in document.values()):
        raise InputError(
            f"Cannot read the terms {cell[:60]!r}. Write them like `bank = Ufer; river = Fluss`, or as JSON."
        )
    return {term: [value] if isinstance(value, str) else list(map(str, value)) for term, value in document.items()}
