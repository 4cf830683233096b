"""What the site shows of any two models: the figures of `compare --explain`, for every metric of a direction."""

from itertools import combinations
from typing import Any

from babelgap.evaluation.contests import Contest
from babelgap.evaluation.explanations import MatchedWords, Part, slice_parts
from babelgap.report.board.collection import Collection
from babelgap.report.comparisons import interval_to_show, method_of
from babelgap.results import CompareReport
from babelgap.stats.comparisons import is_significant, shared_scores
from babelgap.stats.scales import Scale


def pair_data(collection: Collection, direction: str) -> dict[str, Any]:
    """Models are given by their place in `models`, which keeps the file small. The page turns a pair round itself."""
    models = [entry.cell["model"] for entry in collection.boards[direction]]
    contests = collection.contests[direction]
    metrics = {}
    for name, contest in contests.items():
        (scale,) = contest.scales
        report = collection.comparisons[direction][name]
        if not report["comparisons"]:
            continue
        whole = Part("all", scale.label, shared_scores(contest.statistics, scale), report["comparisons"])
        parts = [_part_data(part, scale, models) for part in (whole, *slice_parts(contest, scale))]
        metrics[name] = {"method": method_of(report, whole.tests[0]["segments"]), "parts": parts}
    fullest = next(iter(contests.values()), None)
    words = _telling_words(fullest, models) if fullest and collection.texts else []
    return {"models": models, "metrics": metrics, "words": words}


def _part_data(part: Part, scale: Scale, models: list[str]) -> dict[str, Any]:
    """Each test is the two models, their difference, its interval, the adjusted p, and whether that is significant."""
    tests = []
    for test in part.tests:
        interval = interval_to_show(scale, test)
        tests.append(
            [
                models.index(test["a"]),
                models.index(test["b"]),
                round(test["delta"], scale.decimals),
                interval and [round(end, scale.decimals) for end in interval],
                round(test["p_adjusted"], 4),
                int(is_significant(test)),
            ]
        )
    return {
        "kind": part.kind,
        "label": part.label,
        "segments": part.tests[0]["segments"],
        "scores": [round(part.scores[model], scale.decimals) if model in part.scores else None for model in models],
        "tests": tests,
    }


def _telling_words(contest: Contest, models: list[str]) -> list[Any]:
    """For each pair, the reference's words that one has far more often, with the segments in which only each has."""
    matched = MatchedWords(contest)
    return [
        [models.index(a), models.index(b), [list(counts.values()) for counts in matched.telling(a, b)]]
        for a, b in combinations(contest.statistics, 2)
    ]


def tied_with_leader(report: CompareReport) -> list[str]:
    """The models that cannot be told apart from the best, in the order of their ranks."""
    leader, *others = (rank["name"] for rank in report["ranks"])
    tied = [{test["a"], test["b"]} for test in report["comparisons"] if not is_significant(test)]
    return [model for model in others if {leader, model} in tied]
