"""A table of segment scores that were made elsewhere, with a scorer for each of its columns of numbers."""

import math
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.fingerprints import fingerprint
from babelgap.files.tables import Table, read_table
from babelgap.languages import parse_pair
from babelgap.records import Results, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale

_UNSCORED = ("", "nan", "na", "n/a", "none", "null")


def table_scorers(path: Path, lower_is_better: Collection[str]) -> dict[str, type[Scorer]]:
    """A column that is called `score` takes the file's name."""
    kinds = (columns.MODEL, columns.ID, columns.PAIR, ("corpus",))
    table = read_table(
        path,
        lambda names: all(columns.has_column(names, kind) for kind in kinds[:2]),
        "the columns system, id and score",
    )
    keys = [columns.find_column(path, table.columns, kind) for kind in kinds]
    rows: dict[tuple[str, ...], int] = {}
    for place, row in enumerate(table.rows):
        system, id, pair, corpus = (row[key].strip() if key else "" for key in keys)
        if rows.setdefault((system, pair and _tag(pair), corpus, id), place) != place:
            raise InputError(f"{path}, line {table.lines[place]}: {system} has a second row for {id}. Keep one.")
    found = {
        path.name.partition(".")[0] if column == "score" else column: scores
        for column in table.columns
        if column not in keys and (scores := _numbers(table, column))
    }
    if not found:
        raise InputError(f"{path} has no column of numbers beside system and id. Add the scores.")
    return {
        name: _scorer(Scale(name, name, higher_is_better=name not in lower_is_better), path, rows, scores)
        for name, scores in found.items()
    }


@cache
def _tag(pair: str) -> str:
    return str(parse_pair(pair))


def ids_as_written(path: Path, written: Collection[str], segments: Sequence[Segment]) -> list[str]:
    """Each segment's id as the table has it. pandas writes 1.0 for 1 in a column that once had a gap."""
    ids = [each.id if each.id in written else f"{each.id}.0" for each in segments]
    if any(zero in written and zero not in ids for zero in ("0", "0.0")):
        raise InputError(f"The ids in {path} count from 0, and those of the segments from 1. Add 1 to each.")
    return ids


def number_in(cell: str, place: str) -> float | None:
    try:
        score = math.nan if cell.strip().lower() in _UNSCORED else float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise InputError(f"{place}: {cell!r:.40} is no number. Mend it, or leave it blank.") from None
    return score if math.isfinite(score) else None


def _numbers(table: Table, column: str) -> list[float | None] | None:
    """None for a column of text."""
    scores, faults = list[float | None](), []
    for line, row in zip(table.lines, table.rows, strict=True):
        try:
            scores.append(number_in(row[column], f"{table.path}, line {line}"))
        except InputError as error:
            faults.append(str(error))
    filled = len(scores) - scores.count(None)
    if faults and filled > len(faults):
        raise InputError(faults[0])
    return scores if filled and not faults else None


def _scorer(own: Scale, path: Path, rows: dict[tuple[str, ...], int], scores: list[float | None]) -> type[Scorer]:
    class Stored(Scorer):
        scale, needs = own, frozenset({"system"})
        signature = f"table:{path.name}@{fingerprint(list(rows), scores)[:8]}"

        def score(self, batch: Batch) -> Results:
            system, corpus = batch.owner
            by_id = {
                key[3]: scores[place]
                for key, place in rows.items()
                if key[0] == system and key[1] in ("", str(self.pair)) and (not corpus or key[2] in ("", corpus))
            }
            return Results(for_mean([by_id.get(id) for id in ids_as_written(path, by_id, batch.segments)]))

    return Stored
