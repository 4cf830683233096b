"""Each surface metric can also be computed by the library that defines it, for those who must cite that."""

from importlib.metadata import version
from typing import Any, ClassVar

import numpy as np

from babelgap.arrays import Floats
from babelgap.files.settings import Settings
from babelgap.records import Results
from babelgap.scorers.base import Batch, Scorer


class Surface(Scorer):
    class Options(Settings):
        libraries: bool = False

    library: ClassVar[str] = "sacrebleu"

    def signed(self, method: str) -> str:
        return method + (f"|by:{self.library}-{version(self.library)}" if self.options.libraries else "")

    def score(self, batch: Batch) -> Results:
        if not self.options.libraries:
            return Results(self.statistics(batch))
        return Results(np.array([self.by_library(text, segment.references) for segment, text in batch.pairs], float))

    def by_library(self, text: str, references: tuple[str, ...]) -> Any:
        """One row of the statistics."""
        raise NotImplementedError


def sacrebleu_statistics(metric: Any, text: str, references: tuple[str, ...]) -> Floats:
    """sacrebleu has no public way to a segment's statistics. A version bound and a test hold this one."""
    return np.array(metric._extract_corpus_statistics([text], [[reference] for reference in references])[0])
