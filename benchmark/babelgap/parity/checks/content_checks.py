"""The checks of what a reply must hold: its JSON, its answer, its calls and what it keeps from its prompt."""

from collections.abc import Iterator

from babelgap.parity.checks.number_answers import judge_number
from babelgap.parity.checks.outcomes import CUT_OFF, CheckOutcome, from_fault, from_verdict
from babelgap.parity.checks.readings import ReplyReading
from babelgap.parity.checks.signs import other_currency
from babelgap.parity.checks.structure import NO_JSON, schema_fault, schema_of, value_fault
from babelgap.parity.checks.text_answers import gives_text
from babelgap.parity.checks.tools import CallCheck
from babelgap.parity.checks.wording import number_fault, placeholder_fault
from babelgap.parity.suite.locales import language_of


def content_outcomes(reading: ReplyReading) -> list[CheckOutcome]:
    """Check the JSON, the answer, the calls and what is to be kept. In a reply that was cut off, all are unscored."""
    outcomes = [
        *_json_outcomes(reading),
        *_answer_outcomes(reading),
        *tool_outcomes(reading),
        *_kept_outcomes(reading),
    ]
    if reading.is_cut_off:
        return [CheckOutcome(outcome.dimension, None, CUT_OFF) for outcome in outcomes]
    return outcomes


def _json_outcomes(reading: ReplyReading) -> Iterator[CheckOutcome]:
    """Check the validity, the schema and the values of a reply that should be JSON."""
    item = reading.item
    if item.kind != "json":
        return
    parsed = reading.parsed_json
    has_value = parsed.value is not NO_JSON
    yield from_fault("json_valid", parsed.fault)
    schema = item.json_schema or schema_of(item.expected)
    yield from_fault("json_schema", schema_fault(parsed.value, schema) if has_value else parsed.fault)
    expected = item.expected
    if isinstance(expected, dict):
        # A text field is in the locale's own words, so it has no one right value.
        expected = {key: value for key, value in expected.items() if key not in item.text_fields}
    if expected not in (None, {}):
        yield from_fault("json_values", value_fault(parsed.value, expected) if has_value else parsed.fault)


def _answer_outcomes(reading: ReplyReading) -> Iterator[CheckOutcome]:
    """Check that a reply gives the text or the number that its item expects, if it expects one."""
    item = reading.item
    if item.kind == "text":
        must_stand_alone = item.label == "constraint" if item.exact is None else item.exact
        is_right = gives_text(reading.text, [item.expected, *item.accept], reading.language, must_stand_alone)
        yield from_verdict("answer", is_right, f"not {item.expected}")
    elif item.number is not None:
        verdict = judge_number(reading.text, item.number, reading.language, item.prompt)
        control_text = reading.control.text if reading.control else ""
        wrong_currency = other_currency(reading.text, f"{reading.prompts}\n{control_text}")
        if verdict.is_right and wrong_currency:
            yield from_fault("answer", f"the right number, but in {wrong_currency}")
        else:
            answer = "no number" if verdict.answer is None else verdict.answer
            yield from_verdict("answer", verdict.is_right, f"{answer}, not {item.number}")


def tool_outcomes(reading: ReplyReading) -> Iterator[CheckOutcome]:
    """Check a reply's tool calls against those that its item expects and its control made."""
    control = reading.answered_control
    return CallCheck(
        made=reading.calls,
        expected=reading.item.tool,
        offered={tool.name: tool.parameters for tool in reading.suite.tools_for(reading.item)},
        control=control.calls if control else None,
        same_prompt=reading.item.origin != "native",
    ).outcomes()


def _kept_outcomes(reading: ReplyReading) -> Iterator[CheckOutcome]:
    """Check that a reply keeps its prompt's placeholders and numbers, where its item asks for that."""
    item = reading.item
    if "placeholders" in item.keep:
        yield from_fault("placeholders", placeholder_fault(item.prompt, reading.text))
    if "numbers" in item.keep:
        yield from_fault("numbers", number_fault(item.prompt, reading.text, language_of(item.locale), reading.language))
