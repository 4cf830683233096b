"""Running scorers over many systems at once, so that no text is prepared twice."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from babelgap.arrays import Integers
from babelgap.processors import cores
from babelgap.records import Evidence, Output, Progress, Results, Segment, no_progress
from babelgap.scorers.base import Batch, Scorer

# Characters in a batch. Small batches spread over the cores; large ones sort better by length for a model.
_LIGHT_BATCH = 100_000
_HEAVY_BATCH = 400_000

ResultsByScorer = dict[str, Results]


class Hypothesis(NamedTuple):
    """One translation as a scorer is given it."""

    segment: Segment
    text: str  # the raw or the cleaned text of the output
    output: Output
    earlier: Mapping[str, Evidence | None]  # what the scorers before this one found in it


def is_light(scorer: Scorer) -> bool:
    """Tell whether a scorer needs only the texts, so that it can run on several threads and beside any other."""
    return scorer.needs <= {"source", "reference"}


def score_together(
    scorers: Mapping[str, Scorer], systems: Sequence[Sequence[Hypothesis]], progress: Progress = no_progress
) -> list[ResultsByScorer]:
    """Score every system's hypotheses. A translation that several systems give for one segment is scored once."""
    reads_context = any("context" in scorer.needs for scorer in scorers.values())
    by_segment: dict[Hashable, dict[Hashable, Hypothesis]] = {}
    # Each hypothesis is stood in for by the first that has the same segment and translation.
    stand_ins = [
        [
            by_segment.setdefault(_segment_key(each.segment, reads_context), {}).setdefault(_text_key(each), each)
            for each in system
        ]
        for system in systems
    ]
    groups = [list(translations.values()) for translations in by_segment.values()]
    results = _score_in_batches(scorers, groups, progress)
    distinct = (hypothesis for group in groups for hypothesis in group)
    place_of = {id(hypothesis): place for place, hypothesis in enumerate(distinct)}
    by_system = []
    for system in stand_ins:
        places = np.array([place_of[id(hypothesis)] for hypothesis in system], np.int64)
        by_system.append({name: _taken(scorer_results, places) for name, scorer_results in results.items()})
    return by_system


def _segment_key(segment: Segment, with_context: bool) -> Hashable:
    """Tell segments apart by all that the scorers read of them."""
    texts = segment.source, segment.references, segment.metadata.get("unit_format"), segment.declarations
    if with_context:
        return *texts, segment.id, segment.surroundings, segment.metadata.get("document")
    return texts


def _text_key(hypothesis: Hypothesis) -> Hashable:
    """Tell translations apart by all that a finder reads of them. Cleaning can make one text of different replies."""
    output = hypothesis.output
    return hypothesis.text, output.problems, output.raw


def _score_in_batches(
    scorers: Mapping[str, Scorer], groups: Sequence[Sequence[Hypothesis]], progress: Progress
) -> ResultsByScorer:
    """Score groups of hypotheses, each of one segment, and give the results in the same order."""
    total = sum(map(len, groups))
    done = 0

    def progress_of_batch(size: int, task: str, count: int, whole: int) -> None:
        progress("", done + size * count // max(1, whole), total)

    def score(chunk: Sequence[Sequence[Hypothesis]]) -> ResultsByScorer:
        return _score(scorers, _batch(chunk, progress=partial(progress_of_batch, sum(map(len, chunk)))))

    all_light = all(map(is_light, scorers.values()))
    chunks = list(_chunks(groups, _LIGHT_BATCH if all_light else _HEAVY_BATCH))
    parts = []
    pool = ThreadPoolExecutor(cores())
    try:
        scored = pool.map(score, chunks) if all_light else map(score, chunks)
        for chunk, part in zip(chunks, scored, strict=True):
            parts.append(part)
            done += sum(map(len, chunk))
            progress("", done, total)
    finally:
        pool.shutdown(cancel_futures=True)
    return {name: _joined([part.pop(name) for part in parts]) for name in scorers}


def score_whole_system(
    scorers: Mapping[str, Scorer], hypotheses: Sequence[Hypothesis], owner: tuple[str, str]
) -> ResultsByScorer:
    """Score all of one system's hypotheses as one batch, in order. `owner` names the system and its corpus."""
    return _score(scorers, _batch([[hypothesis] for hypothesis in hypotheses], owner))


def _score(scorers: Mapping[str, Scorer], batch: Batch) -> ResultsByScorer:
    return {name: scorer.score(scorer.reading(batch)) for name, scorer in scorers.items()}


def _batch(
    groups: Sequence[Sequence[Hypothesis]], owner: tuple[str, str] = ("", ""), progress: Progress = no_progress
) -> Batch:
    """Make a batch of groups of hypotheses, each group being the translations of one segment."""
    hypotheses = [hypothesis for group in groups for hypothesis in group]
    return Batch(
        segments=[group[0].segment for group in groups],
        hypotheses=[hypothesis.text for hypothesis in hypotheses],
        segment_of=np.repeat(np.arange(len(groups)), [len(group) for group in groups]),
        outputs=[hypothesis.output for hypothesis in hypotheses],
        earlier=[hypothesis.earlier for hypothesis in hypotheses],
        owner=owner,
        progress=progress,
    )


def _chunks(groups: Sequence[Sequence[Hypothesis]], characters: int) -> Iterator[list[Sequence[Hypothesis]]]:
    """Cut the groups into runs of about so many characters of hypotheses and references.

    A run goes on to the end of its document, which a scorer may read as a whole, unless that would double its size.
    """
    chunk: list[Sequence[Hypothesis]] = []
    size = 0
    for group in groups:
        segment = group[0].segment
        goes_on = bool(chunk) and segment.document is not None and segment.document == chunk[-1][0].segment.document
        if size >= (2 * characters if goes_on else characters):
            yield chunk
            chunk = []
            size = 0
        chunk.append(group)
        size += sum(len(hypothesis.text) for hypothesis in group) + sum(map(len, segment.references))
    if chunk:
        yield chunk


def _joined(parts: Sequence[Results]) -> Results:
    """Put the results of several batches end to end."""
    statistics = [part.statistics for part in parts if part.statistics is not None]
    return Results(
        statistics=np.concatenate(statistics) if statistics else None,
        evidence=[row for part in parts for row in part.evidence or ()],
        failures=[cause for part in parts for cause in part.failures or ()],
    )


def _taken(results: Results, places: Integers) -> Results:
    """Pick the results at some places, in that order."""
    return Results(
        statistics=None if results.statistics is None else results.statistics[places],
        evidence=[results.evidence[place] for place in places] if results.evidence else None,
        failures=[results.failures[place] for place in places] if results.failures else None,
    )
