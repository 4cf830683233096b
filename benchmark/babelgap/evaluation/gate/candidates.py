"""A system as the gate sees it: each segment's output, with what the scorers found in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from babelgap.arrays import Floats
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.findings import reasons_of
from babelgap.languages import Pair
from babelgap.records import Output, Results, Segment
from babelgap.results import Cell, FailingSegment, GateCheck
from babelgap.scorers.errors.finder import rate_of_findings, rate_scale
from babelgap.scorers.registry import scorer_names
from babelgap.stats.scales import Scale
from babelgap.verdicts import Decision

if TYPE_CHECKING:
    from babelgap.store.stored_cell import StoredCell
    from babelgap.store.stored_run import StoredRun

UNTRANSLATED = "untranslated"
TERM = "term"
TERM_ACCURACY = "term_accuracy"
BIAS = rate_scale("bias", "Bias flags")
# With more of the segments unchecked than this share, the rest say too little of the whole.
MOST_UNCHECKED = 0.1
_MOST_NAMED = 50


@dataclass(frozen=True)
class Candidate:
    name: str
    scope: str  # a run's corpus and pair
    pair: Pair
    segments: Sequence[Segment]
    outputs: Sequence[Output]
    results: Mapping[Scale, Results]
    excludes_refusals: bool = False  # from its scores of quality

    @property
    def scales(self) -> dict[str, Scale]:
        return {scale.name: scale for scale in self.results}

    @property
    def missing(self) -> list[int]:
        """Find the segments that it has no row for."""
        return [place for place, output in enumerate(self.outputs) if "missing" in output.problems]

    def named_by(self, given: str) -> list[str]:
        """Give the metrics that a limit's or a margin's name stands for. A group names terms only if there are any."""
        names = scorer_names([given], self.scales)
        if len(names) == 1:
            return names
        return [name for name in names if name in self.scales or name not in (TERM, TERM_ACCURACY)]

    def statistics(self, scale: Scale) -> Floats:
        """Give a row for each segment, which is NaN where the segment is not in the score."""
        left_out = self.missing
        if self.excludes_refusals and scale.measures_quality:
            left_out += [place for place, output in enumerate(self.outputs) if "refusal" in output.problems]
        rows = np.array(self.results[scale].statistics, float)
        rows[left_out] = np.nan
        return rows

    def reason_at(self, place: int, scale: Scale) -> str:
        """Say what a scorer found wrong with a segment, or else why the segment is no translation."""
        findings = self.results[scale].findings_at(place)
        return reasons_of(findings) or self.outputs[place].why_untranslated or ""

    def check(
        self,
        metric: str,
        decision: Decision,
        reason: str,
        segments: Iterable[tuple[int, str]] = (),
        more_segments: int | None = None,
    ) -> GateCheck:
        """Make the record of one check. `segments` are the places and faults of those that keep it from passing."""
        named = [FailingSegment(id=self.segments[place].id, reason=why) for place, why in islice(segments, _MOST_NAMED)]
        return GateCheck(
            system=self.name,
            scope=self.scope,
            metric=metric,
            decision=decision,
            reason=reason,
            segments=named,
            more_segments=more_segments,
        )


def evaluated_candidate(system: EvaluatedSystem) -> Candidate:
    """Make a candidate of a system that has just been evaluated."""
    scales = system.settings.scales
    results = {scales[name]: each for name, each in system.results.items() if name in scales}
    if BIAS.name in system.results:
        results[BIAS] = _with_rate(system.results[BIAS.name])
    return Candidate(system.title, "", system.pair, system.segments, system.outputs, results)


def stored_candidate(run: "StoredRun", cell: "StoredCell", summary: Cell, scope: str) -> Candidate:
    """Make a candidate of a cell of a run folder."""
    ids = [segment.id for segment in cell.segments]
    stored = {name: cell.results(name, None, ids, scaled=True) for name in summary["metrics"]}
    results = {run.scales[name]: each for name, each in stored.items() if each}  # a scorer that failed has none
    if summary["bias"]:
        results[BIAS] = _with_rate(cell.scored(BIAS.name, scaled=False))
    outputs = cell.scored_outputs()
    return Candidate(summary["model"], scope, cell.pair, cell.segments, outputs, results, run.plan.exclude_refusals)


def _with_rate(results: Results) -> Results:
    """Count the findings of a scorer that has no scale of its own, so that one limit serves every type of finding."""
    return rate_of_findings([{"findings": row["findings"] if row else None} for row in results.evidence or ()])
