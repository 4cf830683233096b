"""A user's own corpus: line-aligned files, or rows with named columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from babelgap.corpora.sampling import Rows
from babelgap.errors import InputError, suggest
from babelgap.files import columns
from babelgap.files.lines import read_aligned
from babelgap.files.tables import InputTable, column_key, read_table
from babelgap.inputs.directions import directions_meant, pair_in_cell
from babelgap.inputs.formats.wmt import CANARY, is_canary
from babelgap.inputs.tables import ids_of_rows, named_directions, system_of_each_row
from babelgap.languages import Language, Pair, find_language, match_language
from babelgap.records import Segment, Skipped, make_segment

Named = Mapping[str, str | list[str]]  # by language: a file or column, or several for several references


@dataclass(frozen=True)
class _TextColumns:
    source: str
    references: list[str]
    by_role: bool  # they are named `source` and `reference`, and so only a pair column says which languages they hold


class _Row(NamedTuple):
    id: str
    cells: Mapping[str, str]
    direction: Pair | None  # that of its `source` and `reference`, if it names one


def sides_of(named: Named, pair: Pair, what: str, with_references: bool = True) -> tuple[str, list[str]]:
    """Give the file or column of a pair's source, and those of its references. `what` is the setting's name."""

    def of(language: Language, other_fix: str) -> list[str]:
        """Give what is named for a language. If nothing is, the error offers `other_fix` too."""
        spelling = match_language(language, named)
        if spelling is None or not named[spelling]:
            raise InputError(
                f"`{what}` has nothing for {language}, only for: {', '.join(named)}. Add `{language}:`{other_fix}."
            )
        value = named[spelling]
        return [value] if isinstance(value, str) else value

    source = of(pair.source, "")[0]
    return source, of(pair.target, ", or `references: false`") if with_references else []


def details_of(named: Named, what: str) -> dict[str, str]:
    """Give the entries that are not for a language, such as `domain`."""
    details = {}
    for key, value in named.items():
        values = [value] if isinstance(value, str) else value
        if find_language(key) is None:
            if len(values) != 1:
                raise InputError(f"{key} in `{what}` is no language, so it describes the segments. Name one for it.")
            details[column_key(key)] = values[0]
    return details


def line_rows(source: Path, references: Sequence[Path], details: Mapping[str, str] | None = None) -> Rows:
    """Read files with a segment a line. `details` names a file for each column of metadata."""
    details = details or {}
    for key, file in details.items():
        if not Path(file).is_file():
            hint = (
                f" For one domain for all, write `domain: {Path(file).name}` beside `files`." if key == "domain" else ""
            )
            raise InputError(f"`{key}` in `files` needs a file with a line for each segment, and {file} is none.{hint}")
    for number, (text, *rest) in read_aligned([source, *references, *map(Path, details.values())]).items():
        # WMT's lists of documents have the domain, a tab and the document.
        cells = zip(details, rest[len(references) :], strict=True)
        metadata = {key: cell.split("\t")[-1 if key == "document" else 0].strip() for key, cell in cells}
        segment = make_segment(str(source), str(number), text, rest[: len(references)], metadata)
        yield CANARY if is_canary(metadata) else segment


def table_rows(path: Path, named: Named, pair: Pair, directions: Sequence[Pair], with_references: bool = True) -> Rows:
    """Read a table whose columns are named by language, by role, or in `named`."""

    def is_header(names: list[str]) -> bool:
        """Tell whether a row of names has the columns that this pair needs."""
        if _names_languages(named):
            return column_key(sides_of(named, pair, "columns", with_references)[0]) in names
        if columns.has_column(names, columns.SOURCE) and (columns.reference_columns(names) or not with_references):
            return True
        languages = (pair.source, pair.target) if with_references else (pair.source,)
        return all(_language_column(names, language) for language in languages)

    usual = f"source and reference columns, or columns named {pair.source} and {pair.target}"
    table = read_table(path, is_header, f"the columns {', '.join(map(str, named.values()))}" if named else usual)
    texts = _text_columns(str(path), table.columns, named, pair, with_references)
    rows = _distinct_rows(table, texts, pair)
    return _segments(str(path), table.columns, rows, named, pair, directions, with_references)


def _distinct_rows(table: InputTable, texts: _TextColumns, pair: Pair) -> list[_Row]:
    """Give a table's rows with their ids, which need only differ within one direction and one system.

    A table of several systems' translations has each segment several times, and gives it once.
    """
    directions = _directions_of_rows(table, pair) if texts.by_role else [None] * len(table.rows)
    has_translations = columns.has_column(table.columns, columns.TRANSLATION)
    systems = system_of_each_row(table, "") if has_translations else [""] * len(table.rows)
    groups: dict[tuple[Pair | None, str], list[int]] = {}
    for place, group in enumerate(zip(directions, systems, strict=True)):
        groups.setdefault(group, []).append(place)
    ids: dict[int, str] = {}
    # A segment is known by its direction, its source, and how often that source came before it in its system.
    segments: set[tuple[Pair | None, str, int]] = set()
    for (direction, _), places in groups.items():
        seen: Counter[str] = Counter()
        for place, id in zip(places, ids_of_rows(table, places), strict=True):
            source = table.rows[place][texts.source].strip()
            seen[source] += 1
            if (direction, source, seen[source]) not in segments:
                segments.add((direction, source, seen[source]))
                ids[place] = id
    if len({(directions[place], id) for place, id in ids.items()}) < len(ids):
        raise InputError(f"{table.path} gives one id to several sources. Give each segment an id of its own.")
    return [_Row(ids[place], table.rows[place], directions[place]) for place in sorted(ids)]


def _directions_of_rows(table: InputTable, pair: Pair) -> list[Pair | None]:
    """Give the direction that each row names, as `pair` itself where they differ only by a region."""
    named = named_directions(table)
    offered = set(filter(None, named))
    if len(offered) == 1:
        named = [next(iter(offered))] * len(named)  # a blank cell can mean no other
    meant = directions_meant(pair, offered)
    if len(meant) > 1:
        choices = ", ".join(sorted(map(str, meant)))
        raise InputError(f"{table.path} has several directions that {pair} could mean. Name one of: {choices}.")
    return [pair if direction in meant else direction for direction in named]


def streamed_rows(
    place: str,
    cells: Iterator[Mapping[str, str]],
    named: Named,
    pair: Pair,
    directions: Sequence[Pair],
    with_references: bool,
) -> Rows:
    """Read a data set's rows as they come, numbered from 1. Its first row gives the columns."""
    first = next(cells, None)
    if first is None:
        return []
    names = list(first)
    by_role = _text_columns(place, names, named, pair, with_references).by_role
    pair_column = columns.first_column(names, columns.PAIR) if by_role else None
    pair_of = cache(pair_in_cell)
    rows = (
        _Row(str(number), row, pair_of(row[pair_column]) if pair_column else None)
        for number, row in enumerate(chain([first], cells), 1)
    )
    return _segments(place, names, rows, named, pair, directions, with_references)


def _segments(
    place: str,
    names: Sequence[str],
    rows: Iterable[_Row],
    named: Named,
    pair: Pair,
    directions: Sequence[Pair],
    with_references: bool,
) -> Iterator[Segment | Skipped]:
    """Make segments of rows that have cells under the column `names`."""
    texts = _text_columns(place, names, named, pair, with_references)
    metadata_columns = _metadata_columns(place, names, named, texts)
    needs_direction = texts.by_role and with_references and not _names_languages(named) and len(directions) > 1
    turned_round = []
    has_own_rows = False
    for id, row, direction in rows:
        if needs_direction and not direction:
            raise _languages_unsaid(place, texts, pair)
        source = row.get(texts.source, "")
        references = [row.get(name, "") for name in texts.references]
        metadata = {key: row.get(name, "") for key, name in metadata_columns.items()}
        row_pair = direction or pair
        if row_pair == pair:
            has_own_rows = True
            yield make_segment(place, id, source, references, metadata)
        elif with_references and row_pair == Pair(pair.target, pair.source):
            turned_round.append(make_segment(place, id, references[0], [source], metadata))
        else:
            yield Skipped("of another pair")
    # Rows of the opposite direction serve only where this one has none of its own.
    for segment in turned_round:
        yield Skipped("of another pair") if has_own_rows else segment


def _languages_unsaid(place: str, texts: _TextColumns, pair: Pair) -> InputError:
    reference = texts.references[0]
    return InputError(
        f"{place} does not say which languages its {texts.source} and {reference} columns hold. Add, for example, "
        f"`columns: {{{pair.source}: {texts.source}, {pair.target}: {reference}}}`, or give it one pair."
    )


def _metadata_columns(place: str, names: Sequence[str], named: Named, texts: _TextColumns) -> dict[str, str]:
    """Give the column of each key of metadata: every column that holds no text, and those that `named` renames."""
    of_text = {texts.source, *texts.references, *columns.TRANSLATION}
    metadata = {name: name for name in names if name not in of_text and (name == "id" or not _is_language(name))}
    for key, column in details_of(named, "columns").items():
        if column_key(column) not in names:
            raise InputError(f"{place} has no column {column}. {suggest(column, names)}")
        metadata[key] = column_key(column)
    return metadata


def _text_columns(place: str, names: Sequence[str], named: Named, pair: Pair, with_references: bool) -> _TextColumns:
    """Find the columns of the source and the references: as `named` says, or by language, or else by role."""
    if _names_languages(named):
        source, references = sides_of(named, pair, "columns", with_references)
        chosen = _TextColumns(column_key(source), [column_key(name) for name in references], by_role=False)
        for name in (chosen.source, *chosen.references):
            if name not in names:
                raise InputError(f"{place} has no column {name}. {suggest(name, names)}")
        # What a row's own pair says of its `source` counts for more than what `named` says of every row's.
        has_pairs = columns.has_column(names, columns.PAIR)
        if has_pairs and chosen.source in columns.SOURCE:
            return replace(chosen, by_role=True)
        if has_pairs and chosen.references and chosen.references[0] in columns.SOURCE:
            return _TextColumns(chosen.references[0], [chosen.source], by_role=True)
        return chosen
    in_source_language = _language_column(names, pair.source)
    in_target_language = _language_column(names, pair.target)
    if in_source_language and not with_references:
        return _TextColumns(in_source_language, [], by_role=False)
    if in_source_language and in_target_language:
        return _TextColumns(in_source_language, [in_target_language], by_role=False)
    by_role = columns.find_column(Path(place), names, columns.SOURCE)
    reference_columns = columns.reference_columns(names) if with_references else []
    if not by_role or (with_references and not reference_columns):
        raise InputError(f"{place} has the columns {', '.join(names)}. Name each language's in `columns`.")
    return _TextColumns(by_role, reference_columns, by_role=True)


def _names_languages(named: Named) -> bool:
    return any(map(find_language, named))


def _tag(column: str) -> str:
    """Take off what data sets put before a language's tag in a column's name."""
    return column.removeprefix("translation.").removeprefix("sentence_").removeprefix("text.")


def _is_language(column: str) -> bool:
    """Tell whether a column is named for a language that is listed, and not only for some valid tag."""
    language = find_language(_tag(column))
    return bool(language and language.family)


def _language_column(names: Sequence[str], language: Language) -> str | None:
    # A column named "id" is not Indonesian.
    tags = {_tag(name): name for name in names if name != "id"}
    spelling = match_language(language, tags)
    return tags[spelling] if spelling else None
