"""What a metric is given, and what it must offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.records import Segment


@dataclass(frozen=True)
class Batch:
    """Segments, each with the distinct translations that any system gave for it."""

    segments: Sequence[Segment]
    hypotheses: Sequence[str]
    segment_of: Integers  # for each hypothesis, ascending

    @cached_property
    def references(self) -> list[str]:
        return [reference for segment in self.segments for reference in segment.references]

    @cached_property
    def reference_starts(self) -> Integers:
        return np.cumsum([0, *(len(segment.references) for segment in self.segments)])

    @cached_property
    def links(self) -> "Links":
        counts = np.diff(self.reference_starts)[self.segment_of]
        starts = np.cumsum(counts) - counts
        hypothesis = np.repeat(np.arange(len(counts)), counts)
        reference = self.reference_starts[self.segment_of][hypothesis] + np.arange(len(hypothesis)) - starts[hypothesis]
        return Links(hypothesis, reference, starts)


@dataclass(frozen=True)
class Links:
    """Every hypothesis of a batch beside each of its references."""

    hypothesis: Integers
    reference: Integers
    starts: Integers  # each hypothesis's first link

    def best(self, *costs: Floats | Integers) -> Integers:
        """Each hypothesis's link of lowest cost. Later costs break ties, then the first reference wins."""
        order: Integers = np.lexsort((*reversed(costs), self.hypothesis))
        return order[self.starts]

    def mean(self, values: Floats | Integers) -> Floats:
        means: Floats = np.add.reduceat(values, self.starts) / np.diff(self.starts, append=len(values))
        return means


class Metric(Protocol):
    """The measuring half of a metric. Its entry in `formulas` turns the statistics into scores."""

    @property
    def signature(self) -> str:
        """Everything that decides the statistics, apart from the text. Reading it loads no model."""

    def statistics(self, batch: Batch) -> Floats:
        """A row for each hypothesis."""
