"""The errors in users' rows, as a report and as a sheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from babelgap.annotation.checked_rows import Row, subjects_of
from babelgap.engines.hub import Pins
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import evaluation_of
from babelgap.evaluation.summaries import summarise
from babelgap.files.spreadsheets import write_sheet
from babelgap.records import Progress
from babelgap.results import ErrorReport, SegmentErrors, SystemScores
from babelgap.scorers.base import Shared

_WITH_STRENGTH = ("omission", "addition")


def errors_in(
    systems: Mapping[str, Sequence[Row]], types: Sequence[str], options: Mapping[str, str], progress: Progress
) -> ErrorReport:
    evaluator = Evaluator(evaluation_of(types, options, {}, None, clean=False), Shared(Pins()), {}, progress)
    subjects = {name: subjects_of(rows, name) for name, rows in systems.items()}
    evaluator.run([subject for own in subjects.values() for subject in own])
    report = ErrorReport(segments=[], systems=[])
    for name, rows in systems.items():
        strengths = {kind: 0.0 if kind in types else None for kind in _WITH_STRENGTH}
        found: list[dict[str, Any]] = [{"id": row.id, "system": name, "errors": [], **strengths} for row in rows]
        for subject, places in subjects[name].items():
            for kind in evaluator.scorers(subject):
                results = evaluator.results(subject, kind)
                for place, evidence in zip(places, (results and results.evidence) or (), strict=False):
                    found[place]["errors"] += evidence["errors"] if evidence else []
                    found[place] |= {kind: evidence["strength"]} if evidence and kind in strengths else {}
            summary = summarise(evaluator, subject, ())
            own = {key: summary[key] for key in ("segments", "scores", "metrics", "problems")}
            report["systems"].append(
                cast(SystemScores, {"name": subject.id if len(subjects[name]) > 1 else name} | own)
            )
        report["segments"] += cast(list[SegmentErrors], found)
    return report


def write_error_sheet(out: Path, rows: Sequence[Row], report: ErrorReport) -> None:
    header = ("id", "system", "type", "reason", "source_span", "span", "source", "translation")
    lines = [
        [row.id, found["system"], error["type"], error["reason"]]
        + [place["text"] if place else "" for place in (error["source_span"], error["span"])]
        + [row.source or "", row.translation]
        for row, found in zip(rows, report["segments"], strict=True)
        for error in found["errors"]
    ]
    write_sheet(out, header, lines)
