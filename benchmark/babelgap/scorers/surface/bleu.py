"""BLEU, equal to sacrebleu's, with its tokenizer for the target language."""

from importlib.metadata import version

import numpy as np
from sacrebleu.metrics import BLEU

from babelgap.arrays import Floats
from babelgap.scorers.base import Batch
from babelgap.scorers.surface.ngrams import matches_with_any
from babelgap.scorers.surface.tokens import Tokens, Vocabulary, WordCache
from babelgap.stats.formulas import BLEU_ORDER


class SacreWords:
    """One of sacrebleu's tokenizers, giving numbers."""

    def __init__(self, name: str) -> None:
        self._tokenize = BLEU(tokenize=name).tokenizer
        self._vocabulary = Vocabulary()
        self._cache = WordCache(self._split_word) if name == "13a" else None
        self.signature: str = self._tokenize.signature()

    def number(self, text: str) -> list[int]:
        if self._cache is not None:
            return self._cache.number(text.rstrip().split(" "))
        return self._vocabulary.number(self._tokenize(text.rstrip()).split())

    def _split_word(self, word: str) -> list[str]:
        return [word] if word.isalpha() else self._tokenize(word).split()


class Bleu:
    def __init__(self, tokenizer: str) -> None:
        self._words = SacreWords(tokenizer)
        self.signature = f"case:mixed|eff:no|tok:{self._words.signature}|smooth:exp|version:{version('sacrebleu')}"

    def statistics(self, batch: Batch) -> Floats:
        hypotheses = Tokens.of([self._words.number(text) for text in batch.hypotheses])
        references = Tokens.of([self._words.number(text) for text in batch.references])
        lengths = references.lengths[batch.links.reference]
        closest = batch.links.best(np.abs(lengths - hypotheses.lengths[batch.links.hypothesis]), lengths)
        matches = matches_with_any(hypotheses, references, batch.reference_starts, batch.segment_of, BLEU_ORDER)
        columns = [hypotheses.lengths, lengths[closest], matches, hypotheses.ngram_counts(BLEU_ORDER)]
        return np.column_stack(columns).astype(np.float64)
