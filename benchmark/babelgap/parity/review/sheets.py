"""Sheets for people to fill in: doubtful replies to decide on, or answers to rate."""

import json
from typing import Any, NamedTuple

from babelgap.errors import InputError
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.rubric.scales import PREFIX, TOP
from babelgap.parity_results import Example, ParityReport

_REVIEW_COLUMNS = ["locale", "dimension", "against", "why", "caseId", "fault", "earlier turns", "prompt", "reply"]
_REVIEW_COLUMNS += ["control reply", "decision", "reviewer", "note", "evidence", "answer"]
_LONGEST_CELL = 30_000  # a workbook's cell takes 32,767 characters


class Sheet(NamedTuple):
    header: list[str]
    rows: list[list[Any]]
    choices: dict[str, list[str]]  # the columns to fill in from a drop-down list


def review_sheet(report: ParityReport) -> Sheet:
    """A row for each doubtful reply of each slice in review. A slice that has no reply to show gets one row."""
    replies = {(each["target"]["locale"], each["dimension"], each["answer"]): each for each in report["to_review"]}
    rows = []
    for against, slices in (("control", report["slices"]), ("baseline", report["regressions"])):
        for each in slices:
            if each["decision"] != "review" or not each["gated"]:
                continue
            about = [each["locale"], each["dimension"], against, "; ".join(each["reasons"])]
            # A digest gets a letter in front, or a spreadsheet could take it for a number.
            to_fill = ["", "", "", f"e-{each['evidence']}"]
            for answer in each["doubtful"]:
                shown = _reply_cells(replies[each["locale"], each["dimension"], answer])
                rows.append([*about, *shown, *to_fill, f"a-{answer}"])
            if not each["doubtful"]:
                rows.append([*about, "", "", "", "", "", "", *to_fill, ""])
    if not rows:
        raise InputError("No slice needs a review, so there is no sheet to write.")
    return Sheet(_REVIEW_COLUMNS, rows, {"decision": ["pass", "fail"]})


def _reply_cells(example: Example) -> list[str]:
    target, control = example["target"], example["control"]
    earlier = "\n\n".join(f"User: {turn['prompt']}\nAssistant: {turn['text']}" for turn in target["earlier"])
    fault = example["reason"] or "none was found"
    control_reply = control["text"] if control else ""
    return [example["caseId"], fault, earlier[-_LONGEST_CELL:], target["prompt"], target["text"], control_reply]


def rating_sheet(evidence: Evidence) -> Sheet:
    """Blind: it holds neither the judge's ratings nor the model's name."""
    scales, answers = evidence.measured.get("scales", {}), {row["answer"]: row for row in evidence.answers}
    judged = {(s.locale, str(s.answer), s.dimension): s for s in evidence.scores if s.dimension.startswith(PREFIX)}
    rows: list[list[Any]] = []
    for (locale, digest, dimension), score in sorted(judged.items()):
        answer, scale = answers[digest], dimension.removeprefix(PREFIX)
        expected = "" if answer["expected"] is None else json.dumps(answer["expected"], ensure_ascii=False)
        guide = "\n".join(f"{points}: {meaning}" for points, meaning in enumerate(scales[scale]))
        shown = [answer["context"] or "", answer["prompt"], expected, answer["text"]]
        rows.append([score.case_id, locale, *shown, scale, guide, "", "", "", f"a-{digest}"])
    if not rows:
        raise InputError("The judge rated nothing in this run. Add a `rubric` to the suite, and run it again.")
    header = ["caseId", "locale", "context", "prompt", "expected", "reply", "dimension", "guide"]
    return Sheet([*header, "rating", "reviewer", "note", "answer"], rows, {"rating": [str(n) for n in range(TOP + 1)]})
