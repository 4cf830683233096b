"""Answering a suite's questions from a file of replies that the user already has."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from babelgap.engines.base import Request
from babelgap.engines.remote.gateway import read_gateway_reply
from babelgap.engines.settings import RecordedSettings
from babelgap.errors import InputError
from babelgap.files.lines import reading_as
from babelgap.files.records import read_records
from babelgap.parity.suite.locales import typed_locale
from babelgap.parity.suite.questions import Conversation, Exchange, Question, QuestionKey, converse

_COLUMN_SYNONYMS = {
    "case_id": ("case", "id"),
    "locale": ("language", "lang"),
    "text": ("reply", "response"),
    "output": (),
    "toolCalls": (),
    "finishReason": (),
    "model": (),
    "usage": (),
    "variant": (),
    "turn": (),
    "latencyMs": (),
    "error": (),
    "redacted": (),
}


def recorded_exchanges(settings: RecordedSettings, questions: Sequence[Question]) -> list[Exchange]:
    """Answer the questions from a file of replies. One that the file has no row for counts as a failed request."""
    path = Path(str(settings.files))
    recorded = _read_exchanges(path, settings.encoding, questions)

    def look_up(conversations: list[Conversation]) -> list[Exchange]:
        """Give the recorded answer to the next question of each conversation."""
        due = [conversation.question for conversation in conversations]
        return [recorded.get(question.key) or _unanswered(question, recorded, path) for question in due]

    return converse(questions, look_up)


def _read_exchanges(path: Path, encoding: str | None, questions: Sequence[Question]) -> dict[QuestionKey, Exchange]:
    """Read a file of replies, and match each row with the question that it answers."""
    asked = {question.key: question for question in questions}
    turns_of_case: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for key in sorted(asked):
        if key.repeat == 1:
            turns_of_case[key.case_id, key.locale, key.variant].append(key.turn)
    with reading_as(encoding):
        rows = list(read_records(path, _COLUMN_SYNONYMS, ("case_id", "locale"), json_cells=["toolCalls"]))
    exchanges: dict[QuestionKey, Exchange] = {}
    for line, row in rows:
        place = f"{path}, line {line}"
        if row.get("redacted") is True:
            raise InputError(f"{place}: this reply was redacted, so it cannot be checked again. Ask the model again.")
        key = _first_open_key(_possible_keys(row, turns_of_case, place), row.get("turn"), asked, exchanges)
        if key not in asked:
            fix = "Add it to the suite, or remove the row"
            if key.repeat > 1:
                fix = f"Set `repeats` to {key.repeat} or more"
            raise InputError(f"{place}: the suite does not ask for this reply to {key.case_id} in {key.locale}. {fix}.")
        exchanges[key] = _exchange_of_row(asked[key], row, place)
    return exchanges


def _possible_keys(
    row: Mapping[str, Any], turns_of_case: Mapping[tuple[str, str, str], list[int]], place: str
) -> Iterator[QuestionKey]:
    """Give, without end, the keys that a row may be the reply to.

    Rows that repeat a case and locale are its turns, and then the turns of its next repeat.
    """
    case_id = str(row.get("case_id"))
    locale = typed_locale(str(row.get("locale")), place)
    variant = row.get("variant") or ""
    turns = turns_of_case.get((case_id, locale, variant), [1])
    for repeat in count(1):
        for turn in turns:
            yield QuestionKey(case_id, locale, variant, repeat, turn)


def _first_open_key(
    keys: Iterator[QuestionKey], stated_turn: Any, asked: Container[QuestionKey], answered: Container[QuestionKey]
) -> QuestionKey:
    """Take the first of an endless run of keys that is not answered yet, and is of the row's turn if it states one.

    The search also ends at a key that is not `asked`, which means that the row is one too many.
    """
    while True:
        key = next(keys)
        if key not in asked:
            return key
        is_right_turn = not stated_turn or str(stated_turn) == str(key.turn)
        if is_right_turn and key not in answered:
            return key


def _exchange_of_row(question: Question, row: Mapping[str, Any], place: str) -> Exchange:
    """Read a row's reply to a question, or its error. The reply is under `output`, or in the row's own keys."""
    if row.get("error"):
        return Exchange(question, cause=str(row["error"]))
    output = row.get("output", row)
    if isinstance(output, str):
        output = {"text": output}
    # A row has the form of a gateway's output, whose reader wants a request to make the reply of.
    placeholder = Request(id="", messages=(), max_tokens=1)
    try:
        reply = read_gateway_reply(placeholder, output)
        seconds = float(row["latencyMs"]) / 1000 if row.get("latencyMs") else None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{place}: this is no reply. Give it a `text`, or an `output` with one.") from error
    return Exchange(question, replace(reply, seconds=seconds))


def _unanswered(question: Question, recorded: Container[QuestionKey], path: Path) -> Exchange:
    """Make the failed exchange for a question that the file lacks. Its cause says if only some repeats are lacking."""
    key = question.key
    recorded_repeats = sum(key._replace(repeat=repeat) in recorded for repeat in range(1, key.repeat))
    if recorded_repeats:
        cause = f"{path.name} has too few replies to each case. Add --repeats {recorded_repeats}."
    else:
        cause = f"{path.name} has no reply to {key.case_id}."
    return Exchange(question, cause=cause)
