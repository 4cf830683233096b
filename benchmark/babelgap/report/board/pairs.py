"""What the site shows of any two models: the figures of `compare --explain`, for every metric of a direction.

Tests and words are lists without keys, and models are given by their place in `models`, which keeps the file small.
site/pairs.js reads them.
"""

from itertools import combinations
from typing import Any

import numpy as np

from babelgap.arrays import Integers
from babelgap.evaluation.explanations import PartScores, slice_parts, slices_of, swap_gains
from babelgap.evaluation.matched_words import MatchedWords
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.report.board.collection import MergedRuns
from babelgap.report.comparisons import interval_to_show, method_of
from babelgap.report.latex import frame_for_page
from babelgap.results import CompareReport, Comparison
from babelgap.stats.comparisons import is_significant, shared_scores
from babelgap.stats.scales import Scale

_P_DECIMALS = 4
_COSTLIEST = 50  # segments for each pair, which fill two pages


def pair_data(collection: MergedRuns, direction: str) -> dict[str, Any]:
    """Give the site's data on every pair of a direction's models. A pair is in it once: the page turns it round."""
    models = [entry.cell["model"] for entry in collection.boards[direction]]
    pairings = collection.pairings[direction]
    corpus = collection.boards[direction][0].stored.segments
    place_by_id = {segment.id: place for place, segment in enumerate(corpus)}
    metrics = {}
    for name, paired in pairings.items():
        report = collection.comparisons[direction][name]
        if report["comparisons"]:
            metrics[name] = _metric_data(paired, report, models) | {"wins": _wins(paired, models)}
            if collection.texts:
                metrics[name] |= _segments_data(paired, models, place_by_id)
    words = []
    if pairings and collection.texts:
        with_most_models = next(iter(pairings.values()))
        words = _words_data(with_most_models, models)
    labels = [part["label"] for metric in metrics.values() for part in metric["parts"]]
    return {"models": models, "metrics": metrics, "words": words, "latex": frame_for_page([*models, *labels])}


def _metric_data(paired: PairedSystems, report: CompareReport, models: list[str]) -> dict[str, Any]:
    """Give one metric's scores and tests: on all segments first, and then in each domain and band of lengths."""
    (scale,) = paired.scales
    whole = PartScores("all", scale.label, shared_scores(paired.statistics, scale), report["comparisons"])
    parts = [whole, *slice_parts(paired, scale)]
    return {
        "method": method_of(report, whole.tests[0]["segments"]),
        "parts": [_part_data(part, scale, models) for part in parts],
    }


def _wins(paired: PairedSystems, models: list[str]) -> list[Any]:
    """Count, for each pair of models, the segments in which the first is better, as good, and worse."""
    (scale,) = paired.scales
    sign = 1 if scale.higher_is_better else -1
    scores = {
        model: sign * np.array(scale.segment_scores(by_scale[scale]), float).round(scale.decimals)
        for model, by_scale in paired.statistics.items()
    }
    counts = []
    for a, b in combinations(scores, 2):
        lead = scores[a] - scores[b]
        outcomes = [int(np.count_nonzero(each)) for each in (lead > 0, lead == 0, lead < 0)]
        counts.append([models.index(a), models.index(b), *outcomes])
    return counts


def _segments_data(paired: PairedSystems, models: list[str], place_by_id: dict[str, int]) -> dict[str, Any]:
    """Give the places of each slice and, for a metric of quality, of the costliest segments."""
    (scale,) = paired.scales
    # The page counts places in the whole corpus, of which the models may share only a part.
    in_corpus = np.array([place_by_id[segment.id] for segment in paired.segments])
    slices = {}
    for groups in slices_of(paired).values():
        for label, places in groups.items():
            slices[label] = in_corpus[places].tolist()
    # A rate weighs all segments alike, so none costs more than another.
    costliest = _costliest(paired, models, in_corpus) if scale.measures_quality else {}
    return {"costliest": costliest, "slices": slices}


def _costliest(paired: PairedSystems, models: list[str], in_corpus: Integers) -> dict[str, list[int]]:
    """Give the places that cost each model most against each other one, worst first."""
    (scale,) = paired.scales
    names = list(paired.statistics)
    costliest = {}
    for loser in names:
        for other, gains in zip(names, swap_gains(paired, scale, loser, names), strict=True):
            largest_first = np.argsort(-gains, kind="stable")[:_COSTLIEST]
            losses = largest_first[gains[largest_first] > 0]
            costliest[f"{models.index(loser)} {models.index(other)}"] = in_corpus[losses].tolist()
    return costliest


def _part_data(part: PartScores, scale: Scale, models: list[str]) -> dict[str, Any]:
    """Give the scores and tests on some segments, rounded as they are shown. A model without a score there has None."""
    scores = {model: round(score, scale.decimals) for model, score in part.scores.items()}
    return {
        "kind": part.kind,
        "label": part.label,
        "segments": part.tests[0]["segments"],
        "scores": [scores.get(model) for model in models],
        "tests": [_test_data(test, scale, models) for test in part.tests],
    }


def _test_data(test: Comparison, scale: Scale, models: list[str]) -> list[Any]:
    """Pack a test as its two models, their difference, its interval, the adjusted p, and a significant one's sign."""
    interval = interval_to_show(scale, test)
    if interval:
        interval = [round(end, scale.decimals) for end in interval]
    return [
        models.index(test["a"]),
        models.index(test["b"]),
        round(test["delta"], scale.decimals),
        interval,
        round(test["p_adjusted"], _P_DECIMALS),
        int(np.sign(test["delta"])) if is_significant(test) else 0,
    ]


def _words_data(paired: PairedSystems, models: list[str]) -> list[Any]:
    """Give, for each pair of models, the reference's words that one has far more often than the other.

    With each word come the numbers of segments in which only the first model has it, and only the second.
    """
    matched_words = MatchedWords(paired)
    pairs = []
    for a, b in combinations(paired.statistics, 2):
        words = [[counts["word"], counts["only_a"], counts["only_b"]] for counts in matched_words.most_one_sided(a, b)]
        pairs.append([models.index(a), models.index(b), words])
    return pairs


def tied_with_leader(report: CompareReport) -> list[str]:
    """Give the models that cannot be told apart from the best, in the order of their ranks."""
    leader, *others = (rank["name"] for rank in report["ranks"])
    tied_pairs = [{test["a"], test["b"]} for test in report["comparisons"] if not is_significant(test)]
    return [model for model in others if {leader, model} in tied_pairs]
