"""What a word's vectors say of it in any language: whether it is a person, of which gender, and whom it describes."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import regex
from scipy.special import expit

from babelgap.arrays import Integers, Vectors
from babelgap.errors import InputError, describe
from babelgap.files.locations import LEXICONS
from babelgap.text.alignment import EncodedText

# In the order of the network's outputs.
FACTS = (
    "role",  # a common noun for a person, such as “doctor” or “sister”
    "name",  # a person's name
    "pronoun",  # he or she
    "speaker",  # I, we or you
    "group",  # a nation, a religion or another group
    "proper",  # a proper noun of any kind
    "plural",
    "indefinite",
    "subject",
    "verb",
    "marked",  # the word's form tells a person's gender
    "feminine",  # and that gender is the feminine
)
LONGEST_DISTANCE = 12  # beyond it, one distance between two words is as good as another
_QUOTATION_MARK = regex.compile(r"[\"“”„«»「」]")

Network = Mapping[str, Any]  # its weights by name: tensors while it is fitted, and arrays when it is used


@dataclass(frozen=True)
class PredictedFacts:
    """What is known of each word of a text. A word is given by its index."""

    chances: Mapping[str, list[float]]  # for each of FACTS and each word
    quoted: list[bool]
    describes: list[int]  # the noun or pronoun that a word describes or has as its subject, or else the word itself


@dataclass(frozen=True)
class NetworkOutputs:
    """Tensors or arrays, with a row for each word."""

    fact_logits: Any
    self_scores: Any  # for describing no other word
    queries: Any  # one word's query times another's key is its score for describing that one
    keys: Any


def bundled_facts(encoder: str) -> Path | None:
    """Give the file of the network that comes with the package for this encoder, if there is one."""
    path = LEXICONS / "words" / f"{Path(encoder).name}.npz"
    return path if path.is_file() else None


def load_network(path: Path) -> Network:
    """Read the weights that `fit words` wrote."""
    try:
        with np.load(path) as saved:
            return {name: saved[name].astype(np.float32) for name in ("hidden", "shift", "out", "bias", "distance")}
    except (OSError, ValueError, LookupError, TypeError, BadZipFile) as error:
        raise InputError(f"{path} is not a file that `fit words` wrote ({describe(error)}).") from error


def network_inputs(text: EncodedText) -> Vectors:
    """Give a row for each word: its vectors of meaning and of form, scaled so that their numbers are about 1."""
    scale = np.float32(text.vectors.shape[1] ** 0.5)
    return np.hstack([text.vectors, text.forms]) * scale


def run_network(network: Network, inputs: Any) -> NetworkOutputs:
    """Put words through the two layers, and name the parts of the output. It takes tensors as well as arrays."""
    hidden = (inputs @ network["hidden"] + network["shift"]).clip(0)
    outputs = hidden @ network["out"] + network["bias"]
    fact_count = len(FACTS)
    key_size = (outputs.shape[-1] - fact_count - 1) // 2
    return NetworkOutputs(
        fact_logits=outputs[..., :fact_count],
        self_scores=outputs[..., fact_count],
        queries=outputs[..., fact_count + 1 : -key_size],
        keys=outputs[..., -key_size:],
    )


def distance_indices(word_count: int) -> np.ndarray:
    """Give, for every two words of a sentence, the index of their signed distance in the network's `distance`."""
    positions = np.arange(word_count)
    distances = positions - positions[:, None]
    return np.asarray(distances.clip(-LONGEST_DISTANCE, LONGEST_DISTANCE) + LONGEST_DISTANCE)


def predict_facts(network: Network | None, text: EncodedText) -> PredictedFacts:
    """Read the facts of a text's words. With no network every chance is 0, and the lexicons decide alone."""
    quoted = _is_quoted(text)
    if network is None:
        no_chances = {fact: [0.0] * len(text) for fact in FACTS}
        return PredictedFacts(no_chances, quoted.tolist(), list(range(len(text))))
    if len(network["hidden"]) != 2 * text.vectors.shape[1]:
        raise InputError("The `word_facts` were fitted for another encoder. Fit them with `babelgap fit words`.")
    outputs = run_network(network, network_inputs(text))
    chances = dict(zip(FACTS, expit(outputs.fact_logits).T.tolist(), strict=True))
    describes = []
    for words in _words_by_sentence(text):
        scores = outputs.queries[words] @ outputs.keys[words].T + network["distance"][distance_indices(len(words))]
        # A word within a quotation describes none outside it, nor the other way round.
        scores[quoted[words][:, None] != quoted[words]] = -np.inf
        np.fill_diagonal(scores, outputs.self_scores[words])
        describes += words[scores.argmax(axis=1)].tolist()
    return PredictedFacts(chances, quoted.tolist(), describes)


def _is_quoted(text: EncodedText) -> np.ndarray:
    """Tell for each word whether an odd number of quotation marks comes before it."""
    marks = [mark.start() for mark in _QUOTATION_MARK.finditer(text.text)]
    marks_before = np.searchsorted(marks, text.places[:, 0])
    return np.asarray(marks_before % 2 == 1)


def _words_by_sentence(text: EncodedText) -> list[Integers]:
    """Give the indices of the words of each sentence that has any."""
    if not len(text):
        return []
    sentence_starts = np.flatnonzero(np.diff(text.sentence_of)) + 1
    return np.split(np.arange(len(text)), sentence_starts)
