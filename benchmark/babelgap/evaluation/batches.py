"""Running metrics over many systems at once, so that no text is prepared twice."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from babelgap.arrays import Floats
from babelgap.engines.local.devices import cores
from babelgap.records import Progress, Segment, no_progress
from babelgap.scorers.base import Batch, Metric
from babelgap.stats.formulas import FORMULAS

# Characters in a batch. Small batches spread over the cores; large ones sort better by length for a model.
_SURFACE_BATCH = 100_000
_NEURAL_BATCH = 400_000

System = Sequence[tuple[Segment, str]]
_Groups = dict[tuple[str | None, tuple[str, ...]], tuple[Segment, dict[str, int]]]


def measure(
    metrics: Mapping[str, Metric], systems: Sequence[System], progress: Progress = no_progress
) -> list[dict[str, Floats]]:
    """For each system and metric, a row of statistics for each of the system's (segment, translation) pairs."""
    groups: _Groups = {}
    for system in systems:
        for segment, text in system:
            groups.setdefault((segment.source, segment.references), (segment, {}))[1][text] = 0
    total = 0
    for _, texts in groups.values():
        texts.update(zip(list(texts), range(total, total + len(texts)), strict=True))
        total += len(texts)

    surface = {name: metric for name, metric in metrics.items() if not FORMULAS[name].neural}
    parts: dict[str, list[Floats]] = {name: [] for name in metrics}
    pool = ThreadPoolExecutor(cores())
    try:
        for found in pool.map(
            lambda batch: {name: metric.statistics(batch) for name, metric in surface.items()},
            _batches(groups, _SURFACE_BATCH) if surface else (),
        ):
            for name, rows in found.items():
                parts[name].append(rows)
            progress("Scoring", sum(map(len, parts[name])), total)
    finally:
        pool.shutdown(cancel_futures=True)
    for name in [name for name in metrics if name not in surface]:
        for batch in _batches(groups, _NEURAL_BATCH):
            progress(FORMULAS[name].label, sum(map(len, parts[name])), total)
            parts[name].append(metrics[name].statistics(batch))
        progress(FORMULAS[name].label, total, total)

    statistics = {name: np.concatenate(parts.pop(name)) for name in metrics}
    places = (
        np.array([groups[segment.source, segment.references][1][text] for segment, text in system], np.int64)
        for system in systems
    )
    return [{name: rows[place] for name, rows in statistics.items()} for place in places]


def _batches(groups: _Groups, characters: int) -> Iterator[Batch]:
    segments: list[Segment] = []
    hypotheses: list[str] = []
    counts: list[int] = []
    size = 0
    for number, (segment, texts) in enumerate(groups.values(), 1):
        segments.append(segment)
        hypotheses += texts
        counts.append(len(texts))
        size += sum(map(len, texts)) + sum(map(len, segment.references))
        if size >= characters or number == len(groups):
            yield Batch(segments, hypotheses, np.repeat(np.arange(len(counts)), counts))
            segments, hypotheses, counts, size = [], [], [], 0
