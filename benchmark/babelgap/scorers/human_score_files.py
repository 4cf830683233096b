"""Reading people's scores from a plain table, from WMT's export of ESA, or from the TSV files of MQM."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.lines import read_lines
from babelgap.files.marks import Mark
from babelgap.files.mqm import is_mqm, mqm_ratings
from babelgap.files.tables import InputTable, kind_of_table, read_table
from babelgap.languages import Pair, find_language, parse_pair
from babelgap.scorers.score_tables import number_in

_SCORE_COLUMNS = ("score", "human", "human_score", "rating", "mqm_avg_score")
_MQM_AVERAGES_HEADER = ["system", "mqm_avg_score", "seg_id"]
# ESA's export has no header. A row opens with a rater, a system, a line's number, and TGT or BAD.
_ESA_ROW = re.compile(r'[^,]*,[^,]+,"?\d+"?,"?(?:TGT|BAD)"?,')
_ESA_SPANS_COLUMN = 9


class SegmentRating(NamedTuple):
    """One person's score for one system's translation of a segment."""

    system: str
    id: str
    score: float
    pair: Pair | None = None
    corpus: str = ""
    document: str = ""  # ESA's
    source: str = ""  # MQM's
    translation: str = ""  # MQM's
    marks: tuple[Mark, ...] | None = None  # None if the file has only scores


@dataclass(frozen=True)
class HumanScoreFile:
    form: Literal["table", "esa", "mqm"]
    by_system: dict[str, list[SegmentRating]]


class _EsaRow(NamedTuple):
    """The first columns of ESA's export."""

    rater: str
    system: str
    line: str
    item_type: str  # TGT for a real translation, and BAD for a check of attention
    source_language: str
    target_language: str
    score: str
    document: str


def read_human_scores(path: Path) -> HumanScoreFile:
    """Read a file of people's scores. Its first line tells which form it has."""
    is_text = kind_of_table(path) in (".csv", ".tsv", ".txt", "")
    lines = read_lines(path) if is_text else []
    first_line = next((line for line in lines if line.strip()), "")
    if _ESA_ROW.match(first_line):
        return HumanScoreFile("esa", _by_system(_esa_ratings(path, lines)))
    if first_line.split() == _MQM_AVERAGES_HEADER:
        table = _mqm_averages_table(path, lines)
    else:
        table = read_table(path, _is_header, "the columns system, id and score, or the form of WMT's ESA or MQM files")
    if is_mqm(table.columns):
        return HumanScoreFile("mqm", _by_system(_mqm_ratings(table)))
    return HumanScoreFile("table", _by_system(_table_ratings(table)))


def _is_header(names: Sequence[str]) -> bool:
    """Tell whether a row names MQM's columns, or a system, an id and a score."""
    required = (columns.MODEL, columns.ID, _SCORE_COLUMNS)
    return is_mqm(names) or all(columns.has_column(names, spellings) for spellings in required)


def _mqm_averages_table(path: Path, lines: Sequence[str]) -> InputTable:
    """Read MQM's file of average scores by splitting at any white space, since its separators are mixed."""
    rows = []
    line_numbers = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            rows.append(dict(zip(_MQM_AVERAGES_HEADER, line.split(), strict=False)))
            line_numbers.append(number)
    # The first row is the header.
    return InputTable(path, _MQM_AVERAGES_HEADER, rows[1:], line_numbers[1:])


def _by_system(ratings: Iterable[SegmentRating]) -> dict[str, list[SegmentRating]]:
    by_system: dict[str, list[SegmentRating]] = {}
    for rating in ratings:
        by_system.setdefault(rating.system.strip(), []).append(rating)
    return by_system


def _table_ratings(table: InputTable) -> Iterator[SegmentRating]:
    """Give a rating for each row of a plain table that has a score."""
    system_column = columns.find_column(table.path, table.columns, columns.MODEL)
    id_column = columns.find_column(table.path, table.columns, columns.ID)
    score_column = columns.find_column(table.path, table.columns, _SCORE_COLUMNS)
    pair_column = columns.find_column(table.path, table.columns, columns.PAIR)
    corpus_column = columns.find_column(table.path, table.columns, ("corpus",))
    for line, row in zip(table.lines, table.rows, strict=True):
        score = number_in(_cell(row, score_column), f"{table.path}, line {line}")
        if score is None:
            continue
        pair = _cell(row, pair_column)
        yield SegmentRating(
            system=_cell(row, system_column),
            id=_cell(row, id_column),
            score=score,
            pair=parse_pair(pair) if pair else None,
            corpus=_cell(row, corpus_column),
        )


def _cell(row: Mapping[str, str], column: str | None) -> str:
    return row.get(column or "", "").strip()


def _mqm_ratings(table: InputTable) -> Iterator[SegmentRating]:
    for rated in mqm_ratings(table):
        source, translation = rated.texts
        yield SegmentRating(
            rated.system, rated.id, rated.score, source=source, translation=translation, marks=rated.marks
        )


def _esa_ratings(path: Path, lines: Sequence[str]) -> Iterator[SegmentRating]:
    """Give the ratings of real translations in an export of ESA. Raise InputError at a row of another form."""
    column_count = len(_EsaRow._fields)
    for number, cells in enumerate(csv.reader(lines), 1):
        if not any(cells):
            continue
        place = f"{path}, line {number}"
        if len(cells) < column_count:
            raise _not_an_esa_row(place)
        row = _EsaRow(*cells[:column_count])
        source = find_language(row.source_language)
        target = find_language(row.target_language)
        if not source or not target:
            raise _not_an_esa_row(place)
        score = number_in(row.score, place)
        if score is not None and _rates_real_translation(row):
            marks = _esa_marks(cells[_ESA_SPANS_COLUMN], place) if len(cells) > _ESA_SPANS_COLUMN else None
            yield SegmentRating(row.system, row.line, score, Pair(source, target), document=row.document, marks=marks)


def _esa_marks(cell: str, place: str) -> tuple[Mark, ...]:
    """Read a JSON list of spans. Each has its first and last character, or else "missing" for both."""
    marks = []
    try:
        for marked in json.loads(cell or "[]"):
            is_major = marked["severity"] != "minor"
            if marked["start_i"] == "missing":
                marks.append(Mark("source", None, None, is_major, "omission"))
            else:
                marks.append(Mark("translation", int(marked["start_i"]), int(marked["end_i"]) + 1, is_major))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _not_an_esa_row(place) from error
    return tuple(marks)


def _not_an_esa_row(place: str) -> InputError:
    return InputError(f"{place} is not a row of an ESA export. Mend it, or take it out.")


def _rates_real_translation(row: _EsaRow) -> bool:
    """Tell whether a row is none of these: the tutorial, a check of attention, a document repeated to fill a task."""
    is_tutorial = "tutorial" in row.system + row.document
    is_repeated = "#" in row.document
    return row.item_type == "TGT" and not is_tutorial and not is_repeated
