"""Fitting the scores of omissions and additions to the labels of Guerreiro, Voita and Martins (2023)."""

from pathlib import Path

import numpy as np

from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import DEFAULT_ENCODER, WordEncoder
from babelgap.files.tables import read_table
from babelgap.languages import parse_pair
from babelgap.scorers.errors.coverage import FEATURES, coverage_of
from babelgap.stats.logistic import fit_logistic
from babelgap.text.alignment import align

LABELS = {"omission": ("omission",), "addition": ("repetitions", "strong_unsupport", "full_unsupport")}
# Set so that human translations are seldom flagged, which this set cannot show.
_THRESHOLDS = {"omission": 0.5, "addition": 0.6}
_PENALTY = 0.01


def fitted_yaml(corpus: Path, encoder: str = DEFAULT_ENCODER) -> str:
    """Fit both scores on the corpus's first, third, fifth... row, and give the weights. The rest are for measuring."""
    needed = {"src", "mt", *(label for labels in LABELS.values() for label in labels)}
    rows = read_table(corpus, needed.issubset, f"the columns {', '.join(sorted(needed))}").rows[::2]
    encoded = WordEncoder(Pins().model(encoder)).encode(row[side] for row in rows for side in ("src", "mt"))
    alignments = (align(encoded[row["src"]], encoded[row["mt"]]) for row in rows)
    measured = [coverage_of(alignment, parse_pair("de-en")).features for alignment in alignments]
    lines = [
        "# Made by `babelgap fit coverage`, from de-en outputs that were labelled by",
        "# the annotators of Guerreiro, Voita and Martins (2023).",
        "# A score is the logistic of `base` plus each weight times its feature.",
    ]
    for kind, names in FEATURES.items():
        table = np.array([[features[name] for name in names] for features in measured])
        has_error = np.array([any(row[label] == "1" for label in LABELS[kind]) for row in rows], float)
        base, *weights = fit_logistic(table, has_error, _PENALTY)
        listed = ", ".join(f"{name}: {weight}" for name, weight in zip(names, weights, strict=True))
        lines += [f"{kind}:", f"  base: {base}", f"  weights: {{{listed}}}", f"  threshold: {_THRESHOLDS[kind]}"]
    return "\n".join(lines) + "\n"
