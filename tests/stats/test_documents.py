"""Intervals and tests where the segments of a document are alike."""

import numpy as np
import pytest

from babelgap.scorers.base import for_mean
from babelgap.stats.scales import Scale
from babelgap.stats.scores import scores_of

MEAN = Scale("m", "m")


def coverage(count, trials, by_document=True):
    """Documents of 1 to 15 segments, each with a level of its own. The true mean is 0."""
    chance, covered = np.random.default_rng(count), 0
    for _ in range(trials):
        documents = np.repeat(np.arange(count), chance.integers(1, 16, count))
        scores = chance.normal(size=count)[documents] + chance.normal(size=len(documents))
        low, high = scores_of({MEAN: for_mean(scores)}, {"m": ""}, 1, documents if by_document else None)["m"]["ci"]
        covered += low <= 0 <= high
    return covered / trials


@pytest.mark.lengthy
@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 30, 100])
def test_intervals_by_document_cover_the_truth(count):
    assert 0.93 <= coverage(count, 3000) <= (0.97 if count >= 10 else 0.98)


def test_intervals_by_segment_do_not():
    assert coverage(30, 100, by_document=False) < 0.8
