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
from babelgap.parity.gate.scores import CaseScore, read_scores
from babelgap.parity.review.people import StoredRow
from babelgap.store.parity_files import ANSWERS, BASELINE, MEASURED, RATINGS, REVIEWS, SCORES, digests_of
from babelgap.store.run_folder import RunFolder


@dataclass(frozen=True)
class GateEvidence:
    """All that a gate decides on. A file of scores has only `scores`; a run folder has the rest too."""

    scores: Sequence[CaseScore]
    plan: dict[str, Any] = field(default_factory=dict)
    measured: dict[str, Any] = field(default_factory=dict)
    answers: Sequence[StoredRow] = ()
    reviews: Sequence[StoredRow] = ()
    ratings: Sequence[StoredRow] = ()
    baseline: "GateEvidence | None" = None

    @property
    def policy(self) -> Policy | None:
        return validate(Policy, self.plan["policy"], None) if self.plan else None


def read_evidence(path: Path) -> GateEvidence:
    """Read a run folder, or a file of scores. A run's own file of scores stands for the whole run."""
    if path.name == SCORES and path.with_name("manifest.json").is_file():
        path = path.parent
    if not path.is_dir():
        return GateEvidence(read_scores(path))
    folder = RunFolder(path, "parity")
    plan = folder.existing_plan()
    path = folder.path  # which is a copy, if the folder had to be migrated and is read-only
    measured = folder.read_json(MEASURED)
    if not isinstance(measured, dict) or "files" not in plan:
        raise InputError(f"The run in {path} has not finished. Run it again to finish it.")
    for name, digest in digests_of(path).items():
        if digest != plan["files"].get(name):
            raise InputError(
                f"{path / name} is not as the run left it: it is damaged, edited or gone. Restore it, or run again."
            )
    with reading_as(None):
        baseline = None
        if measured["baseline"] is not None:
            baseline = GateEvidence(read_scores(path / BASELINE), measured=measured["baseline"])
        return GateEvidence(
            scores=read_scores(path / SCORES),
            plan=plan,
            measured=measured,
            answers=read_rows(path / ANSWERS),
            reviews=read_rows(path / REVIEWS),
            ratings=read_rows(path / RATINGS),
            baseline=baseline,
        )


def record_files(folder: RunFolder) -> None:
    """Note the digests of a run's files in its manifest, so that any later change to one is seen."""
    folder.save_plan(folder.existing_plan() | {"files": digests_of(folder.path)})


def read_rows(path: Path) -> list[StoredRow]:
    return [row for _, row in json_records(path)] if path.is_file() else []


def write_rows(path: Path, rows: Iterable[StoredRow]) -> None:
    write_if_changed(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
