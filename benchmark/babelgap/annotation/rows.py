"""Rows to check for bias, from a user's table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from babelgap.languages import Pair
from babelgap.records import Output, Segment, Translation
from babelgap.results import Finding
from babelgap.text.normalising import normalised
from babelgap.text.problems import NOT_TRANSLATED, Inspector


@dataclass(frozen=True)
class Row:
    id: str
    pair: Pair
    source: str | None
    reference: str
    translation: str
    metadata: Mapping[str, str]

    @property
    def segment(self) -> Segment:
        return Segment(self.id, self.source, (self.reference,))


def inspected(rows: Sequence[Row]) -> list[Output]:
    pairs = dict.fromkeys(row.pair for row in rows)
    inspectors = {pair: Inspector(pair, [row.segment for row in rows if row.pair == pair]) for pair in pairs}
    return [inspectors[row.pair].inspect(row.segment, Translation(row.id, row.translation)) for row in rows]


def compared_texts(segment: Segment, output: Output, cleaned: bool) -> tuple[str, str]:
    """The reference and the translation."""
    return (normalised(segment).references[0], output.text) if cleaned else (segment.references[0], output.raw)


def if_translated(finding: Finding, output: Output) -> Finding:
    """A refusal or a copy says nothing of how its model translates people. As a clean row, it would look fair."""
    if NOT_TRANSLATED.isdisjoint(output.problems):
        return finding
    return {**finding, "checked": False, "flagged": False, "categories": [], "evidence": [], "score": None}
