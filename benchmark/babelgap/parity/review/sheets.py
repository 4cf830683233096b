"""Sheets for people to fill in: slices to settle, or answers to rate."""

import json

from babelgap.errors import InputError
from babelgap.files.spreadsheets import csv_text
from babelgap.parity.gate.evidence import Evidence
from babelgap.parity.rubric.scales import PREFIX
from babelgap.parity_results import ParityReport


def review_sheet(report: ParityReport) -> str:
    # A digest gets a letter in front, or a spreadsheet could take it for a number.
    rows = [
        [
            *(each["locale"], each["dimension"], against, each["n"], each["gap"], "; ".join(each["reasons"])),
            *("", "", "", f"e-{each['evidence']}"),
        ]
        for against, slices in (("control", report["slices"]), ("baseline", report["regressions"]))
        for each in slices
        if each["decision"] == "review" and each["gated"]
    ]
    if not rows:
        raise InputError("No slice needs a review, so there is no sheet to write.")
    return csv_text(
        ["locale", "dimension", "against", "n", "gap", "why", "decision", "reviewer", "note", "evidence"], rows
    )


def rating_sheet(evidence: Evidence) -> str:
    """Blind: it holds neither the judge's ratings nor the model's name."""
    scales, answers = evidence.measured.get("scales", {}), {row["answer"]: row for row in evidence.answers}
    judged = {(s.locale, str(s.answer), s.dimension): s for s in evidence.scores if s.dimension.startswith(PREFIX)}
    rows = []
    for (locale, digest, dimension), score in sorted(judged.items()):
        answer, scale = answers[digest], dimension.removeprefix(PREFIX)
        expected = "" if answer["expected"] is None else json.dumps(answer["expected"], ensure_ascii=False)
        guide = "\n".join(f"{points}: {meaning}" for points, meaning in enumerate(scales[scale]))
        shown = [answer["context"] or "", answer["prompt"], expected, answer["text"]]
        rows.append([score.case_id, locale, *shown, scale, guide, "", "", "", f"a-{digest}"])
    if not rows:
        raise InputError("The judge rated nothing in this run. Add a `rubric` to the suite, and run it again.")
    header = ["caseId", "locale", "context", "prompt", "expected", "reply", "dimension", "guide"]
    return csv_text([*header, "rating", "reviewer", "note", "answer"], rows)
