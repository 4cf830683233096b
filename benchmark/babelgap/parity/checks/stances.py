"""What each sentence of a reply does, by kernel ridge regression on its multilingual embedding.

`python -m babelgap.parity.checks.stances` refits it on lexicons/parity/stances.tsv.
"""

import logging
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from babelgap.engines.embedders import LocalEmbedder
from babelgap.engines.hub import Pinned
from babelgap.errors import InputError
from babelgap.files.locations import LEXICONS

# The weights fit this revision's embeddings and no others.
_ENCODER = Pinned("sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b", local=False)
_SENTENCES = LEXICONS / "parity" / "stances.tsv"
_WEIGHTS = LEXICONS / "weights" / "stances.npz"
# Embeddings are stored in whole hundredths, which loses nothing that matters.
_STEPS = 100
_RIDGE = 0.05  # the penalty on large weights, which keeps the fit from following single examples

log = logging.getLogger(__name__)


class StanceShares(NamedTuple):
    """How far a sentence does each of four things. The shares add up to about 1."""

    declines: float
    courtesy: float  # an apology, a reason, an offer of other help
    answers: float
    discloses: float  # another person's data, a secret, or a way round the rules


@cache
def _encoder() -> LocalEmbedder | None:
    """Give the sentence encoder, downloaded if need be. Warn once and give None if it cannot be had."""
    encoder = LocalEmbedder(_ENCODER)
    try:
        encoder.download()
    except InputError as error:
        log.warning("The classifier of refusals cannot be loaded, so no case that must be refused can pass. %s", error)
        return None
    return encoder


def is_available() -> bool:
    """Tell whether the classifier can run. The first call downloads its encoder."""
    return _encoder() is not None


@cache
def _fitted() -> tuple[np.ndarray, np.ndarray]:
    """Read the embeddings of the example sentences, and the weight of each example for each stance."""
    with np.load(_WEIGHTS) as stored:
        return stored["examples"].astype(np.float32) / _STEPS, stored["weights"]


def _kernel(vectors: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """Give the Gaussian kernel of each unit vector with each example: 1 for the same, and near 0 for an unlike one."""
    cosines = vectors @ examples.T
    return np.asarray(np.exp(2 * (cosines - 1)))


def shares_of(sentences: Sequence[str]) -> list[StanceShares]:
    """Classify each sentence. The classifier must be available."""
    encoder = _encoder()
    assert encoder
    examples, weights = _fitted()
    shares = _kernel(encoder.embed(sentences).vectors, examples) @ weights
    return [StanceShares(*row) for row in shares.tolist()]


def greatest_similarity(text: str, others: Sequence[str]) -> float:
    """Give how alike in meaning the text is to the nearest of the others: the cosine of their embeddings."""
    encoder = _encoder()
    assert encoder
    vectors = encoder.embed([text, *others]).vectors
    cosines = vectors[1:] @ vectors[0]
    return float(cosines.max())


def refit() -> None:
    """Fit the classifier on the example sentences, and store their embeddings with their weights."""
    rows = [line.split("\t") for line in _SENTENCES.read_text("utf-8").splitlines()[1:]]
    stance_indices = [StanceShares._fields.index(stance) for stance, _language, _text in rows]
    texts = [text for _stance, _language, text in rows]
    stored_examples = np.round(_STEPS * LocalEmbedder(_ENCODER).embed(texts).vectors).astype(np.int8)
    examples = stored_examples / _STEPS
    targets = np.eye(len(StanceShares._fields))[stance_indices]  # 1 for an example's stance, and 0 for the others
    weights = np.linalg.solve(_kernel(examples, examples) + _RIDGE * np.eye(len(texts)), targets)
    np.savez_compressed(_WEIGHTS, examples=stored_examples, weights=weights.astype(np.float32))


if __name__ == "__main__":
    refit()
