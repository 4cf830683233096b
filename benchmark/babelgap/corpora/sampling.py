"""Choosing a corpus's segments, and counting the ones that are left out."""

import heapq
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import regex

from babelgap.corpora.settings import CorpusSettings
from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.records import Corpus, Segment, Skipped

SPARE_SEGMENTS = 32
# A hub data set may have no end in reach, so this row stands for it.
_STREAMED_ROWS = 10_000


Rows = Iterable[Segment | Skipped]


def choose(
    rows: Rows, settings: CorpusSettings, domain: str, sample: str, from_end: bool, read_all: bool = True
) -> Corpus:
    """With `from_end`, the spare segments are the last that a larger sample would take, so they stay as it grows."""
    skipped: Counter[str] = Counter()
    pattern = regex.compile(settings.match, regex.I) if settings.match else None
    total = 0
    # A counterfactual pair is drawn as one. Its second half waits here for the first.
    partners: dict[str, list[tuple[int, Segment]]] = {}

    def usable() -> Iterator[tuple[int, Segment]]:
        nonlocal total
        for total, row in enumerate(rows, 1):
            if isinstance(row, Skipped):
                skipped[row.reason] += 1
            elif not (row.source or "").strip() or (row.references and not any(map(str.strip, row.references))):
                skipped["with an empty side"] += 1
            elif pattern and not any(pattern.search(text) for text in (row.source or "", *row.references)):
                skipped["not matching"] += 1
            elif (couple := row.metadata.get("gender_couple")) in partners:
                partners[couple].append((total, row))
            else:
                if couple:
                    partners[couple] = []
                yield total, row

    def whole(drawn: list[tuple[int, Segment]]) -> list[tuple[int, Segment]]:
        return [each for row in drawn for each in (row, *partners.get(row[1].metadata.get("gender_couple", ""), ()))]

    stream, limit = usable(), settings.limit
    if limit is None:
        ranked = list(stream)
    elif (settings.sample or sample) == "first":
        ranked = list(islice(stream, limit + SPARE_SEGMENTS * (not from_end)))
        rest = stream if read_all else islice(stream, max(SPARE_SEGMENTS, _STREAMED_ROWS - limit) * from_end)
        ranked += reversed(deque(rest, SPARE_SEGMENTS * from_end))
    else:
        # Ranking by a hash of the id gives both directions the same rows, and a larger sample holds the smaller.
        last: list[tuple[str, int, Segment]] = []
        first = heapq.nsmallest(limit + SPARE_SEGMENTS, _keeping_last(stream, settings.seed, last))
        drawn = first[:limit] + sorted(each for each in last if each > first[:limit][-1])[::-1] if from_end else first
        ranked = [(row, segment) for _, row, segment in drawn]
    if not ranked:
        counts = ", ".join(f"{count} {reason}" for reason, count in skipped.items()) or "it has no rows"
        raise InputError(f"no segment is left ({counts}). Check the corpus and its settings.")
    chosen = sorted(whole(ranked[:limit]), key=lambda row: row[0])
    sources = {segment.source for _, segment in chosen}

    def with_domain(segment: Segment) -> Segment:
        own = settings.domain or segment.metadata.get("domain") or domain
        return replace(segment, metadata={**segment.metadata, "domain": own})

    return Corpus(
        segments=[with_domain(segment) for _, segment in chosen],
        spare=[
            with_domain(segment)
            for _, segment in whole(ranked[limit or len(ranked) :])
            if segment.source not in sources
        ],
        rows=[row for row, _ in chosen],
        total_rows=total if next(stream, None) is None else None,
        skipped=dict(skipped),
    )


def _keeping_last(
    rows: Iterable[tuple[int, Segment]], seed: int, last: list[tuple[str, int, Segment]]
) -> Iterator[tuple[str, int, Segment]]:
    """Each row after its rank. Those of the highest ranks collect in `last`."""
    for row, segment in rows:
        ranked = (text_fingerprint(f"{seed} {segment.id}"), row, segment)
        (heapq.heappush if len(last) < SPARE_SEGMENTS else heapq.heappushpop)(last, ranked)
        yield ranked
