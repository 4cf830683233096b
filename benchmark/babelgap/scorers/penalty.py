"""An MQM-style penalty: each translation's findings, weighed by their severity."""

from collections.abc import Mapping

from babelgap.arrays import Floats
from babelgap.findings import distinct_faults
from babelgap.records import Evidence, Output, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.scorers.errors.finder import is_untranslated
from babelgap.scorers.registry import FINDING_TYPES
from babelgap.stats.scales import Scale

# WMT's weights for MQM, with XCOMET's for a critical error.
_WEIGHTS = {"minor": 1, "major": 5, "critical": 10}
_NO_TRANSLATION = 25  # which is also the most that a segment can lose


class Penalty(Scorer):
    """It ranks no board, because it agrees with people less than the metrics of quality do."""

    scale = Scale("penalty", "Penalty", higher_is_better=False, decimals=2, priority=-1)
    after = FINDING_TYPES
    needs = frozenset({"source", "context"})
    signature = "penalty:1,5,10,25"

    def statistics(self, batch: Batch) -> Floats:
        rows = zip(batch.pairs, batch.outputs, batch.earlier, strict=True)
        return for_mean([_penalty(segment, output, earlier) for (segment, _), output, earlier in rows])


def _penalty(segment: Segment, output: Output, evidence: Mapping[str, Evidence | None]) -> float | None:
    """Sum the weights of a translation's faults. Give None if a model that marks errors gave no verdict on it."""
    if is_untranslated(segment, output):
        return _NO_TRANSLATION
    judged = evidence.get("mistranslation")
    if judged and judged["findings"] is None:
        return None
    findings = [each for row in evidence.values() if row for each in row.get("findings") or ()]
    return min(_NO_TRANSLATION, sum(_WEIGHTS[fault["severity"]] for fault in distinct_faults(findings)))
