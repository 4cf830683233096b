"""PO and POT files. Each plural form is a segment of its own."""

import gettext
import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import read_text
from babelgap.inputs.formats.units import Unit, checked_pair
from babelgap.languages import Pair
from babelgap.records import Skipped

_SPARE_FORM = "more translations than num_plurals"


def po_units(path: Path, pair: Pair | None) -> Iterator[Unit | Skipped]:
    from babel.messages.pofile import read_po

    # Babel prints its complaints, or else stops at a spare plural form, which real catalogues have.
    with redirect_stdout(io.StringIO()) as complaints:
        catalog = read_po(io.StringIO(read_text(path), newline=None), ignore_obsolete=True)
    for complaint in complaints.getvalue().split("WARNING: ")[1::2]:
        if _SPARE_FORM not in complaint:
            place = complaints.getvalue().partition(complaint)[2].partition("\n")[0].removeprefix("WARNING: ")
            raise InputError(f"{path} is not a valid PO file ({complaint.strip()}. {place[:100]}). Mend it.")
        yield Skipped("plural forms beyond the header's")
    checked_pair(path, None, catalog.locale_identifier, pair)
    form_of, counts = gettext.c2py(catalog.plural_expr), dict[int, list[int]]()
    for count in range(200):
        counts.setdefault(form_of(count), []).append(count)
    for message in (message for message in catalog if message.id):
        sources = [message.id] if isinstance(message.id, str) else message.id
        id = f"{message.context}|{sources[0]}" if message.context else sources[0]
        if not message.pluralizable:
            yield Unit(id, sources[0], str(message.string or ""), {"unit_format": "po"}, fuzzy=message.fuzzy)
        for form, text in enumerate(message.string or ()) if message.pluralizable else ():
            # A form for one or two numbers may spell them out, as “one file” does.
            few = len(own := counts.get(form, [])) <= 2
            metadata = {"unit_format": "po"} | ({"exact_count": "yes"} if few else {})
            yield Unit(f"{id}[{form}]", sources[0 if few and 1 in own else 1], text, metadata, fuzzy=message.fuzzy)
