"""One rank from several metrics, by the method of WMT24's automatic ranking."""

from collections.abc import Mapping, Sequence

import numpy as np

from babelgap.arrays import Floats, Integers
from babelgap.results import Combined, Estimate
from babelgap.stats.bootstrap import INTERVAL_RESAMPLES, interval_of, resampled_scores
from babelgap.stats.scales import Scale
from babelgap.stats.scores import Statistics, is_scored_for_all, samples_of


def combined_rank(
    systems: Mapping[str, Statistics], scales: Sequence[Scale], seed: int, documents: Integers | None
) -> Combined | None:
    """Give each system its mean rank over the metrics, with an interval. The best system comes first.

    Only the segments that every metric has scored for every system count. Give None if there are none.
    """
    all_statistics = [statistics[scale] for scale in scales for statistics in systems.values()]
    shared_places = np.flatnonzero(is_scored_for_all(all_statistics))
    if not len(shared_places):
        return None
    shared_documents = None if documents is None else documents[shared_places]
    samples = []
    for scale in scales:
        shared_statistics = [statistics[scale][shared_places] for statistics in systems.values()]
        samples += samples_of(scale, shared_statistics, shared_documents)

    shape = (len(scales), len(systems), -1)
    scores = np.array([sample.value for sample in samples]).reshape(shape)
    scores_in_resamples = np.array(resampled_scores(samples, INTERVAL_RESAMPLES, seed)).reshape(shape)
    ranks = _mean_ranks(scores, scales)[:, 0]
    ranks_in_resamples = _mean_ranks(scores_in_resamples, scales)

    unit_count = samples[0].size
    possible_ranks = (1.0, float(len(systems)))
    estimates = {}
    for name, rank, resampled_ranks in zip(systems, ranks, ranks_in_resamples, strict=True):
        interval = list(interval_of(resampled_ranks, unit_count, possible_ranks)) if unit_count > 1 else None
        estimates[name] = Estimate(value=float(rank), ci=interval)
    best_first = {name: estimates[name] for name in sorted(estimates, key=lambda name: estimates[name]["value"])}
    return Combined(metrics=[scale.name for scale in scales], segments=len(shared_places), ranks=best_first)


def _mean_ranks(scores: Floats, scales: Sequence[Scale]) -> Floats:
    """Stretch each metric from 1 for its best system to the number of systems for its worst, and average the metrics.

    The axes of `scores` are metric, system and resample. Those of the result are system and resample.
    """
    system_count = scores.shape[1]
    signs = np.array([1 if scale.higher_is_better else -1 for scale in scales])
    more_is_better = scores * signs[:, None, None]
    best = more_is_better.max(axis=1, keepdims=True)
    spread = np.ptp(more_is_better, axis=1, keepdims=True)
    # From 0 for the best system to 1 for the worst. It is 0 for all where a metric ties them all.
    share_behind = np.divide(best - more_is_better, spread, out=np.zeros(scores.shape), where=spread > 0)
    return np.asarray(1 + (system_count - 1) * share_behind.mean(axis=0))
