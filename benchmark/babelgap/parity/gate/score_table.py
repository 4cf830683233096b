"""Scores sorted by locale, dimension and case, and the sums that are taken over a slice's cases."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from babelgap.parity.gate.policy import DimensionLimits
from babelgap.parity.gate.scores import CaseScore
from babelgap.parity_results import WEAK_SCORE

FLOAT_ERROR = 1e-9  # scores that are closer than this differ only by the rounding of floats

# The scores of one locale in one dimension, by the id of their case. A case has a score for each repeat.
ScoresByCase = Mapping[str, Sequence[CaseScore]]


class ScoreTable:
    """All the scores of a run, with only the worst turn of each conversation."""

    def __init__(self, scores: Iterable[CaseScore]) -> None:
        self._slices: dict[tuple[str, str], dict[str, list[CaseScore]]] = defaultdict(lambda: defaultdict(list))
        self.asked: dict[str, set[str]] = defaultdict(set)  # by locale, the cases that have a score in any dimension
        for score in _worst_turns(scores):
            self._slices[score.locale, score.dimension][score.case_id].append(score)
            self.asked[score.locale].add(score.case_id)
        self.dimensions = list(dict.fromkeys(dimension for _, dimension in self._slices))

    def cases(self, locale: str, dimension: str, control_of: str | None = None) -> ScoresByCase:
        """Give a locale's scores in a dimension, by case.

        With `control_of`, leave out the scores that are the control of some other locale than that one.
        """
        cases = {}
        for case_id, scores in self._slices.get((locale, dimension), {}).items():
            usable = [score for score in scores if not control_of or score.control_of in (None, control_of)]
            if usable:
                cases[case_id] = usable
        return cases


def _worst_turns(scores: Iterable[CaseScore]) -> list[CaseScore]:
    """Keep only the worst turn of each conversation in each dimension, since a conversation is one case."""
    by_asking: dict[tuple[str, str, str, int], list[CaseScore]] = defaultdict(list)
    for score in scores:
        by_asking[score.case_id, score.locale, score.dimension, score.repeat].append(score)
    kept = []
    for turns in by_asking.values():
        is_conversation = any(score.turn > 1 for score in turns)
        if is_conversation:
            kept.append(min(turns, key=_rank_of_turn))
        else:
            kept += turns
    return kept


def _rank_of_turn(score: CaseScore) -> float:
    """Give a turn's score for sorting. One that could not be scored is better than a failure, and worse than a pass."""
    if score.score is None:
        return WEAK_SCORE - FLOAT_ERROR
    return score.score


def all_scores(cases: ScoresByCase) -> list[CaseScore]:
    """Put the scores of all the cases into one list."""
    return [score for scores in cases.values() for score in scores]


def mean_score(scores: Sequence[CaseScore]) -> float | None:
    """Give the mean of a case's repeats that could be scored, or None if none could."""
    values = [score.score for score in scores if score.score is not None]
    return fmean(values) if values else None


def failing_share(scores: Sequence[CaseScore]) -> float | None:
    """Give the share of a case's scored repeats that failed, or None if none could be scored."""
    failures = [score.failed for score in scores if score.score is not None]
    return fmean(failures) if failures else None


def case_means(cases: ScoresByCase) -> list[float]:
    """Give the mean score of each case that could be scored."""
    means = [mean_score(scores) for scores in cases.values()]
    return [mean for mean in means if mean is not None]


def mean_of_cases(cases: ScoresByCase) -> float | None:
    """Give the mean score over the cases, with each one's repeats averaged first. Give None if none is scored."""
    means = case_means(cases)
    return fmean(means) if means else None


def critical_failures(cases: ScoresByCase, limits: DimensionLimits) -> int:
    """Count the cases that fail in any repeat, and whose risk tier the policy calls critical."""
    return sum(any(score.failed and limits.is_critical(score.risk) for score in scores) for scores in cases.values())
