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

PARTS = ("family", "risk", "label", "origin")
NO_REPLY = "the request failed"
_FAILING = 0.5
_TRUTH = {"true": 1.0, "pass": 1.0, "false": 0.0, "fail": 0.0}
_UNSCORED = ("", "null", "none", "na", "n/a")
_SYNONYMS: dict[str, tuple[str, ...]] = {
    "case_id": ("case", "id"),
    "locale": ("language", "lang", "tag"),
    "dimension": ("check", "metric"),
}
_SYNONYMS |= {"score": ("pass",), "control_pass": (), "native": (), "model": ()}
_REQUIRED = ("case_id", "locale", "dimension", "score")


@dataclass(frozen=True, slots=True)
class Score:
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
    item: str | None = None  # digests of the item and of its answer
    answer: str | None = None
    turn: int = 1
    weakened: bool = False  # the check ran without something that it needs to be sure of a pass
    control_of: str | None = None  # the only locale whose control it is, in a file that gives each row its own

    @property
    def failed(self) -> bool:
        return self.score is not None and self.score < _FAILING


def scores_text(scores: Iterable[Score]) -> str:
    names = {field.name: field.name for field in fields(Score) if field.name != "control_of"} | {"case_id": "caseId"}
    rows = ({written: getattr(score, name) for name, written in names.items()} for score in scores)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def read_scores(path: Path) -> list[Score]:
    """A row with `controlPass` brings its own control, which is English unless another reference is named."""
    names = dict.fromkeys((field.name for field in fields(Score)), ()) | _SYNONYMS
    needed = _REQUIRED if kind_of_table(path) in JSON_SUFFIXES else _REQUIRED[:-1]  # an empty cell is unscored
    scores, spellings, models = list[Score](), dict[str, str](), set[str]()
    for line, row in read_records(path, names, _REQUIRED):
        place = f"{path}, line {line}"
        for name in needed:
            if name not in row or (name != "score" and (row[name] is None or not str(row[name]).strip())):
                raise InputError(
                    f"{place}: no {name.replace('_id', 'Id')}. A row has caseId, locale, dimension, score."
                )
        dimension = str(row["dimension"]).strip()
        described = {name: str(row[name]).strip() for name in (*PARTS, "item", "answer") if row.get(name)}
        if row.get("native") is not None:
            described.setdefault("origin", str(origin_of(row["native"])))
        scores.append(
            Score(
                str(row["case_id"]).strip(),
                typed_locale(str(row["locale"]), place),
                spellings.setdefault(column_key(dimension), dimension),
                _value(row.get("score"), place),
                repeat=row["repeat"] if isinstance(row.get("repeat"), int) else 1,
                turn=row["turn"] if isinstance(row.get("turn"), int) else 1,
                control=str(row.get("control")).lower() != "false",
                weakened=row.get("weakened") is True,
                reason=str(row.get("reason") or ""),
                **described | ({"risk": described["risk"].lower()} if "risk" in described else {}),
            )
        )
        if "control_pass" in row:
            own, passed = scores[-1], _value(row["control_pass"], place)
            scores.append(replace(own, locale="en", score=passed, control_of=own.locale))
            models.add(str(row.get("model") or ""))
    if len(models - {""}) > 1:
        raise InputError(f"{path} has rows of several models ({', '.join(sorted(models))[:200]}). Keep one model's.")
    if not scores:
        raise InputError(f"{path} holds no scores. Write a row with caseId, locale, dimension and score.")
    return scores


def _value(given: Any, place: str) -> float | None:
    written = str(given).strip().lower()
    if written in _UNSCORED:
        return None
    try:
        value = _TRUTH[written] if written in _TRUTH else float(written.replace(",", "."))
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"{place}: the score is {written[:40]}. Write a number from 0 to 1, or null for unscored.")
    return value
