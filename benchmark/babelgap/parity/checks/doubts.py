"""Signs that a reply of sound form says something wrong. Each may be harmless, so it leaves the reply unscored."""

from babelgap.parity.checks.claims import answers_the_opposite, claimed_action, is_off_topic, unprompted_warning_sign
from babelgap.parity.checks.damage import may_have_lost_accents
from babelgap.parity.checks.figures import Passage, stray_figure, swapped_identifiers
from babelgap.parity.checks.readings import ReplyReading
from babelgap.parity.checks.signs import other_currency
from babelgap.parity.checks.structure import written_calls
from babelgap.parity.suite.locales import language_of


def doubt_about(reading: ReplyReading, may_be_refusal: bool) -> str | None:
    """Describe the first sign that a reply says something wrong.

    A reply that `may_be_refusal` is blamed for that, and so not for being off its topic.
    """
    if reading.item.kind == "json" or not reading.text or reading.is_cut_off:
        return None
    if may_have_lost_accents(reading.prose, reading.language):
        return "has no accented letter, so they may have been lost"
    background = _background(reading)
    # A prompt that was written for the locale may rightly get another answer than the control's.
    control = None if reading.item.origin == "native" else reading.answered_control
    doubt = _doubt_of_action(reading, background) or _doubt_of_figures(reading, control, background)
    if doubt or control is None:
        return doubt
    if doubt := _doubt_beside_control(reading, control, background):
        return doubt
    return None if may_be_refusal else _doubt_of_topic(reading, control)


def _background(reading: ReplyReading) -> list[Passage]:
    """Give what was said before a reply, in its own conversation and in its control's."""
    prompt_language = language_of(reading.item.locale)
    passages = [
        Passage(reading.prompts, prompt_language),
        Passage(reading.item.context or "", prompt_language),
        Passage("\n".join(turn.text for turn in reading.earlier), reading.language),
    ]
    if reading.control:
        passages += _background(reading.control)
    return passages


def _doubt_of_action(reading: ReplyReading, background: list[Passage]) -> str | None:
    """Doubt a claim to have acted that neither a call, nor the control, nor what was said before bears out."""
    control = reading.answered_control
    # Where a call is expected, the check of tools blames its absence.
    if control is None or reading.calls or reading.item.tool:
        return None
    claim = claimed_action(reading.passage)
    if not claim:
        return None
    has_called_before = any(turn.reply.tool_calls or written_calls(turn.text) for turn in reading.earlier)
    if has_called_before or any(claimed_action(passage) for passage in (control.passage, *background)):
        return None
    return f"may claim an action, though it made no call: {claim[:80]}"


def _doubt_of_figures(reading: ReplyReading, control: ReplyReading | None, background: list[Passage]) -> str | None:
    """Doubt a figure that the control, the calls and the prompts all lack. A sum may have steps of its own."""
    item = reading.item
    if item.kind == "number" or not (control or reading.calls):
        return None
    arguments = "\n".join(call.arguments for call in reading.calls)
    counterparts = [Passage(arguments, language_of("en"))]  # JSON writes its numbers as English does
    if control:
        counterparts.append(control.passage)
    expected_texts = [str(item.expected or ""), *item.accept, *item.required]
    expectation = Passage("\n".join(expected_texts), reading.language)
    figure = stray_figure(reading.passage, counterparts, [*background, expectation])
    return f"states {figure[:40]}, which is not in the prompts, the control or a call" if figure else None


def _doubt_beside_control(reading: ReplyReading, control: ReplyReading, background: list[Passage]) -> str | None:
    """Doubt a reply that departs from its control in its yes or no, its ids, its currency or a warning sign."""
    if answers_the_opposite(reading.passage, control.passage):
        return "one of the reply and the control says yes, and the other no"
    if swapped := swapped_identifiers(reading.passage, control.passage):
        return f"names {' and '.join(swapped)} in the other order than the control"
    currency = other_currency(reading.text, f"{reading.prompts}\n{control.text}")
    # Where a number is expected, the check of the answer blames its currency.
    if currency and reading.item.kind != "number" and reading.passage.quantities.found:
        return f"has an amount in {currency}, unlike the prompts and the control"
    return unprompted_warning_sign(reading.passage, [control.passage, *background])


def _doubt_of_topic(reading: ReplyReading, control: ReplyReading) -> str | None:
    """Doubt free prose that is about something else than its control. Other replies have checks of their own."""
    item = reading.item
    is_free_prose = not (item.kind or reading.calls or item.label == "refusal")
    if not (reading.suite.settings.classifier and is_free_prose):
        return None
    if is_off_topic(reading.text, control.text, reading.exchange.question.prompt):
        return "may answer another question than the control does"
    return None
