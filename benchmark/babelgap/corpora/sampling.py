"""Choosing a corpus's segments, and counting the ones that are left out."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import regex

from babelgap.corpora.settings import CorpusSettings
from babelgap.errors import InputError
from babelgap.files.fingerprints import text_fingerprint
from babelgap.records import Corpus, Segment

SPARE_SEGMENTS = 32


@dataclass(frozen=True)
class Skipped:
    """Stands in a loader's stream for a row that is no segment."""

    reason: str


Rows = Iterable[Segment | Skipped]


def choose(rows: Rows, settings: CorpusSettings, domain: str, sample: str, read_all: bool = True) -> Corpus:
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
            elif not (row.source or "").strip() or not any(map(str.strip, row.references)):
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
        ranked = list(islice(stream, limit + SPARE_SEGMENTS))
        for _ in stream if read_all else ():
            pass
    else:
        # Ranking by a hash of the id gives both directions the same rows, and a larger sample holds the smaller.
        ranked = heapq.nsmallest(
            limit + SPARE_SEGMENTS, stream, key=lambda row: text_fingerprint(f"{settings.seed} {row[1].id}")
        )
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
