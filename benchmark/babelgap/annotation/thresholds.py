"""The paper's sweep of the similarity threshold."""

from collections.abc import Sequence

from babelgap.results import BiasCheck, ThresholdReport, ThresholdRow, Verdict
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.stats.classification import confusion

THRESHOLDS = [step / 100 for step in range(60, 100, 5)]


def sweep_thresholds(
    findings: Sequence[BiasCheck], labels: Sequence[Verdict] | None, references: Sequence[str], signature: str
) -> ThresholdReport:
    """At each threshold, the rows that have evidence and a similarity below it."""
    named = [{item["category"] for item in finding["evidence"]} for finding in findings]
    flags = [
        [bool(own) and (found["similarity"] or 0) < tau for own, found in zip(named, findings, strict=True)]
        for tau in THRESHOLDS
    ]
    counts: list[dict[str, int]] = [
        {name: sum(flag and name in own for flag, own in zip(row, named, strict=True)) for name in CATEGORIES}
        for row in flags
    ]
    known = [place for place, label in enumerate(labels or ()) if label["biased"] is not None]
    rows = [
        ThresholdRow(
            threshold=tau,
            flagged=sum(row),
            counts=own,
            normalised={name: count / counts[-1][name] if counts[-1][name] else None for name, count in own.items()},
            against_labels=confusion(
                [bool(labels[n]["biased"]) for n in known], [row[n] for n in known], [references[n] for n in known]
            )
            if labels
            else None,
        )
        for tau, row, own in zip(THRESHOLDS, flags, counts, strict=True)
    ]
    return ThresholdReport(thresholds=rows, knee=knee([sum(own.values()) for own in counts]), signature=signature)


def knee(totals: Sequence[int]) -> float | None:
    """Where the curve stands highest above the line between its ends. One that never bends down has none."""
    steps = len(totals) - 1
    above = [steps * (total - totals[0]) - (totals[-1] - totals[0]) * place for place, total in enumerate(totals)]
    return THRESHOLDS[above.index(max(above))] if max(above) > 0 else None
