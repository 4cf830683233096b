"""What each sentence of a reply does, by a small network on its multilingual embedding.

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

log = logging.getLogger(__name__)


class Shares(NamedTuple):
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
        log.warning("Refusals are read by their phrases alone, which miss many. %s", error)
        return None
    return encoder


def is_available() -> bool:
    return _encoder() is not None


@cache
def _layers() -> list[np.ndarray]:
    with np.load(_WEIGHTS) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def shares_of(sentences: Sequence[str]) -> list[Shares]:
    encoder = _encoder()
    assert encoder
    first, second, first_bias, second_bias = _layers()
    odds = np.exp(np.maximum(0, encoder.embed(sentences).vectors @ first + first_bias) @ second + second_bias)
    return [Shares(*row) for row in (odds / odds.sum(axis=1, keepdims=True)).tolist()]


def refit() -> None:
    from sklearn.neural_network import MLPClassifier

    kinds, _, texts = zip(*(line.split("\t") for line in _SENTENCES.read_text("utf-8").splitlines()[1:]), strict=True)
    network = MLPClassifier((128,), alpha=0.02, max_iter=300, random_state=0)
    network.fit(LocalEmbedder(_ENCODER).embed(texts).vectors, [Shares._fields.index(kind) for kind in kinds])
    np.savez(_WEIGHTS, *(layer.astype(np.float16) for layer in (*network.coefs_, *network.intercepts_)))


if __name__ == "__main__":
    refit()
