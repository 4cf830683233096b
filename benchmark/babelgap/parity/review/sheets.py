"""Sheets for people to fill in: doubtful replies to decide on, or answers to rate."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from babelgap.errors import InputError
from babelgap.parity.gate.evidence import GateEvidence
from babelgap.parity.review.people import ANSWER_MARK, EVIDENCE_MARK
from babelgap.parity.rubric.scales import PREFIX, WRITTEN_RATINGS, scale_guide
from babelgap.parity_results import ParityReport, ParitySlice, ReplyExample

_REVIEW_COLUMNS = [
    "locale",
    "dimension",
    "against",
    "why",
    "caseId",
    "fault",
    "earlier turns",
    "prompt",
    "reply",
    "control reply",
    "decision",
    "reviewer",
    "note",
    "evidence",
    "answer",
]
_RATING_COLUMNS = [
    "caseId",
    "locale",
    "context",
    "prompt",
    "expected",
    "reply",
    "dimension",
    "guide",
    "rating",
    "reviewer",
    "note",
    "answer",
]
_LONGEST_CELL = 30_000  # a workbook's cell takes 32,767 characters


class SheetToFill(NamedTuple):
    """A table with some columns left empty for a person."""

    header: list[str]
    rows: list[list[str]]
    choices: dict[str, list[str]]  # the columns to fill in from a drop-down list


def review_sheet(report: ParityReport) -> SheetToFill:
    """Give a sheet with a row for each doubtful reply of each gated slice in review.

    A slice that has no reply to show gets one row.
    """
    replies = {(reply["target"]["locale"], reply["dimension"], reply["answer"]): reply for reply in report["to_review"]}
    rows = []
    for against, slices in (("control", report["slices"]), ("baseline", report["regressions"])):
        for parity_slice in slices:
            if parity_slice["decision"] != "review" or not parity_slice["gated"]:
                continue
            slice_cells = _slice_cells(parity_slice, against)
            for answer in parity_slice["doubtful"]:
                reply = replies[parity_slice["locale"], parity_slice["dimension"], answer]
                rows.append(slice_cells | _reply_cells(reply))
            if not parity_slice["doubtful"]:
                rows.append(slice_cells)
    if not rows:
        raise InputError("No slice needs a review, so there is no sheet to write.")
    return _sheet_of(_REVIEW_COLUMNS, rows, choices={"decision": ["pass", "fail"]})


def _slice_cells(parity_slice: ParitySlice, against: str) -> dict[str, str]:
    """Give the cells of a review sheet that say which slice a row is of, and why it is in review."""
    return {
        "locale": parity_slice["locale"],
        "dimension": parity_slice["dimension"],
        "against": against,
        "why": "; ".join(parity_slice["reasons"]),
        "evidence": EVIDENCE_MARK + parity_slice["evidence"],
    }


def _reply_cells(example: ReplyExample) -> dict[str, str]:
    """Give the cells of a review sheet that show one doubtful reply. Of a long conversation, they show the end."""
    target = example["target"]
    control = example["control"]
    earlier_turns = "\n\n".join(f"User: {turn['prompt']}\nAssistant: {turn['text']}" for turn in target["earlier"])
    return {
        "caseId": example["caseId"],
        "fault": example["reason"] or "none was found",
        "earlier turns": earlier_turns[-_LONGEST_CELL:],
        "prompt": target["prompt"],
        "reply": target["text"],
        "control reply": control["text"] if control else "",
        "answer": ANSWER_MARK + example["answer"],
    }


def rating_sheet(evidence: GateEvidence) -> SheetToFill:
    """Give a sheet with a row for each answer that the judge rated, on each scale.

    It is blind: it holds neither the judge's ratings nor the model's name.
    """
    scales = evidence.measured.get("scales", {})
    answer_by_digest = {answer["answer"]: answer for answer in evidence.answers}
    # Repeats that got the same reply are rated once.
    case_of_judged = {}
    for score in evidence.scores:
        if score.dimension.startswith(PREFIX):
            case_of_judged[score.locale, str(score.answer), score.dimension] = score.case_id
    rows = []
    for (locale, digest, dimension), case_id in sorted(case_of_judged.items()):
        answer = answer_by_digest[digest]
        scale = dimension.removeprefix(PREFIX)
        cells = {
            "caseId": case_id,
            "locale": locale,
            "context": answer["context"] or "",
            "prompt": answer["prompt"],
            "expected": "" if answer["expected"] is None else json.dumps(answer["expected"], ensure_ascii=False),
            "reply": answer["text"],
            "dimension": scale,
            "guide": scale_guide(scales[scale]),
            "answer": ANSWER_MARK + digest,
        }
        rows.append(cells)
    if not rows:
        raise InputError("The judge rated nothing in this run. Add a `rubric` to the suite, and run it again.")
    return _sheet_of(_RATING_COLUMNS, rows, choices={"rating": list(WRITTEN_RATINGS)})


def _sheet_of(columns: list[str], rows: Sequence[Mapping[str, str]], choices: dict[str, list[str]]) -> SheetToFill:
    """Lay out each row's cells in the order of the columns. A column that a row has no cell for is left empty."""
    laid_out = [[cells.get(column, "") for column in columns] for cells in rows]
    return SheetToFill(columns, laid_out, choices)
