"""Users' own systems against each other, on the segments that they share."""

import logging
from collections import Counter
from collections.abc import Hashable, Sequence

from babelgap.errors import InputError
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.inputs.systems import SystemOutputs
from babelgap.stats.scores import statistics_at
from babelgap.text.cleaning.normalising import plain

logger = logging.getLogger("babelgap")


def shared_places(systems: Sequence[SystemOutputs]) -> list[list[int]]:
    """Find each system's places of the segments that all of them have translated, in the first system's order."""
    if len(systems) <= 1:
        raise InputError("A comparison needs two systems or more. Give a file for each.")
    pairs = sorted({str(system.pair) for system in systems})
    if len(pairs) > 1:
        raise InputError(f"Systems are compared in one direction. Choose one with --pair: {', '.join(pairs)}.")
    indexes = [_places_by_texts(system) for system in systems]
    shared = [key for key in indexes[0] if all(key in index for index in indexes)]
    if not shared:
        raise InputError("The systems share no segment: no source and reference is in every table. Check the files.")
    if any(len(index) > len(shared) for index in indexes):
        counts = ", ".join(f"{system.name} has {len(system.segments)}" for system in systems)
        logger.warning("Comparing on the %d segments that all systems share (%s).", len(shared), counts)
    return [[index[key] for key in shared] for index in indexes]


def _places_by_texts(system: SystemOutputs) -> dict[Hashable, int]:
    """Know each translated segment by its source and references, because a table may have lost or reordered rows."""
    occurrences: Counter[Hashable] = Counter()
    places: dict[Hashable, int] = {}
    for place, segment in enumerate(system.segments):
        texts = tuple(map(plain, (segment.source or "", *segment.references)))
        if system.texts[place] is not None:
            places[texts, occurrences[texts]] = place
        occurrences[texts] += 1
    return places


def paired_systems_of(systems: Sequence[EvaluatedSystem], places: Sequence[Sequence[int]]) -> PairedSystems:
    """Set the systems against each other at their `shared_places`, on the metrics that all of them have."""
    first = systems[0]
    common = [scale for scale in first.statistics if all(scale in system.statistics for system in systems)]
    statistics = {}
    outputs = {}
    for system, system_places in zip(systems, places, strict=True):
        statistics[system.title] = statistics_at({scale: system.statistics[scale] for scale in common}, system_places)
        scored_outputs = system.scored_outputs
        outputs[system.title] = [scored_outputs[place] for place in system_places]
    paired = PairedSystems([first.segments[place] for place in places[0]], statistics, outputs, first.settings.seed)
    for name in sorted(first.scorers.keys() - {scale.name for scale in paired.scored_scales}):
        logger.warning("%s is left out: it has no segment's score for every system.", name)
    return paired
