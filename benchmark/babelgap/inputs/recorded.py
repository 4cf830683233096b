"""A sweep's systems that need no engine: existing outputs matched to a corpus's segments, and Python functions."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.functions import call_user_function, one_per_segment
from babelgap.files.lines import read_lines
from babelgap.files.tables import TABLE_SUFFIXES, InputTable, read_table, suffix_of
from babelgap.files.writing import storable
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.baselines import texts_of_cell
from babelgap.inputs.formats.joining import joined, systems_in
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import Units, key_of
from babelgap.inputs.matching import OfferedText, texts_by_counterpart
from babelgap.inputs.paragraphs import with_source_paragraphs
from babelgap.inputs.shifts import check_unshifted
from babelgap.inputs.tables import direction_of_each_row, ids_of_rows, system_of_each_row
from babelgap.inputs.unit_files import could_be_lines_of, warn_of_units
from babelgap.languages import Pair
from babelgap.records import Corpus, Reply, Segment, check_translations, replies_of
from babelgap.store.stored_run import cell_of_translations


def recorded_translations(
    path: Path, corpus: Corpus, pair: Pair, model: str, aligner: Aligner | None = None
) -> list[Reply]:
    """Give a reply for each segment of the corpus, from a file of any format or from an earlier run."""
    cell = cell_of_translations(path)
    units = None if cell else read_units(path, pair)
    unfinished: list[str] = []
    if cell:
        texts = texts_of_cell(cell, corpus.segments)
    elif units:
        texts, unfinished = _from_units(path, units, corpus, model, aligner)
    elif suffix_of(path) in TABLE_SUFFIXES:
        texts = _from_table(path, corpus, pair, model)
    else:
        texts = _aligned(path, corpus, aligner) if aligner else _from_lines(path, corpus)
    check_translations(str(path), texts)
    return replies_of(corpus.segments, texts, unfinished)


def recorded_systems(path: Path, pair: Pair) -> list[str]:
    """Name the systems that a file has in one direction. Plain text, and a table of one system, name none."""
    units = read_units(path, pair)
    if units:
        return list(systems_in(units, path.stem))
    if suffix_of(path) not in TABLE_SUFFIXES:
        return []
    table = _read_table(path)
    rows = zip(system_of_each_row(table, ""), direction_of_each_row(table, pair), strict=True)
    return list(dict.fromkeys(name for name, direction in rows if name and direction))


def _from_units(
    path: Path, units: Units, corpus: Corpus, model: str, aligner: Aligner | None
) -> tuple[list[str | None], list[str]]:
    """Join the units of the system called `model`, or of the only one, by id. Give its texts and unfinished ids."""
    systems = systems_in(units, model)
    if model not in systems and len(systems) != 1:
        raise InputError(
            f"{path} holds these systems: {', '.join(systems) or 'none'}. Give this one of those as `name`."
        )
    system_units = systems.get(model) or next(iter(systems.values()))
    system_units = with_source_paragraphs(model, system_units, corpus.segments, aligner)
    if len(corpus.rows) == corpus.total_rows:
        known_keys = {key_of(segment.id, segment.metadata) for segment in corpus.segments}
    else:  # beside a sample, or units that were left out, the rest of the file is not extra
        known_keys = set(system_units)
    texts, counts = joined(model, system_units, corpus.segments, known_keys)
    warn_of_units(model, counts)
    return texts, counts["fuzzy"]


def _aligned(path: Path, corpus: Corpus, aligner: Aligner) -> list[str | None]:
    """Cut a text to the segments of a whole corpus. The translation of any other row would pass for an addition."""
    if len(corpus.rows) != corpus.total_rows:
        raise InputError(
            f"{path} can only be aligned with a whole corpus, and this one leaves out rows. Take away `limit`, and "
            "take any canary or empty row out of the corpus and the outputs."
        )
    return list(aligner.lines(path, "\n".join(read_lines(path)), corpus.segments))


def _from_lines(path: Path, corpus: Corpus) -> list[str | None]:
    """Read a line for each segment of the sample, or for each row of the whole corpus. Refuse what could be either."""
    lines = read_lines(path)
    count = len(corpus.rows)
    readings = []  # each has the places of the segments' lines
    if corpus.total_rows and could_be_lines_of(lines, corpus.total_rows):
        readings.append([row - 1 for row in corpus.rows])
    if could_be_lines_of(lines, count):
        readings.append(list(range(count)))
    texts: list[list[str | None]] = [[lines[place] for place in places] for places in readings]
    if texts and texts[0] == texts[-1]:
        check_unshifted(path, lines, corpus.segments, "Mend the file, or set `align: true`.", readings[0])
        return texts[0]
    last_filled = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
    blank = f", the last {len(lines) - last_filled} of them blank" if readings else ""
    whole = f", or {corpus.total_rows} for the whole corpus" if corpus.total_rows not in (None, count) else ""
    raise InputError(f"{path} has {len(lines)} lines{blank}. It needs {count}, one for each segment{whole}.")


def _read_table(path: Path) -> InputTable:
    """Read a table that has translations, with sources or ids to match them by."""

    def is_header(names: list[str]) -> bool:
        return columns.has_column(names, columns.TRANSLATION) and columns.has_column(names, columns.SOURCE + columns.ID)

    return read_table(path, is_header, "a translation column, and a source or id column")


def _from_table(path: Path, corpus: Corpus, pair: Pair, model: str) -> list[str | None]:
    """Match a table's rows to the segments by their source, or by their id if the table has no sources."""
    table = _read_table(path)
    places = _rows_of_model(table, pair, model)
    rows = [table.rows[place] for place in places]
    translation = columns.find_column(path, table.columns, columns.TRANSLATION)
    source = columns.find_column(path, table.columns, columns.SOURCE)
    id = columns.find_column(path, table.columns, columns.ID)
    assert translation
    if source:
        offered = [OfferedText(row[source], row[id].strip() if id else None, row[translation]) for row in rows]
        _check_one_translation_each(path, offered)
        texts = texts_by_counterpart(corpus.segments, offered)
    else:
        by_id = dict(zip(ids_of_rows(table, places), (row[translation] for row in rows), strict=True))
        _check_ids(path, set(by_id), corpus)
        texts = [by_id.get(segment.id) for segment in corpus.segments]
    if texts.count(None) == len(texts):
        raise InputError(f"No row of {path} is in the corpus. Check that it is for this corpus and direction.")
    return texts


def _rows_of_model(table: InputTable, pair: Pair, model: str) -> list[int]:
    """Find one system's rows in one direction, since a table may hold several of each."""
    systems = system_of_each_row(table, model)
    directions = direction_of_each_row(table, pair)
    places = [place for place, direction in enumerate(directions) if direction == pair]
    names = sorted({systems[place] for place in places})
    if model in systems:
        own = [place for place in places if systems[place] == model]
        if not own:
            raise InputError(f"{table.path} has no row of {model} for {pair}. Add them, or leave that pair out.")
        return own
    if len(names) > 1:
        raise InputError(f"{table.path} holds several systems: {', '.join(names)}. Give this one of those as `name`.")
    return places


def _check_one_translation_each(path: Path, offered: Sequence[OfferedText]) -> None:
    """Refuse two translations under one id and one source. An id alone may repeat in a table of several corpora."""
    translations: dict[tuple[str, str], str] = {}
    for offer in offered:
        if offer.id and translations.setdefault((offer.id, offer.counterpart), offer.translation) != offer.translation:
            raise InputError(
                f"{path} has two translations with the id {offer.id:.60}. Keep one, or add a system column."
            )


def _check_ids(path: Path, ids: set[str], corpus: Corpus) -> None:
    """Refuse numbers that count from 0, or are partly others than the corpus's. Either would shift the translations."""
    corpus_ids = [segment.id for segment in corpus.segments]
    if not any(map(str.isdigit, corpus_ids)):
        return  # a name cannot be off by one
    counts_from_zero = "0" in ids and corpus_ids == [str(row) for row in corpus.rows]
    differ_both_ways = bool(ids.difference(corpus_ids)) and not ids.issuperset(corpus_ids)
    if counts_from_zero or differ_both_ways:
        raise InputError(f"The ids in {path} are not the corpus's, whose rows count from 1. Add a source column.")


def function_translations(
    function: Callable[..., Any], segments: Sequence[Segment], pair: Pair, name: str
) -> list[Reply]:
    """Have a user's function translate the segments."""
    subject = f"The function of {name}"
    sources = [segment.source for segment in segments]
    texts = one_per_segment(subject, call_user_function(subject, function, sources, pair=str(pair)), len(sources))
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"{subject} returned {text!r:.40}. Return a string for each source.")
    return replies_of(segments, [storable(text) for text in texts])
