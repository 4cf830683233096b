"""Every metric of some systems held against their human scores, with intervals, and against each other."""

import logging
import math
from itertools import combinations
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from babelgap.arrays import Floats, Integers
from babelgap.errors import InputError
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.results import AgreementReport, Comparison, Interval, MetricAgreement
from babelgap.scorers.human_scores import HUMAN
from babelgap.stats.agreement import MEASURES, SystemSegmentScores, TieCalibration, measures
from babelgap.stats.bootstrap import ANY_VALUE, INTERVAL_RESAMPLES, Bounds, interval_of, widening
from babelgap.stats.scales import Scale
from babelgap.stats.scores import documents_of
from babelgap.stats.significance import holm

_TESTED_MEASURES = ("pairwise_accuracy", "soft_pairwise_accuracy", "segment_accuracy")
logger = logging.getLogger("babelgap")


def agreement_of(paired: PairedSystems) -> AgreementReport:
    """Measure how well each metric agrees with people, and test which metrics agree better than others.

    It uses the segments that people and every metric have scored for every system.
    """
    human = next(scale for scale in paired.scales if scale.name == HUMAN)
    rated = _scored_by_all(paired, [human])
    scales = _metrics_with_enough_scores(rated, human)
    shared = _scored_by_all(rated, [human, *scales])
    segment_count = len(shared.segments)
    if not scales or len(shared.statistics) <= 1 or segment_count <= 1:
        raise InputError("Agreement needs a metric, two systems, and two segments that are rated for all of them.")

    people = _scores_of(shared, human)
    metrics = [_scores_of(shared, scale) for scale in scales]
    documents = documents_of(shared.segments)
    units = _resampling_units(documents, segment_count)
    # The first draw is the segments as they are. It gives each figure, and the resamples give its interval.
    draws = [np.arange(segment_count), *_resamples(units, shared.seed)]
    by_metric_measure_and_draw = measures(metrics, people, draws, shared.seed).transpose(1, 2, 0)
    values = dict(zip(scales, by_metric_measure_and_draw, strict=True))

    comparisons = []
    for measure in _TESTED_MEASURES:
        comparisons += _tests_of_metrics(values, measure, len(units), segment_count)
    by_people_only = shared.with_systems(list(shared.statistics), [human])
    return AgreementReport(
        metrics=[_metric_agreement(metric, people, values[metric.scale], len(units)) for metric in metrics],
        comparisons=comparisons,
        systems=by_people_only.compare()["ranks"],
        segments=segment_count,
        pairs=people.gaps.shape[1],
        resampled="segment" if documents is None else "document",
    )


def _is_scored(paired: PairedSystems, scale: Scale) -> NDArray[np.bool_]:
    """Tell for each segment whether the metric has scored it for every system."""
    is_unscored = np.isnan([statistics[scale][:, 0] for statistics in paired.statistics.values()])
    return np.asarray(~is_unscored.any(axis=0))


def _scored_by_all(paired: PairedSystems, scales: list[Scale]) -> PairedSystems:
    """Keep the segments that each of these metrics has scored for every system."""
    is_kept = np.all([_is_scored(paired, scale) for scale in scales], axis=0)
    return paired.with_segments(np.flatnonzero(is_kept).tolist())


def _metrics_with_enough_scores(rated: PairedSystems, human: Scale) -> list[Scale]:
    """Give the metrics that have scored more than half of the rated segments, and warn of the others."""
    scales = []
    for scale in rated.scales:
        if scale == human:
            continue
        if _is_scored(rated, scale).sum() > len(rated.segments) / 2:
            scales.append(scale)
        else:
            logger.warning("%s is not held against people: it has scored too few of the rated segments.", scale.name)
    return scales


def _scores_of(paired: PairedSystems, scale: Scale) -> SystemSegmentScores:
    """Gather one metric's statistics in one array, by segment and then by system."""
    by_system = [statistics[scale] for statistics in paired.statistics.values()]
    return SystemSegmentScores(scale, np.stack(by_system, axis=1))


def _resampling_units(documents: Integers | None, segment_count: int) -> list[Integers]:
    """Give the places of the segments that are drawn together: each document's, or else each segment alone."""
    unit_of_segment = np.arange(segment_count) if documents is None else documents
    return [np.flatnonzero(unit_of_segment == unit) for unit in range(unit_of_segment.max() + 1)]


def _resamples(units: list[Integers], seed: int) -> list[Integers]:
    """Draw whole units with replacement, and give the places of the segments in each bootstrap resample."""
    drawn_units = np.random.default_rng(seed).integers(len(units), size=(INTERVAL_RESAMPLES, len(units)))
    return [np.concatenate([units[unit] for unit in resample]) for resample in drawn_units]


def _metric_agreement(
    metric: SystemSegmentScores, people: SystemSegmentScores, values: Floats, unit_count: int
) -> MetricAgreement:
    """Report one metric's agreement with people.

    `values` has a row for each measure. Its first column is the observed value, and the rest are from resamples of
    `unit_count` documents or segments.
    """
    agreement: dict[str, Any] = {"metric": metric.scale.name, "label": metric.scale.label}
    intervals = {}
    for measure, by_draw in zip(MEASURES, values, strict=True):
        observed = float(by_draw[0])
        agreement[measure] = None if math.isnan(observed) else observed
        least = 0.0 if measure.endswith("accuracy") else -1.0  # the others are correlations
        intervals[measure] = _interval(by_draw, unit_count, within=(least, 1.0))
    every_segment_once = np.ones(len(people.statistics))
    _, tie_threshold = TieCalibration(metric, people).best(every_segment_once)
    agreement["tie_threshold"] = tie_threshold
    agreement["ci"] = intervals
    return cast(MetricAgreement, agreement)


def _interval(by_draw: Floats, unit_count: int, within: Bounds = ANY_VALUE) -> Interval:
    """Give the 95% interval of the first value, which was observed, from the others, which were resampled."""
    observed = float(by_draw[0])
    resampled = by_draw[1:]
    is_defined = ~np.isnan(resampled)
    if math.isnan(observed) or not is_defined.any():
        return None
    low, high = interval_of(resampled[is_defined], unit_count, within)
    # Resampling lowers agreement, which could leave the observed value outside.
    return [min(low, observed), max(high, observed)]


def _tests_of_metrics(
    values: dict[Scale, Floats], measure: str, unit_count: int, segment_count: int
) -> list[Comparison]:
    """Test each pair of metrics on one measure of agreement, by a paired bootstrap. The better of a pair is its `a`."""
    by_draw = {scale.name: rows[MEASURES.index(measure)] for scale, rows in values.items()}
    best_first = sorted(by_draw, key=lambda name: -by_draw[name][0])
    tests: list[dict[str, Any]] = []
    for a, b in combinations(best_first, 2):
        leads = by_draw[a] - by_draw[b]
        tests.append(
            {
                "a": a,
                "b": b,
                "metric": measure,
                "delta": float(leads[0]),
                "ci": _interval(leads, unit_count),
                "p": _p_value(leads, unit_count),
                "segments": segment_count,
            }
        )
    for test, p_adjusted in zip(tests, holm([test["p"] for test in tests]), strict=True):
        test["p_adjusted"] = p_adjusted
    return cast(list[Comparison], tests)


def _p_value(leads: Floats, unit_count: int) -> float:
    """Give the two-sided p of one metric's lead over another. The first lead was observed, and the others resampled."""
    resampled = leads[1:]
    # A lead that shrinks in the resamples counts only for what is left of it.
    lead = min(leads[0], resampled.mean())
    if lead <= 0:
        return 1.0
    # This is the chance that every unit favours the same side, and no evidence can be stronger than that.
    least_p = 2.0 ** (1 - unit_count)
    standard_error = resampled.std() * widening(unit_count)
    if not standard_error:
        return least_p
    # From the normal curve, because no count of so few resamples could stay under 0.05 once adjusted.
    return max(least_p, math.erfc(lead / (standard_error * math.sqrt(2))))
