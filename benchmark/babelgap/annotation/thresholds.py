"""The paper's sweep of the similarity threshold."""

from collections import Counter
from collections.abc import Sequence

from babelgap.findings import CATEGORIES
from babelgap.results import BiasCheck, Confusion, ThresholdReport, ThresholdRow, Verdict
from babelgap.stats.classification import confusion

THRESHOLDS = [percent / 100 for percent in range(60, 100, 5)]  # from 0.60 to 0.95


def sweep_thresholds(
    findings: Sequence[BiasCheck], labels: Sequence[Verdict] | None, references: Sequence[str], signature: str
) -> ThresholdReport:
    """Count the rows that each threshold flags, in all and by category, and compare the flags with any labels.

    A row is flagged if it has evidence of bias and a similarity below the threshold.
    """
    # The highest threshold flags the most, so a category's count there is its largest.
    largest_counts = _counts_by_category(findings, THRESHOLDS[-1])
    rows = []
    for threshold in THRESHOLDS:
        flags = [_is_flagged(check, threshold) for check in findings]
        counts = _counts_by_category(findings, threshold)
        shares_of_largest = {
            category: counts[category] / largest if largest else None for category, largest in largest_counts.items()
        }
        rows.append(
            ThresholdRow(
                threshold=threshold,
                flagged=sum(flags),
                counts=counts,
                normalised=shares_of_largest,
                against_labels=_flags_against_labels(flags, labels, references) if labels else None,
            )
        )
    totals = [sum(row["counts"].values()) for row in rows]
    return ThresholdReport(thresholds=rows, knee=knee(totals), signature=signature)


def _is_flagged(check: BiasCheck, threshold: float) -> bool:
    """Tell whether a row has evidence of bias and a similarity below the threshold. No similarity counts as 0."""
    similarity = check["similarity"] or 0
    return bool(check["evidence"]) and similarity < threshold


def _counts_by_category(checks: Sequence[BiasCheck], threshold: float) -> dict[str, int]:
    """Count the flagged rows that have evidence of each category. A row counts once in each category that it has."""
    counts = Counter[str | None]()
    for check in checks:
        if _is_flagged(check, threshold):
            counts.update({item["category"] for item in check["evidence"]})
    return {category: counts[category] for category in CATEGORIES}


def _flags_against_labels(flags: Sequence[bool], labels: Sequence[Verdict], references: Sequence[str]) -> Confusion:
    """Compare flags with human labels, on the rows that have one. Rows of one reference are resampled together."""
    labelled_places = [place for place, label in enumerate(labels) if label["biased"] is not None]
    return confusion(
        truth=[bool(labels[place]["biased"]) for place in labelled_places],
        predicted=[flags[place] for place in labelled_places],
        groups=[references[place] for place in labelled_places],
    )


def knee(totals: Sequence[int]) -> float | None:
    """Find the threshold at which the curve of totals stands highest above the straight line between its ends.

    `totals` has a count for each of THRESHOLDS. A curve that never rises above that line has no knee.
    """
    steps = len(totals) - 1
    whole_rise = totals[-1] - totals[0]
    # Each height is multiplied by the number of steps, which keeps it a whole number.
    heights = [steps * (total - totals[0]) - whole_rise * step for step, total in enumerate(totals)]
    greatest_height = max(heights)
    if greatest_height <= 0:
        return None
    return THRESHOLDS[heights.index(greatest_height)]
