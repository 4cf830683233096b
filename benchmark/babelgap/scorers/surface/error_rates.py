"""WER and CER, equal to jiwer's. With several references, each segment takes the one with the lowest rate."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from babelgap.arrays import Floats
from babelgap.languages import Language
from babelgap.scorers.base import Batch
from babelgap.scorers.surface.bleu import SacreWords
from babelgap.scorers.surface.tokens import Vocabulary
from babelgap.stats.formulas import error_rate

_RUN_OF_SPACES = re.compile(r"\s\s+")


class ErrorRate:
    def __init__(self, units: Callable[[str], Sequence[int] | str], tokenizer: str) -> None:
        self._units = units
        self.signature = f"case:mixed|tok:{tokenizer}|as:jiwer-4"

    def statistics(self, batch: Batch) -> Floats:
        hypotheses, references = (list(map(self._units, side)) for side in (batch.hypotheses, batch.references))
        given = [hypotheses[place] for place in batch.links.hypothesis.tolist()]
        wanted = [references[place] for place in batch.links.reference.tolist()]
        edits = cpdist(given, wanted, scorer=Levenshtein.distance)
        counts = np.column_stack([edits, list(map(len, wanted))]).astype(np.float64)
        return counts[batch.links.best(error_rate(counts))]


def word_error_rate(target: Language) -> ErrorRate:
    if not target.spaced:
        words = SacreWords(target.tokenizer)
        return ErrorRate(words.number, words.signature)
    vocabulary = Vocabulary()

    def split(text: str) -> list[int]:
        # jiwer splits on the space alone, so a single tab or line break joins two words.
        joined = _RUN_OF_SPACES.sub(" ", text) if "  " in text or not text.isprintable() else text
        return vocabulary.number(joined.strip().split(" ")) if joined.strip() else []

    return ErrorRate(split, "space")


def character_error_rate() -> ErrorRate:
    return ErrorRate(str.strip, "char")
