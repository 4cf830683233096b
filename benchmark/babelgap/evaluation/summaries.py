"""A system's scores, problems and slices, from what the stages kept."""

import logging
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from babelgap.evaluation.bias_slices import add_bias_rates
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.records import Output, Segment
from babelgap.results import ErrorTypes, SystemScores, UnitCounts
from babelgap.scorers.base import Evaluated
from babelgap.scorers.registry import FINDING_TYPES
from babelgap.stats.scores import Statistics, documents_of, scores_of, slices_of, statistics_at
from babelgap.text.cleaning.problems import count_problems
from babelgap.text.cleaning.replies import CLEANING_VERSION
from babelgap.version import __version__

logger = logging.getLogger("babelgap")

_NEEDS_STRONGER_MODEL = "A wrong word or a poor style is found only by a judge or by XCOMET."


def scored_places(outputs: Sequence[Output], exclude_refusals: bool) -> list[int]:
    """Find the segments that count. One that recorded outputs lack was never put to the model, so it does not."""
    left_out = {"missing", "refusal"} if exclude_refusals else {"missing"}
    return [place for place, output in enumerate(outputs) if left_out.isdisjoint(output.problems)]


def system_scores(system: EvaluatedSystem, units: UnitCounts | None, by: Sequence[str] = ()) -> SystemScores:
    """Sum up a user's own system, as `score`, `errors` and `bias detect` report it. `by` are columns to slice by."""
    summary = {"name": system.title, "pair": str(system.pair)} | summarise(system, by)
    if not system.settings.clean:
        del summary["raw_scores"]
    if not by:
        del summary["slices"]
    if units:
        present = (output for output in system.outputs if "missing" not in output.problems)
        summary["units"] = units | {"untranslated": [output.id for output in present if not output.is_translation]}
    return cast(SystemScores, summary)


def summarise(
    system: EvaluatedSystem,
    columns: Sequence[str],
    provenance: Sequence[str] = (),
    context_shown: bool | None = None,
) -> dict[str, Any]:
    """Sum up whatever could be measured of a system, also within each value of some columns.

    `provenance` names the data and the model, for the signatures.
    """
    settings = system.settings
    places = scored_places(system.outputs, settings.exclude_refusals)
    segments = [system.segments[place] for place in places]
    documents = documents_of(segments)
    statistics = statistics_at(system.statistics, places)
    signatures = _signatures(system, segments, provenance, settings.clean)
    scores = scores_of(statistics, signatures, settings.seed, documents)
    for scale in statistics:
        if places and scale.measures_quality and scale.name not in scores:
            logger.warning("%s: %s has scored none of its segments.", system.title, scale.name)
    summary: dict[str, Any] = {
        "segments": len(places),
        "scores": scores,
        "raw_scores": scores,
        "metrics": {name: scale.info for name, scale in settings.scales.items() if name in system.scorers},
        "problems": count_problems(system.outputs, system.pair.target, system.segments[0].source is not None),
        "slices": slices_of(statistics, signatures, segments, columns, settings.seed),
    }
    if "bias" in system.results:
        checks = [system.evidence_at("bias", place) for place in places]
        add_bias_rates(summary["slices"], segments, [system.outputs[place] for place in places], checks, settings.seed)
    if any(name in settings.scorers for name in FINDING_TYPES):
        summary["error_types"] = _error_types(system)
    other_side = statistics_at(_other_side_of_cleaning(system), places)
    other_signatures = _signatures(system, segments, provenance, not settings.clean)
    other_scores = scores_of(other_side, other_signatures, settings.seed, documents)
    if settings.clean:
        summary["raw_scores"] = other_scores
    elif other_scores:
        summary["cleaned_scores"] = other_scores
    return summary | _summaries_of_scorers(system, places, statistics, context_shown)


def _error_types(system: EvaluatedSystem) -> ErrorTypes:
    """Name the types of finding that were looked for, and each of the others with the reason, so silence is no pass."""
    checked = []
    unchecked = {}
    for name in FINDING_TYPES:
        if name in system.unread:
            unchecked[name] = system.unread[name]
        elif name not in system.scorers:
            unchecked[name] = _NEEDS_STRONGER_MODEL if name == "mistranslation" else "Not asked for."
        elif _has_checked_any(system, name):
            checked.append(name)
        else:
            unchecked[name] = "No segment could be checked."
    return ErrorTypes(checked=checked, unchecked=unchecked)


def _has_checked_any(system: EvaluatedSystem, name: str) -> bool:
    results = system.results.get(name)
    return results is not None and any(map(results.has_checked, range(len(system.segments))))


def _other_side_of_cleaning(system: EvaluatedSystem) -> Statistics:
    """Give the raw statistics beside cleaned scores. Beside raw scores, give the cleaned ones that differ."""
    statistics = {}
    for name, results in system.results.items():
        raw = results.raw_statistics
        cleaned = results.cleaned_statistics
        if raw is not None:
            statistics[system.settings.scales[name]] = raw
        elif cleaned is not None and not np.array_equal(cleaned, np.asarray(results.statistics), equal_nan=True):
            statistics[system.settings.scales[name]] = cleaned
    return statistics


def _signatures(
    system: EvaluatedSystem, segments: Sequence[Segment], provenance: Sequence[str], quality_cleaned: bool
) -> dict[str, str]:
    """Write each scorer's signature, which says all that a reader needs to reproduce its score."""
    reference_counts = {len(segment.references) for segment in segments}
    references = reference_counts.pop() if len(reference_counts) == 1 else "var"
    shared = list(provenance)
    if system.segments[0].has_tags:
        shared.append("tags:removed")
    if "aligned_by" in system.segments[0].metadata:
        shared.append(f"aligned:{system.segments[0].metadata['aligned_by']}")
    if system.settings.exclude_refusals:
        shared.append("refusals:excluded")
    shared.append(f"babelgap:{__version__}")
    signatures = {}
    for name, scorer in system.scorers.items():
        cleaning = CLEANING_VERSION if quality_cleaned or not scorer.measures_quality else "no"
        method = [str(scorer.signature)]
        if earlier := [other for other in scorer.after if other in system.scorers]:
            method.append(f"after:{','.join(earlier)}")
        parts = (f"nrefs:{references}", *method, f"scorer:{scorer.version}", *shared, f"clean:{cleaning}")
        signatures[name] = "|".join(parts)
    return signatures


def _summaries_of_scorers(
    system: EvaluatedSystem, places: Sequence[int], statistics: Statistics, context_shown: bool | None
) -> dict[str, object]:
    """Have each scorer with no scale, such as the bias detector, sum up its own evidence. One that failed gets None."""
    evidence = {
        name: [results.evidence[place] for place in places]
        for name, results in system.results.items()
        if results.evidence is not None
    }
    evaluated = Evaluated(
        segments=[system.segments[place] for place in places],
        outputs=[system.outputs[place] for place in places],
        statistics=statistics,
        evidence=evidence,
        context_shown=context_shown,
        seed=system.settings.seed,
    )
    return {
        name: scorer.summary(evaluated) if name in system.results else None
        for name, scorer in system.scorers.items()
        if not scorer.scale and scorer.summarises
    }
