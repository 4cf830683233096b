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
    """One of sacrebleu's tokenizers, which gives each token as a number."""

    def __init__(self, name: str) -> None:
        self.bleu = BLEU(tokenize=name)
        self._tokenize = self.bleu.tokenizer
        self._vocabulary = Vocabulary()
        # 13a never looks across a space, so it need see each word only once.
        self._cache = WordCache(self._split_word) if name == "13a" else None
        self.signature: str = self._tokenize.signature()

    def number(self, text: str) -> list[int]:
        """Tokenize a text, and give its tokens' numbers."""
        if self._cache is not None:
            return self._cache.number(text.rstrip().split(" "))
        return self._vocabulary.number(self._tokenize(text.rstrip()).split())

    def _split_word(self, word: str) -> list[str]:
        """Give one word's tokens. A word of letters alone is one token, and is spared the slow tokenizer."""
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

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> Floats:
        """Have sacrebleu compute one hypothesis's lengths and n-gram counts."""
        return sacrebleu_statistics(self._words.bleu, hypothesis, references)

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its length, its closest reference's, and its matched and total n-grams."""
        hypotheses = Tokens.of([self._words.number(text) for text in batch.hypotheses])
        references = Tokens.of([self._words.number(text) for text in batch.references])
        links = batch.links
        reference_lengths = references.lengths[links.reference]
        length_gaps = np.abs(reference_lengths - hypotheses.lengths[links.hypothesis])
        closest = links.best(length_gaps, reference_lengths)  # of two that are equally close, the shorter
        matches = matches_with_any(hypotheses, references, batch.reference_starts, batch.segment_of, BLEU_ORDER)
        columns = [hypotheses.lengths, reference_lengths[closest], matches, hypotheses.ngram_counts(BLEU_ORDER)]
        return np.column_stack(columns).astype(np.float64)
