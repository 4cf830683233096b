"""Fitting the default detector's weights, and measuring the fit on rows that it has not seen."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from babelgap.errors import InputError
from babelgap.results import Confusion
from babelgap.scorers.bias.reference.weights import FITTED, FROM_SOURCE, SET_BY_RULE, Weights, reference_hash
from babelgap.scorers.bias.words.lexicon import KINDS
from babelgap.stats.classification import confusion
from babelgap.stats.logistic import fit_logistic

FOLDS = 5
_LEAST_OF_EACH = 20
_PENALTY = 0.5

Features = Sequence[Mapping[str, float]]


def fit(features: Features, biased: Sequence[bool]) -> Weights:
    """On rows that have a change."""
    used = [place for place, row in enumerate(features) if any(kind in row for kind in KINDS)]
    table = np.array([[features[place].get(name, 0) for name in FITTED] for place in used])
    base, *rest = fit_logistic(table, np.array([biased[place] for place in used], float), _PENALTY)
    model = Weights(base=base, weights=dict(zip(FITTED, rest, strict=True)) | SET_BY_RULE, threshold=0)
    scores, labels = np.array([_score(model, row) for row in features]), np.array(biased)

    def f1(threshold: float) -> float:
        return float(2 * np.sum(labels & (scores >= threshold)) / (labels.sum() + np.sum(scores >= threshold)))

    # For calibrated scores the best threshold is half the best F1, which is steadier than the peak's own position.
    return model.changed(threshold=round(max(f1(step / 100) for step in range(5, 100, 5)) / 2, 2))


def _score(model: Weights, row: Mapping[str, float]) -> float:
    return max(model.score(row), row.get(FROM_SOURCE, 0))


def fit_and_validate(
    features: Features, biased: Sequence[bool], references: Sequence[str]
) -> tuple[Weights, Confusion]:
    """Weights from all rows, and the result of folds that share no reference. Each fold picks its own threshold."""
    changed = [label for row, label in zip(features, biased, strict=True) if any(kind in row for kind in KINDS)]
    hashes = [reference_hash(reference) for reference in references]
    if min(changed.count(True), changed.count(False), len(set(hashes))) < _LEAST_OF_EACH:
        raise InputError(
            f"Fitting needs {_LEAST_OF_EACH} biased and {_LEAST_OF_EACH} unbiased rows with evidence. Label more."
        )
    fold_of = {name: place % FOLDS for place, name in enumerate(sorted(set(hashes)))}
    predicted = [False] * len(features)
    for fold in range(FOLDS):
        training = [place for place, name in enumerate(hashes) if fold_of[name] != fold]
        model = fit([features[place] for place in training], [biased[place] for place in training])
        for place in (place for place, name in enumerate(hashes) if fold_of[name] == fold):
            predicted[place] = _score(model, features[place]) >= model.threshold
    weights = fit(features, biased).changed(fitted_references=" ".join(fold_of))
    return weights, confusion(biased, predicted, hashes)


def weights_yaml(weights: Weights) -> str:
    lines = [
        "# Made by `babelgap bias fit`. A row's score is the logistic of `base`, plus the weight of each change,",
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
