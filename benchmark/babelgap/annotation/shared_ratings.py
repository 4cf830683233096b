"""People's scores of the segments that were rated for every system, to hold the metrics against."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from babelgap.errors import InputError
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.inputs.systems import SystemOutputs
from babelgap.scorers.base import for_mean
from babelgap.scorers.human_scores import HumanScores

logger = logging.getLogger("babelgap")

ScoresBySystem = dict[str, dict[str, float]]  # and then by the id of a segment


def shared_ratings(human: HumanScores, systems: Sequence[SystemOutputs], corpus: str) -> ScoresBySystem:
    """Give each rated system's scores, on the segments that all the rated systems have a score for."""
    ratings = {system.name: _ratings_of(human, system, corpus) for system in systems}
    rated = {name: scores for name, scores in ratings.items() if scores}
    if len(rated) <= 1:
        raise InputError(
            f"{human.path} rates fewer than two of {', '.join(ratings)}. Check the pair and the ids, "
            f"and name each file for its system: {', '.join(human.systems)}."
        )
    unrated = [name for name in ratings if name not in rated]
    if unrated:
        logger.warning("%s has no score for %s. They are left out.", human.path, ", ".join(unrated))
    shared = set.intersection(*map(set, rated.values()))
    if len(shared) <= 1:
        raise InputError(
            f"{human.path} has fewer than two segments that are rated for every system. Leave some systems out."
        )
    most = max(map(len, rated.values()))
    if len(shared) < most:
        logger.warning("Using the %d segments that are rated for every system. One has %d.", len(shared), most)
    return {name: {id: scores[id] for id in shared} for name, scores in rated.items()}


def _ratings_of(human: HumanScores, system: SystemOutputs, corpus: str) -> dict[str, float]:
    scores = human.of(system.name, corpus, system.pair, system.segments, [text or "" for text in system.texts])
    return {segment.id: score for segment, score in zip(system.segments, scores, strict=True) if score is not None}


def with_ratings(paired: PairedSystems, human: HumanScores, ratings: ScoresBySystem) -> PairedSystems:
    """Add people's scores to the systems as one more metric, in place of any that they have."""
    statistics = {}
    for name, by_scale in paired.statistics.items():
        metrics = {scale: rows for scale, rows in by_scale.items() if scale.name != human.scale.name}
        scores = [ratings[name].get(output.id) for output in paired.outputs[name]]
        statistics[name] = metrics | {human.scale: for_mean(scores)}
    return replace(paired, statistics=statistics)
