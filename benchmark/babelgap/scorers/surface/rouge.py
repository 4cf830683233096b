"""ROUGE-1, -2 and -L as rouge-score computes them (mean F1, best reference), on words of any script."""

import threading
from collections.abc import Iterable
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
import regex
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from babelgap.arrays import Floats
from babelgap.languages import Language, Pair
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.surface.libraries import Surface
from babelgap.scorers.surface.ngrams import matches_with_each
from babelgap.scorers.surface.tokens import Tokens, WordCache
from babelgap.stats.scales import Scale, ratio
from babelgap.text.words import words

_ENGLISH_RUN = regex.compile(r"[a-z0-9]+|[\p{L}--\p{Latin}--\p{Common}][[\p{L}\p{M}]--\p{Latin}]*", regex.V1)


@cache
def _porter_stemmer() -> Any:
    """Give NLTK's Porter stemmer, in the mode that rouge-score uses."""
    # NLTK is slow to import, and only English ROUGE needs it.
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer(mode=PorterStemmer.NLTK_EXTENSIONS)


@cache
def _stem(word: str) -> str:
    """Give the Porter stem of an English word, which is worked out only once."""
    return str(_porter_stemmer().stem(word))


def english_tokens(text: str) -> Iterable[str]:
    """rouge-score's tokens and stems, and also the words in other scripts, which it would drop."""
    for run in _ENGLISH_RUN.findall(text.lower()):
        if run.isascii():
            yield _stem(run) if len(run) > 3 else run
        else:
            yield from words(run)


class RougeCounts:
    """The three variants share their tokens, so they are computed together, once for a batch."""

    def __init__(self, target: Language) -> None:
        english = target.code == "en"
        self._words = WordCache(english_tokens if english else lambda text: words(text.lower()))
        self._latest = threading.local()
        self.signature = f"case:lc|tok:{'rouge+scripts|stem:porter' if english else 'unicode|stem:no'}|as:rouge-score"

    def f1(self, batch: Batch) -> Floats:
        if getattr(self._latest, "batch", None) is not batch:
            self._latest.batch, self._latest.f1 = batch, self._f1(batch)
        result: Floats = self._latest.f1
        return result

    def _f1(self, batch: Batch) -> Floats:
        links = batch.links
        given, wanted = (
            [self._words.number(text.split()) for text in side] for side in (batch.hypotheses, batch.references)
        )
        hypotheses, references = Tokens.of(given), Tokens.of(wanted)
        common = cpdist(
            [given[place] for place in links.hypothesis.tolist()],
            [wanted[place] for place in links.reference.tolist()],
            scorer=LCSseq.similarity,
        )
        matches = np.column_stack([matches_with_each(hypotheses, references, links, 2), common])
        sizes = hypotheses.ngram_counts(2)[links.hypothesis] + references.ngram_counts(2)[links.reference]
        return np.maximum.reduceat(ratio(2.0 * matches, sizes[:, [0, 1, 0]].astype(np.float64)), links.starts)


class Rouge1(Surface):
    scale, library = Scale("rouge1", "ROUGE-1", decimals=3), "rouge-score"

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._counts = shared.once("rouge", pair.target, lambda: RougeCounts(pair.target))
        own = self._counts.signature
        self.signature = self.signed(own.replace("+scripts", "") if options.libraries else own)

    def statistics(self, batch: Batch) -> Floats:
        scores = self._counts.f1(batch)[:, "12L".index(self.scale.name[-1])]
        return np.column_stack([scores, np.ones(len(scores))])

    def by_library(self, text: str, references: tuple[str, ...]) -> tuple[float, int]:
        return self._library.score_multi(references, text)[self.scale.name].fmeasure, 1

    @cached_property
    def _library(self) -> Any:
        from rouge_score.rouge_scorer import RougeScorer
        from rouge_score.tokenizers import DefaultTokenizer

        # Its own tokenizer drops every letter but a to z.
        unicode = SimpleNamespace(tokenize=lambda text: words(text.lower()))
        return RougeScorer(
            [self.scale.name], tokenizer=DefaultTokenizer(True) if self.pair.target.code == "en" else unicode
        )


class Rouge2(Rouge1):
    scale = Scale("rouge2", "ROUGE-2", decimals=3)


class RougeL(Rouge1):
    scale = Scale("rougeL", "ROUGE-L", decimals=3)
