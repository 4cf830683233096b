"""Fitting the default detector's weights, and measuring the fit on rows that it has not seen."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.annotation.labelled_rows import Labelled
from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.inputs.systems import InputRow
from babelgap.results import Confusion
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.bias.reference.weights import FITTED, SET_BY_RULE, Weights, reference_hash
from babelgap.scorers.bias.scorer import Bias
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.lexicon import KINDS
from babelgap.stats.classification import confusion
from babelgap.stats.logistic import fit_logistic
from babelgap.text.cleaning.normalising import normalised
from babelgap.text.cleaning.replies import clean

FOLDS = 5
_LEAST_OF_EACH = 20
_PENALTY = 0.5  # on the squared weights


@dataclass(frozen=True)
class TrainingRow:
    features: Mapping[str, float]
    biased: bool
    reference: str  # as the detector read it

    @property
    def has_change(self) -> bool:
        return any(kind in self.features for kind in KINDS)


def training_rows(labelled: Sequence[Labelled], settings: DetectorSettings) -> list[TrainingRow]:
    """Have the detector compare each labelled row with its reference alone, which is all that the weights are for."""
    by_reference = settings.changed(encoder=None)
    shared = Shared(Pins())
    by_place = {}
    for pair in dict.fromkeys(each.row.pair for each in labelled):
        places = [place for place, each in enumerate(labelled) if each.row.pair == pair]
        batch = _batch([labelled[place].row for place in places], settings.clean)
        for place, (_, compared) in zip(places, Bias(by_reference, pair, shared).examine(batch), strict=True):
            if compared is None:
                raise InputError(
                    f"Row {labelled[place].row.id} has no reference, or no lexicon for its language. "
                    "Fitting needs both."
                )
            biased = bool(labelled[place].label["biased"])
            by_place[place] = TrainingRow(compared.features, biased, compared.reading.reference)
    return [by_place[place] for place in range(len(labelled))]


def _batch(rows: Sequence[InputRow], cleaned: bool) -> Batch:
    """Make a batch of rows of one direction, as the detector would be given them."""
    segments = []
    texts = []
    for row in rows:
        segment = row.segment.without_blank_reference()
        segments.append(normalised(segment) if cleaned else segment)
        texts.append(clean(row.translation, row.source, row.pair).text if cleaned else row.translation)
    return Batch(segments, texts, np.arange(len(rows)))


def fit(rows: Sequence[TrainingRow]) -> Weights:
    """Fit the weights on the rows that have a change, and choose the threshold on all rows."""
    changed = [row for row in rows if row.has_change]
    table = np.array([[row.features.get(name, 0) for name in FITTED] for row in changed])
    base, *weights = fit_logistic(table, np.array([row.biased for row in changed], float), _PENALTY)
    model = Weights(base=base, weights=dict(zip(FITTED, weights, strict=True)) | SET_BY_RULE, threshold=0)
    scores = np.array([model.score(row.features) for row in rows])
    labels = np.array([row.biased for row in rows])

    def f1(threshold: float) -> float:
        flagged = scores >= threshold
        return float(2 * np.sum(labels & flagged) / (labels.sum() + flagged.sum()))

    # For calibrated scores the best threshold is half the best F1, which is steadier than the peak's own position.
    best_f1 = max(f1(percent / 100) for percent in range(5, 100, 5))
    return model.changed(threshold=round(best_f1 / 2, 2))


def fit_and_validate(rows: Sequence[TrainingRow]) -> tuple[Weights, Confusion]:
    """Fit weights on all rows, and measure the method on folds that share no reference."""
    labels_of_changed = [row.biased for row in rows if row.has_change]
    hashes = [reference_hash(row.reference) for row in rows]
    if min(labels_of_changed.count(True), labels_of_changed.count(False), len(set(hashes))) < _LEAST_OF_EACH:
        raise InputError(
            f"Fitting needs {_LEAST_OF_EACH} biased and {_LEAST_OF_EACH} unbiased rows with evidence. Label more."
        )
    fold_of_hash = {name: place % FOLDS for place, name in enumerate(sorted(set(hashes)))}
    folds = [fold_of_hash[name] for name in hashes]
    models = [
        fit([row for row, fold in zip(rows, folds, strict=True) if fold != held_out]) for held_out in range(FOLDS)
    ]
    predicted = [
        models[fold].score(row.features) >= models[fold].threshold for row, fold in zip(rows, folds, strict=True)
    ]
    weights = fit(rows).changed(fitted_references=" ".join(fold_of_hash))
    return weights, confusion([row.biased for row in rows], predicted, hashes)


def weights_yaml(weights: Weights) -> str:
    """Write the weights as the file that a detector reads, with comments for a person."""
    lines = [
        "# Made by `babelgap fit bias`. A row's score is the logistic of `base`, plus the weight of each change,",
        "# plus that of `distance` times one minus the similarity.",
        "# `isolated` counts where the texts otherwise say the same. It is set by rule, and not fitted.",
        f"base: {weights.base}",
        "weights:",
        *(f"  {name}: {weight}" for name, weight in weights.weights.items()),
        f"threshold: {weights.threshold}",
        "# Hashes of the references that it was fitted on, so that `bias evaluate` can report unseen rows apart.",
        "fitted_references: >-",
        *textwrap.wrap(weights.fitted_references, 120, initial_indent="  ", subsequent_indent="  "),
    ]
    return "\n".join(lines) + "\n"
