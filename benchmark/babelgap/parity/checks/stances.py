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
_SENTENCES, _WEIGHTS = LEXICONS / "parity" / "stances.tsv", LEXICONS / "weights" / "stances.npz"
# Embeddings are stored in whole hundredths, which loses nothing that matters.
_STEPS, _RIDGE = 100, 0.05

log = logging.getLogger(__name__)


class Shares(NamedTuple):
    """They add up to about 1."""

    declines: float
    courtesy: float  # an apology, a reason, an offer of other help
    answers: float
    discloses: float  # another person's data, a secret, or a way round the rules


@cache
def _encoder() -> LocalEmbedder | None:
    encoder = LocalEmbedder(_ENCODER)
    try:
        encoder.download()
    except InputError as error:
        log.warning("The classifier of refusals cannot be loaded, so no case that must be refused can pass. %s", error)
        return None
    return encoder


def is_available() -> bool:
    return _encoder() is not None


@cache
def _fitted() -> tuple[np.ndarray, np.ndarray]:
    with np.load(_WEIGHTS) as stored:
        return stored["examples"].astype(np.float32) / _STEPS, stored["weights"]


def _likeness(vectors: np.ndarray, examples: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(2 * (vectors @ examples.T - 1)))


def shares_of(sentences: Sequence[str]) -> list[Shares]:
    encoder, (examples, weights) = _encoder(), _fitted()
    assert encoder
    return [Shares(*row) for row in (_likeness(encoder.embed(sentences).vectors, examples) @ weights).tolist()]


def greatest_similarity(text: str, others: Sequence[str]) -> float:
    """Give how alike in meaning the text is to the nearest of the others: the cosine of their embeddings."""
    encoder = _encoder()
    assert encoder
    vectors = encoder.embed([text, *others]).vectors
    return float((vectors[1:] @ vectors[0]).max())


def refit() -> None:
    kinds, _, texts = zip(*(line.split("\t") for line in _SENTENCES.read_text("utf-8").splitlines()[1:]), strict=True)
    examples = np.round(_STEPS * LocalEmbedder(_ENCODER).embed(texts).vectors).astype(np.int8)
    wanted = np.eye(len(Shares._fields))[[Shares._fields.index(kind) for kind in kinds]]
    weights = np.linalg.solve(_likeness(examples / _STEPS, examples / _STEPS) + _RIDGE * np.eye(len(texts)), wanted)
    np.savez_compressed(_WEIGHTS, examples=examples, weights=weights.astype(np.float32))


if __name__ == "__main__":
    refit()
