"""Sheets for people to fill in: slices to settle, or answers to rate."""

import json
from typing import Any

from babelgap.errors import InputError
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.rubric.scales import PREFIX
from babelgap.parity_results import ParityReport, ParitySlice

Sheet = tuple[list[str], list[list[Any]]]  # its header and its rows

_LONGEST_ENTRY = 3000  # a workbook's cell takes 32,767 characters


def review_sheet(report: ParityReport) -> Sheet:
    """A row for each slice, with its cases numbered alike in each column, the doubtful ones first."""
    # A digest gets a letter in front, or a spreadsheet could take it for a number.
    rows = [
        [
            *(each["locale"], each["dimension"], against, each["n"], each["gap"], "; ".join(each["reasons"])),
            *_texts(report, each),
            *("", "", "", f"e-{each['evidence']}"),
        ]
        for against, slices in (("control", report["slices"]), ("baseline", report["regressions"]))
        for each in slices
        if each["decision"] == "review" and each["gated"]
    ]
    if not rows:
        raise InputError("No slice needs a review, so there is no sheet to write.")
    header = ["locale", "dimension", "against", "n", "gap", "why", "cases", "prompts", "replies", "control replies"]
    return [*header, "decision", "reviewer", "note", "evidence"], rows


def _texts(report: ParityReport, doubted: ParitySlice) -> list[str]:
    entries = [
        (
            f"{each['caseId']}: {each['reason'] or 'passed'}",
            own["prompt"],
            own["text"],
            control["text"] if control else "",
        )
        for each in report["to_review"]
        for own, control in [(each["target"], each["control"])]
        if (own["locale"], each["dimension"]) == (doubted["locale"], doubted["dimension"])
    ]
    return [
        "\n\n".join(f"[{number}] {entry[column][:_LONGEST_ENTRY]}" for number, entry in enumerate(entries, 1))
        for column in range(4)
    ]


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
    return [*header, "rating", "reviewer", "note", "answer"], rows
