"""How much of a source its translation covers, and how much of the translation the source supports."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from babelgap.languages import Pair
from babelgap.results import Span
from babelgap.text.alignment import Alignment, EncodedText, Links
from babelgap.text.faults import span
from babelgap.text.locale_data import length_ratio
from babelgap.text.scripts import even_length

FEATURES = {
    "omission": ("shorter", "likeness_gap", "stretch_gap"),
    "addition": ("distance", "looping", "repeats", "unlike"),
}
_ALIGNED, _UNALIGNED, _COVERED = 0.8, 0.5, 0.6
_BREAK_EVEN = 0.45  # a stretch goes on over words that are this unaligned, on the whole
_SLACK, _SHORT_SENTENCE = 8, 25  # letters
_RUN, _LONG_RUN = re.compile(r"(\S.{0,7}?)\1{3,}"), 40  # characters


class _Side:
    def __init__(self, text: EncodedText, links: Links, sentence_likeness: np.ndarray) -> None:
        self.text, letters = text, np.array(list(map(even_length, text.words)))
        self.letters, self.unlike = int(letters.sum()), float(1 - links.likeness @ letters / letters.sum())
        weak = np.clip((_ALIGNED - links.likeness) / (_ALIGNED - _UNALIGNED), 0, 1)
        totals = np.r_[0, np.cumsum((np.where(links.mutual, 0.6 * weak, 0.5 + weak / 2) - _BREAK_EVEN) * letters)]
        gains = totals - np.minimum.accumulate(totals)
        end = max(1, int(gains.argmax()))
        self.stretch_size, self.stretch = float(gains.max()), text.span(int(totals[:end].argmin()), end - 1)
        sizes, covered = (
            np.bincount(text.sentence_of, weights, len(text.sentences))
            for weights in (letters, letters * (links.mutual & (links.likeness > _COVERED)))
        )
        # One dropped sentence is a small share of a paragraph, so each is also looked at alone.
        alone = (
            (1 - covered / sizes.clip(1)) * (1 - sentence_likeness).clip(0, 1) * (sizes / _SHORT_SENTENCE).clip(0, 1)
        )
        self._alone = alone * (len(alone) > 1)
        self.loneliest = float(self._alone.max())
        self.lower = [word.lower() for word in text.words]
        self.looping = 1 - len(set(pairwise(self.lower))) / (len(text) - 1) if len(text) > 1 else 0.0
        runs = (run.span() for run in _RUN.finditer(text.text))
        self.longest_run = max(runs, key=lambda ends: ends[1] - ends[0], default=(0, 0))
        self.commonest = max(Counter(word for word in self.lower if len(word) > 3).values(), default=1)

    def lone_sentences(self, least: float) -> list[Span]:
        """Neighbours are one span."""
        words = np.flatnonzero(self._alone[self.text.sentence_of] >= least)
        runs = np.split(words, np.flatnonzero(np.diff(words) > 1) + 1)
        return [self.text.span(int(run[0]), int(run[-1])) for run in runs if len(run)]

    def repetition(self) -> Span | None:
        seen, again = set(), []
        for place, both in enumerate(pairwise(self.lower)):
            again += [place] * (both in seen)
            seen.add(both)
        return self.text.span(again[0], again[-1] + 1) if again else None


@dataclass(frozen=True)
class Coverage:
    source: _Side
    translation: _Side
    features: dict[str, float]

    def runaway(self) -> Span | None:
        """A loop of punctuation, or inside one word, which pairs of words do not show."""
        (first, last), (start, end) = self.source.longest_run, self.translation.longest_run
        return span(self.translation.text.text, start, end) if end - start >= 2 * (last - first) + _LONG_RUN else None


def coverage_of(alignment: Alignment, pair: Pair) -> Coverage:
    alike = alignment.source.sentences @ alignment.translation.sentences.T
    source = _Side(alignment.source, alignment.forward, alike.max(axis=1))
    given = _Side(alignment.translation, alignment.backward, alike.max(axis=0))
    usual = source.letters * length_ratio(pair.target, pair.source)
    # A free translation, or a language that the encoder knows less well, leaves both sides unaligned alike.
    features = {
        "shorter": max(0.0, math.log((usual + _SLACK) / (given.letters + _SLACK))),
        "likeness_gap": source.unlike - given.unlike,
        "stretch_gap": math.log1p(source.stretch_size) - math.log1p(given.stretch_size),
        "distance": 1 - alignment.similarity,
        "looping": max(0.0, given.looping - source.looping),
        "repeats": math.log(max(1, given.commonest / source.commonest)),
        "unlike": source.unlike,
    }
    return Coverage(source, given, features)
