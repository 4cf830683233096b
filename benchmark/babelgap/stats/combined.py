"""One rank from several metrics, by the method of WMT24's automatic ranking."""

from collections.abc import Mapping, Sequence

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.results import Combined, Estimate
from babelgap.stats.bootstrap import INTERVAL_RESAMPLES, interval_of, resampled_scores
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, samples_of, scored_rows


def combined_rank(
    systems: Mapping[str, Statistics], scales: Sequence[Scale], seed: int, documents: Integers | None
) -> Combined | None:
    """On the segments that every metric has scored for every system. None if there are none."""
    rows = [own[scale] for scale in scales for own in systems.values()]
    kept = scored_rows(np.arange(len(rows[0]), dtype=float)[:, None], *rows)[0][:, 0].astype(int)
    if not len(kept):
        return None
    units = None if documents is None else documents[kept]
    samples = [each for s in scales for each in samples_of(s, [own[s][kept] for own in systems.values()], units)]
    signs, size = np.array([1 if scale.higher_is_better else -1 for scale in scales]), len(samples[0].statistics)

    def ranks(scores: Floats) -> Floats:
        """Each metric is stretched from 1 for its best system to their number for its worst."""
        oriented = scores.reshape(len(scales), len(systems), -1) * signs[:, None, None]
        best, spread = oriented.max(axis=1, keepdims=True), np.ptp(oriented, axis=1, keepdims=True)
        behind = np.divide(best - oriented, spread, out=np.zeros(oriented.shape), where=spread > 0)
        return np.asarray(1 + (len(systems) - 1) * behind.mean(axis=0))

    values = ranks(np.array([sample.value for sample in samples]))[:, 0]
    drawn = ranks(np.array(resampled_scores(samples, INTERVAL_RESAMPLES, seed)))
    found = {
        name: Estimate(value=float(value), ci=list(interval_of(own, size)) if size > 1 else None)
        for name, value, own in zip(systems, values, drawn, strict=True)
    }
    ordered = dict(sorted(found.items(), key=lambda item: item[1]["value"]))
    return Combined(metrics=[scale.name for scale in scales], segments=len(kept), ranks=ordered)
