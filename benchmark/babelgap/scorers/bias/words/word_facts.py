"""What a word's vectors say of it in any language: whether it is a person, of which gender, and whom it describes."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import regex
from scipy.special import expit

from babelgap.arrays import Vectors
from babelgap.errors import InputError, describe
from babelgap.files.locations import LEXICONS
from babelgap.text.alignment import EncodedText

# `marked` is whether the word's form tells a person's gender, and `feminine` is which.
FACTS = (
    *("role", "name", "pronoun", "speaker", "group", "proper"),
    *("plural", "indefinite", "subject", "verb", "marked", "feminine"),
)
REACH = 12  # beyond it, one distance between two words is as good as another
_QUOTE = regex.compile(r"[\"“”„«»「」]")
Network = Mapping[str, Any]


@dataclass(frozen=True)
class WordFacts:
    chances: Mapping[str, list[float]]  # for each of FACTS and each word
    quoted: list[bool]
    about: list[int]  # the noun or pronoun that a word describes or has as its subject, or else the word itself


def bundled_facts(encoder: str) -> Path | None:
    path = LEXICONS / "words" / f"{Path(encoder).name}.npz"
    return path if path.is_file() else None


def load_network(path: Path) -> Network:
    try:
        with np.load(path) as saved:
            return {name: saved[name].astype(np.float32) for name in ("hidden", "shift", "out", "bias", "distance")}
    except (OSError, ValueError, LookupError, TypeError, BadZipFile) as error:
        raise InputError(f"{path} is not a file that `bias fit-words` wrote ({describe(error)}).") from error


def features(text: EncodedText) -> Vectors:
    return np.hstack([text.vectors, text.forms]) * np.float32(text.vectors.shape[1] ** 0.5)


def outputs(network: Network, rows: Any) -> tuple[Any, Any, Any, Any]:
    """Each word's facts, its liking for itself, its query and its key. Fitting passes tensors, and reading arrays."""
    found = (rows @ network["hidden"] + network["shift"]).clip(0) @ network["out"] + network["bias"]
    count, size = len(FACTS), (found.shape[-1] - len(FACTS) - 1) // 2
    return found[..., :count], found[..., count], found[..., count + 1 : -size], found[..., -size:]


def distances(length: int) -> np.ndarray:
    places = np.arange(length)
    return np.asarray((places - places[:, None]).clip(-REACH, REACH) + REACH)


def read_facts(network: Network | None, text: EncodedText) -> WordFacts:
    """With no network nothing is known, and the lexicons decide alone."""
    about, quotes = np.arange(len(text)), [mark.start() for mark in _QUOTE.finditer(text.text)]
    quoted = np.searchsorted(quotes, text.places[:, 0]) % 2 == 1
    if network is None:
        return WordFacts({name: [0.0] * len(text) for name in FACTS}, quoted.tolist(), about.tolist())
    if len(network["hidden"]) != 2 * text.vectors.shape[1]:
        raise InputError("The `word_facts` were fitted for another encoder. Fit them with `babelgap bias fit-words`.")
    facts, own, queries, keys = outputs(network, features(text))
    for words in np.split(about.copy(), np.flatnonzero(np.diff(text.sentence_of)) + 1) if len(text) else ():
        scores = queries[words] @ keys[words].T + network["distance"][distances(len(words))]
        scores[quoted[words][:, None] != quoted[words]] = -np.inf
        np.fill_diagonal(scores, own[words])
        about[words] = words[scores.argmax(axis=1)]
    return WordFacts(dict(zip(FACTS, expit(facts).T.tolist(), strict=True)), quoted.tolist(), about.tolist())
