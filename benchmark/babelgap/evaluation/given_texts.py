"""Users' own systems, from files or from memory: their scores, and their differences."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from babelgap.errors import InputError, WorkError
from babelgap.evaluation.contests import Contest
from babelgap.evaluation.gate.candidates import Candidate, evaluated_candidate
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.subjects import InMemory
from babelgap.evaluation.summaries import summarise
from babelgap.files.writing import write_for_user
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import Pair
from babelgap.results import ScoreReport, SystemScores
from babelgap.stats.scores import Statistics, check_columns, scored_rows, take
from babelgap.text.cleaning.normalising import plain

logger = logging.getLogger("babelgap")


class GivenTexts:
    def __init__(self, systems: Sequence[SystemOutputs], pair: Pair, evaluator: Evaluator, out: Path | None) -> None:
        self._systems, self._evaluator, self._out = systems, evaluator, out
        self._has_run = False
        self._subjects = [InMemory(each.name, pair, each.segments, each.texts) for each in systems]

    def scores(self, by: Sequence[str]) -> ScoreReport:
        for system in self._systems:
            check_columns(by, system.segments)
        self._run()
        unwanted = ["raw_scores"] * (not self._evaluator.settings.clean) + ["slices"] * (not by)
        found = (
            {"name": each.title}
            | summarise(self._evaluator, each, by)
            | ({"units": system.units} if system.units else {})
            for each, system in zip(self._subjects, self._systems, strict=True)
        )
        return ScoreReport(
            systems=[cast(SystemScores, {k: v for k, v in s.items() if k not in unwanted}) for s in found]
        )

    def contest(self) -> Contest:
        if len(self._systems) < 2:
            raise InputError("A comparison needs two systems or more. Give a file for each.")
        shared = dict(zip(self._subjects, _shared_places(self._systems), strict=True))
        self._run()
        statistics = {each.title: take(self._statistics(each), places) for each, places in shared.items()}
        outputs = {each: each.outputs(self._evaluator.key(each)) or [] for each in shared}
        texts = {each.title: [outputs[each][place] for place in places] for each, places in shared.items()}
        first = self._subjects[0]
        contest = Contest([first.segments[n] for n in shared[first]], statistics, texts, self._evaluator.settings.seed)
        common = [scale for scale in contest.scales if all(scale in own for own in statistics.values())]
        scored = {scale.name for scale in common if len(scored_rows(*(own[scale] for own in statistics.values()))[0])}
        for name in self._evaluator.scorers(first).keys() - scored:
            logger.warning("%s is left out: it has no segment's score for every system.", name)
        return contest.among(list(statistics), common)

    def candidates(self) -> list[Candidate]:
        self._run()
        return [evaluated_candidate(self._evaluator, subject, subject.title) for subject in self._subjects]

    def _run(self) -> None:
        if self._has_run:
            return
        self._has_run = True
        self._evaluator.warn_of_rival_judges(self._subjects[0].pair, {each.name: each.name for each in self._systems})
        self._evaluator.run(self._subjects)
        for cause in self._evaluator.causes.values():
            raise WorkError(f"{cause}. The replies that came are saved. Run the same command to finish.")
        if self._out:
            write_for_user(self._out, "".join(self._segment_rows()))

    def _statistics(self, subject: InMemory) -> Statistics:
        found = {
            scale: self._evaluator.results(subject, name) for name, scale in self._evaluator.settings.scales.items()
        }
        return {scale: each.statistics for scale, each in found.items() if each and each.statistics is not None}

    def _segment_rows(self) -> Iterator[str]:
        evaluator = self._evaluator
        for subject in self._subjects:
            scores = {scale.name: scale.segment_scores(rows) for scale, rows in self._statistics(subject).items()}
            found = {
                n: r.evidence for n in evaluator.scorers(subject) if (r := evaluator.results(subject, n)) and r.evidence
            }
            for place, output in enumerate(subject.outputs(evaluator.key(subject)) or ()):
                row = {
                    "system": subject.title,
                    "id": output.id,
                    "translation": output.text,
                    "problems": output.problems,
                }
                own: dict[str, object] = {"scores": {name: values[place] for name, values in scores.items()}}
                own |= {"evidence": {name: rows[place] for name, rows in found.items()}} if found else {}
                # Escaped, because many readers of JSON lines would split a row at U+2028.
                yield json.dumps(row | own) + "\n"


def _shared_places(systems: Sequence[SystemOutputs]) -> list[list[int]]:
    """Rows are paired by their source and references, because a table may have lost or reordered some."""
    indexes = []
    for system in systems:
        seen: Counter[object] = Counter()
        index: dict[object, int] = {}
        for place, segment in enumerate(system.segments):
            key = tuple(map(plain, (segment.source or "", *segment.references)))
            index |= {} if system.texts[place] is None else {(key, seen[key]): place}
            seen[key] += 1
        indexes.append(index)
    shared = [key for key in indexes[0] if all(key in index for index in indexes)]
    if not shared:
        raise InputError("The systems share no segment: no source and reference is in every table. Check the files.")
    if any(len(index) > len(shared) for index in indexes):
        counts = ", ".join(f"{system.name} has {len(system.segments)}" for system in systems)
        logger.warning("Comparing on the %d segments that all systems share (%s).", len(shared), counts)
    return [[index[key] for key in shared] for index in indexes]
