"""A system's scores, problems and slices, from what the stages kept."""

import logging
from collections.abc import Sequence
from typing import Any

from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.subjects import Subject
from babelgap.records import Output
from babelgap.scorers.base import Evaluated
from babelgap.stats.scores import documents_of, scores_of, slices_of, take
from babelgap.text.cleaning.problems import count_problems
from babelgap.text.cleaning.replies import CLEANING_VERSION
from babelgap.version import __version__


def scored_places(outputs: Sequence[Output], exclude_refusals: bool) -> list[int]:
    """A segment that recorded outputs lack was never put to the model, so it cannot count against it."""
    left_out = {"missing", "refusal"} if exclude_refusals else {"missing"}
    return [place for place, output in enumerate(outputs) if left_out.isdisjoint(output.problems)]


def summarise(
    evaluator: Evaluator,
    subject: Subject,
    columns: Sequence[str],
    context: Sequence[str] = (),
    shown: bool | None = None,
) -> dict[str, Any]:
    """With whatever could be measured. `context` goes into the signatures; `shown` is whether the model saw any."""
    settings, outputs, scorers = (
        evaluator.settings,
        subject.outputs(evaluator.key(subject)) or [],
        evaluator.scorers(subject),
    )
    found = {name: results for name in scorers if (results := evaluator.results(subject, name))}
    places, scales = scored_places(outputs, settings.exclude_refusals), settings.scales
    cleaned = take({scales[n]: r.statistics for n, r in found.items() if r.statistics is not None}, places)
    raw = take({scales[n]: r.raw_statistics for n, r in found.items() if r.raw_statistics is not None}, places)
    segments = [subject.segments[place] for place in places]
    counts = {len(segment.references) for segment in segments}
    start = f"nrefs:{counts.pop() if len(counts) == 1 else 'var'}"
    end = [
        *context,
        *["tags:removed"] * subject.segments[0].has_tags,
        *["refusals:excluded"] * settings.exclude_refusals,
        f"babelgap:{__version__}",
    ]

    def signatures(clean: bool) -> dict[str, str]:
        last = f"clean:{CLEANING_VERSION if clean else 'no'}"
        return {n: "|".join((start, f"{s.signature}|scorer:{s.version}", *end, last)) for n, s in scorers.items()}

    documents = documents_of(segments)
    scores = scores_of(cleaned, signatures(settings.clean), settings.seed, documents)
    for scale in (scale for scale in cleaned if places and scale.name not in scores and scale.measures_quality):
        logging.getLogger("babelgap").warning("%s: %s has scored none of its segments.", subject.title, scale.name)
    evidence = {n: [r.evidence[place] for place in places] for n, r in found.items() if r.evidence is not None}
    evaluated = Evaluated(segments, [outputs[place] for place in places], cleaned, evidence, shown, settings.seed)
    return {
        "segments": len(places),
        "scores": scores,
        "raw_scores": scores_of(raw, signatures(False), settings.seed, documents) if settings.clean else scores,
        "metrics": {name: scale.info for name, scale in scales.items() if name in scorers},
        "problems": count_problems(outputs, subject.pair.target, subject.segments[0].source is not None),
        "slices": slices_of(cleaned, signatures(settings.clean), segments, columns, settings.seed),
    } | {
        name: scorers[name].summary(evaluated) if name in found else None
        for name in settings.scorers
        if name not in scales and evaluator.scorer(subject.pair, name).summarises
    }
