"""Running scorers over many systems at once, so that no text is prepared twice."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from babelgap.arrays import Integers
from babelgap.engines.local.devices import cores
from babelgap.records import Evidence, Output, Progress, Results, Segment, no_progress
from babelgap.scorers.base import Batch, Scorer

# Characters in a batch. Small batches spread over the cores; large ones sort better by length for a model.
_LIGHT_BATCH = 100_000
_HEAVY_BATCH = 400_000

Item = tuple[
    Segment, str, Output, Mapping[str, Evidence | None]
]  # the text to score, and the earlier scorers' evidence
_Groups = dict[object, dict[str, Item]]


def is_light(scorer: Scorer) -> bool:
    return scorer.needs <= {"source", "reference"}


def measure(
    scorers: Mapping[str, Scorer], systems: Sequence[Sequence[Item]], progress: Progress = no_progress
) -> list[dict[str, Results]]:
    """For each system and scorer, the results of the system's items. Each distinct one is scored once."""
    by_id, light = any("context" in each.needs for each in scorers.values()), all(map(is_light, scorers.values()))

    def key(segment: Segment) -> object:
        return (
            segment.source,
            segment.references,
            by_id and (segment.id, segment.surroundings, segment.metadata.get("document")),
        )

    groups: _Groups = {}
    for system in systems:
        for item in system:
            groups.setdefault(key(item[0]), {}).setdefault(item[1], item)
    numbers = {id(item): n for n, item in enumerate(item for texts in groups.values() for item in texts.values())}
    done, parts = 0, list[dict[str, Results]]()

    def within(size: int, _: str, count: int, total: int) -> None:
        progress("", done + size * count // max(1, total), len(numbers))

    def score(items: list[list[Item]]) -> tuple[int, dict[str, Results]]:
        batch = _batch(items, progress=partial(within, sum(map(len, items))))
        return len(batch.hypotheses), {name: scorer.score(scorer.reading(batch)) for name, scorer in scorers.items()}

    pool = ThreadPoolExecutor(cores())
    try:
        for size, found in (pool.map if light else map)(
            score, _chunks(groups, _LIGHT_BATCH if light else _HEAVY_BATCH)
        ):
            parts.append(found)
            progress("", done := done + size, len(numbers))
    finally:
        pool.shutdown(cancel_futures=True)
    joined = {name: _joined([part.pop(name) for part in parts]) for name in scorers}
    places = (np.array([numbers[id(groups[key(item[0])][item[1]])] for item in each], np.int64) for each in systems)
    return [{name: _taken(results, own) for name, results in joined.items()} for own in places]


def by_system(
    scorers: Mapping[str, Scorer], systems: Sequence[Sequence[Item]], owners: Sequence[tuple[str, str]]
) -> list[dict[str, Results]]:
    """Each system's items in order, as one batch. Raw texts that equal the cleaned ones are not scored again."""
    found: list[dict[str, Results]] = []
    for place, (items, owner) in enumerate(zip(systems, owners, strict=True)):
        same = place and (items, owner) == (systems[place - 1], owners[place - 1])
        batch = _batch([[item] for item in items], owner)
        found.append(
            found[-1] if same else {name: scorer.score(scorer.reading(batch)) for name, scorer in scorers.items()}
        )
    return found


def _batch(
    groups: Sequence[Sequence[Item]], owner: tuple[str, str] = ("", ""), progress: Progress = no_progress
) -> Batch:
    """Each group is the translations of one segment."""
    _, texts, outputs, earlier = zip(*(item for group in groups for item in group), strict=True)
    segment_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    return Batch([group[0][0] for group in groups], texts, segment_of, outputs, earlier, owner, progress)


def _chunks(groups: _Groups, characters: int) -> Iterator[list[list[Item]]]:
    chunk, size = [], 0
    for number, texts in enumerate(groups.values(), 1):
        chunk.append(items := list(texts.values()))
        size += sum(map(len, texts)) + sum(map(len, items[0][0].references))
        if size >= characters or number == len(groups):
            yield chunk
            chunk, size = [], 0


def _joined(parts: Sequence[Results]) -> Results:
    numbers = [part.statistics for part in parts if part.statistics is not None]
    evidence = [row for part in parts for row in part.evidence or ()]
    return Results(np.concatenate(numbers) if numbers else None, evidence, [c for p in parts for c in p.failures or ()])


def _taken(results: Results, places: Integers) -> Results:
    return Results(
        None if results.statistics is None else results.statistics[places],
        [results.evidence[place] for place in places] if results.evidence else None,
        [results.failures[place] for place in places] if results.failures else None,
    )
