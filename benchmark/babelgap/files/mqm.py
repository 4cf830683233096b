"""The TSV files of MQM, which have a row for each error that a rater marked."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.marks import Mark
from babelgap.files.tables import InputTable

_NEEDED_COLUMNS = frozenset({"system", "rater", "source", "target", "category", "severity"})
_ID_COLUMNS = ("globalsegid", "global_seg_id", "seg_id")

# What each error takes off a translation's score, as docs/human-scores.md lists it.
_SEVERITY_WEIGHTS = {"major": 5, "minor": 1, "neutral": 0, "no-error": 0, "no_error": 0, "hotw-test": 0}
_NON_TRANSLATION_WEIGHT = 25
_MINOR_PUNCTUATION_WEIGHT = 0.1


class MqmRating(NamedTuple):
    """One rater's score for one system's translation of a segment."""

    system: str
    id: str
    document: str
    texts: tuple[str, str]  # the source and the translation
    score: float
    marks: tuple[Mark, ...] = ()


def is_mqm(names: Sequence[str]) -> bool:
    """Tell whether a table with these column names is an MQM file."""
    return _NEEDED_COLUMNS.issubset(names) and columns.has_column(names, _ID_COLUMNS)


def mqm_ratings(table: InputTable) -> list[MqmRating]:
    """Give a rating for each rater of each translation. Its score is minus the sum of the weights of its errors."""
    id_column = columns.first_column(table.columns, _ID_COLUMNS) or ""
    ratings: dict[tuple[str, str, str], MqmRating] = {}
    for line, row in zip(table.lines, table.rows, strict=True):
        category = row["category"].strip().lower()
        severity = row["severity"].strip().lower()
        if severity not in _SEVERITY_WEIGHTS:
            raise InputError(f"{table.path}, line {line}: {severity!r} is no severity. Use Major, Minor or No-error.")
        segment_id = row[id_column].strip()
        key = (row["system"], segment_id, row["rater"])
        if key not in ratings:
            texts = (_without_error_marks(row["source"]), _without_error_marks(row["target"]))
            ratings[key] = MqmRating(row["system"], segment_id, row.get("doc", ""), texts, score=0)
        rating = ratings[key]
        weight = _error_weight(category, severity)
        marks = (*rating.marks, _mark(row, category, severity)) if weight else rating.marks
        ratings[key] = rating._replace(score=rating.score - weight, marks=marks)
    return list(ratings.values())


def _mark(row: Mapping[str, str], category: str, severity: str) -> Mark:
    """Read the words between <v> and </v>. An omission is marked in the source, and a row with neither is of all."""
    is_major = severity != "minor"
    in_source = "<v>" in row["source"] and "<v>" not in row["target"]
    text = row["source" if in_source else "target"]
    start = max(0, text.find("<v>"))
    end = len(_without_error_marks(text.partition("</v>")[0]))
    return Mark("source" if in_source else "translation", start, end, is_major, category)


def _error_weight(category: str, severity: str) -> float:
    """Give what an error takes off a score: the weight of its severity, unless its category has another."""
    weight = _SEVERITY_WEIGHTS[severity]
    if weight and category.startswith("non-translation"):
        return _NON_TRANSLATION_WEIGHT
    if category == "source issue":
        return 0
    if category == "fluency/punctuation" and severity == "minor":
        return _MINOR_PUNCTUATION_WEIGHT
    return weight


def _without_error_marks(text: str) -> str:
    """Remove the <v> and </v> that an MQM file puts around the words of an error."""
    return re.sub(r"</?v>", "", text)
