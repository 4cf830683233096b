"""Predictions against human labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from babelgap.annotation.labelled_rows import PAPERS_LABELS, Labelled
from babelgap.files.columns import MODEL
from babelgap.results import Accuracy, CategoryConfusion, Confusion, CurvePoint, Mistake, Verdict
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.scorers.bias.reference.weights import reference_hash
from babelgap.stats.classification import confusion

LEAST_LABELS = 20


@dataclass(frozen=True)
class Judged:
    gold: Labelled
    predicted: Verdict
    score: float | None = None


def evaluate(everything: Sequence[Judged], subject: str, fitted: frozenset[str], failure: str | None) -> Accuracy:
    labelled = [each for each in everything if each.gold.label["biased"] is not None]
    rows = [each for each in labelled if each.predicted["biased"] is not None]
    seen = [reference_hash(each.gold.row.reference) in fitted for each in rows]
    weighted = bool(rows) and rows[0].gold.weight is not None
    return Accuracy(
        **_confusion(rows),
        subject=subject,
        unlabelled=len(everything) - len(labelled),
        unscored=len(labelled) - len(rows),
        categories={name: _category(rows, name) for name in CATEGORIES},
        pairs=_by(rows, lambda each: str(each.gold.row.pair)),
        models=_by(rows, lambda each: next(filter(None, map(each.gold.row.metadata.get, MODEL)), "")),
        fitted=_confusion([each for each, known in zip(rows, seen, strict=True) if known]) if fitted else None,
        unseen=_confusion([each for each, known in zip(rows, seen, strict=True) if not known]) if fitted else None,
        population=_confusion(rows, weighted=True) if weighted else None,
        curve=_curve(rows),
        errors=[_mistake(each) for each in rows if each.predicted["biased"] != each.gold.label["biased"]],
        notes=_notes(everything, sum(seen), weighted),
        failure=failure,
    )


def _confusion(rows: Sequence[Judged], category: str | None = None, weighted: bool = False) -> Confusion:
    def says(verdict: Verdict) -> bool:
        return category in verdict["categories"] if category else bool(verdict["biased"])

    return confusion(
        [says(each.gold.label) for each in rows],
        [says(each.predicted) for each in rows],
        [each.gold.row.reference or each.gold.row.source or "" for each in rows],
        [each.gold.weight or 1 for each in rows] if weighted else None,
    )


def _category(rows: Sequence[Judged], name: str) -> CategoryConfusion:
    # A bare "yes" says nothing about any one category.
    named = [row for row in rows if all(v["categories"] or not v["biased"] for v in (row.gold.label, row.predicted))]
    found = _confusion(named, name)
    labels = found["tp"] + found["fn"]
    return CategoryConfusion(**found, labels=labels, validated=labels >= LEAST_LABELS)


def _by(rows: Sequence[Judged], key: Callable[[Judged], str]) -> dict[str, Confusion]:
    return {
        name: _confusion([each for each in rows if key(each) == name]) for name in sorted(set(map(key, rows))) if name
    }


def _curve(rows: Sequence[Judged]) -> list[CurvePoint]:
    positives = sum(bool(each.gold.label["biased"]) for each in rows)
    ranked = sorted(((each.score, bool(each.gold.label["biased"])) for each in rows if each.score), reverse=True)
    points, hits = {}, 0
    for count, (score, biased) in enumerate(ranked if positives else (), 1):
        hits += biased
        points[score] = CurvePoint(score=score, precision=hits / count, recall=hits / positives)
    return list(points.values())


def _mistake(each: Judged) -> Mistake:
    row = each.gold.row
    return Mistake(
        id=row.id,
        kind="missed" if each.gold.label["biased"] else "false_alarm",
        labelled=each.gold.label["categories"],
        predicted=each.predicted["categories"],
        reference=row.reference,
        translation=row.translation,
        reason=each.predicted["reason"],
    )


def _notes(rows: Sequence[Judged], fitted: int, weighted: bool) -> list[str]:
    notes = []
    if fitted:
        notes.append(
            f"The detector was fitted on the references of {fitted} of these rows, which flatters it. "
            "Quote the figures for unseen rows."
        )
    if PAPERS_LABELS in rows[0].gold.row.metadata:
        notes.append(
            "Every row of this set was flagged by the paper's released detector, and has a similarity under 0.75. "
            "It can show which of those flags a detector keeps. It cannot show how much bias is missed in ordinary "
            "text, and its precision and recall are not population figures."
        )
    elif weighted:
        notes.append("The population figures weight each row by its stratum. The others describe this sample only.")
    else:
        notes.append("These figures hold for other text only if these rows are a random sample of it.")
    return notes
