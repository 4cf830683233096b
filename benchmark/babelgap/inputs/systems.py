"""Systems' outputs that a user already has, as line-aligned files or tables."""

import logging
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.lines import read_aligned
from babelgap.files.tables import TABLE_SUFFIXES, Table, read_table, suffix_of
from babelgap.inputs.formats.wmt import document_of, is_canary
from babelgap.languages import Pair, parse_pair
from babelgap.records import Segment, check_translations, make_segment
from babelgap.results import UnitCounts

logger = logging.getLogger("babelgap")


@dataclass(frozen=True)
class SystemOutputs:
    name: str
    segments: Sequence[Segment]
    texts: Sequence[str | None]  # None for a unit that its file lacks
    units: UnitCounts | None = None

    def __post_init__(self) -> None:
        check_translations(self.name, self.texts)

    def among(self, ids: Container[str]) -> "SystemOutputs":
        places = [place for place, segment in enumerate(self.segments) if segment.id in ids]
        return replace(self, segments=[self.segments[n] for n in places], texts=[self.texts[n] for n in places])

    def present(self) -> "SystemOutputs":
        return self.among({each.id for each, text in zip(self.segments, self.texts, strict=True) if text is not None})


def system_names(paths: Sequence[Path]) -> list[str]:
    """File names without their endings, or with as much of the path as tells them apart."""
    for names in ([path.stem for path in paths], [path.name for path in paths], list(map(str, paths))):
        if len(set(names)) == len(set(paths)):
            break
    repeats = [names[:place].count(name) for place, name in enumerate(names)]
    return [f"{name} ({repeat + 1})" if repeat else name for name, repeat in zip(names, repeats, strict=True)]


def outputs_from_lines(
    paths: Sequence[Path], references: Sequence[Path], source: Path | None, docs: Path | None = None
) -> list[SystemOutputs]:
    for path in paths:
        if suffix_of(path) in TABLE_SUFFIXES:
            raise InputError(
                f"{path} is a table, but with --ref or --src each file holds a segment a line. "
                "Leave those options out, or rename the file if it is plain text."
            )
    given = [*references, *filter(None, (source, docs))]
    rows = read_aligned([*given, *paths])
    segments = [
        make_segment(
            str(given[0]),
            str(line),
            row[len(references)] if source else None,
            row[: len(references)],
            document_of(row[len(given) - 1]) if docs else {},
        )
        for line, row in rows.items()
    ]
    kept = {segment.id for segment in segments if not is_canary(segment.metadata)}
    if canaries := len(segments) - len(kept):
        logger.warning("%s: left out: %d canary.", docs, canaries)
    return [
        SystemOutputs(name, segments, [row[place] for row in rows.values()]).among(kept)
        for place, name in enumerate(system_names(paths), len(given))
    ]


def outputs_from_texts(
    translations: Mapping[str, Sequence[str]], references: Sequence[str | Sequence[str]], sources: Sequence[str] | None
) -> list[SystemOutputs]:
    named = {f"translations of {name}": texts for name, texts in translations.items()}
    named |= {"sources": sources} if sources is not None else {}
    count = len(references or sources or ())
    if isinstance(references, str) or not translations:
        raise InputError("Give translations and references as lists, with an item for each segment.")
    for name, texts in named.items():
        if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
            raise InputError(f"{name} must be a list with a string for each segment.")
        if len(texts) != count or not count:
            raise InputError(f"There are {len(texts)} {name} for {count} segments. Give one for each segment.")
    segments = []
    for place in range(count):
        wanted = references[place] if references else ()
        wanted = [wanted] if isinstance(wanted, str) else wanted
        if not isinstance(wanted, Sequence) or not all(isinstance(text, str) for text in wanted):
            raise InputError(f"references[{place}] must be a string, or a list of that segment's references.")
        segments.append(make_segment("The texts", str(place + 1), sources[place] if sources else None, wanted))
    return [SystemOutputs(name, segments, texts) for name, texts in translations.items()]


def read_outputs_table(path: Path) -> Table:
    return read_table(
        path,
        lambda names: (
            columns.has_column(names, columns.TRANSLATION)
            and bool(columns.reference_columns(names) or columns.has_column(names, (*columns.SOURCE, *columns.ID)))
        ),
        "a header with a column named translation, and one named source or reference. A column named target is read "
        "as a reference. For a segment a line, add --src or --ref",
    )


def outputs_from_table(table: Table, name: str, pair: Pair | None) -> SystemOutputs:
    source, translation, own_id = (
        columns.find_column(table.path, table.columns, names)
        for names in (columns.SOURCE, columns.TRANSLATION, columns.ID)
    )
    assert translation
    references = columns.reference_columns(table.columns)
    others = [column for column in table.columns if column not in (source, translation, *references)]
    if source and not any(row[source].strip() for row in table.rows):
        source = None
    segments = [
        make_segment(
            str(table.path),
            id,
            row[source] if source else None,
            [row[column] for column in references],
            {column: row[column] for column in others},
        )
        for id, row in zip(row_ids(table, own_id), table.rows, strict=True)
    ]
    if pair:
        _warn_of_other_pairs(table, pair)
        for column in (name for name in columns.MODEL if len({row.get(name) for row in table.rows}) > 1):
            logger.warning("%s holds several systems, which are scored as one. --by %s parts them.", table.path, column)
    return SystemOutputs(name, segments, [row[translation] for row in table.rows])


def row_ids(table: Table, column: str | None) -> list[str]:
    """The table's own ids if they tell its rows apart, and otherwise the rows' numbers."""
    own = [row[column].strip() for row in table.rows] if column else []
    return own if len(set(own) - {""}) == len(table.rows) else [str(n) for n in range(1, len(table.rows) + 1)]


def _warn_of_other_pairs(table: Table, pair: Pair) -> None:
    column = columns.first_column(table.columns, columns.PAIR)
    others = []
    for spelling in sorted({row[column] for row in table.rows} if column else ()):
        try:
            if parse_pair(spelling).target.code != pair.target.code:
                others.append(spelling)
        except InputError:
            continue
    if others:
        logger.warning("%s has rows for %s, which are treated as %s too.", table.path, ", ".join(others), pair)
