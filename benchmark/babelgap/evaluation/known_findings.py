"""The findings that a person has accepted, in a text file with one on each line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.lines import read_lines
from babelgap.files.tables import read_table
from babelgap.files.writing import write_for_user
from babelgap.findings import shortened
from babelgap.inputs.systems import InputRow

_HEADER = (
    "# Findings that a person has accepted, for `babelgap errors --known`. Delete a line to see its finding again.\n"
    "# An entry lapses when its source or its translation changes.\n"
    "# locale  type  digest of the texts  id  # reason\n"
)
_COUNT_OF_A_LOCALE = "*"  # the id of the entry whose digest is the number of untranslated units that is accepted
_DIGEST_LENGTH = 8
_SHOWN_REASON = 100
_YES = ("yes", "y", "x", "true", "1", "ok", "accept", "accepted")
_NO = ("", "no", "n", "false", "0")


@dataclass(frozen=True, order=True)
class KnownEntry:
    locale: str
    id: str
    type: str
    digest: str


def digest_of(row: InputRow) -> str:
    """Give the digest of a row's id and texts. It starts with a letter, or a spreadsheet might read it as a number."""
    lacking_forms = row.segment.declarations.lacking_forms
    return "t" + fingerprint(row.id, row.source, row.translation, lacking_forms)[:_DIGEST_LENGTH]


def entry_of(row: InputRow, type: str) -> KnownEntry:
    return KnownEntry(str(row.pair.target), row.id, type, digest_of(row))


class KnownFindings:
    def __init__(self, path: Path, may_be_new: bool) -> None:
        if not path.exists() and not may_be_new:
            raise InputError(f"{path} does not exist. To start it with today's findings, add --accept.")
        self.path = path
        self.reasons = dict(_read_entries(path)) if path.exists() else {}  # by entry

    def accepts(self, row: InputRow, type: str) -> bool:
        return entry_of(row, type) in self.reasons

    def accepted_untranslated(self, locale: str) -> int:
        counts = (entry.digest for entry in self.reasons if (entry.locale, entry.id) == (locale, _COUNT_OF_A_LOCALE))
        return max(map(int, counts), default=0)

    def accept_untranslated(self, locale: str, count: int) -> None:
        """Accept that a locale has this many untranslated units, and no more."""
        entry = KnownEntry(locale, _COUNT_OF_A_LOCALE, "untranslated", str(count))
        self.reasons.pop(replace(entry, digest=str(self.accepted_untranslated(locale))), None)
        if count:
            self.reasons[entry] = "The number of units that have no translation."

    def lapsed(self, rows: Iterable[InputRow]) -> list[KnownEntry]:
        """Give the entries of these rows whose texts have changed. Those of other rows may be for another command."""
        ids = {entry.id for entry in self.reasons}
        digests: dict[tuple[str, str], set[str]] = {}
        for row in rows:
            if row.id in ids:
                digests.setdefault((str(row.pair.target), row.id), set()).add(digest_of(row))
        checked = [entry for entry in self.reasons if (entry.locale, entry.id) in digests]
        return [entry for entry in checked if entry.digest not in digests[entry.locale, entry.id]]

    def save(self) -> None:
        lines = [
            f"{entry.locale}  {entry.type}  {entry.digest}  {json.dumps(entry.id, ensure_ascii=False)}  # {reason}\n"
            for entry, reason in sorted(self.reasons.items())
        ]
        write_for_user(self.path, _HEADER + "".join(lines))

    def accept(self, entry: KnownEntry, reason: str) -> None:
        """Add an entry. One that is there keeps its reason, which a person may have written."""
        self.reasons.setdefault(entry, shortened(reason, _SHOWN_REASON))


def _read_entries(path: Path) -> Iterator[tuple[KnownEntry, str]]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            locale, type, digest, rest = line.split(maxsplit=3)
            id, end = json.JSONDecoder().raw_decode(rest)
            if not isinstance(id, str) or (id == _COUNT_OF_A_LOCALE and not digest.isdecimal()):
                raise ValueError(id)
        except ValueError as error:
            raise InputError(
                f'{path}, line {number} is not an entry like `de markup t1a2b3c4d "its id"`. Mend or delete it.'
            ) from error
        yield KnownEntry(locale, id, type, digest), rest[end:].strip().removeprefix("#").strip()


def marked_in_sheet(path: Path) -> set[tuple[str, str, str]]:
    """Give the locale, the type and the digest of each finding that a sheet's `accept` column says yes to."""
    needed = {"accept", "locale", "type", "digest"}
    table = read_table(path, needed.issubset, "the columns of a sheet that `babelgap errors --out` wrote")
    marked = set()
    for row, line in zip(table.rows, table.lines, strict=True):
        mark = row["accept"].strip().lower()
        if mark in _YES:
            marked.add((row["locale"].strip(), row["type"].strip(), row["digest"].strip()))
        elif mark not in _NO:
            raise InputError(f"{path}, line {line}: `accept` is {row['accept']!r:.40}. Write yes or no.")
    return marked
