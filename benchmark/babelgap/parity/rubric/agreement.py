"""Whether the rubric's judge can be believed in a locale, by its anchors and by people's ratings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from babelgap.parity.gate.scores import CaseScore
from babelgap.parity.review.people import StoredRow
from babelgap.parity.rubric.scales import TOP_RATING
from babelgap.parity_results import JudgeCheck
from babelgap.stats.classification import weighted_kappa

# These separate a judge that is believed from one whose slices stay in review. docs/parity-checks.md states them.
_LEAST_SHARE_OF_ANCHORS_RIGHT = 0.8
_LEAST_SHARE_WITHIN_ONE_POINT = 0.7
_MOST_BIAS = 0.5  # points, up or down
_LEAST_KAPPA = 0.4
# Where nearly all ratings are equal, kappa is low however well people and judge agree.
# So a low kappa counts only if the mean squared error, in points, is above this.
_HARMLESS_SQUARED_ERROR = 0.5


@dataclass(frozen=True)
class _RatedByBoth:
    """The points that the judge gave one answer on one scale, and the mean of those that people gave it."""

    judge: float
    people: float

    @property
    def error(self) -> float:
        """Give how many points more the judge gave than people did."""
        return self.judge - self.people


def check_judge(
    locale: str, scores: Sequence[CaseScore], ratings: Sequence[StoredRow], anchors: Sequence[bool], least_ratings: int
) -> JudgeCheck:
    """Measure how well the judge's `scores` in a locale agree with people's `ratings`, and say if it is in doubt.

    `anchors` tells, for each of the locale's anchors, whether the judge rated it rightly.
    """
    rated = _rated_by_both(locale, scores, ratings)
    check = JudgeCheck(
        locale=locale,
        anchors=len(anchors),
        anchors_right=sum(anchors),
        ratings=len(rated),
        within_one=None,
        kappa=None,
        bias=None,
        doubt=None,
    )
    if rated:
        check["within_one"] = _share_within_one_point(rated)
        check["kappa"] = weighted_kappa([answer.judge for answer in rated], [answer.people for answer in rated])
        check["bias"] = _bias(rated)
    if sum(anchors) < _LEAST_SHARE_OF_ANCHORS_RIGHT * len(anchors):
        check["doubt"] = f"the judge misrated {len(anchors) - sum(anchors)} of {len(anchors)} anchors in {locale}"
    elif len(rated) < least_ratings:
        check["doubt"] = f"the judge has been checked against {len(rated)} of {least_ratings} human ratings in {locale}"
    elif rated and _disagrees_with_people(rated, check["kappa"]):
        check["doubt"] = f"the judge disagrees with people in {locale}"
    return check


def _rated_by_both(locale: str, scores: Sequence[CaseScore], ratings: Sequence[StoredRow]) -> list[_RatedByBoth]:
    """Match the judge's scores in a locale with people's ratings of the same answers. A person's last rating counts."""
    points_by_reviewer: dict[tuple[str | None, str], dict[str, int]] = defaultdict(dict)
    for row in ratings:
        points_by_reviewer[row["answer"], row["dimension"]][row["reviewer"]] = row["rating"]
    points_of_judge = {}
    for score in scores:
        if score.locale == locale and score.score is not None:
            points_of_judge[score.answer, score.dimension] = score.score * TOP_RATING
    return [
        _RatedByBoth(judge=points, people=fmean(points_by_reviewer[key].values()))
        for key, points in points_of_judge.items()
        if key in points_by_reviewer
    ]


def _share_within_one_point(rated: Sequence[_RatedByBoth]) -> float:
    """Give the share of answers on which the judge is at most one point from people."""
    return fmean(abs(answer.error) <= 1 for answer in rated)


def _bias(rated: Sequence[_RatedByBoth]) -> float:
    """Give how many points more than people the judge gives, on average."""
    return fmean(answer.error for answer in rated)


def _disagrees_with_people(rated: Sequence[_RatedByBoth], kappa: float | None) -> bool:
    """Tell whether the judge is too often far from people, leans too far one way, or agrees too little by kappa."""
    if _share_within_one_point(rated) < _LEAST_SHARE_WITHIN_ONE_POINT:
        return True
    if abs(_bias(rated)) > _MOST_BIAS:
        return True
    squared_error = fmean(answer.error**2 for answer in rated)
    return (kappa or 0) < _LEAST_KAPPA and squared_error > _HARMLESS_SQUARED_ERROR
