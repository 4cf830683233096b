"""BLEU, equal to sacrebleu's, with its tokenizer for the target language."""

from importlib.metadata import version
from typing import Any, Literal

import numpy as np
from sacrebleu.metrics import BLEU

from babelgap.arrays import Floats
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.ngrams import matches_with_any
from babelgap.scorers.surface.tokens import Tokens, Vocabulary, WordCache
from babelgap.stats.scales import BLEU_ORDER, Scale


class SacreWords:
    """One of sacrebleu's tokenizers, giving numbers."""

    def __init__(self, name: str) -> None:
        self.bleu = BLEU(tokenize=name)
        self._tokenize = self.bleu.tokenizer
        self._vocabulary = Vocabulary()
        self._cache = WordCache(self._split_word) if name == "13a" else None
        self.signature: str = self._tokenize.signature()

    def number(self, text: str) -> list[int]:
        if self._cache is not None:
            return self._cache.number(text.rstrip().split(" "))
        return self._vocabulary.number(self._tokenize(text.rstrip()).split())

    def _split_word(self, word: str) -> list[str]:
        return [word] if word.isalpha() else self._tokenize(word).split()


class Bleu(Surface):
    class Options(Surface.Options):
        tokenize: Literal["13a", "intl", "zh", "ja-mecab", "ko-mecab", "char", "none"] | None = None

    scale = Scale("bleu", "BLEU", "bleu", decimals=2)

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._words = SacreWords(options.tokenize or pair.target.tokenizer)
        self.signature = self.signed(
            f"case:mixed|eff:no|tok:{self._words.signature}|smooth:exp|version:{version('sacrebleu')}"
        )

    def by_library(self, text: str, references: tuple[str, ...]) -> Floats:
        return sacrebleu_statistics(self._words.bleu, text, references)

    def statistics(self, batch: Batch) -> Floats:
        hypotheses = Tokens.of([self._words.number(text) for text in batch.hypotheses])
        references = Tokens.of([self._words.number(text) for text in batch.references])
        lengths = references.lengths[batch.links.reference]
        closest = batch.links.best(np.abs(lengths - hypotheses.lengths[batch.links.hypothesis]), lengths)
        matches = matches_with_any(hypotheses, references, batch.reference_starts, batch.segment_of, BLEU_ORDER)
        columns = [hypotheses.lengths, lengths[closest], matches, hypotheses.ngram_counts(BLEU_ORDER)]
        return np.column_stack(columns).astype(np.float64)
