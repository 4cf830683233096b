"""Fitting the scores of omissions and additions: `python -m babelgap.fitting.coverage_weights CSV [ENCODER]`."""

import sys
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
    """On the first, third, fifth... row. The others are for measuring."""
    rows = read_table(corpus, lambda names: "mt" in names, "the columns src and mt, with labels").rows[::2]
    texts = WordEncoder(Pins().model(encoder)).encode(row[side] for row in rows for side in ("src", "mt"))
    found = [coverage_of(align(texts[row["src"]], texts[row["mt"]]), parse_pair("de-en")).features for row in rows]
    lines = [
        "# Made by `python -m babelgap.fitting.coverage_weights`, from de-en outputs that were labelled by",
        "# the annotators of Guerreiro, Voita and Martins (2023).",
        "# A score is the logistic of `base` plus each weight times its feature.",
    ]
    for kind, names in FEATURES.items():
        truth = np.array([any(row[label] == "1" for label in LABELS[kind]) for row in rows], float)
        base, *weights = fit_logistic(np.array([[each[name] for name in names] for each in found]), truth, _PENALTY)
        listed = ", ".join(f"{name}: {weight}" for name, weight in zip(names, weights, strict=True))
        lines += [f"{kind}:", f"  base: {base}", f"  weights: {{{listed}}}", f"  threshold: {_THRESHOLDS[kind]}"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.write(fitted_yaml(Path(sys.argv[1]), *sys.argv[2:]))
