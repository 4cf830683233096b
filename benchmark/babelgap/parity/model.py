"""Putting a suite's questions to a model. Every reply is stored, and a known build is never asked twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from babelgap.engines.asking import Asker, StoredReplies
from babelgap.engines.base import Decoding, Message, Request
from babelgap.engines.hub import Pins
from babelgap.engines.registry import look_up, open_engine
from babelgap.engines.remote.gateway import read_output
from babelgap.engines.remote.http import api_key
from babelgap.engines.settings import (
    GeneratingSettings,
    RecordedSettings,
    ServerSettings,
    split_entry,
)
from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.files.lines import reading_as
from babelgap.files.locations import user_path
from babelgap.files.records import read_records
from babelgap.files.settings import place_of
from babelgap.parity.checks.structure import schema_of
from babelgap.parity.suite.locales import for_locale, typed_locale
from babelgap.parity.suite.questions import Exchange, Key, Question, converse
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.settings import ModelDetails, Price
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning

_MAX_TOKENS = 1024
# A gate runs while somebody waits, so it gives up sooner than a sweep does.
_DEFAULTS = {"retries": 3}


@dataclass(frozen=True)
class Model:
    engine: GeneratingSettings | RecordedSettings
    decoding: Decoding
    price: Price | None
    name: str
    facts: dict[str, Any]  # whatever decides its replies

    @property
    def is_known_build(self) -> bool:
        """Whether it is certain to be the same next time. A server can change behind its address."""
        return not isinstance(self.engine, ServerSettings) or bool(self.engine.revision)

    def request(self, messages: Sequence[Message], salt: object, locale: str, **more: Any) -> Request:
        """Its id follows everything that decides the reply."""
        said = [{name: value for name, value in asdict(each).items() if value != ()} for each in messages]
        key = fingerprint(self.facts, said, salt, locale, more)
        return Request(
            id=key,
            messages=tuple(messages),
            max_tokens=self.decoding.cap(_MAX_TOKENS),
            decoding=self.decoding,
            seed=int(key, 16) % 2**31,
            group=locale if isinstance(self.engine, ServerSettings) else "",
            locale=locale,
            **more,
        )

    def replies(self, journal: Journal, pins: Pins, **stamp: Any) -> StoredReplies:
        assert not isinstance(self.engine, RecordedSettings)
        return StoredReplies(journal, Asker(partial(open_engine, self.engine, pins)), stamp)


def model_of(entry: Any, path: Path | None, at: Sequence[str], pins: Pins, defaults: Decoding | None = None) -> Model:
    details, engine, given = split_entry(entry, ModelDetails, _DEFAULTS, path, at)
    decoding = (defaults or Decoding()).changed(**given)
    if isinstance(engine, RecordedSettings):
        if not isinstance(engine.files, str):
            raise InputError(f"{place_of(path, [*at, 'files'])}: name one file, with the replies of every locale.")
        file = (path.parent if path else Path()) / user_path(engine.files)
        facts = {"engine": "recorded", "file": file_fingerprint(file) if file.is_file() else None}
        return Model(engine.changed(files=str(file)), decoding, details.price, f"recorded in {file.name}", facts)
    known = look_up(engine, pins)
    decoding = known.fitted(decoding)
    if isinstance(engine, ServerSettings):
        api_key(engine)
    facts = known.identity | {"model": known.weights} | decoding.identity()
    return Model(engine, decoding, details.price, known.weights, facts)


def request_for(
    suite: Suite, model: Model, question: Question, round_number: int, earlier: Sequence[Exchange] = ()
) -> Request:
    item = question.item
    system = for_locale(suite.settings.system, item.locale)
    messages = [Message("system", system)] if system else []
    for before, asked in zip([None, *earlier], [*(each.question for each in earlier), question], strict=True):
        # A call must be answered, so one that gets no result is left out.
        calls = before.reply.tool_calls if before and asked.item.is_result else ()
        messages += [Message("assistant", after_reasoning(before.text).strip(), calls)] if before else []
        messages += [Message("tool" if asked.item.is_result else "user", asked.prompt)] * max(1, len(calls))
    enforced = suite.settings.enforce_schema and item.kind == "json"
    request = model.request(
        messages,
        (question.key.stored, round_number) if round_number else question.key.stored,
        item.locale,
        tools=[tool.model_dump(exclude={"families"}) for tool in suite.tools_for(item)],
        json_schema=(item.json_schema or schema_of(item.expected)) if enforced else None,
    )
    # After the id is made, which stored replies are found by.
    return replace(request, json_schema=item.json_schema or schema_of(item.expected, True)) if enforced else request


def recorded_exchanges(settings: RecordedSettings, questions: Sequence[Question]) -> list[Exchange]:
    """Rows that repeat a case and locale are its turns, and then its repeats."""
    path, asked = Path(str(settings.files)), {question.key: question for question in questions}
    names = {"case_id": ("case", "id"), "locale": ("language", "lang"), "text": ("reply", "response")}
    others = (
        "output",
        "toolCalls",
        "finishReason",
        "model",
        "usage",
        "variant",
        "turn",
        "latencyMs",
        "error",
        "redacted",
    )
    found, turns = dict[Key, Exchange](), defaultdict[tuple[str, str, str], list[int]](list)
    for key in sorted(key for key in asked if key.repeat == 1):
        turns[key.case_id, key.locale, key.variant].append(key.turn)
    with reading_as(settings.encoding):
        rows = list(read_records(path, names | dict.fromkeys(others, ()), ("case_id", "locale"), None, ["toolCalls"]))
    for line, row in rows:
        place = f"{path}, line {line}"
        if row.get("redacted") is True:
            raise InputError(f"{place}: this reply was redacted, so it cannot be checked again. Ask the model again.")
        case = str(row.get("case_id")), typed_locale(str(row.get("locale")), place), row.get("variant") or ""
        keys = (Key(*case, repeat, turn) for repeat in count(1) for turn in turns.get(case, [1]))
        key = next(
            key
            for key in keys
            if key not in found and (str(row.get("turn") or key.turn) == str(key.turn) or key not in asked)
        )
        if key not in asked:
            fix = (
                f"Set `repeats` to {key.repeat} or more" if key.repeat > 1 else "Add it to the suite, or remove the row"
            )
            raise InputError(f"{place}: the suite does not ask for this reply to {case[0]} in {case[1]}. {fix}.")
        output = row.get("output", row)
        if row.get("error"):
            found[key] = Exchange(asked[key], cause=str(row["error"]))
            continue
        try:
            reply = read_output(Request("", (), 1), {"text": output} if isinstance(output, str) else output)
            seconds = float(row["latencyMs"]) / 1000 if row.get("latencyMs") else None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{place}: this is no reply. Give it a `text`, or an `output` with one.") from error
        found[key] = Exchange(asked[key], replace(reply, seconds=seconds))

    def lacking(question: Question) -> Exchange:
        held = sum(question.key._replace(repeat=number) in found for number in range(1, question.key.repeat))
        few = f"too few replies to each case. Add --repeats {held}"
        return Exchange(question, cause=f"{path.name} has {few if held else f'no reply to {question.key.case_id}'}.")

    return converse(questions, lambda due: [found.get(each.key) or lacking(each) for _, each in due])
