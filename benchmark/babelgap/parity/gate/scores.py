"""Scores, one for each case, locale, dimension and repeat, and their file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.records import read_records
from babelgap.files.tables import JSON_SUFFIXES, column_key, kind_of_table
from babelgap.parity.suite.items import origin_of
from babelgap.parity.suite.locales import typed_locale

PARTS = ("family", "risk", "label", "origin")  # the fields by which a slice's cases are also reported apart
NO_REPLY = "the request failed"

_LEAST_PASSING_SCORE = 0.5
_SCORE_OF_WORD = {"true": 1.0, "pass": 1.0, "false": 0.0, "fail": 0.0}
_WORDS_FOR_UNSCORED = ("", "null", "none", "na", "n/a")
_NAMING_KEYS = ("case_id", "locale", "dimension")
_SYNONYMS = {
    "case_id": ("case", "id"),
    "locale": ("language", "lang", "tag"),
    "dimension": ("check", "metric"),
    "score": ("pass",),
}
# A row may have these keys too, which are not fields of a score.
_OTHER_KEYS = ("control_pass", "native", "model")


@dataclass(frozen=True, slots=True)
class CaseScore:
    """What one check made of one reply: from 0 to 1, or None if it could not tell."""

    case_id: str
    locale: str
    dimension: str
    score: float | None
    repeat: int = 1
    control: bool = True  # false where the check does not apply to the control, which then counts as right
    reason: str = ""
    family: str | None = None
    risk: str | None = None
    label: str | None = None
    origin: str | None = None
    item: str | None = None  # a digest of the item, which scores from another harness lack
    answer: str | None = None  # a digest of the prompt and the reply
    turn: int = 1
    weakened: bool = False  # the check ran without something that it needs to be sure of a pass
    control_of: str | None = None  # the only locale whose control it is, in a file that gives each row its own

    @property
    def failed(self) -> bool:
        """Tell whether the reply was scored, and scored too low to pass."""
        return self.score is not None and self.score < _LEAST_PASSING_SCORE


def scores_text(scores: Iterable[CaseScore]) -> str:
    """Write scores as JSON Lines, in the form that `read_scores` reads.

    The id is spelt `caseId`, as in a suite's items. `control_of` is left out, since only other tools' files need it.
    """
    names = [field.name for field in fields(CaseScore) if field.name not in ("case_id", "control_of")]
    lines = []
    for score in scores:
        row = {"caseId": score.case_id} | {name: getattr(score, name) for name in names}
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines)


def read_scores(path: Path) -> list[CaseScore]:
    """Read a file of one model's scores, whether a run of ours wrote it or another harness did.

    A row with `controlPass` brings its own control, which is English unless another reference is named.
    """
    keys = [*(field.name for field in fields(CaseScore)), *_OTHER_KEYS]
    synonyms = {key: _SYNONYMS.get(key, ()) for key in keys}
    is_json = kind_of_table(path) in JSON_SUFFIXES
    scores = []
    first_spellings: dict[str, str] = {}  # so that “JSON valid” and “json_valid” are one dimension
    models = set()
    for line, row in read_records(path, synonyms, (*_NAMING_KEYS, "score")):
        place = f"{path}, line {line}"
        _refuse_incomplete_row(row, place, is_json)
        spelling = str(row["dimension"]).strip()
        dimension = first_spellings.setdefault(column_key(spelling), spelling)
        score = _score_of_row(row, dimension, place)
        scores.append(score)
        if "control_pass" in row:
            control_value = _score_value(row["control_pass"], place)
            scores.append(replace(score, locale="en", score=control_value, control_of=score.locale))
            models.add(str(row.get("model") or ""))
    if len(models - {""}) > 1:
        raise InputError(f"{path} has rows of several models ({', '.join(sorted(models))[:200]}). Keep one model's.")
    if not scores:
        raise InputError(f"{path} holds no scores. Write a row with caseId, locale, dimension and score.")
    return scores


def _refuse_incomplete_row(row: dict[str, Any], place: str, is_json: bool) -> None:
    """Refuse a row that lacks its case, locale or dimension, or in JSON its score. A table's empty cell is unscored."""
    missing = [key for key in _NAMING_KEYS if row.get(key) is None or not str(row[key]).strip()]
    if is_json and "score" not in row:
        missing.append("score")
    if missing:
        as_typed = missing[0].replace("_id", "Id")
        raise InputError(f"{place}: no {as_typed}. A row has caseId, locale, dimension, score.")


def _score_of_row(row: dict[str, Any], dimension: str, place: str) -> CaseScore:
    """Make a score of a file's row, with the default for each field that the row leaves out."""
    labels = {key: str(row[key]).strip() for key in (*PARTS, "item", "answer") if row.get(key)}
    if "risk" in labels:
        labels["risk"] = labels["risk"].lower()
    if row.get("native") is not None:
        labels.setdefault("origin", str(origin_of(row["native"])))
    return CaseScore(
        case_id=str(row["case_id"]).strip(),
        locale=typed_locale(str(row["locale"]), place),
        dimension=dimension,
        score=_score_value(row.get("score"), place),
        repeat=row["repeat"] if isinstance(row.get("repeat"), int) else 1,
        turn=row["turn"] if isinstance(row.get("turn"), int) else 1,
        control=str(row.get("control")).lower() != "false",
        weakened=row.get("weakened") is True,
        reason=str(row.get("reason") or ""),
        **labels,
    )


def _score_value(cell: Any, place: str) -> float | None:
    """Read a score that is written as a number from 0 to 1, or as a word such as `pass`. Give None for unscored."""
    written = str(cell).strip().lower()
    if written in _WORDS_FOR_UNSCORED:
        return None
    if written in _SCORE_OF_WORD:
        return _SCORE_OF_WORD[written]
    try:
        value = float(written.replace(",", "."))  # a spreadsheet may write a decimal comma
    except ValueError:
        value = None
    if value is None or not 0 <= value <= 1:
        raise InputError(f"{place}: the score is {written[:40]}. Write a number from 0 to 1, or null for unscored.")
    return value
