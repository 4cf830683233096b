"""BLEU, equal to sacrebleu's, with its tokenizer for the target language."""

from importlib.metadata import version
from typing import Any, Literal

import numpy as np
from sacrebleu.metrics import BLEU

from babelgap.arrays import Floats, Integers
from babelgap.languages import Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.libraries import Surface, sacrebleu_statistics
from babelgap.scorers.surface.tokens import Tokens, Vocabulary, WordCache
from babelgap.stats.scales import BLEU_ORDER, Scale

_TOKEN_BITS = 32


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
        matches = _clipped_matches(hypotheses, references, batch)
        columns = [hypotheses.lengths, reference_lengths[closest], matches, hypotheses.ngram_counts(BLEU_ORDER)]
        return np.column_stack(columns).astype(np.float64)


def _clipped_matches(hypotheses: Tokens, references: Tokens, batch: Batch) -> Integers:
    """Count each hypothesis's n-grams that its references have, each at most as often as any one reference has it.

    Words are few enough to be counted by sorting, which spares BLEU the time that compiled code takes to load.
    """
    hypothesis_count = len(hypotheses.lengths)
    segment_of_reference = np.repeat(np.arange(len(batch.segments)), np.diff(batch.reference_starts))
    lengths = np.concatenate([hypotheses.lengths, references.lengths])
    tokens = np.concatenate([hypotheses.ids, references.ids]).astype(np.int64)
    text_of = np.repeat(np.arange(len(lengths)), lengths)
    text_ends = np.cumsum(lengths)[text_of]

    # Each n-gram is numbered from the one that it extends, and the empty one is its segment.
    starts = np.arange(len(tokens))
    ngrams = np.concatenate([batch.segment_of, segment_of_reference])[text_of]
    matches = np.zeros((hypothesis_count, BLEU_ORDER), np.int64)
    for order in range(BLEU_ORDER):
        fits = starts + order < text_ends[starts]
        starts = starts[fits]
        distinct, ngrams = np.unique(ngrams[fits] << _TOKEN_BITS | tokens[starts + order], return_inverse=True)
        in_texts, counts = np.unique(ngrams << _TOKEN_BITS | text_of[starts], return_counts=True)
        ngram, text = np.divmod(in_texts, 1 << _TOKEN_BITS)
        is_reference = text >= hypothesis_count
        allowed = np.zeros(len(distinct), np.int64)
        np.maximum.at(allowed, ngram[is_reference], counts[is_reference])
        clipped = np.minimum(counts, allowed[ngram])
        matches[:, order] = np.bincount(text, clipped, len(lengths))[:hypothesis_count]
    return matches
