"""The neural metrics that read only so many tokens. A longer text is scored in parts, and never by its start alone."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from babelgap.inputs.aligning import Aligner
from babelgap.records import Results, Segment
from babelgap.scorers.base import Batch, Scorer
from babelgap.text.language.scripts import even_length
from babelgap.text.sentences import sentence_spans

_PART_LENGTH = 600  # characters. Three such texts fit the 512 tokens of a model that reads them joined

Part = tuple[Segment, str]  # with its translation


class LengthLimitedScorer(Scorer):
    """Its `statistics` are each hypothesis's score, a count of 1, and whether any text was too long."""

    version = 2

    def score(self, batch: Batch) -> Results:
        """Score each hypothesis. One that is too long gets the mean of its parts, weighed by their lengths."""
        rows = self.statistics(batch)
        long_places = np.flatnonzero(rows[:, -1])
        if not len(long_places):
            return Results(rows)
        pairs = batch.pairs
        parts_of_each = [self._parts(*pairs[place]) for place in long_places]
        parts = [part for each in parts_of_each for part in each]
        segments, hypotheses = zip(*parts, strict=True)
        part_rows = self.score(Batch(segments, hypotheses, np.arange(len(parts)))).statistics
        assert part_rows is not None
        weights = np.array([1 + _longest(*part) for part in parts])
        starts = np.cumsum([0, *map(len, parts_of_each)])[:-1]
        rows[long_places, 0] = np.add.reduceat(weights * part_rows[:, 0], starts) / np.add.reduceat(weights, starts)
        return Results(rows)

    def _parts(self, segment: Segment, hypothesis: str) -> list[Part]:
        """Cut the source, or else the reference, into parts, and the other texts to match those."""
        reads_source = "source" in self.needs
        references = segment.references if self.reads_references else ()
        texts = [segment.source or "", hypothesis, *references] if reads_source else [*references, hypothesis]
        longest = max(texts, key=even_length)
        count = max(2, math.ceil(even_length(longest) / _PART_LENGTH))
        leading, *others = texts
        if len(sentence_spans(leading)) <= 1 and 2 * even_length(leading) < even_length(longest):
            # One text runs on, as a loop does. Each part of it is held against the whole of the others.
            pieces = _even_pieces(longest, count)
            columns = [pieces if text == longest else [text] * len(pieces) for text in texts]
        else:
            pieces = _even_pieces(leading, count)
            aligner = self.shared.once("aligner", None, lambda: Aligner(self.shared.pins, None, self.options.device))
            anchors = [Segment("", piece, ()) for piece in pieces]
            columns = [pieces, *(aligner.parts(segment.id, text, anchors) for text in others)]
        if reads_source:
            return [(replace(segment, source=row[0], references=row[2:]), row[1]) for row in zip(*columns, strict=True)]
        return [(replace(segment, references=row[:-1]), row[-1]) for row in zip(*columns, strict=True)]

    @property
    def reads_references(self) -> bool:
        return "reference" in self.needs


def _longest(segment: Segment, hypothesis: str) -> int:
    return max(map(even_length, (hypothesis, *(segment.references or [segment.source or ""]))))


def _even_pieces(text: str, count: int) -> list[str]:
    """Cut a text into two pieces at least, and `count` at most: between sentences, or else words, or else anywhere."""
    text = text.strip()
    places: Sequence[int] = [start for start, _ in sentence_spans(text)[1:]]
    places = places or [place for place, character in enumerate(text) if character.isspace()] or range(1, len(text))
    wanted = np.linspace(0, len(text), count + 1)[1:-1]
    nearest = np.searchsorted(places, wanted).clip(max=len(places) - 1)
    cuts = [0, *sorted({places[index] for index in nearest}), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]
