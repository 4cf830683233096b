"""Systems that need no engine: existing outputs matched to a corpus's segments, and Python functions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.functions import call, one_each
from babelgap.files.lines import read_lines
from babelgap.files.tables import TABLE_SUFFIXES, Table, read_table, suffix_of
from babelgap.files.writing import storable
from babelgap.inputs.files import warn_of_units
from babelgap.inputs.formats.joining import Texts, joined, systems_in
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import key_of
from babelgap.languages import Pair, parse_pair
from babelgap.records import Corpus, Reply, Segment, check_translations
from babelgap.store.run_folder import RunFolder
from babelgap.store.stored_cell import PlannedCell, StoredCell
from babelgap.text.cleaning.normalising import plain

Rows = list[dict[str, str]]


def recorded_translations(path: Path, corpus: Corpus, pair: Pair, model: str) -> list[Reply]:
    if path.match("cells/*/*/*/*/translations.parquet"):
        texts = _from_run(path, corpus)
    elif units := read_units(path, pair):
        texts = _from_units(path, systems_in(units, model), corpus, model)
    else:
        texts = (
            _from_table(path, corpus, pair, model) if suffix_of(path) in TABLE_SUFFIXES else _from_lines(path, corpus)
        )
    check_translations(str(path), texts)
    return [
        Reply(segment.id, text, "missing" if text is None else "stop")
        for segment, text in zip(corpus.segments, texts, strict=True)
    ]


def _from_run(path: Path, corpus: Corpus) -> list[str | None]:
    """The replies as they came, so that today's cleaning and scorers read them."""
    run = RunFolder(path.parents[5])
    folder = path.parent.relative_to(run.path).as_posix()
    planned = next(cell for cell in run.existing_plan()["cells"] if cell["folder"] == folder)
    cell = StoredCell(run, PlannedCell.model_validate(planned), run.corpus)
    rows = [
        {"id": segment.id, "source": segment.source or "", "text": output.raw}
        for segment, output in zip(cell.segments, cell.scored_outputs(), strict=True)
        if "missing" not in output.problems
    ]
    return [row["text"] if row else None for row in _by_source(rows, corpus, "source", "id")]


def _from_units(path: Path, systems: dict[str, Texts], corpus: Corpus, model: str) -> list[str | None]:
    if model not in systems and len(systems) != 1:
        raise InputError(
            f"{path} holds these systems: {', '.join(systems) or 'none'}. Give this one of those as `name`."
        )
    own = systems.get(model) or next(iter(systems.values()))
    # Beside a sample, or units that were left out, the rest of the file is not extra.
    is_whole = len(corpus.rows) == corpus.total_rows
    texts, counts = joined(
        model, own, corpus.segments, {key_of(s.id, s.metadata) for s in corpus.segments} if is_whole else set(own)
    )
    warn_of_units(model, counts)
    return texts


def _from_lines(path: Path, corpus: Corpus) -> list[str | None]:
    lines, count = read_lines(path), len(corpus.rows)
    # Blank lines at the end may be empty translations, or only the editor's.
    filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
    readings: list[list[str | None]] = []
    if corpus.total_rows and filled <= corpus.total_rows <= len(lines):
        readings.append([lines[row - 1] for row in corpus.rows])
    if filled <= count <= len(lines):
        readings.append(list(lines[:count]))
    whole = f", or {corpus.total_rows} for the whole corpus" if corpus.total_rows not in (None, count) else ""
    if not readings or readings[0] != readings[-1]:
        blank = f", the last {len(lines) - filled} of them blank" if readings else ""
        raise InputError(f"{path} has {len(lines)} lines{blank}. It needs {count}, one for each segment{whole}.")
    return readings[0]


def _from_table(path: Path, corpus: Corpus, pair: Pair, model: str) -> list[str | None]:
    kinds = (columns.TRANSLATION, columns.SOURCE + columns.ID)
    table = read_table(
        path,
        lambda names: all(columns.has_column(names, kind) for kind in kinds),
        "a translation column, and a source or id column",
    )
    translation, source, id = (
        columns.find_column(path, table.columns, kind) for kind in (columns.TRANSLATION, columns.SOURCE, columns.ID)
    )
    rows = _own_rows(table, pair, model)
    found = _by_source(rows, corpus, source, id) if source else _by_id(rows, corpus, id or "", path)
    if not any(found):
        raise InputError(f"No row of {path} is in the corpus. Check that it is for this corpus and direction.")
    return [row[translation or ""] if row else None for row in found]


def _own_rows(table: Table, pair: Pair, model: str) -> Rows:
    """One table may hold several directions and systems."""
    rows = table.rows
    if column := columns.first_column(table.columns, columns.PAIR):
        own = {spelling for spelling in {row[column] for row in rows} if parse_pair(spelling) == pair}
        rows = [row for row in rows if row[column] in own]
    column = columns.first_column(table.columns, columns.MODEL) or ""
    names = sorted({row[column].strip() for row in rows}) if column else []
    if len(names) > 1 and model not in names:
        raise InputError(f"{table.path} holds several systems: {', '.join(names)}. Give this one of those as `name`.")
    return [row for row in rows if len(names) < 2 or row[column].strip() == model]


def _by_source(rows: Rows, corpus: Corpus, source: str, id: str | None) -> list[dict[str, str] | None]:
    """The rows of a repeated source go by their ids if those are the corpus's, and otherwise in order."""
    offered: dict[str, Rows] = {}
    for row in rows:
        offered.setdefault(plain(row[source]), []).append(row)
    wanted: dict[str, list[str]] = {}
    for segment in corpus.segments:
        wanted.setdefault(plain(segment.source or ""), []).append(segment.id)
    found: dict[str, dict[str, str]] = {}
    for key in wanted.keys() & offered.keys():
        by_id = {row[id].strip(): row for row in offered[key]} if id else {}
        in_order = dict(
            zip(wanted[key], offered[key] * (len(wanted[key]) if len(offered[key]) == 1 else 1), strict=False)
        )
        found |= {each: by_id[each] for each in wanted[key]} if by_id.keys() >= set(wanted[key]) else in_order
    return [found.get(segment.id) for segment in corpus.segments]


def _by_id(rows: Rows, corpus: Corpus, id: str, path: Path) -> list[dict[str, str] | None]:
    by_id, known = {row[id].strip(): row for row in rows}, {segment.id for segment in corpus.segments}
    if len(by_id) < len(rows):
        raise InputError(f"{path} has several rows with the same {id}. Keep one for each segment.")
    numbered = [segment.id for segment in corpus.segments] == list(map(str, corpus.rows))
    if (numbered and "0" in by_id) or (known - by_id.keys() and by_id.keys() - known):
        raise InputError(f"The ids in {path} are not the corpus's, whose rows count from 1. Add a source column.")
    return [by_id.get(segment.id) for segment in corpus.segments]


def function_translations(
    function: Callable[..., Any], segments: Sequence[Segment], pair: Pair, name: str
) -> list[Reply]:
    subject, sources = f"The function of {name}", [segment.source for segment in segments]
    texts = one_each(subject, call(subject, function, sources, pair=str(pair)), len(sources))
    for other in (text for text in texts if not isinstance(text, str)):
        raise InputError(f"{subject} returned {other!r:.40}. Return a string for each source.")
    return [Reply(segment.id, storable(text)) for segment, text in zip(segments, texts, strict=True)]
