"""Every metric of a contest held against its human scores, with intervals, and against each other."""

import logging
import math
from itertools import combinations
from typing import cast

import numpy as np

from babelgap.arrays import Floats
from babelgap.errors import InputError
from babelgap.evaluation.contests import Contest
from babelgap.results import AgreementReport, Comparison, Interval, MetricAgreement
from babelgap.scorers.human_scores import HUMAN
from babelgap.stats.agreement import MEASURES, Scored, TieCalibration, measures
from babelgap.stats.bootstrap import INTERVAL_RESAMPLES, interval_of, widening
from babelgap.stats.scales import Scale
from babelgap.stats.scores import documents_of
from babelgap.stats.significance import holm

_TESTED = ("pairwise_accuracy", "soft_pairwise_accuracy", "segment_accuracy")
logger = logging.getLogger("babelgap")


def agreement_of(contest: Contest) -> AgreementReport:
    """On the segments that people and every metric have scored for every system."""
    human = next(scale for scale in contest.scales if scale.name == HUMAN)
    contest = contest.within(np.flatnonzero(_has_scored(contest, human)).tolist())
    scales = [
        scale
        for scale in contest.scales
        if scale != human and 2 * _has_scored(contest, scale).sum() > len(contest.segments)
    ]
    for scale in (scale for scale in contest.scales if scale != human and scale not in scales):
        logger.warning("%s is not held against people: it has scored too few of the rated segments.", scale.name)
    contest = contest.within(
        np.flatnonzero(np.all([_has_scored(contest, s) for s in (human, *scales)], axis=0)).tolist()
    )
    if not scales or len(contest.statistics) < 2 or len(contest.segments) < 2:
        raise InputError("Agreement needs a metric, two systems, and two segments that are rated for all of them.")
    people, *metrics = (
        Scored(scale, np.stack([own[scale] for own in contest.statistics.values()], axis=1))
        for scale in (human, *scales)
    )
    documents, everything = documents_of(contest.segments), np.arange(len(contest.segments))
    numbers = everything if documents is None else documents
    units = [np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)]
    chosen = np.random.default_rng(contest.seed).integers(len(units), size=(INTERVAL_RESAMPLES, len(units)))
    draws = [everything, *(np.concatenate([units[number] for number in row]) for row in chosen)]
    found = dict(zip(scales, measures(metrics, people, draws, contest.seed).transpose(1, 2, 0), strict=True))
    rows = [
        {"metric": scale.name, "label": scale.label}
        | {name: None if np.isnan(values[0]) else float(values[0]) for name, values in zip(MEASURES, own, strict=True)}
        | {"tie_threshold": TieCalibration(metric, people).best(np.ones(len(everything)))[1]}
        | {"ci": {name: _interval(values, len(units)) for name, values in zip(MEASURES, own, strict=True)}}
        for metric, (scale, own) in zip(metrics, found.items(), strict=True)
    ]
    return AgreementReport(
        metrics=cast(list[MetricAgreement], rows),
        comparisons=[row for name in _TESTED for row in _tests(found, name, len(units), len(everything))],
        systems=contest.among(list(contest.statistics), [human]).compare()["ranks"],
        segments=len(everything),
        pairs=people.gaps.shape[1],
        resampled="segment" if documents is None else "document",
    )


def _has_scored(contest: Contest, scale: Scale) -> Floats:
    return np.asarray(~np.isnan([own[scale][:, 0] for own in contest.statistics.values()]).any(axis=0))


def _interval(values: Floats, size: int) -> Interval:
    """Of the first, from the others. Resampling lowers agreement, which could leave the first outside."""
    if np.isnan(values[0]) or np.isnan(values[1:]).all():
        return None
    low, high = interval_of(values[1:][~np.isnan(values[1:])], size)
    return [min(low, float(values[0])), max(high, float(values[0]))]


def _tests(found: dict[Scale, Floats], measure: str, size: int, segments: int) -> list[Comparison]:
    """A paired bootstrap, for each pair of metrics with the better first."""
    rows, place = list[Comparison](), MEASURES.index(measure)
    for a, b in combinations(sorted(found, key=lambda scale: -found[scale][place, 0]), 2):
        deltas = found[a][place] - found[b][place]
        # A lead that shrinks in the resamples counts only for what is left of it.
        lead, error = min(deltas[0], deltas[1:].mean()), deltas[1:].std() * widening(size)
        # From the normal curve, because no count of so few resamples could stay under 0.05 once adjusted.
        p = 1.0 if lead <= 0 else max(2.0 ** (1 - size), math.erfc(lead / (error * 2**0.5)) if error else 0)
        known = {"delta": float(deltas[0]), "ci": _interval(deltas, size), "p": float(p), "segments": segments}
        rows.append(cast(Comparison, {"a": a.name, "b": b.name, "metric": measure} | known))
    return [row | {"p_adjusted": p} for row, p in zip(rows, holm([row["p"] for row in rows]), strict=True)]
