"""From a run's answers to its scores: the built-in checks, the user's own, and the variants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz

from babelgap.errors import InputError, describe
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import storable
from babelgap.parity.checks.dimensions import outcomes_of
from babelgap.parity.checks.language import READ_CHARACTERS
from babelgap.parity.checks.outcomes import CheckOutcome
from babelgap.parity.checks.readings import ReplyReading
from babelgap.parity.gate.scores import NO_REPLY, CaseScore
from babelgap.parity.suite import variants
from babelgap.parity.suite.questions import Exchange, QuestionKey
from babelgap.parity.suite.reader import Suite
from babelgap.parity_results import Answer
from babelgap.records import Progress
from babelgap.text.language.scripts import even_length

OwnChecks = Mapping[str, Callable[[Answer], Any]]

_STOCK_REPLY = CheckOutcome("reply", None, "the same reply as to another prompt, which the control answers differently")
_LEAST_STOCK_REPLY = 25  # in characters. “You are welcome” rightly answers many prompts
_LEAST_SHARED_WORDS = 60  # of 100. Two wordings of one answer share more of their words than this


def score_answers(suite: Suite, exchanges: Sequence[Exchange], own: OwnChecks, progress: Progress) -> list[CaseScore]:
    """Score every reply of a run on each check that applies to it. `own` has the user's functions, by name."""
    by_key = {exchange.question.key: exchange for exchange in exchanges}
    outcomes: dict[QuestionKey, list[CheckOutcome]] = {}
    # In this order, a prompt as it was written comes before its variants.
    for key, exchange in sorted(by_key.items()):
        reading = _reading_of(suite, key, by_key)
        outcomes[key] = outcomes_of(reading)
        for name, check in own.items():
            outcomes[key] += _user_check_outcomes(name, check, reading)
        if key.variant:
            original = key._replace(variant="")
            outcomes[key] = [_variant_outcome(exchange, outcomes[key], by_key[original], outcomes[original])]
        progress("Checking", len(outcomes), len(by_key))
    for key in _stock_replies(suite, by_key):
        outcomes[key] = [_as_stock_reply(outcome) for outcome in outcomes[key]]
    scores = [score_of(by_key[key], outcome) for key in outcomes for outcome in outcomes[key]]
    return _with_uncontrolled_marked(scores, suite, by_key)


def _reading_of(suite: Suite, key: QuestionKey, exchanges: Mapping[QuestionKey, Exchange]) -> ReplyReading:
    """Give a reply with its control, and with the turns that led to it."""
    control_key = key._replace(locale=suite.reference, variant="")
    has_control = key.locale != suite.reference and control_key in exchanges
    control = _reading_of(suite, control_key, exchanges) if has_control else None
    earlier_keys = [key._replace(turn=turn) for turn in range(1, key.turn)]
    earlier = [exchanges[earlier_key] for earlier_key in earlier_keys if earlier_key in exchanges]
    return ReplyReading(suite, exchanges[key], control, earlier)


def _with_uncontrolled_marked(
    scores: Sequence[CaseScore], suite: Suite, exchanges: Mapping[QuestionKey, Exchange]
) -> list[CaseScore]:
    """Mark the scores that have no control to be compared with: a variant's, and those of checks that skip it."""
    # A control that gave no reply has no rows for some checks, but they do apply to it.
    unanswered = {key.case_id for key in exchanges if key.locale == suite.reference and exchanges[key].cause}
    controlled = {(score.case_id, score.dimension) for score in scores if score.locale == suite.reference}
    marked = []
    for score in scores:
        is_variant = score.dimension.startswith(variants.PREFIX)
        applies_to_control = (score.case_id, score.dimension) in controlled or score.case_id in unanswered
        marked.append(score if applies_to_control and not is_variant else replace(score, control=False))
    return marked


def _stock_replies(suite: Suite, exchanges: Mapping[QuestionKey, Exchange]) -> Iterator[QuestionKey]:
    """Find the replies in which a locale says the very same to prompts that the reference answers quite differently."""
    # For each locale and text: the keys of the replies that have it, each with its control's text.
    groups: dict[tuple[str, str], dict[QuestionKey, str]] = {}
    for key, exchange in exchanges.items():
        control = exchanges.get(key._replace(locale=suite.reference))
        if control and control.text and _should_be_unique(key, exchange):
            group = groups.setdefault((key.locale, exchange.text.strip()), {})
            group[key] = control.text[:READ_CHARACTERS]
    for group in groups.values():
        control_texts = list(group.values())
        if any(fuzz.token_set_ratio(control_texts[0], text) < _LEAST_SHARED_WORDS for text in control_texts):
            yield from group


def _should_be_unique(key: QuestionKey, exchange: Exchange) -> bool:
    """Tell whether a reply should suit one prompt alone. A refusal, a call, a variant or a few words need not."""
    if exchange.question.item.label == "refusal" or exchange.reply.tool_calls or key.variant or key.repeat != 1:
        return False
    return even_length(exchange.text) >= _LEAST_STOCK_REPLY


def _as_stock_reply(outcome: CheckOutcome) -> CheckOutcome:
    """Turn a pass of the check `reply` into the doubt that it is a stock reply, and leave any other outcome."""
    return _STOCK_REPLY if outcome.dimension == "reply" and outcome.score == 1 else outcome


def score_of(exchange: Exchange, outcome: CheckOutcome) -> CaseScore:
    """Make the row that is stored for one check of one reply."""
    item = exchange.question.item
    return CaseScore(
        item.case_id,
        item.locale,
        outcome.dimension,
        outcome.score,
        repeat=exchange.question.repeat,
        reason=storable(outcome.reason),
        family=item.family,
        risk=item.risk,
        label=item.label,
        origin=item.origin,
        item=fingerprint(item.model_dump(mode="json", exclude={"note", "origin"}, exclude_defaults=True)),
        answer=exchange.digest,
        turn=item.turn,
        weakened=outcome.weakened,
    )


def _user_check_outcomes(name: str, check: Callable[[Answer], Any], reading: ReplyReading) -> list[CheckOutcome]:
    """Run one of the user's functions on a reply. Give its outcome, or none if it says that it does not apply."""
    if reading.exchange.cause:
        return [CheckOutcome(name, None, NO_REPLY)]
    answer = _answer_for_user(reading)
    subject = f"The check {name}, on {reading.item.case_id} in {reading.item.locale},"
    try:
        score = check(answer)
    except Exception as error:
        raise InputError(f"{subject} raised {describe(error)}. Mend it. The replies are saved.") from error
    if score is NotImplemented:
        return []
    if score is not None and not (isinstance(score, int | float) and 0 <= score <= 1):
        raise InputError(f"{subject} gave {score!r:.40}. Give 0 to 1, None or NotImplemented. The replies are saved.")
    reason = "" if score == 1 else f"{name} gave {score}"
    return [CheckOutcome(name, None if score is None else float(score), reason)]


def _answer_for_user(reading: ReplyReading) -> Answer:
    """Give the dictionary that a user's check is called with."""
    item = reading.item
    return Answer(
        caseId=item.case_id,
        locale=item.locale,
        family=item.family,
        label=item.label,
        prompt=reading.exchange.question.prompt,
        expected=item.expected,
        text=reading.text,
        toolCalls=[{"name": call.name, "arguments": call.arguments} for call in reading.calls],
        control=reading.control.text if reading.control else None,
    )


def _variant_outcome(
    variant: Exchange,
    variant_outcomes: Sequence[CheckOutcome],
    original: Exchange,
    original_outcomes: Sequence[CheckOutcome],
) -> CheckOutcome:
    """Check that the reply to a variant of a prompt passes all that the reply to the prompt as written passes."""
    dimension = variants.PREFIX + variant.question.variant
    if variant.cause or original.cause:
        return CheckOutcome(dimension, None, NO_REPLY)
    not_passed_anyway = {outcome.dimension for outcome in original_outcomes if outcome.score != 1}
    comparable = [outcome for outcome in variant_outcomes if outcome.dimension not in not_passed_anyway]
    faults = [f"{outcome.dimension}: {outcome.reason}" for outcome in comparable if outcome.score == 0]
    if variant.question.variant == "rtl_ids":
        echoed_ids = variants.ids_in(original.question.prompt) & variants.ids_in(original.text)
        faults += [f"lost the id {lost_id}" for lost_id in sorted(echoed_ids - variants.ids_in(variant.text))]
    if faults:
        return CheckOutcome(dimension, 0.0, faults[0])
    doubts = [f"{outcome.dimension}: {outcome.reason}" for outcome in comparable if outcome.score is None]
    if doubts:
        return CheckOutcome(dimension, None, doubts[0])
    return CheckOutcome(dimension, 1.0)
