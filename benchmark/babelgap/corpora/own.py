"""A user's own corpus: line-aligned files, or rows with named columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from babelgap.corpora.sampling import Rows
from babelgap.errors import InputError, suggest
from babelgap.files import columns
from babelgap.files.lines import read_aligned
from babelgap.files.tables import column_key, read_table
from babelgap.inputs.formats.wmt import CANARY, is_canary
from babelgap.inputs.systems import row_ids
from babelgap.languages import Language, Pair, find_language, match_language, parse_pair
from babelgap.records import Segment, Skipped, make_segment

Named = Mapping[str, str | list[str]]  # by language: a file or column, or several for several references


def sides_of(named: Named, pair: Pair, what: str, both: bool = True) -> tuple[str, list[str]]:
    sides = []
    for language in (pair.source, pair.target)[: 1 + both]:
        spelling = match_language(language, named)
        if spelling is None or not named[spelling]:
            fix = f"Add `{language}:`" + ", or `references: false`" * (language == pair.target)
            raise InputError(f"`{what}` has nothing for {language}, only for: {', '.join(named)}. {fix}.")
        value = named[spelling]
        sides.append([value] if isinstance(value, str) else value)
    return sides[0][0], sides[1] if both else []


def details_of(named: Named, what: str) -> dict[str, str]:
    """The entries that are not for a language, such as `domain`."""
    details = {}
    for key, value in named.items():
        values = [value] if isinstance(value, str) else value
        if find_language(key) is None:
            if len(values) != 1:
                raise InputError(f"{key} in `{what}` is no language, so it describes the segments. Name one for it.")
            details[column_key(key)] = values[0]
    return details


def line_rows(source: Path, references: Sequence[Path], details: Mapping[str, str] | None = None) -> Rows:
    details = details or {}
    for key, file in details.items():
        if not Path(file).is_file():
            beside = f" For one domain for all, write `domain: {Path(file).name}` beside `files`." * (key == "domain")
            raise InputError(
                f"`{key}` in `files` needs a file with a line for each segment, and {file} is none.{beside}"
            )
    for number, row in read_aligned([source, *references, *map(Path, details.values())]).items():
        # WMT's lists of documents have the domain, a tab and the document.
        cells = zip(details, row[1 + len(references) :], strict=True)
        metadata = {key: cell.split("\t")[-1 if key == "document" else 0].strip() for key, cell in cells}
        segment = make_segment(str(source), str(number), row[0], row[1 : 1 + len(references)], metadata)
        yield CANARY if is_canary(metadata) else segment


def table_rows(path: Path, named: Named, pair: Pair, directions: Sequence[Pair], both: bool = True) -> Rows:
    def is_header(names: list[str]) -> bool:
        if _names_languages(named):
            return column_key(sides_of(named, pair, "columns", both)[0]) in names
        by_role = columns.has_column(names, columns.SOURCE) and (columns.reference_columns(names) or not both)
        return bool(by_role or all(_language_column(names, side) for side in (pair.source, pair.target)[: 1 + both]))

    wanted = f"source and reference columns, or columns named {pair.source} and {pair.target}"
    table = read_table(path, is_header, f"the columns {', '.join(map(str, named.values()))}" if named else wanted)
    ids = row_ids(table, columns.find_column(path, table.columns, columns.ID))
    return named_rows(str(path), table.columns, zip(ids, table.rows, strict=True), named, pair, directions, both)


def named_rows(
    place: str,
    names: Sequence[str],
    rows: Iterable[tuple[str, Mapping[str, str]]],
    named: Named,
    pair: Pair,
    directions: Sequence[Pair],
    both: bool = True,
) -> Iterator[Segment | Skipped]:
    source, references, by_role = _text_columns(place, names, named, pair, both)
    pair_column = columns.first_column(names, columns.PAIR) if by_role else None
    if by_role and both and not pair_column and len(directions) > 1:
        raise InputError(
            f"{place} does not say which languages its {source} and {references[0]} columns hold. Add, for example, "
            f"`columns: {{{pair.source}: {source}, {pair.target}: {references[0]}}}`, or give it one pair."
        )
    left_out = {source, *references, *columns.TRANSLATION}
    others = {name: name for name in names if name not in left_out and (name == "id" or not _is_language(name))}
    for key, column in details_of(named, "columns").items():
        if column_key(column) not in names:
            raise InputError(f"{place} has no column {column}. {suggest(column, names)}")
        others[key] = column_key(column)
    pair_of, backwards, forwards = cache(parse_pair), list[Segment](), False
    for id, row in rows:
        texts, metadata = (
            [row.get(name, "") for name in (source, *references)],
            {key: row.get(name, "") for key, name in others.items()},
        )
        stored = pair_of(row[pair_column]) if pair_column else pair
        if stored == pair:
            forwards = True
            yield make_segment(place, id, texts[0], texts[1:], metadata)
        elif both and stored == Pair(pair.target, pair.source):
            backwards.append(make_segment(place, id, texts[1], texts[:1], metadata))
        else:
            yield Skipped("of another pair")
    # Rows of the opposite direction serve only where this one has none of its own.
    yield from (Skipped("of another pair") if forwards else segment for segment in backwards)


def _text_columns(
    place: str, names: Sequence[str], named: Named, pair: Pair, both: bool
) -> tuple[str, list[str], bool]:
    """The source's column, the references', and whether they were known by their role rather than their language."""
    if _names_languages(named):
        source, references = sides_of(named, pair, "columns", both)
        source, *references = map(column_key, (source, *references))
        for name in (source, *references):
            if name not in names:
                raise InputError(f"{place} has no column {name}. {suggest(name, names)}")
        return source, references, False
    found = [_language_column(names, side) for side in (pair.source, pair.target)]
    if found[0] and (found[1] or not both):
        return found[0], [found[1]] if found[1] and both else [], False
    role = columns.find_column(Path(place), names, columns.SOURCE)
    if not role or (both and not columns.reference_columns(names)):
        raise InputError(f"{place} has the columns {', '.join(names)}. Name each language's in `columns`.")
    return role, columns.reference_columns(names) * both, True


def _names_languages(named: Named) -> bool:
    return any(map(find_language, named))


def _tag(column: str) -> str:
    return column.removeprefix("translation.").removeprefix("sentence_").removeprefix("text.")


def _is_language(column: str) -> bool:
    found = find_language(_tag(column))
    return bool(found and found.family)


def _language_column(names: Sequence[str], language: Language) -> str | None:
    # A column named "id" is not Indonesian.
    tags = {_tag(name): name for name in names if name != "id"}
    spelling = match_language(language, tags)
    return tags[spelling] if spelling else None
