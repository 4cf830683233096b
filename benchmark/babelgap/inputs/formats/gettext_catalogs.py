"""PO and POT files. Each plural form is a segment of its own."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from babelgap.errors import InputError
from babelgap.files.lines import read_text
from babelgap.inputs.formats.units import Unit, checked_pair
from babelgap.languages import Pair
from babelgap.records import Skipped

if TYPE_CHECKING:
    from babel.messages.catalog import Message

_WARNING = "WARNING: "  # opens each thing that Babel prints
_SPARE_FORM = "more translations than num_plurals"
_COUNTS_TRIED = range(200)  # past 100, where a rule on the last two digits comes round again
_MOST_EXACT_COUNTS = 2  # a form for only this many numbers may spell them out, as “one file” does


def po_units(path: Path, pair: Pair | None) -> Iterator[Unit | Skipped]:
    """Give the units of a PO file, and refuse one that is malformed or is for another target language."""
    from babel.messages.pofile import read_po

    # Babel prints its complaints, or else stops at a spare plural form, which real catalogues have.
    with redirect_stdout(io.StringIO()) as printed:
        catalog = read_po(io.StringIO(read_text(path), newline=None), ignore_obsolete=True)
    yield from _skipped_or_refused(path, printed.getvalue())
    checked_pair(path, None, catalog.locale_identifier, pair)
    counts_by_form = _counts_by_plural_form(catalog.plural_expr)
    for message in catalog:
        if message.id:  # the header has none
            yield from _message_units(message, counts_by_form)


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


def _counts_by_plural_form(plural_rule: str) -> dict[int, list[int]]:
    """Give the numbers that take each plural form under a header's rule, such as `n != 1`."""
    form_of = gettext.c2py(plural_rule)
    counts_by_form: dict[int, list[int]] = {}
    for count in _COUNTS_TRIED:
        counts_by_form.setdefault(form_of(count), []).append(count)
    return counts_by_form


def _message_units(message: "Message", counts_by_form: Mapping[int, list[int]]) -> Iterator[Unit]:
    """Give an entry of a PO file as one unit, or as a unit for each plural form if it has those.

    A form's source is the singular only if the form is for exact counts that include 1. Otherwise it is the plural.
    """
    sources = [message.id] if isinstance(message.id, str) else message.id
    singular = sources[0]
    id = f"{message.context}|{singular}" if message.context else singular
    if not message.pluralizable:
        yield Unit(id, singular, str(message.string or ""), {"unit_format": "po"}, fuzzy=message.fuzzy)
        return
    for form, translation in enumerate(message.string or ()):
        counts = counts_by_form.get(form, [])
        is_exact = len(counts) <= _MOST_EXACT_COUNTS
        metadata = {"unit_format": "po"}
        if is_exact:
            metadata["exact_count"] = "yes"
        source = singular if is_exact and 1 in counts else sources[1]
        yield Unit(f"{id}[{form}]", source, translation, metadata, fuzzy=message.fuzzy)
