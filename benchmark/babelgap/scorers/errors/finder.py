"""What the finders of errors share: a rate with each error's spans, and a refusal to guess without a source."""

from collections.abc import Iterable, Sequence

from babelgap.records import Results, Row, Segment
from babelgap.results import TranslationError
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale

MOST_ERRORS = 20  # of one type in one segment


def rate_scale(name: str, label: str, higher_is_better: bool = False) -> Scale:
    """A percentage, which no board ranks by if it has a metric of quality."""
    return Scale(name, f"{label} %", "rate", higher_is_better, decimals=1, priority=-1)


def rated(rows: Sequence[Row]) -> Results:
    return Results(
        for_mean([bool(row["errors"]) for row in rows]), [row if any(row.values()) else None for row in rows]
    )


class ErrorFinder(Scorer):
    """Its score is the share of segments that have an error of its type."""

    needs = frozenset({"source"})

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        raise NotImplementedError

    def score(self, batch: Batch) -> Results:
        return rated([{"errors": list(self.errors(*pair))[:MOST_ERRORS]} for pair in batch.pairs])
