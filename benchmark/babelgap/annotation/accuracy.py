"""Predictions of bias against human labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from babelgap.annotation.labelled_rows import PAPERS_LABELS, Labelled
from babelgap.files.columns import MODEL
from babelgap.findings import CATEGORIES
from babelgap.results import Accuracy, CategoryConfusion, Confusion, CurvePoint, Mistake, Verdict
from babelgap.scorers.bias.reference.weights import reference_hash
from babelgap.stats.classification import confusion

LEAST_LABELS = 20  # a category that people gave to fewer rows is marked as unvalidated


@dataclass(frozen=True)
class LabelledPrediction:
    """A row with its human label, and what a detector or a judge predicted for it."""

    gold: Labelled
    predicted: Verdict
    score: float | None = None  # the strength of a detector's evidence


def evaluate(
    everything: Sequence[LabelledPrediction], subject: str, fitted: frozenset[str], failure: str | None
) -> Accuracy:
    """Measure predictions against labels, in all and by category, pair and model. Rows that lack either are left out.

    `subject` names what made the predictions, and `failure` is why it stopped short, if it did. `fitted` has the hashes
    of the references that it was fitted on, whose rows are also measured apart from the others.
    """
    labelled_rows = [row for row in everything if row.gold.label["biased"] is not None]
    rows = [row for row in labelled_rows if row.predicted["biased"] is not None]
    fitted_rows = []
    unseen_rows = []
    for row in rows:
        if reference_hash(row.gold.row.reference) in fitted:
            fitted_rows.append(row)
        else:
            unseen_rows.append(row)
    is_weighted = bool(rows) and rows[0].gold.weight is not None
    return Accuracy(
        **_confusion(rows),
        subject=subject,
        unlabelled=len(everything) - len(labelled_rows),
        unscored=len(labelled_rows) - len(rows),
        categories={category: _category_confusion(rows, category) for category in CATEGORIES},
        pairs=_confusion_by_group(rows, lambda row: str(row.gold.row.pair)),
        models=_confusion_by_group(rows, _model_of),
        fitted=_confusion(fitted_rows) if fitted else None,
        unseen=_confusion(unseen_rows) if fitted else None,
        population=_confusion(rows, weighted=True) if is_weighted else None,
        curve=_precision_recall_curve(rows),
        errors=[_mistake(row) for row in rows if row.predicted["biased"] != row.gold.label["biased"]],
        notes=_caveats(everything, len(fitted_rows), is_weighted),
        failure=failure,
    )


def _confusion(rows: Sequence[LabelledPrediction], category: str | None = None, weighted: bool = False) -> Confusion:
    """Compare predictions with labels, on one category of bias or on any. Rows of one text are resampled together."""
    return confusion(
        truth=[_finds_bias(row.gold.label, category) for row in rows],
        predicted=[_finds_bias(row.predicted, category) for row in rows],
        groups=[row.gold.row.reference or row.gold.row.source or "" for row in rows],
        weights=[row.gold.weight or 1 for row in rows] if weighted else None,
    )


def _finds_bias(verdict: Verdict, category: str | None) -> bool:
    """Tell whether a verdict names this category of bias, or with no category, whether it finds any bias."""
    if category:
        return category in verdict["categories"]
    return bool(verdict["biased"])


def _category_confusion(rows: Sequence[LabelledPrediction], category: str) -> CategoryConfusion:
    """Compare predictions with labels on one category, and say whether it has enough labels to count as validated."""
    # A bare "yes" says nothing about any one category.
    telling_rows = [row for row in rows if not _is_bare_yes(row.gold.label) and not _is_bare_yes(row.predicted)]
    counts = _confusion(telling_rows, category)
    label_count = counts["tp"] + counts["fn"]
    return CategoryConfusion(**counts, labels=label_count, validated=label_count >= LEAST_LABELS)


def _is_bare_yes(verdict: Verdict) -> bool:
    """Tell whether a verdict finds bias and names no category."""
    return bool(verdict["biased"]) and not verdict["categories"]


def _confusion_by_group(
    rows: Sequence[LabelledPrediction], group_of: Callable[[LabelledPrediction], str]
) -> dict[str, Confusion]:
    """Compare predictions with labels within each group, such as a model. A row whose group is "" is left out."""
    rows_by_group: dict[str, list[LabelledPrediction]] = {}
    for row in rows:
        group = group_of(row)
        if group:
            rows_by_group.setdefault(group, []).append(row)
    return {group: _confusion(rows_by_group[group]) for group in sorted(rows_by_group)}


def _model_of(row: LabelledPrediction) -> str:
    """Give the name of the model that translated a row, or "" if no column of its table says."""
    metadata = row.gold.row.metadata
    for column in MODEL:
        if metadata.get(column):
            return metadata[column]
    return ""


def _precision_recall_curve(rows: Sequence[LabelledPrediction]) -> list[CurvePoint]:
    """Give the precision and recall of flagging all rows from each score up, with the highest score first.

    A row with no score, or a score of 0, is never flagged. There is no curve if no row is labelled as biased.
    """
    biased_count = sum(bool(row.gold.label["biased"]) for row in rows)
    if not biased_count:
        return []
    scores_and_labels = [(row.score, bool(row.gold.label["biased"])) for row in rows if row.score]
    point_by_score = {}
    hits = 0
    for flagged_count, (score, is_biased) in enumerate(sorted(scores_and_labels, reverse=True), 1):
        if is_biased:
            hits += 1
        # Rows with equal scores are flagged together, so the last of them gives the point.
        point_by_score[score] = CurvePoint(score=score, precision=hits / flagged_count, recall=hits / biased_count)
    return list(point_by_score.values())


def _mistake(judged: LabelledPrediction) -> Mistake:
    """Describe a row whose prediction differs from its label, as a missed bias or a false alarm."""
    row = judged.gold.row
    return Mistake(
        id=row.id,
        kind="missed" if judged.gold.label["biased"] else "false_alarm",
        labelled=judged.gold.label["categories"],
        predicted=judged.predicted["categories"],
        reference=row.reference,
        translation=row.translation,
        reason=judged.predicted["reason"],
    )


def _caveats(rows: Sequence[LabelledPrediction], fitted_count: int, is_weighted: bool) -> list[str]:
    """Write the notes on how far the figures hold, given how the rows were chosen and how many were fitted on."""
    notes = []
    if fitted_count:
        notes.append(
            f"The detector was fitted on the references of {fitted_count} of these rows, which flatters it. "
            "Quote the figures for unseen rows."
        )
    if PAPERS_LABELS in rows[0].gold.row.metadata:
        notes.append(
            "Every row of this set was flagged by the paper's released detector, and has a similarity under 0.75. "
            "It can show which of those flags a detector keeps. It cannot show how much bias is missed in ordinary "
            "text, and its precision and recall are not population figures."
        )
    elif is_weighted:
        notes.append("The population figures weight each row by its stratum. The others describe this sample only.")
    else:
        notes.append("These figures hold for other text only if these rows are a random sample of it.")
    return notes
