"""Choosing a corpus's segments, and counting the ones that are left out."""

import heapq
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import regex

from babelgap.corpora.settings import CorpusSettings
from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.records import Corpus, Segment, Skipped

SPARE_SEGMENTS = 32
# A hub data set may have no end in reach, so this row stands for it.
_STREAMED_ROWS = 10_000


Rows = Iterable[Segment | Skipped]


class _NumberedSegment(NamedTuple):
    row: int  # in the whole corpus, from 1
    segment: Segment


class _UsableRows:
    """Goes once through a corpus's rows. It gives those that can be drawn, and counts the others by their reason."""

    def __init__(self, rows: Rows, match: str | None, kept_examples: Sequence[str]) -> None:
        self.total = 0
        self.skipped: Counter[str] = Counter()
        self.kept_examples: dict[str, _NumberedSegment | None] = dict.fromkeys(kept_examples)
        self._pattern = regex.compile(match, regex.IGNORECASE) if match else None
        # A counterfactual pair is drawn as one. Only its first half is given, and the rest waits here.
        self._partners: dict[str, list[_NumberedSegment]] = {}
        self.stream = self._usable(rows)

    def _usable(self, rows: Rows) -> Iterator[_NumberedSegment]:
        """Give each row that can be drawn, and note the others, the kept examples and pairs' second halves."""
        for row in rows:
            self.total += 1
            reason = row.reason if isinstance(row, Skipped) else self._why_unusable(row)
            if reason:
                self.skipped[reason] += 1
                continue
            assert isinstance(row, Segment)
            numbered = _NumberedSegment(self.total, row)
            couple = _couple_of(row)
            if couple in self._partners:
                self._partners[couple].append(numbered)
                continue
            if couple:
                self._partners[couple] = []
            if row.id in self.kept_examples:
                self.kept_examples[row.id] = numbered
            yield numbered

    def _why_unusable(self, segment: Segment) -> str | None:
        """Say why a segment cannot be drawn: it lacks a text, or does not match the pattern."""
        source = segment.source or ""
        if not source.strip() or (segment.references and not any(map(str.strip, segment.references))):
            return "with an empty side"
        if self._pattern and not any(self._pattern.search(text) for text in (source, *segment.references)):
            return "not matching"
        return None

    def with_partners(self, drawn: Iterable[_NumberedSegment]) -> list[_NumberedSegment]:
        """Put the rest of each counterfactual pair after its first half."""
        whole = []
        for numbered in drawn:
            whole += [numbered, *self._partners.get(_couple_of(numbered.segment), ())]
        return whole


def _couple_of(segment: Segment) -> str:
    """Name the sentence of which a segment is one variant, in another gender or otherwise. Most are of none."""
    return segment.metadata.get("gender_couple") or segment.metadata.get("variant_of", "")


def choose(
    rows: Rows,
    settings: CorpusSettings,
    domain: str,
    sample: str,
    kept_examples: Sequence[str] = (),
    read_all: bool = True,
) -> Corpus:
    """Draw a corpus's sample, and spare segments from outside it for few-shot examples.

    `domain` and `sample` serve where the settings name none. The spare segments are those with the ids
    `kept_examples`, as far as the sample leaves them, and then the last that a larger sample would take.
    """
    usable = _UsableRows(rows, settings.match, kept_examples)
    if settings.limit is None:
        drawn = list(usable.stream)
        last: list[_NumberedSegment] = []
    elif (settings.sample or sample) == "first":
        drawn, last = _first_rows(usable.stream, settings.limit, read_all)
    else:
        drawn, last = _random_rows(usable.stream, settings.limit, settings.seed)
    if not drawn:
        counts = ", ".join(f"{count} {reason}" for reason, count in usable.skipped.items()) or "it has no rows"
        raise InputError(f"no segment is left ({counts}). Check the corpus and its settings.")
    chosen = sorted(usable.with_partners(drawn), key=lambda numbered: numbered.row)
    sources = {segment.source for _, segment in chosen}
    kept = [each for each in usable.kept_examples.values() if each]
    candidates = {each.row: each for each in (*kept, *last) if each.segment.source not in sources}
    outside = usable.with_partners(islice(candidates.values(), SPARE_SEGMENTS))
    spare = [segment for _, segment in outside if segment.source not in sources]

    def with_domain(segment: Segment) -> Segment:
        name = settings.domain or segment.metadata.get("domain") or domain
        return replace(segment, metadata={**segment.metadata, "domain": name})

    is_read_to_end = next(usable.stream, None) is None
    return Corpus(
        segments=[with_domain(segment) for _, segment in chosen],
        spare=[with_domain(segment) for segment in spare],
        rows=[row for row, _ in chosen],
        total_rows=usable.total if is_read_to_end else None,
        skipped=dict(usable.skipped),
    )


def _first_rows(
    stream: Iterator[_NumberedSegment], limit: int, read_all: bool
) -> tuple[list[_NumberedSegment], list[_NumberedSegment]]:
    """Take the first rows as the sample, and give the last rows too, from the end backwards."""
    drawn = list(islice(stream, limit))
    rest = stream if read_all else islice(stream, max(SPARE_SEGMENTS, _STREAMED_ROWS - limit))
    return drawn, list(reversed(deque(rest, SPARE_SEGMENTS)))


def _random_rows(
    stream: Iterator[_NumberedSegment], limit: int, seed: int
) -> tuple[list[_NumberedSegment], list[_NumberedSegment]]:
    """Take the rows of the lowest ranks as the sample, and give the others of the highest ranks too, highest first.

    A row's rank is a hash of its id, so both directions get the same rows, and a larger sample holds the smaller.
    """
    highest: list[tuple[str, _NumberedSegment]] = []

    def ranked() -> Iterator[tuple[str, _NumberedSegment]]:
        """Give each row with its rank, and meanwhile keep those of the highest ranks in `highest`."""
        for numbered in stream:
            entry = (text_fingerprint(f"{seed} {numbered.segment.id}"), numbered)
            heapq.heappush(highest, entry)
            if len(highest) > SPARE_SEGMENTS:
                heapq.heappop(highest)
            yield entry

    lowest = heapq.nsmallest(limit, ranked())
    beyond_sample = [entry for entry in sorted(highest, reverse=True) if entry > lowest[-1]]
    return [numbered for _, numbered in lowest], [numbered for _, numbered in beyond_sample]
