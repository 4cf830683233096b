"""The difference between one system's scores on two sets of segments."""

from babelgap.results import Estimate
from babelgap.stats.bootstrap import INTERVAL_RESAMPLES, Sample, interval_of, resampled_scores


def score_gap(first: Sample, second: Sample, paired: bool, seed: int) -> Estimate:
    """Give the first sample's score minus the second's, with a bootstrap interval if each has several rows.

    If they are `paired`, their rows are of the same sentences, in the same order.
    """
    gap = first.value - second.value
    size = min(first.size, second.size)
    if size == 1:
        return Estimate(value=gap, ci=None)
    # One seed draws the same rows of both, which is what pairs them.
    second_seed = seed if paired else seed + 1
    first_scores = resampled_scores([first], INTERVAL_RESAMPLES, seed)[0]
    second_scores = resampled_scores([second], INTERVAL_RESAMPLES, second_seed)[0]
    return Estimate(value=gap, ci=list(interval_of(first_scores - second_scores, size)))
