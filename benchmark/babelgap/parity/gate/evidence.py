"""What a report is made from: a run folder's stored results, or a file of scores."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.json_lines import json_records
from babelgap.files.lines import reading_as
from babelgap.files.settings import validate
from babelgap.files.writing import write_if_changed
from babelgap.parity.gate.policy import Policy
from babelgap.parity.gate.scores import Score, read_scores
from babelgap.parity.review.people import Row
from babelgap.store.run_folder import RunFolder

ANSWERS, SCORES, MEASURED, BASELINE = "answers.jsonl", "scores.jsonl", "measured.json", "baseline-scores.jsonl"
REVIEWS, RATINGS = "reviews.jsonl", "ratings.jsonl"


@dataclass(frozen=True)
class Evidence:
    """A file of scores has nothing but them."""

    scores: Sequence[Score]
    plan: dict[str, Any] = field(default_factory=dict)
    measured: dict[str, Any] = field(default_factory=dict)
    answers: Sequence[Row] = ()
    reviews: Sequence[Row] = ()
    ratings: Sequence[Row] = ()
    baseline: "Evidence | None" = None

    @property
    def policy(self) -> Policy | None:
        return validate(Policy, self.plan["policy"], None) if self.plan else None


def read_evidence(path: Path) -> Evidence:
    if not path.is_dir():
        return Evidence(read_scores(path))
    folder = RunFolder(path, "parity")
    plan, measured = folder.existing_plan(), folder.read_json(MEASURED)
    if not isinstance(measured, dict):
        raise InputError(f"The run in {path} has not finished. Run it again to finish it.")
    with reading_as(None):
        before = measured["baseline"]
        return Evidence(
            read_scores(path / SCORES),
            plan,
            measured,
            read_rows(path / ANSWERS),
            read_rows(path / REVIEWS),
            read_rows(path / RATINGS),
            baseline=None if before is None else Evidence(read_scores(path / BASELINE), measured=before),
        )


def read_rows(path: Path) -> list[Row]:
    return [row for _, row in json_records(path)] if path.is_file() else []


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    write_if_changed(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
