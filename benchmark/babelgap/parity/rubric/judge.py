"""The rubric judge: each answer beside its control, in both orders, and the anchors in the same way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from babelgap.engines.base import Request
from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.files.settings import place_of
from babelgap.parity.checks.answer_scores import score_of
from babelgap.parity.checks.outcomes import Outcome
from babelgap.parity.gate.scores import Score
from babelgap.parity.model import model_of
from babelgap.parity.rubric.scales import PREFIX, TOP, Rating, RubricSettings, Shown, load_rubric
from babelgap.parity.suite.questions import Exchange, Key
from babelgap.parity.suite.reader import Suite
from babelgap.records import Progress
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning

# Ratings that move further than this with the answer's position are not about the answer.
_MOST_SWAY = 2
_GOOD, _BAD = 3, 1

Pair = tuple[Shown, Shown]
Ratings = dict[str, Rating | None]


@dataclass(frozen=True)
class Judged:
    scores: list[Score]
    anchors: dict[str, list[bool]]  # by locale, whether each was rated as it should be
    cause: str | None  # why some request got no reply


class RubricJudge:
    def __init__(self, suite: Suite, settings: RubricSettings, pins: Pins) -> None:
        self._suite, self._settings, self._pins = suite, settings, pins
        self.rubric = load_rubric(settings, suite.base)
        self.model = model_of(settings.judge, suite.path, ["rubric", "judge"], pins, self.rubric.settings)
        if self.model.engine.engine in ("recorded", "ctranslate2", "gateway"):
            place = place_of(suite.path, ["rubric", "judge"])
            raise InputError(f"{place}: {self.model.engine.engine} cannot judge. Use transformers, vllm or endpoint.")

    def judge(
        self, exchanges: Sequence[Exchange], checked: Sequence[Score], journal: Journal, show: Progress
    ) -> Judged:
        cases = self._worth_judging(exchanges, checked)
        pairs = [(_shown(target), _shown(control)) for target, control in cases]
        anchors = [
            (Shown(each.locale, each.prompt, each.good), Shown(each.locale, each.prompt, each.bad))
            for each in self._settings.anchors
        ]
        questions = [partial(self._request, order) for pair in (*pairs, *anchors) for order in (pair, pair[::-1])]
        replies = self.model.replies(journal, self._pins)
        read = replies.readings(questions, self.rubric.read, self._settings.tries, show)
        rated, causes = list(map(self._rated, read[::2], read[1::2])), replies.causes
        by_answer: dict[Key, list[Ratings]] = defaultdict(list)
        for case, both in zip(cases, rated, strict=False):
            for exchange, ratings in zip(case, both, strict=True):
                by_answer[exchange.question.key].append(ratings)
        scores = [
            score_of(exchange, _outcome(scale, [ratings[scale] for ratings in by_answer[exchange.question.key]]))
            for exchange in exchanges
            for scale in (self.rubric.scales if exchange.question.key in by_answer else ())
        ]
        placed: dict[str, list[bool]] = defaultdict(list)
        for pair, both in zip(anchors, rated[len(cases) :], strict=True):
            good, bad = (side.values() for side in both)
            right = all(r and r.points >= _GOOD for r in good) and any(r and r.points <= _BAD for r in bad)
            placed[pair[0].locale].append(right)
        cause = f"{len(causes)} requests to the judge failed: {next(iter(causes.values()))}" if causes else None
        return Judged(scores, dict(placed), cause)

    def _worth_judging(
        self, exchanges: Sequence[Exchange], checked: Sequence[Score]
    ) -> list[tuple[Exchange, Exchange]]:
        failed = {score.answer for score in checked if score.failed and self._suite.policy.of(score.dimension).gated}
        sound = {
            each.question.key: each
            for each in exchanges
            if not each.question.variant and not each.cause and each.text.strip() and each.digest not in failed
        }
        return [
            (target, control)
            for key, target in sound.items()
            if key.locale != self._suite.reference
            and (control := sound.get(key._replace(locale=self._suite.reference)))
        ]

    def _request(self, order: Pair, attempt: int) -> Request:
        return self.model.request(self.rubric.messages(order), attempt, "", json_schema=self.rubric.reply_schema())

    def _rated(self, straight: list[dict[str, Rating]] | str, swapped: list[dict[str, Rating]] | str) -> list[Ratings]:
        if isinstance(straight, str) or isinstance(swapped, str):
            return [dict.fromkeys(self.rubric.scales)] * 2
        return [
            {scale: _merged([one[scale], other[scale]], _MOST_SWAY) for scale in self.rubric.scales}
            for one, other in zip(straight, swapped[::-1], strict=True)
        ]


def _shown(exchange: Exchange) -> Shown:
    item = exchange.question.item
    text = after_reasoning(exchange.text).strip()
    return Shown(item.reply_locale or item.locale, item.prompt, text, item.context, item.expected)


def _merged(ratings: Sequence[Rating], most_apart: float) -> Rating | None:
    """The mean, with the error and the span of the lowest."""
    points = [rating.points for rating in ratings]
    if not points or max(points) - min(points) > most_apart:
        return None
    lowest = min(ratings, key=lambda rating: rating.points)
    return Rating(fmean(points), lowest.error, lowest.span)


def _outcome(scale: str, ratings: Sequence[Rating | None]) -> Outcome:
    rating = _merged([each for each in ratings if each], TOP)
    if rating is None:
        return Outcome(PREFIX + scale, None, "the judge gave no steady rating")
    reason = f"{rating.points:g} of {TOP}, {rating.error}" + (f": {rating.span}" if rating.span else "")
    return Outcome(PREFIX + scale, rating.points / TOP, reason)
