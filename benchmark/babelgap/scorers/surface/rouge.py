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

# A run of a to z and digits, which is rouge-score's token, or a run of letters in a script other than Latin.
_ENGLISH_RUN = regex.compile(r"[a-z0-9]+|[\p{L}--\p{Latin}--\p{Common}][[\p{L}\p{M}]--\p{Latin}]*", regex.V1)
_LONGEST_UNSTEMMED = 3  # letters, as in rouge-score
_VARIANTS = ("rouge1", "rouge2", "rougeL")  # in the order of the columns of `RougeCounts.f1`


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
    """Give rouge-score's tokens and stems of an English text, and also words in other scripts, which it would drop."""
    for run in _ENGLISH_RUN.findall(text.lower()):
        if run.isascii():
            yield _stem(run) if len(run) > _LONGEST_UNSTEMMED else run
        else:
            yield from words(run)


def _lower_case_words(text: str) -> list[str]:
    """Give the tokens of a text in any language but English, which are its words in lower case."""
    return words(text.lower())


class RougeCounts:
    """The three variants share their tokens, so they are computed together, once for a batch."""

    def __init__(self, target: Language) -> None:
        """Choose the tokens: stems for English, and lower-case words for any other language."""
        if target.code == "en":
            self._words = WordCache(english_tokens)
            self.signature = "case:lc|tok:rouge+scripts|stem:porter|as:rouge-score"
        else:
            self._words = WordCache(_lower_case_words)
            self.signature = "case:lc|tok:unicode|stem:no|as:rouge-score"
        self._latest = threading.local()  # each thread's last batch, with its scores

    def f1(self, batch: Batch) -> Floats:
        """Give each hypothesis's ROUGE-1, -2 and -L. Asked again for the same batch, a thread reuses its result."""
        if getattr(self._latest, "batch", None) is not batch:
            self._latest.f1 = self._compute_f1(batch)
            self._latest.batch = batch
        scores: Floats = self._latest.f1
        return scores

    def _compute_f1(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis with the F1 of ROUGE-1, -2 and -L, each against its best reference."""
        links = batch.links
        hypothesis_ids = [self._words.number(text.split()) for text in batch.hypotheses]
        reference_ids = [self._words.number(text.split()) for text in batch.references]
        hypotheses = Tokens.of(hypothesis_ids)
        references = Tokens.of(reference_ids)
        ngram_matches = matches_with_each(hypotheses, references, links, order=2)
        longest_common_subsequences = cpdist(
            [hypothesis_ids[place] for place in links.hypothesis.tolist()],
            [reference_ids[place] for place in links.reference.tolist()],
            scorer=LCSseq.similarity,
        )
        matches = np.column_stack([ngram_matches, longest_common_subsequences])
        # F1 is twice the matches over the sum of both texts' sizes, which for ROUGE-L are in single words.
        ngram_totals = hypotheses.ngram_counts(2)[links.hypothesis] + references.ngram_counts(2)[links.reference]
        word_totals = ngram_totals[:, 0]
        totals = np.column_stack([ngram_totals, word_totals]).astype(np.float64)
        f1_by_link = ratio(2.0 * matches, totals)
        return np.maximum.reduceat(f1_by_link, links.starts)


class Rouge1(Surface):
    scale = Scale("rouge1", "ROUGE-1", decimals=3)
    library = "rouge-score"

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        """Share one `RougeCounts` with the other variants of ROUGE for this target language."""
        super().__init__(options, pair, shared)
        self._counts = shared.once("rouge", pair.target, lambda: RougeCounts(pair.target))
        method = self._counts.signature
        if options.libraries:  # rouge-score drops the words in other scripts from an English text
            method = method.replace("+scripts", "")
        self.signature = self.signed(method)

    def statistics(self, batch: Batch) -> Floats:
        """Give a row for each hypothesis: its F1 in this variant of ROUGE, and a count of 1."""
        column = _VARIANTS.index(self.scale.name)
        scores = self._counts.f1(batch)[:, column]
        return np.column_stack([scores, np.ones(len(scores))])

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> tuple[float, int]:
        """Have rouge-score compute the F1 against the best reference, and give it with a count of 1."""
        scores = self._library_scorer.score_multi(references, hypothesis)
        return scores[self.scale.name].fmeasure, 1

    @cached_property
    def _library_scorer(self) -> Any:
        """Make rouge-score's scorer for this variant, with its own tokenizer for English and ours for the rest."""
        from rouge_score.rouge_scorer import RougeScorer
        from rouge_score.tokenizers import DefaultTokenizer

        if self.pair.target.code == "en":
            return RougeScorer([self.scale.name], tokenizer=DefaultTokenizer(use_stemmer=True))
        # Its own tokenizer drops every letter but a to z.
        return RougeScorer([self.scale.name], tokenizer=SimpleNamespace(tokenize=_lower_case_words))


class Rouge2(Rouge1):
    scale = Scale("rouge2", "ROUGE-2", decimals=3)


class RougeL(Rouge1):
    scale = Scale("rougeL", "ROUGE-L", decimals=3)
