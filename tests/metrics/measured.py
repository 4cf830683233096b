"""Per-segment statistics and corpus scores for plain lists of text."""

from babelgap.engines.hub import Pins
from babelgap.evaluation.batches import Hypothesis, score_together
from babelgap.languages import Pair, language
from babelgap.records import Output, Segment
from babelgap.scorers.base import Shared
from babelgap.scorers.registry import scorer_class, scorer_names


def scale(name):
    return scorer_class(name, {}).scale


def measurer(names, target="en", **settings):
    """A function from systems, each a list of (segment, text), to their statistics. It keeps its models."""
    pair, shared = Pair(language("la"), language(target)), Shared(Pins())
    kinds = {name: scorer_class(name, {}) for name in scorer_names(names)}
    scorers = {name: kind(kind.Options(**settings), pair, shared) for name, kind in kinds.items()}

    def statistics_of(systems):
        hypotheses = [
            [Hypothesis(segment, text, Output(segment.id, text, text, ()), {}) for segment, text in system]
            for system in systems
        ]
        found = score_together(scorers, hypotheses)
        return [{name: results.statistics for name, results in system.items()} for system in found]

    return statistics_of


def statistics(name, hypotheses, references, target="en", sources=None, **settings):
    """`references` holds a tuple for each segment."""
    sources = sources or [None] * len(hypotheses)
    segments = [Segment(str(n), *texts) for n, texts in enumerate(zip(sources, references, strict=True))]
    return measurer([name], target, **settings)([list(zip(segments, hypotheses, strict=True))])[0][name]


def corpus_score(name, *texts, **options):
    return float(scale(name).score(statistics(name, *texts, **options).sum(axis=0)))


def segment_scores(name, *texts, **options):
    return scale(name).segment_scores(statistics(name, *texts, **options))
