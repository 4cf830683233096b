"""Per-segment statistics and corpus scores for plain lists of text."""

from babelgap.engines.hub import Pins
from babelgap.evaluation.batches import measure
from babelgap.languages import language
from babelgap.records import Segment
from babelgap.scorers.registry import Metrics
from babelgap.scorers.settings import Scoring
from babelgap.stats.formulas import FORMULAS


def statistics(name, hypotheses, references, target="en", sources=None, **settings):
    """`references` holds a tuple for each segment."""
    sources = sources or [None] * len(hypotheses)
    segments = [Segment(str(n), *texts) for n, texts in enumerate(zip(sources, references, strict=True))]
    metrics = Metrics([name], Scoring(**settings), Pins()).for_target(language(target))
    return measure(metrics, [list(zip(segments, hypotheses, strict=True))])[0][name]


def corpus_score(name, *texts, **options):
    return float(FORMULAS[name].score(statistics(name, *texts, **options).sum(axis=0)))


def segment_scores(name, *texts, **options):
    return FORMULAS[name].segment_scores(statistics(name, *texts, **options)).tolist()
