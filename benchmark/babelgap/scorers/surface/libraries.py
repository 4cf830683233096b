"""Each surface metric can also be computed by the library that defines it, for those who must cite that."""

import sys
from importlib.metadata import version
from typing import Any, ClassVar

import numpy as np

from babelgap.arrays import Floats
from babelgap.files.settings import Settings
from babelgap.records import Results
from babelgap.scorers.base import Batch, Scorer

_LONGEST_FOR_LIBRARY = 1000  # characters of one text. The time of its TER grows faster than its length


class Surface(Scorer):
    """A metric that babelgap computes itself, or with the option `libraries` leaves to the library that defines it."""

    class Options(Settings):
        libraries: bool = False

    library: ClassVar[str] = "sacrebleu"
    most_for_library: ClassVar[int] = 0  # the characters that it scores in the half second that compiled code loads in

    def signed(self, method: str) -> str:
        """Give the signature of a method, with the library's name and version added if the library computes it."""
        if not self.options.libraries:
            return method
        return f"{method}|by:{self.library}-{version(self.library)}"

    def score(self, batch: Batch) -> Results:
        """Give a row of statistics for each hypothesis, from babelgap's own code or, if asked, from the library."""
        if not self.options.libraries and not self._is_quicker_by_library(batch):
            return Results(self.statistics(batch))
        rows = [self.by_library(hypothesis, segment.references) for segment, hypothesis in batch.pairs]
        return Results(np.array(rows, float))

    def _is_quicker_by_library(self, batch: Batch) -> bool:
        """Tell whether the library is done before the compiled code could be loaded. The two give the same counts."""
        if not self.most_for_library or "babelgap.compiled" in sys.modules:
            return False
        lengths = [len(text) for text in (*batch.hypotheses, *batch.references)]
        return sum(lengths) <= self.most_for_library and max(lengths) <= _LONGEST_FOR_LIBRARY

    def by_library(self, hypothesis: str, references: tuple[str, ...]) -> Any:
        """Have the library compute one hypothesis's row of the statistics."""
        raise NotImplementedError


def sacrebleu_statistics(metric: Any, hypothesis: str, references: tuple[str, ...]) -> Floats:
    """Give the counts that one of sacrebleu's metrics takes from a single hypothesis and its references."""
    reference_streams = [[reference] for reference in references]
    # sacrebleu has no public way to a segment's statistics. A version bound and a test hold this one.
    rows = metric._extract_corpus_statistics([hypothesis], reference_streams)
    return np.array(rows[0])
