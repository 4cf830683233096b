"""What people add to a run: reviewers' decisions, and ratings against which the judge is checked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError, suggest
from babelgap.files.records import read_records
from babelgap.files.tables import column_key
from babelgap.parity.gate.scores import CaseScore
from babelgap.parity.rubric.scales import PREFIX, TOP_RATING, points_of
from babelgap.parity.suite.locales import find_locale
from babelgap.parity_results import ParityReport, ParitySlice, Review
from babelgap.verdicts import Decision

# A line of one of a run's JSON Lines files, or a row of a sheet.
StoredRow = dict[str, Any]

# In a sheet a digest has a letter in front, or a spreadsheet could take it for a number.
EVIDENCE_MARK = "e-"
ANSWER_MARK = "a-"

_DECISION_OF_WORD = {
    "pass": "pass",
    "passed": "pass",
    "approve": "pass",
    "fail": "fail",
    "failed": "fail",
    "reject": "fail",
}
_COLUMN_SYNONYMS = {
    "case_id": ("case",),
    "locale": ("language", "lang"),
    "dimension": ("check", "scale"),
    "reviewer": ("rater", "by", "name"),
    "note": ("notes", "comment"),
    "decision": (),
    "rating": (),
    "against": (),
    "evidence": (),
    "answer": (),
}


def read_sheet(path: Path) -> list[tuple[str, StoredRow]]:
    """Read the rows of a sheet that have a decision or a rating, each with its place and without its empty cells."""
    filled = []
    for line, record in read_records(path, _COLUMN_SYNONYMS, ("locale", "dimension")):
        row = {column: str(cell).strip() for column, cell in record.items() if cell not in (None, "")}
        if row.get("decision") or row.get("rating"):
            filled.append((f"{path}, line {line}", row))
    if not filled:
        raise InputError(f"{path} has no `decision` and no `rating` filled in. Fill in at least one.")
    return filled


def review_of(place: str, row: StoredRow, report: ParityReport) -> StoredRow:
    """Turn a sheet's row into a review to store. Refuse it unless it decides a slice that the report has in review."""
    reviewed = _slice_named_by(row, report, place)
    if "evidence" in row and row["evidence"].removeprefix(EVIDENCE_MARK) != reviewed["evidence"]:
        raise InputError(f"{place}: the results have changed since this sheet was made. Review a new one.")
    machine_decision = reviewed["machine_decision"]
    if machine_decision != "review":
        raise InputError(f"{place}: this is a {machine_decision}, and only a review can be settled. Remove it.")
    decision = _DECISION_OF_WORD.get(row["decision"].lower())
    if decision is None or not row.get("reviewer"):
        raise InputError(f"{place}: write pass or fail under `decision`, and a name under `reviewer`.")
    review = {
        "locale": reviewed["locale"],
        "dimension": reviewed["dimension"],
        "evidence": reviewed["evidence"],
        "decision": decision,
        "reviewer": row["reviewer"],
        "note": row.get("note", ""),
    }
    if "answer" in row:  # without one, the row decides the whole slice
        review["answer"] = row["answer"].removeprefix(ANSWER_MARK)
        if review["answer"] not in reviewed["doubtful"]:
            raise InputError(f"{place}: this reply is not one of those in doubt. Review a new sheet.")
    return review


def _slice_named_by(row: StoredRow, report: ParityReport, place: str) -> ParitySlice:
    """Find the slice that a sheet's row names by its locale and dimension, and by what it is held against."""
    is_against_baseline = row.get("against", "").lower() == "baseline"
    slices = report["regressions"] if is_against_baseline else report["slices"]
    locales = list(dict.fromkeys(parity_slice["locale"] for parity_slice in slices))
    locale = find_locale(row.get("locale", ""), locales, place)
    of_locale = [parity_slice for parity_slice in slices if parity_slice["locale"] == locale]
    by_dimension = {column_key(parity_slice["dimension"]): parity_slice for parity_slice in of_locale}
    dimension = column_key(row.get("dimension", ""))
    if dimension not in by_dimension:
        raise InputError(f"{place}: {locale} has no dimension {dimension}. {suggest(dimension, by_dimension)}")
    return by_dimension[dimension]


def settle(slices: Sequence[ParitySlice], reviews: Sequence[StoredRow]) -> None:
    """Write the reviewers' decision into each slice that the machine left in review, if they have reached one."""
    for parity_slice in slices:
        if parity_slice["machine_decision"] != "review":
            continue
        review = _decision_of_reviewers(parity_slice, reviews)
        if review:
            parity_slice["review"] = review
            parity_slice["decision"] = review["decision"]


def _decision_of_reviewers(parity_slice: ParitySlice, reviews: Sequence[StoredRow]) -> Review | None:
    """Give what reviewers have decided of a slice, or None if it is still open.

    A slice fails if anybody fails any of it. It passes once it is passed as a whole, or each doubtful reply is.
    """
    last_words = _last_words_on(parity_slice, reviews)
    if not last_words:
        return None
    failures = [row for row in last_words if row["decision"] == "fail"]
    if failures:
        return _joint_review("fail", failures)
    passed_replies = {row.get("answer") for row in last_words}
    is_passed_as_a_whole = None in passed_replies
    if is_passed_as_a_whole or passed_replies == set(parity_slice["doubtful"]):
        return _joint_review("pass", last_words)
    return None


def _last_words_on(parity_slice: ParitySlice, reviews: Sequence[StoredRow]) -> list[StoredRow]:
    """Find each reviewer's last review of each doubtful reply of a slice, and of the slice as a whole.

    A review that was made on other evidence than the slice has does not count.
    """
    last_words = {}
    for row in reviews:
        if row["evidence"] != parity_slice["evidence"]:
            continue
        answer = row.get("answer")
        if answer is None or answer in parity_slice["doubtful"]:
            last_words[row["reviewer"], answer] = row
    return list(last_words.values())


def _joint_review(decision: Decision, rows: Sequence[StoredRow]) -> Review:
    """Join some reviews that came to the same decision into one, with each name and each note once."""
    reviewers = dict.fromkeys(row["reviewer"] for row in rows)
    notes = dict.fromkeys(row["note"] for row in rows if row["note"])
    return Review(decision=decision, reviewer=", ".join(reviewers), note="; ".join(notes))


def ratings_of(rows: Sequence[tuple[str, StoredRow]], scores: Sequence[CaseScore]) -> Iterator[StoredRow]:
    """Turn a sheet's rows, each given with its place, into ratings to store. Each must be of an answer in `scores`."""
    scored_answers: dict[tuple[str, str, str], set[str | None]] = defaultdict(set)
    for score in scores:
        scored_answers[score.case_id, score.locale, score.dimension].add(score.answer)
    locales = list(dict.fromkeys(score.locale for score in scores))
    for place, row in rows:
        case_id = row.get("case_id", "")
        locale = find_locale(row.get("locale", ""), locales, place)
        dimension = PREFIX + column_key(row.get("dimension", "")).removeprefix(PREFIX)
        answers = scored_answers[case_id, locale, dimension]
        if "answer" in row:
            answers = answers & {row["answer"].removeprefix(ANSWER_MARK)}
        if not answers:
            raise InputError(f"{place}: the judge has not rated this answer to {case_id} on {dimension}. Remove it.")
        if len(answers) > 1:
            raise InputError(
                f"{place}: {case_id} has several answers. Keep the sheet's `answer` column, which says which."
            )
        (answer,) = answers
        points = points_of(row["rating"])
        if points is None:
            raise InputError(
                f"{place}: the rating is {row['rating'][:20]}. Write a whole number from 0 to {TOP_RATING}."
            )
        yield {
            "caseId": case_id,
            "locale": locale,
            "dimension": dimension,
            "answer": answer,
            "rating": points,
            "reviewer": row.get("reviewer", ""),
            "note": row.get("note", ""),
        }
