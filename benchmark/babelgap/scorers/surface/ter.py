"""TER, equal to sacrebleu's."""

from importlib.metadata import version
from typing import Any

import numpy as np
from sacrebleu.metrics import TER

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.ter_search import edit_counts
from babelgap.scorers.surface.tokens import Tokens, Vocabulary
from babelgap.stats.scales import Scale
from babelgap.text.words import graphemes


class Ter(Surface):
    scale = Scale("ter", "TER", "ter", higher_is_better=False, decimals=2)

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        # sacrebleu's Asian support does nothing without its normalisation, and knows no Thai, Lao, Khmer or Burmese.
        asian = pair.target.script in ("Hans", "Hant", "Jpan")
        self._by_grapheme = not pair.target.spaced and not asian
        self._ter = TER(normalized=asian, asian_support=asian)
        self._tokenize = self._ter.tokenizer
        self._vocabulary = Vocabulary()
        switch = "yes" if asian else "no"
        self.signature = self.signed(
            f"case:lc|tok:{'grapheme' if self._by_grapheme else 'tercom'}|norm:{switch}|punct:yes|asian:{switch}"
            f"|version:{version('sacrebleu')}"
        )

    def by_library(self, text: str, references: tuple[str, ...]) -> Floats:
        text, *wanted = (" ".join(graphemes(each)) if self._by_grapheme else each for each in (text, *references))
        return sacrebleu_statistics(self._ter, text, tuple(wanted))

    def statistics(self, batch: Batch) -> Floats:
        hypotheses = Tokens.of([self._number(text) for text in batch.hypotheses])
        # sacrebleu tokenizes references twice, and with normalisation the second pass can change them.
        references = Tokens.of([self._number(self._tokenize(text.rstrip())) for text in batch.references])
        links = batch.links
        edits = edit_counts(
            hypotheses.ids, hypotheses.starts, references.ids, references.starts, links.hypothesis, links.reference
        )
        return np.column_stack([edits[links.best(edits)], links.mean(references.lengths[links.reference])])

    def _number(self, text: str) -> list[int]:
        tokenized = self._tokenize(text.rstrip())
        return self._vocabulary.number(graphemes(tokenized) if self._by_grapheme else tokenized.split())
