"""The errors in users' rows, as a report and as a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from babelgap.annotation.labelled_rows import directions_of
from babelgap.engines.hub import Pins
from babelgap.evaluation.gate.candidates import Candidate, evaluated_candidate
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import evaluation_of
from babelgap.evaluation.subjects import InMemory
from babelgap.evaluation.summaries import summarise
from babelgap.files.spreadsheets import write_sheet
from babelgap.inputs.systems import SystemOutputs
from babelgap.records import Progress
from babelgap.results import ErrorReport, SegmentErrors, SystemScores
from babelgap.scorers.base import Shared

_WITH_STRENGTH = ("omission", "addition")


def errors_in(
    systems: Sequence[SystemOutputs],
    pair: str | None,
    types: Sequence[str],
    options: Mapping[str, str],
    progress: Progress,
) -> tuple[ErrorReport, list[Candidate]]:
    """The errors of each system, and each system and direction as a gate takes it."""
    evaluator = Evaluator(evaluation_of(types, options, {}, None, clean=False), Shared(Pins()), {}, progress)
    by_system = [_by_direction(system, pair) for system in systems]
    evaluator.run([subject for subjects in by_system for subject in subjects])
    report = ErrorReport(segments=[], systems=[])
    candidates = []
    for system, subjects in zip(systems, by_system, strict=True):
        by_place: dict[int, SegmentErrors] = {}
        for subject, places in subjects.items():
            by_place.update(zip(places, _segment_errors(evaluator, subject), strict=True))
            name = subject.id if len(subjects) > 1 else system.name
            summary = summarise(evaluator, subject, ())
            scores = {"name": name} | {key: summary[key] for key in ("segments", "scores", "metrics", "problems")}
            if system.units:
                scores["units"] = system.units
            report["systems"].append(cast(SystemScores, scores))
            candidates.append(evaluated_candidate(evaluator, subject, name))
        report["segments"] += [by_place[place] for place, text in enumerate(system.texts) if text is not None]
    return report, candidates


def _by_direction(system: SystemOutputs, pair: str | None) -> dict[InMemory, list[int]]:
    """A subject for each direction of a system, with the places of its segments."""
    directions = directions_of(system, pair)
    # A column of references may have gaps, since errors are found without them.
    segments = [each if any(each.references) else replace(each, references=()) for each in system.segments]
    subjects = {}
    for direction in dict.fromkeys(directions):
        places = [place for place, own in enumerate(directions) if own == direction]
        subject = InMemory(system.name, direction, [segments[n] for n in places], [system.texts[n] for n in places])
        subjects[subject] = places
    return subjects


def _segment_errors(evaluator: Evaluator, subject: InMemory) -> list[SegmentErrors]:
    types = evaluator.scorers(subject)
    strengths = {name: 0.0 if name in types else None for name in _WITH_STRENGTH}
    rows: list[Any] = [{"id": each.id, "system": subject.title, "errors": [], **strengths} for each in subject.segments]
    for name in types:
        results = evaluator.results(subject, name)
        for row, evidence in zip(rows, (results and results.evidence) or (), strict=False):
            if evidence:
                row["errors"] += [
                    each
                    | {"source_span": next(iter(each["source"]), None), "span": next(iter(each["translation"]), None)}
                    for each in evidence["findings"] or ()
                ]
            if evidence and name in strengths:
                row[name] = evidence["strength"]
    return rows


def write_error_sheet(out: Path, systems: Sequence[SystemOutputs], report: ErrorReport) -> None:
    header = ("id", "system", "type", "reason", "source_span", "span", "source", "translation")
    texts = [
        (segment.source or "", text)
        for system in systems
        for segment, text in zip(system.segments, system.texts, strict=True)
        if text is not None
    ]
    lines = []
    for (source, translation), segment in zip(texts, report["segments"], strict=True):
        for error in segment["errors"]:
            spans = [span["text"] if span else "" for span in (error["source_span"], error["span"])]
            lines.append(
                [segment["id"], segment["system"], error["type"], error["reason"], *spans, source, translation]
            )
    write_sheet(out, header, lines)
