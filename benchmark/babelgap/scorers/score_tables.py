"""A table of segment scores that were made elsewhere, with a scorer for each of its columns of numbers."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.fingerprints import fingerprint
from babelgap.files.tables import InputTable, read_table
from babelgap.languages import parse_pair
from babelgap.records import Results, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale

_UNSCORED = ("", "nan", "na", "n/a", "none", "null")


class _KeyColumns(NamedTuple):
    """The names of the columns that say what a row of scores is about. None for one that a table lacks."""

    system: str | None
    id: str | None
    pair: str | None
    corpus: str | None


class _RowKey(NamedTuple):
    """What a row of scores is about. An empty pair or corpus stands for any."""

    system: str
    pair: str
    corpus: str
    id: str


def table_scorers(path: Path, lower_is_better: Collection[str]) -> dict[str, type[Scorer]]:
    """Make a scorer of each column of numbers in a table, by name. A column called `score` takes the file's name."""
    table = read_table(path, _is_header, "the columns system, id and score")
    key_columns = _key_columns(table)
    row_keys = _row_keys(table, key_columns)
    scorers = {}
    for column in table.columns:
        if column in key_columns:
            continue
        scores = _scores_in_column(table, column)
        if scores:
            name = path.name.partition(".")[0] if column == "score" else column
            scale = Scale(name, name, higher_is_better=name not in lower_is_better)
            scorers[name] = _column_scorer(scale, path, row_keys, scores)
    if not scorers:
        raise InputError(f"{path} has no column of numbers beside system and id. Add the scores.")
    return scorers


def _is_header(names: Sequence[str]) -> bool:
    return columns.has_column(names, columns.MODEL) and columns.has_column(names, columns.ID)


def _key_columns(table: InputTable) -> _KeyColumns:
    return _KeyColumns(
        system=columns.find_column(table.path, table.columns, columns.MODEL),
        id=columns.find_column(table.path, table.columns, columns.ID),
        pair=columns.find_column(table.path, table.columns, columns.PAIR),
        corpus=columns.find_column(table.path, table.columns, ("corpus",)),
    )


def _row_keys(table: InputTable, key_columns: _KeyColumns) -> list[_RowKey]:
    """Give the key of each row, in order. Raise InputError if two rows have the same."""
    keys = []
    seen = set()
    for line, row in zip(table.lines, table.rows, strict=True):
        pair = _cell(row, key_columns.pair)
        key = _RowKey(
            system=_cell(row, key_columns.system),
            pair=_usual_spelling(pair) if pair else "",
            corpus=_cell(row, key_columns.corpus),
            id=_cell(row, key_columns.id),
        )
        if key in seen:
            raise InputError(f"{table.path}, line {line}: {key.system} has a second row for {key.id}. Keep one.")
        seen.add(key)
        keys.append(key)
    return keys


def _cell(row: Mapping[str, str], column: str | None) -> str:
    return row[column].strip() if column else ""


@cache
def _usual_spelling(pair: str) -> str:
    return str(parse_pair(pair))


def ids_as_written(path: Path, written: Collection[str], segments: Sequence[Segment]) -> list[str]:
    """Give each segment's id as a table has it. pandas writes 1.0 for 1 in a column that once had a gap.

    Raise InputError if the table has an id 0 and the segments do not, since all its rows would be off by one.
    """
    ids = [segment.id if segment.id in written else f"{segment.id}.0" for segment in segments]
    if any(zero in written and zero not in ids for zero in ("0", "0.0")):
        raise InputError(f"The ids in {path} count from 0, and those of the segments from 1. Add 1 to each.")
    return ids


def number_in(cell: str, place: str) -> float | None:
    """Read a cell's score, which may have a decimal comma. None if it is blank, "n/a" or the like, or not finite.

    `place` opens the message of the InputError for any other text.
    """
    if cell.strip().lower() in _UNSCORED:
        return None
    try:
        score = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise InputError(f"{place}: {cell!r:.40} is no number. Mend it, or leave it blank.") from None
    return score if math.isfinite(score) else None


def _scores_in_column(table: InputTable, column: str) -> list[float | None] | None:
    """Read a column's score for each row. None for a column of text, or an empty one.

    In a column that has more numbers than texts, a text is a mistake, and raises InputError.
    """
    scores = []
    faults = []
    for line, row in zip(table.lines, table.rows, strict=True):
        try:
            scores.append(number_in(row[column], f"{table.path}, line {line}"))
        except InputError as error:
            faults.append(str(error))
    number_count = len(scores) - scores.count(None)
    if faults and number_count > len(faults):
        raise InputError(faults[0])
    if faults or not number_count:
        return None
    return scores


def _column_scorer(column_scale: Scale, path: Path, keys: list[_RowKey], scores: list[float | None]) -> type[Scorer]:
    """Make a scorer class that looks each segment up in one column of a table. There is a key for each score."""

    class Stored(Scorer):
        scale = column_scale
        needs = frozenset({"system"})
        signature = f"table:{path.name}@{fingerprint(keys, scores)[:8]}"

        def score(self, batch: Batch) -> Results:
            system, corpus = batch.owner
            pair = str(self.pair)
            by_id = {}
            for key, score in zip(keys, scores, strict=True):
                if key.system == system and key.pair in ("", pair) and (not corpus or key.corpus in ("", corpus)):
                    by_id[key.id] = score
            ids = ids_as_written(path, by_id, batch.segments)
            return Results(for_mean([by_id.get(id) for id in ids]))

    return Stored
