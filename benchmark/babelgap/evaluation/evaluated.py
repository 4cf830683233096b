"""One system in one direction, with all that the scorers have found in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from babelgap.evaluation.settings import Evaluation
from babelgap.findings import Finding, distinct_faults
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.scorers.base import Scorer
from babelgap.stats.scores import Statistics


@dataclass(frozen=True)
class EvaluatedSystem:
    title: str
    pair: Pair
    segments: Sequence[Segment]
    outputs: Sequence[Output]
    scorers: Mapping[str, Scorer]  # those that can read it
    unread: Mapping[str, str]  # why each of the others cannot
    results: Mapping[str, Results]  # by scorer. One that failed has none
    settings: Evaluation
    failure: str | None  # why some of its results are lacking, though the same work may give them later

    @property
    def statistics(self) -> Statistics:
        """Give each metric's row of numbers for each segment."""
        return {
            self.settings.scales[name]: results.statistics
            for name, results in self.results.items()
            if results.statistics is not None
        }

    @property
    def scored_outputs(self) -> Sequence[Output]:
        """Give the outputs with the text that the metrics of quality read, which may be the raw one."""
        if self.settings.clean:
            return self.outputs
        return [replace(output, text=output.raw) for output in self.outputs]

    def evidence_at(self, scorer: str, place: int) -> Evidence | None:
        """Give what one scorer has to say of one translation, if it ran and has anything to say."""
        evidence = self.results[scorer].evidence if scorer in self.results else None
        return evidence[place] if evidence else None

    def findings_at(self, place: int) -> list[Finding]:
        """Gather every scorer's findings in one translation, with one for each fault."""
        return distinct_faults([finding for results in self.results.values() for finding in results.findings_at(place)])
