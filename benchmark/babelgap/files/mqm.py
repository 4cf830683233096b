"""The TSV files of MQM, which have a row for each error that a rater marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from babelgap.errors import InputError
from babelgap.files import columns
from babelgap.files.tables import Table

_IDS = ("globalsegid", "global_seg_id", "seg_id")
_WEIGHTS = {"major": 5, "minor": 1, "neutral": 0, "no-error": 0, "no_error": 0, "hotw-test": 0}


class Rated(NamedTuple):
    system: str
    id: str
    document: str
    texts: tuple[str, str]  # the source and the translation
    score: float


def is_mqm(names: Sequence[str]) -> bool:
    return {"system", "rater", "source", "target", "category", "severity"} <= set(names) and columns.has_column(
        names, _IDS
    )


def mqm_ratings(table: Table) -> list[Rated]:
    """One for each rater of a translation. Its score is minus the sum of the weights of its errors."""
    id, totals = columns.first_column(table.columns, _IDS) or "", dict[tuple[str, str, str], Rated]()
    for line, row in zip(table.lines, table.rows, strict=True):
        category, severity = row["category"].strip().lower(), row["severity"].strip().lower()
        if severity not in _WEIGHTS:
            raise InputError(f"{table.path}, line {line}: {severity!r} is no severity. Use Major, Minor or No-error.")
        weight: float = _WEIGHTS[severity]
        if weight and category.startswith("non-translation"):
            weight = 25
        elif category == "source issue":
            weight = 0
        elif (category, severity) == ("fluency/punctuation", "minor"):
            weight = 0.1
        source, text = (re.sub("</?v>", "", row[side]) for side in ("source", "target"))
        key = row["system"], row[id].strip(), row["rater"]
        known = totals.get(key) or Rated(*key[:2], row.get("doc", ""), (source, text), 0)
        totals[key] = known._replace(score=known.score - weight)
    return list(totals.values())
