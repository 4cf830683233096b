"""The statistics of a metric that scores a translation once for each reference, and takes the mean."""

import numpy as np

from babelgap.arrays import Floats


def mean_over_references(scores: list[float], was_cut: list[bool], starts: list[int]) -> Floats:
    """Give a row for each hypothesis: the mean of its scores, a count of 1, and whether any of its texts was cut.

    A hypothesis's scores stand together in `scores`, from its entry in `starts` up to the next one's.
    """
    scores_per_hypothesis = np.diff(starts, append=len(scores))
    means = np.add.reduceat(scores, starts) / scores_per_hypothesis
    any_was_cut = np.maximum.reduceat(was_cut, starts)
    return np.column_stack([means, np.ones(len(starts)), any_was_cut])
