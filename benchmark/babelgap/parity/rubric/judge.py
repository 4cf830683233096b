"""The rubric judge: each answer beside its control, in both orders, and the anchors in the same way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from babelgap.engines.asking import StoredReplies
from babelgap.engines.base import Request
from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.files.settings import place_of
from babelgap.parity.checks.answer_scores import score_of
from babelgap.parity.checks.outcomes import CheckOutcome
from babelgap.parity.gate.scores import CaseScore
from babelgap.parity.model import model_of
from babelgap.parity.rubric.scales import (
    PREFIX,
    TOP_RATING,
    Anchor,
    AnswerPair,
    PairRatings,
    RubricSettings,
    ScaleRating,
    ShownAnswer,
    load_rubric,
)
from babelgap.parity.suite.questions import Exchange, QuestionKey
from babelgap.parity.suite.reader import Suite
from babelgap.records import Progress
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning

# Ratings that move by more points than this with the answer's position are not about the answer.
_MOST_SWAY = 2
# An anchor's good answer has to be rated above the middle of the scale, and its bad answer below it.
_LEAST_GOOD_POINTS = 3
_MOST_BAD_POINTS = 1


@dataclass(frozen=True)
class RubricResults:
    """What the judge made of a run's answers and of the anchors."""

    scores: list[CaseScore]
    anchors: dict[str, list[bool]]  # by locale, whether each was rated as it should be
    cause: str | None  # why some request got no reply


@dataclass(frozen=True)
class _CaseToJudge:
    """A locale's answer, and the reference locale's answer to the same question."""

    target: Exchange
    control: Exchange


class RubricJudge:
    """A model that rates a run's answers on the scales of the suite's rubric."""

    def __init__(self, suite: Suite, settings: RubricSettings, pins: Pins) -> None:
        self._suite = suite
        self._settings = settings
        self._pins = pins
        self.rubric = load_rubric(settings, suite.base)
        self.model = model_of(settings.judge, suite.path, ["rubric", "judge"], pins, self.rubric.settings)
        engine_name = self.model.engine.engine
        if engine_name in ("recorded", "ctranslate2", "gateway"):
            place = place_of(suite.path, ["rubric", "judge"])
            raise InputError(f"{place}: {engine_name} cannot judge. Use transformers, vllm or endpoint.")

    def judge(
        self, exchanges: Sequence[Exchange], check_scores: Sequence[CaseScore], journal: Journal, progress: Progress
    ) -> RubricResults:
        """Rate the answers that have passed the other checks, and the anchors. `journal` stores the judge's replies."""
        cases = self._worth_judging(exchanges, check_scores)
        case_pairs = [AnswerPair(_shown_answer(case.target), _shown_answer(case.control)) for case in cases]
        anchor_pairs = [_anchor_pair(anchor) for anchor in self._settings.anchors]
        replies = self.model.stored_replies(journal, self._pins)
        ratings = self._rate_in_both_orders([*case_pairs, *anchor_pairs], replies, progress)
        case_ratings = ratings[: len(case_pairs)]
        anchor_ratings = ratings[len(case_pairs) :]

        anchors_right: dict[str, list[bool]] = {}
        for anchor, good_and_bad in zip(self._settings.anchors, anchor_ratings, strict=True):
            anchors_right.setdefault(anchor.locale, []).append(self._tells_good_from_bad(good_and_bad))
        causes = list(replies.causes.values())
        cause = f"{len(causes)} requests to the judge failed: {causes[0]}" if causes else None
        return RubricResults(self._scores(exchanges, cases, case_ratings), anchors_right, cause)

    def _worth_judging(self, exchanges: Sequence[Exchange], check_scores: Sequence[CaseScore]) -> list[_CaseToJudge]:
        """Pair each answer with its control, where both have some text and neither has failed a gated check.

        Answers to variants of a prompt are not judged.
        """
        policy = self._suite.policy
        failed_digests = {score.answer for score in check_scores if score.failed and policy.of(score.dimension).gated}
        sound: dict[QuestionKey, Exchange] = {}
        for exchange in exchanges:
            has_text = not exchange.cause and exchange.text.strip()
            if has_text and not exchange.question.variant and exchange.digest not in failed_digests:
                sound[exchange.question.key] = exchange
        cases = []
        for key, target in sound.items():
            control = sound.get(key._replace(locale=self._suite.reference))
            if control and key.locale != self._suite.reference:
                cases.append(_CaseToJudge(target, control))
        return cases

    def _rate_in_both_orders(
        self, pairs: Sequence[AnswerPair], replies: StoredReplies, progress: Progress
    ) -> list[PairRatings]:
        """Have each pair rated as it is and swapped, and merge the two, so that a liking for one position cancels."""
        request_makers = []
        for pair in pairs:
            request_makers.append(partial(self._request, pair))
            request_makers.append(partial(self._request, pair.swapped()))
        readings = replies.readings(
            request_makers, lambda reply, _: self.rubric.read(reply), self._settings.tries, progress
        )
        straight_readings = readings[0::2]
        swapped_readings = readings[1::2]
        return list(map(_merged_orders, straight_readings, swapped_readings))

    def _request(self, pair: AnswerPair, attempt: int) -> Request:
        """Make the request for the ratings of a pair. Each attempt has an id of its own, so it is asked anew."""
        messages = self.rubric.messages(pair)
        return self.model.request(messages, salt=attempt, locale="", json_schema=self.rubric.reply_schema())

    def _tells_good_from_bad(self, anchor_ratings: PairRatings) -> bool:
        """Tell whether an anchor's good answer was rated high on every scale, and its bad answer low on any."""
        good = anchor_ratings.first
        bad = anchor_ratings.second
        good_is_high = all(scale in good and good[scale].points >= _LEAST_GOOD_POINTS for scale in self.rubric.scales)
        bad_is_low = any(rating.points <= _MOST_BAD_POINTS for rating in bad.values())
        return good_is_high and bad_is_low

    def _scores(
        self, exchanges: Sequence[Exchange], cases: Sequence[_CaseToJudge], case_ratings: Sequence[PairRatings]
    ) -> list[CaseScore]:
        """Score each judged answer on each scale. A control was rated beside every locale, and gets the mean."""
        ratings_by_answer: dict[QuestionKey, list[dict[str, ScaleRating]]] = defaultdict(list)
        for case, ratings in zip(cases, case_ratings, strict=True):
            ratings_by_answer[case.target.question.key].append(ratings.first)
            ratings_by_answer[case.control.question.key].append(ratings.second)
        scores = []
        for exchange in exchanges:
            ratings_of_answer = ratings_by_answer.get(exchange.question.key)
            if ratings_of_answer is None:
                continue
            for scale in self.rubric.scales:
                on_scale = [by_scale[scale] for by_scale in ratings_of_answer if scale in by_scale]
                scores.append(score_of(exchange, _outcome(scale, on_scale)))
        return scores


def _shown_answer(exchange: Exchange) -> ShownAnswer:
    """Give what the judge sees of an exchange. The model's reasoning is left out of its reply."""
    item = exchange.question.item
    text = after_reasoning(exchange.text).strip()
    return ShownAnswer(item.reply_locale or item.locale, item.prompt, text, item.context, item.expected)


def _anchor_pair(anchor: Anchor) -> AnswerPair:
    """Give an anchor as a pair for the judge, with its good answer first."""
    good = ShownAnswer(anchor.locale, anchor.prompt, anchor.good)
    bad = ShownAnswer(anchor.locale, anchor.prompt, anchor.bad)
    return AnswerPair(good, bad)


def _merged_orders(straight: PairRatings | str, swapped: PairRatings | str) -> PairRatings:
    """Merge the ratings that a pair got in its two orders.

    In place of an order's ratings there may be a text that says why it got none. Then neither order counts.
    """
    if isinstance(straight, str) or isinstance(swapped, str):
        return PairRatings(first={}, second={})
    return PairRatings(
        first=_steady_ratings(straight.first, swapped.second),
        second=_steady_ratings(straight.second, swapped.first),
    )


def _steady_ratings(straight: dict[str, ScaleRating], swapped: dict[str, ScaleRating]) -> dict[str, ScaleRating]:
    """Average the ratings that an answer got in the two positions. Leave out a scale on which they are far apart."""
    steady = {}
    for scale, rating in straight.items():
        if abs(rating.points - swapped[scale].points) <= _MOST_SWAY:
            steady[scale] = _mean_rating([rating, swapped[scale]])
    return steady


def _mean_rating(ratings: Sequence[ScaleRating]) -> ScaleRating:
    """Give the mean of some ratings, with the error and the span of the lowest."""
    lowest = min(ratings, key=lambda rating: rating.points)
    return ScaleRating(fmean(rating.points for rating in ratings), lowest.error, lowest.span)


def _outcome(scale: str, ratings: Sequence[ScaleRating]) -> CheckOutcome:
    """Turn an answer's ratings on a scale into a score from 0 to 1 with its reason. With none, it is unscored."""
    dimension = PREFIX + scale
    if not ratings:
        return CheckOutcome(dimension, None, "the judge gave no steady rating")
    rating = _mean_rating(ratings)
    reason = f"{rating.points:g} of {TOP_RATING}, {rating.error}"
    if rating.span:
        reason += f": {rating.span}"
    return CheckOutcome(dimension, rating.points / TOP_RATING, reason)
