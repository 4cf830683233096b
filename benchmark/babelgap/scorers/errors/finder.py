"""What the finders of errors share: each gives findings, and its score is the share of segments that have one."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from babelgap.findings import Finding
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale

MOST_FINDINGS = 20  # of one type in one segment
_PLACEHOLDER_WITH_ENDING = re.compile(r"(?:\{\w*\}|%(?:\(\w+\))?[sd])[a-z]{1,2}\b")


def rate_scale(name: str, label: str, higher_is_better: bool = False) -> Scale:
    """Make the scale of a percentage, which no board ranks by if it has a metric of quality."""
    return Scale(name, f"{label} %", "rate", higher_is_better, decimals=1, priority=-1, measures_quality=False)


def is_untranslated(segment: Segment, output: Output) -> bool:
    """Tell whether there is no translation to look for errors in. A blank source is rightly left blank."""
    source = segment.source or ""
    # Dots or an emoji translate nothing either, unless the source has no more.
    has_no_words = not any(map(str.isalnum, output.text)) and has_a_word(source)
    return bool(source.strip()) and (not output.is_translation or has_no_words)


def has_a_word(text: str) -> bool:
    """Tell whether a text has letters, other than an ending on a placeholder, as the ordinal `{}th` has."""
    return any(map(str.isalpha, _PLACEHOLDER_WITH_ENDING.sub("", text)))


def rate_of_findings(evidence: Sequence[Evidence]) -> Results:
    """Count the translations that have findings. One whose `findings` is None was not checked, and is not counted."""
    has_findings = [None if each["findings"] is None else bool(each["findings"]) for each in evidence]
    # Most translations have nothing to say of them, and storing that would only make the files larger.
    worth_keeping = [each if any(each.values()) else None for each in evidence]
    return Results(for_mean(has_findings), worth_keeping)


class ErrorFinder(Scorer):
    """A scorer for one type of finding. A subclass has a `scale` from `rate_scale`, a `signature` and `findings`."""

    needs = frozenset({"source"})

    def findings(self, segment: Segment, output: Output) -> Iterable[Finding]:
        """Give the faults of this type in one translation, whose cleaned text is `output.text`."""
        raise NotImplementedError

    def findings_if_untranslated(self, segment: Segment, output: Output) -> list[Finding] | None:
        """Leave such a segment unchecked, so that one fault is not also an error of every other type."""
        return None

    def score(self, batch: Batch) -> Results:
        """Look for findings in each translation, and count the translations that have any."""
        evidence: list[Evidence] = []
        for (segment, _), output in zip(batch.pairs, batch.outputs, strict=True):
            if is_untranslated(segment, output):
                findings = self.findings_if_untranslated(segment, output)
            else:
                findings = list(islice(self.findings(segment, output), MOST_FINDINGS))
            evidence.append({"findings": findings})
        return rate_of_findings(evidence)
