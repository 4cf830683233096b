"""Measuring users' systems, and reporting their scores or their differences."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from babelgap.corpora.outputs import SystemOutputs
from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.evaluation.batches import measure
from babelgap.files.writing import write_for_user
from babelgap.languages import Pair
from babelgap.records import Output, Progress, Segment, Translation
from babelgap.results import CompareReport, Problems, ScoreReport, SystemScores
from babelgap.scorers.registry import Metrics, check_texts, signatures_of
from babelgap.scorers.settings import Scoring
from babelgap.stats.formulas import FORMULAS
from babelgap.stats.scores import (
    Statistics,
    check_columns,
    compare_systems,
    full_signature,
    scores_of,
    slices_of,
    take,
)
from babelgap.stats.significance import Test
from babelgap.text.cleaning import CLEANING_VERSION
from babelgap.text.language_check import warn_if_misnamed
from babelgap.text.normalising import normalised, plain
from babelgap.text.problems import Inspector, count_problems, warnings_about
from babelgap.version import __version__

logger = logging.getLogger("babelgap")


@dataclass(frozen=True)
class Job:
    pair: Pair
    metrics: Sequence[str]
    scoring: Scoring
    clean: bool
    seed: int
    progress: Progress
    segments_file: Path | None = None


@dataclass(frozen=True)
class _Measured:
    name: str
    segments: Sequence[Segment]
    outputs: Sequence[Output]
    problems: Problems
    statistics: Statistics
    raw_statistics: Statistics
    signatures: dict[str, str]


def score_systems(systems: Sequence[SystemOutputs], job: Job, by: Sequence[str]) -> ScoreReport:
    for given in systems:
        check_columns(by, given.segments)
    report = ScoreReport(systems=[])
    for system in _measure(systems, job, with_raw=job.clean):
        plain = {name: f"{text}|clean:no" for name, text in system.signatures.items()}
        cleaned = {name: f"{text}|clean:{CLEANING_VERSION}" for name, text in system.signatures.items()}
        signatures = cleaned if job.clean else plain
        scores = scores_of(system.statistics, signatures, job.seed)
        entry = SystemScores(name=system.name, segments=len(system.segments), scores=scores, problems=system.problems)
        if job.clean:
            entry["raw_scores"] = scores_of(system.raw_statistics, plain, job.seed)
        if by:
            entry["slices"] = slices_of(system.statistics, signatures, system.segments, by, job.seed)
        report["systems"].append(entry)
    return report


def compare_outputs(systems: Sequence[SystemOutputs], job: Job, baseline: str | None, test: Test) -> CompareReport:
    if len(systems) < 2:
        raise InputError("A comparison needs two systems or more. Give a file for each.")
    shared = _shared_places(systems)
    measured = _measure(systems, job, with_raw=False)
    paired = {system.name: take(system.statistics, places) for system, places in zip(measured, shared, strict=True)}
    return compare_systems(paired, baseline, test, job.seed)


def _shared_places(systems: Sequence[SystemOutputs]) -> list[list[int]]:
    """Rows are paired by their source and references, because a table may have lost or reordered some."""
    indexes = []
    for system in systems:
        seen: Counter[object] = Counter()
        index = {}
        for place, segment in enumerate(system.segments):
            key = tuple(map(plain, (segment.source or "", *segment.references)))
            index[key, seen[key]] = place
            seen[key] += 1
        indexes.append(index)
    shared = [key for key in indexes[0] if all(key in index for index in indexes)]
    if not shared:
        raise InputError("The systems share no segment: no source and reference is in every table. Check the files.")
    if any(len(index) > len(shared) for index in indexes):
        counts = ", ".join(f"{system.name} has {len(system.segments)}" for system in systems)
        logger.warning("Comparing on the %d segments that all systems share (%s).", len(shared), counts)
    return [[index[key] for key in shared] for index in indexes]


def _measure(systems: Sequence[SystemOutputs], job: Job, with_raw: bool) -> list[_Measured]:
    metrics = Metrics(job.metrics, job.scoring, Pins()).for_target(job.pair.target)
    for system in systems:
        check_texts(metrics, system.segments, system.name)
    inspector = Inspector(job.pair, list({id(s): s for system in systems for s in system.segments}.values()))
    outputs, texts = [], []
    for system in systems:
        given = zip(system.segments, system.texts, strict=True)
        outputs.append(
            [inspector.inspect(segment, Translation(segment.id, text), job.clean) for segment, text in given]
        )
        segments = map(normalised, system.segments) if job.clean else system.segments
        texts.append([(segment, output.text) for segment, output in zip(segments, outputs[-1], strict=True)])
    if with_raw:
        texts += [list(zip(system.segments, system.texts, strict=True)) for system in systems]
    found = measure(metrics, texts, job.progress)
    measured = [
        _Measured(
            system.name,
            system.segments,
            outputs[place],
            count_problems(outputs[place], job.pair.target, system.segments[0].source is not None),
            found[place],
            found[place - len(systems)],
            {
                name: full_signature(system.segments, signature, f"babelgap:{__version__}")
                for name, signature in signatures_of(metrics).items()
            },
        )
        for place, system in enumerate(systems)
    ]
    warn_if_misnamed([text for segment in systems[0].segments for text in segment.references[:1]], job.pair)
    for each in measured:
        for warning in warnings_about(each.segments, each.outputs, job.clean, "--clean"):
            logger.warning("%s: %s", each.name, warning)
    if job.segments_file:
        write_for_user(job.segments_file, "".join(_segment_rows(measured)))
    return measured


def _segment_rows(systems: Sequence[_Measured]) -> Iterator[str]:
    for system in systems:
        scores = {name: FORMULAS[name].segment_scores(rows).tolist() for name, rows in system.statistics.items()}
        for place, output in enumerate(system.outputs):
            row = {"system": system.name, "id": output.id, "translation": output.text, "problems": output.problems}
            own = {name: values[place] for name, values in scores.items()}
            # Escaped, because many readers of JSON lines would split a row at U+2028.
            yield json.dumps(row | {"scores": own}) + "\n"
