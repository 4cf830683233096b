"""PO and POT files. Each plural form is a segment of its own."""

import gettext
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import webencodings

from babelgap.errors import InputError
from babelgap.files.lines import read_bytes, read_text
from babelgap.inputs.formats.units import Unit, checked_pair, locale_named
from babelgap.languages import Language, Pair
from babelgap.records import Skipped
from babelgap.text.language.plurals import COUNTS_TRIED, are_exact, counts_by_form

if TYPE_CHECKING:
    from babel.messages.catalog import Message

_WARNING = "WARNING: "  # opens each thing that Babel prints
_SPARE_FORM = "more translations than num_plurals"
_CHARSET = re.compile(rb'^"Content-Type:[^\n]*charset=([\w.:-]+)', re.MULTILINE | re.IGNORECASE)
_LANGUAGE = re.compile(rb'^"Language: *([\w@-]+)', re.MULTILINE)
# msgfmt reads past these lines of a header, and Babel would stop at them.
_UNREAD_HEADER = re.compile(r'^"(?:(?:POT-Creation|PO-Revision)-Date:|Plural-Forms: *nplurals=INTEGER).*', re.MULTILINE)
_FORMAT_FLAG = re.compile(r"(?<![\w-])(no-)?([\w-]+)-format")
_SYNTAX_BY_FLAG = {
    **{name: name for name in ("c", "python", "javascript", "php")},
    **{"objc": "c", "java-printf": "java", "java": "message-format", "python-brace": "plain", "csharp": "plain"},
}
# Many a language with two forms in CLDR can do with one, and Welsh with four of its six. So a header's rule is too
# poor only if it has no more forms than English, in a language that has.
_FORMS_OF_ENGLISH = 2


def po_text(path: Path) -> str:
    """Decode a PO file as its header says, if it names an encoding other than UTF-8."""
    declared = _CHARSET.search(read_bytes(path))
    encoding = webencodings.lookup(declared[1].decode()) if declared else None
    return read_text(path, encoding.name if encoding and not encoding.name.startswith("utf") else None)


def po_locale(path: Path) -> Language | None:
    declared = _LANGUAGE.search(read_bytes(path))
    return locale_named(declared[1].decode()) if declared else None


def po_units(path: Path, pair: Pair | None) -> Iterator[Unit | Skipped]:
    """Give the units of a PO file, and refuse one that is malformed or is for another target language."""
    from babel.messages.pofile import read_po

    text = _UNREAD_HEADER.sub('""', io.StringIO(po_text(path), newline=None).read())
    # Babel prints its complaints, or else stops at a spare plural form, which real catalogues have.
    with redirect_stdout(io.StringIO()) as printed:
        catalog = read_po(io.StringIO(text), ignore_obsolete=True)
    yield from _skipped_or_refused(path, printed.getvalue())
    checked_pair(path, None, catalog.locale_identifier, pair)
    plurals = _plurals(catalog.plural_expr, pair)
    lines = text.split("\n")
    for message in catalog:
        if message.id:  # the header has none
            yield from _message_units(message, plurals, lines)


def _skipped_or_refused(path: Path, printed: str) -> Iterator[Skipped]:
    """Go through what Babel printed about a PO file. A spare plural form is skipped, and any other fault is refused."""
    warnings = printed.split(_WARNING)[1:]
    complaints = warnings[::2]  # each is followed by a warning that gives its place
    for complaint in complaints:
        if _SPARE_FORM not in complaint:
            _, _, after_complaint = printed.partition(complaint)
            next_line, _, _ = after_complaint.partition("\n")
            place = next_line.removeprefix(_WARNING)
            raise InputError(f"{path} is not a valid PO file ({complaint.strip()}. {place[:100]}). Mend it.")
        yield Skipped("plural forms beyond the header's")


@dataclass(frozen=True)
class _Plurals:
    """The plural forms of a file, by their numbers, as its header's rule has them."""

    counts: Mapping[int, list[int]]
    names: Mapping[int, str]  # CLDR's
    lacking: Sequence[str]  # those that the language needs, and that the rule does not have


def _plurals(rule: str, pair: Pair | None) -> _Plurals:
    """Work out the numbers that take each form under a header's rule, such as `n != 1`."""
    form_of = gettext.c2py(rule)
    counts: dict[int, list[int]] = {}
    for count in COUNTS_TRIED:
        counts.setdefault(form_of(count), []).append(count)
    needed = counts_by_form(pair.target) if pair else {}
    names: dict[int, str] = {}
    for name, its_counts in needed.items():
        names.setdefault(form_of(its_counts[-1]), name)
    has_too_few = len(counts) <= _FORMS_OF_ENGLISH < len(needed)
    return _Plurals(counts, names, [name for name in needed if has_too_few and name not in names.values()])


def _message_units(message: "Message", plurals: _Plurals, lines: Sequence[str]) -> Iterator[Unit]:
    """Give an entry of a PO file as one unit, or as a unit for each plural form if it has those.

    A form's source is the singular only if the form is for exact counts that include 1. Otherwise it is the plural.
    """
    sources = [message.id] if isinstance(message.id, str) else message.id
    singular = sources[0]
    id = f"{message.context}|{singular}" if message.context else singular
    first_line = message.lineno or 1
    metadata = {"unit_format": "po"}
    if syntax := _declared_syntax(lines, first_line):
        metadata["syntax"] = syntax
    if not message.pluralizable:
        line = _line_of("msgstr", lines, first_line)
        yield Unit(id, singular, str(message.string or ""), metadata, fuzzy=message.fuzzy, line=line)
        return

    translations = dict(enumerate(message.string or ()))
    filled = {form: text for form, text in translations.items() if text}
    lacking = [*plurals.lacking, *(name for form, name in plurals.names.items() if form not in filled)]
    # An entry with no translation at all is untranslated in each form. In any other, an empty form is a fault.
    for form, translation in (filled or translations).items():
        counts = plurals.counts.get(form, [])
        form_metadata = dict(metadata)
        if are_exact(counts):
            form_metadata["plural_source"] = sources[1]
        if counts == [0]:
            form_metadata["for_zero"] = "yes"
        if lacking and form == min(filled, default=None):
            form_metadata["lacking_forms"] = " ".join(lacking)
        source = singular if are_exact(counts) and 1 in counts else sources[1]
        line = _line_of(f"msgstr[{form}]", lines, first_line)
        yield Unit(f"{id}[{form}]", source, translation, form_metadata, fuzzy=message.fuzzy, line=line)


def _declared_syntax(lines: Sequence[str], msgid_line: int) -> str:
    """Read the flags above an entry. Babel's own are of no use, since it adds those that it guesses."""
    place = msgid_line - 2
    flags = []
    while place >= 0 and lines[place].lstrip().startswith(("#", "msgctxt", '"')):
        if lines[place].lstrip().startswith("#,"):
            flags += _FORMAT_FLAG.findall(lines[place])
        place -= 1
    syntaxes = ["plain" if negated else _SYNTAX_BY_FLAG.get(name, "") for negated, name in flags]
    return min(filter(None, syntaxes), key=lambda syntax: syntax == "plain", default="")


def _line_of(keyword: str, lines: Sequence[str], msgid_line: int) -> int:
    """Find the line of an entry that starts with a keyword. If it has none, give its first."""
    for place in range(msgid_line, len(lines)):
        line = lines[place].lstrip()
        if line.startswith(keyword):
            return place + 1
        if line.startswith("msgid "):
            break
    return msgid_line
