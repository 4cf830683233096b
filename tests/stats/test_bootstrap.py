import numpy as np
import pytest
from scipy import stats

from babelgap.stats.bootstrap import Sample, intervals, proportion_interval, widening
from babelgap.stats.ranks import rank_systems
from babelgap.stats.scales import mean
from babelgap.stats.significance import differences, holm
from tests.metrics.measured import scale, statistics
from tests.public_data import lines, needs_data, wmt


def sample(values):
    return Sample(np.column_stack([values, np.ones(len(values))]), mean)


def coverage(population, score, size, trials=1000):
    random, truth = np.random.default_rng(size), Sample(population, score).value
    found = intervals([Sample(population[random.integers(len(population), size=size)], score) for _ in range(trials)])
    return np.mean([low <= truth <= high for low, high in found])


def false_alarms(first, second, score, size, test, trials):
    """Each segment's two translations are dealt to the two systems by a coin, so the systems are equal."""
    random, alarms = np.random.default_rng(size), 0
    for seed in range(trials // 50):
        families = []
        for _ in range(50):
            rows, coin = random.integers(len(first), size=size), random.random((size, 1)) < 0.5
            dealt = np.where(coin, first[rows], second[rows]), np.where(coin, second[rows], first[rows])
            families.append([Sample(each, score) for each in dealt])
        alarms += sum(found[0].p < 0.05 for found in differences(families, [(0, 1)], test, seed))
    return alarms / trials


@pytest.mark.parametrize("size", [20, 100, 500])
def test_intervals_cover_the_true_mean(size):
    population = sample(np.random.default_rng(0).beta(5, 2, 50_000)).statistics
    assert 0.93 <= coverage(population, mean, size, 2000) <= 0.97


@pytest.mark.parametrize("test", ["bootstrap", "randomization"])
@pytest.mark.parametrize("size", [10, 100])
@pytest.mark.lengthy
def test_equal_systems_are_seldom_called_different(test, size):
    first, second = (sample(np.random.default_rng(seed).beta(5, 2, 5000)).statistics for seed in (1, 2))
    assert false_alarms(first, second, mean, size, test, 3000) <= 0.06


@needs_data
@pytest.mark.slow
@pytest.mark.parametrize("name", ["bleu", "chrf", "ter"])
def test_coverage_and_false_alarms_on_real_segments(name, record_property):
    references = [(text,) for text in lines(wmt(22, "references", "de-en")[0])]
    first, second = (statistics(name, lines(path), references) for path in wmt(22, "system-outputs", "de-en")[:2])
    score = scale(name).score
    covered = [float(coverage(first, score, size, 2000)) for size in (100, 500)]
    alarms = [false_alarms(first, second, score, 100, test, 3000) for test in ("bootstrap", "randomization")]
    record_property(name, (covered, alarms))
    assert 0.93 <= min(covered) <= max(covered) <= 0.97
    assert max(alarms) <= 0.06


@pytest.mark.parametrize("test", ["bootstrap", "randomization"])
def test_p_values_and_intervals_agree_with_the_paired_t_test(test):
    random = np.random.default_rng(3)
    first = random.normal(size=400)
    second = first + random.normal(0.08, 1, 400)
    found, oracle = differences([[sample(first), sample(second)]], [(0, 1)], test)[0][0], stats.ttest_rel(first, second)
    assert found.delta == pytest.approx(first.mean() - second.mean())
    assert found.p == pytest.approx(oracle.pvalue, abs=0.015)
    assert found.ci == pytest.approx(oracle.confidence_interval(), abs=0.005)


@pytest.mark.parametrize("test", ["bootstrap", "randomization"])
def test_identical_systems_get_p_1(test):
    same = sample(np.random.default_rng(0).random(50))
    found = differences([[same, same]], [(0, 1)], test)[0][0]
    assert (found.delta, found.p, found.p_adjusted, found.ci) == (0, 1, 1, (0, 0))


def test_three_segments_cannot_be_significant():
    assert differences([[sample([1, 1, 1]), sample([0, 0, 0])]], [(0, 1)])[0][0].p == 0.25


def test_the_seed_decides_the_interval():
    values = [sample(np.arange(30.0) ** 2)]
    assert intervals(values, seed=1) == intervals(values, seed=1) != intervals(values, seed=2)
    assert intervals([sample([0.5])]) == [None]


def test_holm_on_a_case_worked_out_on_paper():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_ranks_are_ranges_within_a_cluster():
    noise = np.random.default_rng(0).normal(size=(4, 300))
    noise -= noise.mean(axis=1, keepdims=True)
    samples = [sample(row + level) for row, level in zip(noise, (0, 2, 1.01, 1), strict=True)]
    found = differences([samples], [(a, b) for a in range(4) for b in range(a)])[0]
    for higher, expected in (
        (True, [(4, 4, 3), (1, 1, 1), (2, 3, 2), (2, 3, 2)]),
        (False, [(1, 1, 1), (4, 4, 3), (2, 3, 2), (2, 3, 2)]),
    ):
        ranks = rank_systems([each.value for each in samples], found, higher)
        assert [(rank.best, rank.worst, rank.cluster) for rank in ranks] == expected


@pytest.mark.parametrize("size", [4, 10, 100])
def test_the_widening_is_students(size):
    assert widening(size) == pytest.approx(
        stats.t.ppf(0.975, size - 1) / 1.959964 * (size / (size - 1)) ** 0.5, rel=0.01
    )


@pytest.mark.parametrize("count", [0, 3, 20])
def test_proportions_get_wilsons_interval(count):
    assert proportion_interval(count, 20) == pytest.approx(stats.binomtest(count, 20).proportion_ci(method="wilson"))
