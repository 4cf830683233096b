"""What a report is made from: a run folder's stored results, or a file of scores."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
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
    if path.name == SCORES and path.with_name("manifest.json").is_file():
        path = path.parent  # so that it is decided as its run was
    if not path.is_dir():
        return Evidence(read_scores(path))
    folder = RunFolder(path, "parity")
    plan, measured = folder.existing_plan(), folder.read_json(MEASURED)
    if not isinstance(measured, dict):
        raise InputError(f"The run in {path} has not finished. Run it again to finish it.")
    if "files" in plan:
        for name in (name for name, digest in _digests(path).items() if digest != plan["files"].get(name)):
            _refuse(path / name)
    with reading_as(None):
        before = measured["baseline"]
        evidence = Evidence(
            read_scores(path / SCORES),
            plan,
            measured,
            read_rows(path / ANSWERS),
            read_rows(path / REVIEWS),
            read_rows(path / RATINGS),
            baseline=None if before is None else Evidence(read_scores(path / BASELINE), measured=before),
        )
    if "files" not in plan:
        _check_counts(evidence, folder)
    return evidence


def record_files(folder: RunFolder) -> None:
    folder.save_plan(folder.existing_plan() | {"files": _digests(folder.path)})


def _digests(path: Path) -> dict[str, str | None]:
    """Blind to line ends, which version control may change."""
    files = [path / name for name in (ANSWERS, SCORES, MEASURED, BASELINE, REVIEWS, RATINGS)]
    return {
        file.name: text_fingerprint(file.read_text("utf-8", "replace")) if file.is_file() else None for file in files
    }


def _check_counts(evidence: Evidence, folder: RunFolder) -> None:
    """For a run that recorded no digests: against the requests that it planned, and the cases that it reported."""
    if len(evidence.answers) != len(evidence.plan["order"]):
        _refuse(folder.path / ANSWERS)
    asked = {(case, locale, repeat) for case, locale, _, repeat in evidence.plan["order"]}
    cases = Counter(key[:2] for key in {(each.locale, each.dimension, each.case_id) for each in evidence.scores})
    reported = (folder.read_json("report.json") or {}).get("slices", ())
    if asked - {(each.case_id, each.locale, each.repeat) for each in evidence.scores} or any(
        cases[each["locale"], each["dimension"]] < each["n"] + each["unscored"] for each in reported
    ):
        _refuse(folder.path / SCORES)


def _refuse(file: Path) -> NoReturn:
    raise InputError(f"{file} is not as the run left it: it is damaged, edited or gone. Restore it, or run again.")


def read_rows(path: Path) -> list[Row]:
    return [row for _, row in json_records(path)] if path.is_file() else []


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    write_if_changed(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
