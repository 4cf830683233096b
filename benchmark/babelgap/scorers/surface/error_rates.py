"""WER and CER, equal to jiwer's. With several references, each segment takes the one with the lowest rate."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.bleu import SacreWords
from babelgap.scorers.surface.libraries import Surface
from babelgap.scorers.surface.tokens import Vocabulary
from babelgap.stats.scales import Scale, error_rate

_RUN_OF_SPACES = re.compile(r"\s\s+")


class Wer(Surface):
    scale, library = Scale("wer", "WER", "error_rate", higher_is_better=False, decimals=3), "jiwer"

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._vocabulary = Vocabulary()
        self._words = None if pair.target.spaced else SacreWords(pair.target.tokenizer)
        self.signature = self.signed(f"case:mixed|tok:{self._tokenizer()}|as:jiwer-4")

    def _tokenizer(self) -> str:
        return self._words.signature if self._words else "space"

    def _units(self, text: str) -> Sequence[int] | str:
        if self._words:
            return self._words.number(text)
        # jiwer splits on the space alone, so a single tab or line break joins two words.
        joined = _RUN_OF_SPACES.sub(" ", text) if "  " in text or not text.isprintable() else text
        return self._vocabulary.number(joined.strip().split(" ")) if joined.strip() else []

    def _aligned(self, jiwer: Any, *texts: str) -> Any:
        return jiwer.process_words(*(self._words.bleu.tokenizer(text) if self._words else text for text in texts))

    def by_library(self, text: str, references: tuple[str, ...]) -> tuple[int, int]:
        import jiwer

        found = (self._aligned(jiwer, reference, text) for reference in references)
        counts = ((each.substitutions + each.deletions + each.insertions, len(each.references[0])) for each in found)
        return min(counts, key=lambda both: both[0] / max(1, both[1]))

    def statistics(self, batch: Batch) -> Floats:
        hypotheses, references = (list(map(self._units, side)) for side in (batch.hypotheses, batch.references))
        given = [hypotheses[place] for place in batch.links.hypothesis.tolist()]
        wanted = [references[place] for place in batch.links.reference.tolist()]
        edits = cpdist(given, wanted, scorer=Levenshtein.distance)
        counts = np.column_stack([edits, list(map(len, wanted))]).astype(np.float64)
        return counts[batch.links.best(error_rate(counts))]


class Cer(Wer):
    scale = Scale("cer", "CER", "error_rate", higher_is_better=False, decimals=3)

    def _tokenizer(self) -> str:
        return "char"

    def _units(self, text: str) -> str:
        return text.strip()

    def _aligned(self, jiwer: Any, *texts: str) -> Any:
        return jiwer.process_characters(*texts)
