"""TER, equal to sacrebleu's."""

from importlib.metadata import version

import numpy as np
from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

from babelgap.arrays import Floats
from babelgap.languages import Language
from babelgap.scorers.base import Batch
from babelgap.scorers.surface.ter_search import edit_counts
from babelgap.scorers.surface.tokens import Tokens, Vocabulary
from babelgap.text.words import graphemes


class Ter:
    def __init__(self, target: Language) -> None:
        # sacrebleu's Asian support does nothing without its normalisation, and knows no Thai, Lao, Khmer or Burmese.
        asian = target.script in ("Hans", "Hant", "Jpan")
        self._by_grapheme = not target.spaced and not asian
        self._tokenize = TercomTokenizer(normalized=asian, asian_support=asian)
        self._vocabulary = Vocabulary()
        switch = "yes" if asian else "no"
        self.signature = (
            f"case:lc|tok:{'grapheme' if self._by_grapheme else 'tercom'}|norm:{switch}|punct:yes|asian:{switch}"
            f"|version:{version('sacrebleu')}"
        )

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
