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
    scale = Scale("wer", "WER", "error_rate", higher_is_better=False, decimals=3)
    library = "jiwer"

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Split words at spaces, or by sacrebleu's tokenizer if the target language is written without them."""
        super().__init__(options, pair, shared)
        self._vocabulary = Vocabulary()
        self._segmenter = None if pair.target.spaced else SacreWords(pair.target.tokenizer)
        self.signature = self.signed(f"case:mixed|tok:{self._tokenizer_name()}|as:jiwer-4")

    def _tokenizer_name(self) -> str:
        """Name the way in which texts are split into words, for the signature."""
        return self._segmenter.signature if self._segmenter else "space"

    def _units(self, text: str) -> Sequence[int] | str:
        """Give the units in which edits are counted, which for WER are the numbers of a text's words."""
        if self._segmenter:
            return self._segmenter.number(text)
        # jiwer makes one space of a run of white space, and then splits on the space alone. So a single tab or line
        # break joins two words. The test spares most texts the pattern.
        if "  " in text or not text.isprintable():
            text = _RUN_OF_SPACES.sub(" ", text)
        text = text.strip()
        return self._vocabulary.number(text.split(" ")) if text else []

    def _jiwer_alignment(self, reference: str, hypothesis: str) -> Any:
        """Have jiwer align two texts word by word, after splitting a language that has no spaces into words."""
        import jiwer

        if self._segmenter:
            reference = self._segmenter.bleu.tokenizer(reference)
            hypothesis = self._segmenter.bleu.tokenizer(hypothesis)
        return jiwer.process_words(reference, hypothesis)

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> tuple[int, int]:
        """Have jiwer count the edits to the reference with the lowest error rate, and give them with its length."""
        counts = []
        for reference in references:
            alignment = self._jiwer_alignment(reference, hypothesis)
            edits = alignment.substitutions + alignment.deletions + alignment.insertions
            counts.append((edits, len(alignment.references[0])))
        rates = [edits / max(1, length) for edits, length in counts]
        return counts[rates.index(min(rates))]

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its edits to the reference with the lowest rate, and that one's length."""
        hypotheses = [self._units(text) for text in batch.hypotheses]
        references = [self._units(text) for text in batch.references]
        linked_hypotheses = [hypotheses[place] for place in batch.links.hypothesis.tolist()]
        linked_references = [references[place] for place in batch.links.reference.tolist()]
        edits = cpdist(linked_hypotheses, linked_references, scorer=Levenshtein.distance)
        reference_lengths = [len(reference) for reference in linked_references]
        counts = np.column_stack([edits, reference_lengths]).astype(np.float64)
        return counts[batch.links.best(error_rate(counts))]


class Cer(Wer):
    scale = Scale("cer", "CER", "error_rate", higher_is_better=False, decimals=3)

    def _tokenizer_name(self) -> str:
        return "char"

    def _units(self, text: str) -> str:
        """Give the units in which edits are counted, which for CER are a text's characters without outer spaces."""
        return text.strip()

    def _jiwer_alignment(self, reference: str, hypothesis: str) -> Any:
        """Have jiwer align two texts character by character."""
        import jiwer

        return jiwer.process_characters(reference, hypothesis)
