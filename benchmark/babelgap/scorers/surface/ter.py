"""TER, equal to sacrebleu's."""

from importlib.metadata import version
from typing import Any

import numpy as np
from sacrebleu.metrics import TER

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.tokens import Tokens, Vocabulary
from babelgap.stats.scales import Scale
from babelgap.text.words import graphemes


class Ter(Surface):
    scale = Scale("ter", "TER", "ter", higher_is_better=False, decimals=2)
    most_for_library = 15_000

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Choose how to split the target language into words, and say so in the signature."""
        super().__init__(options, pair, shared)
        # sacrebleu's Asian support does nothing without its normalisation, and knows no Thai, Lao, Khmer or Burmese.
        is_chinese_or_japanese = pair.target.script in ("Hans", "Hant", "Jpan")
        self._by_grapheme = not pair.target.spaced and not is_chinese_or_japanese
        self._ter = TER(normalized=is_chinese_or_japanese, asian_support=is_chinese_or_japanese)
        self._tokenize = self._ter.tokenizer
        self._vocabulary = Vocabulary()
        tokenizer = "grapheme" if self._by_grapheme else "tercom"
        asian = "yes" if is_chinese_or_japanese else "no"
        self.signature = self.signed(
            f"case:lc|tok:{tokenizer}|norm:{asian}|punct:yes|asian:{asian}|version:{version('sacrebleu')}"
        )

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> Floats:
        """Have sacrebleu count the edits. A script that it cannot split is given to it with spaces between letters."""
        if self._by_grapheme:
            hypothesis = " ".join(graphemes(hypothesis))
            references = tuple(" ".join(graphemes(reference)) for reference in references)
        return sacrebleu_statistics(self._ter, hypothesis, references)

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its fewest edits to any of its references, and their mean length."""
        from babelgap.scorers.surface.ter_search import edit_counts  # which takes half a second

        hypotheses = Tokens.of([self._word_ids(text) for text in batch.hypotheses])
        # sacrebleu tokenizes references twice, and with normalisation the second pass can change them.
        references = Tokens.of([self._word_ids(self._tokenize(text.rstrip())) for text in batch.references])
        links = batch.links
        edits = edit_counts(
            hypotheses.ids, hypotheses.starts, references.ids, references.starts, links.hypothesis, links.reference
        )
        fewest_edits = edits[links.best(edits)]
        mean_reference_lengths = links.mean(references.lengths[links.reference])
        return np.column_stack([fewest_edits, mean_reference_lengths])

    def _word_ids(self, text: str) -> list[int]:
        """Split a text into the words that TER edits, which may be single letters, and give their numbers."""
        tokenized = self._tokenize(text.rstrip())
        words = graphemes(tokenized) if self._by_grapheme else tokenized.split()
        return self._vocabulary.number(words)
