"""What the finders of errors share: a rate of the segments that were checked, with each error's spans."""

from collections.abc import Iterable, Sequence

from babelgap.records import Output, Results, Row, Segment
from babelgap.results import TranslationError
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale

MOST_ERRORS = 20  # of one type in one segment


def rate_scale(name: str, label: str, higher_is_better: bool = False) -> Scale:
    """A percentage, which no board ranks by if it has a metric of quality."""
    return Scale(name, f"{label} %", "rate", higher_is_better, decimals=1, priority=-1)


def is_untranslated(segment: Segment, output: Output) -> bool:
    """Whether there is no translation to look for errors in. A blank source is rightly left blank."""
    return not output.is_translation and bool((segment.source or "").strip())


def rated(rows: Sequence[Row]) -> Results:
    """The rate of the rows that have errors. One whose `errors` is None was not checked, and is not counted."""
    has_errors = [None if row["errors"] is None else bool(row["errors"]) for row in rows]
    evidence = [row | {"errors": row["errors"] or []} if any(row.values()) else None for row in rows]
    return Results(for_mean(has_errors), evidence)


class ErrorFinder(Scorer):
    """Its score is the share of the translated segments that have an error of its type."""

    needs = frozenset({"source"})

    def errors(self, segment: Segment, text: str) -> Iterable[TranslationError]:
        raise NotImplementedError

    def errors_if_untranslated(self, segment: Segment, output: Output) -> list[TranslationError] | None:
        """None leaves the segment unchecked, so that one fault is not also an error of every other type."""
        return None

    def score(self, batch: Batch) -> Results:
        rows: list[Row] = []
        for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True):
            if is_untranslated(segment, output):
                rows.append({"errors": self.errors_if_untranslated(segment, output)})
            else:
                rows.append({"errors": list(self.errors(segment, text))[:MOST_ERRORS]})
        return rated(rows)
