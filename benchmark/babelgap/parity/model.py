"""Putting a suite's questions to a model. Every reply is stored, and a known build is never asked twice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from babelgap.engines.asking import Asker, StoredReplies
from babelgap.engines.base import Decoding, Message, Request
from babelgap.engines.entries import split_entry
from babelgap.engines.hub import Pins
from babelgap.engines.registry import check_gpus, look_up_model, open_engine
from babelgap.engines.remote.http import api_key
from babelgap.engines.settings import GeneratingSettings, RecordedSettings, ServerSettings
from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.files.locations import user_path
from babelgap.files.settings import place_of
from babelgap.parity.checks.structure import schema_of
from babelgap.parity.suite.locales import for_locale
from babelgap.parity.suite.questions import Exchange, Question
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.settings import ModelDetails
from babelgap.prices import Price
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning

_DEFAULT_MAX_TOKENS = 1024
_SEED_RANGE = 2**31  # a seed has to fit a signed 32-bit integer
# A gate runs while somebody waits, so it gives up sooner than a sweep does.
_ENGINE_DEFAULTS = {"retries": 3}


@dataclass(frozen=True)
class ParityModel:
    """A model that a parity run asks: the assistant under test, or the judge."""

    engine: GeneratingSettings | RecordedSettings
    decoding: Decoding
    price: Price | None
    name: str
    facts: dict[str, Any]  # whatever decides its replies

    @property
    def is_known_build(self) -> bool:
        """Tell whether the model is certain to be the same next time.

        A server can change behind its address, so it is only if the user has named its revision.
        """
        if isinstance(self.engine, ServerSettings):
            return bool(self.engine.revision)
        return True

    def request(self, messages: Sequence[Message], salt: object, locale: str, **request_fields: Any) -> Request:
        """Make a request whose id, by which its reply is stored, follows everything that decides that reply.

        `salt` goes only into the id and the seed, so that the same messages can be asked more than once.
        """
        hashed_messages = [_hashed_fields(message) for message in messages]
        request_id = fingerprint(self.facts, hashed_messages, salt, locale, request_fields)
        return Request(
            id=request_id,
            messages=tuple(messages),
            max_tokens=self.decoding.cap(_DEFAULT_MAX_TOKENS),
            decoding=self.decoding,
            seed=int(request_id, 16) % _SEED_RANGE,
            group=locale if isinstance(self.engine, ServerSettings) else "",
            locale=locale,
            **request_fields,
        )

    def stored_replies(self, journal: Journal, pins: Pins, **stamp: Any) -> StoredReplies:
        """Open the replies in a journal. This model is asked for those that it lacks, which are saved with `stamp`."""
        assert not isinstance(self.engine, RecordedSettings), "recorded replies are read from their file"
        asker = Asker(partial(open_engine, self.engine, pins))
        return StoredReplies(journal, asker, stamp)


def _hashed_fields(message: Message) -> dict[str, Any]:
    """Give the fields of a message that go into a request's id. A call's opaque fields differ every time."""
    fields: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.calls:
        fields["calls"] = [{"name": call.name, "arguments": call.arguments} for call in message.calls]
    return fields


def model_of(
    entry: Any, path: Path | None, keys: Sequence[str], pins: Pins, defaults: Decoding | None = None
) -> ParityModel:
    """Make the model that an entry describes, without loading it. `defaults` are for what the entry leaves unsaid.

    The entry stands under `keys` in the YAML file at `path`, or comes from the options if `path` is None.
    """
    details, engine, stated_decoding = split_entry(entry, ModelDetails, _ENGINE_DEFAULTS, path, keys)
    decoding = (defaults or Decoding()).changed(**stated_decoding)
    if isinstance(engine, RecordedSettings):
        if not isinstance(engine.files, str):
            raise InputError(f"{place_of(path, [*keys, 'files'])}: name one file, with the replies of every locale.")
        folder = path.parent if path else Path()
        file = folder / user_path(engine.files)
        facts = {"engine": "recorded", "file": file_fingerprint(file) if file.is_file() else None}
        return ParityModel(engine.changed(files=str(file)), decoding, details.price, f"recorded in {file.name}", facts)
    check_gpus(engine)
    known_model = look_up_model(engine, pins)
    decoding = known_model.fitted(decoding)
    if isinstance(engine, ServerSettings):
        api_key(engine)  # only to refuse a missing key before anything is written
    facts = known_model.identity | {"model": known_model.weights} | decoding.identity()
    return ParityModel(engine, decoding, details.price, known_model.weights, facts)


def request_for(
    suite: Suite, model: ParityModel, question: Question, round_number: int, earlier: Sequence[Exchange] = ()
) -> Request:
    """Make the request that asks a question after the `earlier` turns of its conversation, with its tools.

    Another `round_number` gives the request another id, so that no reply of an earlier round is reused.
    """
    item = question.item
    messages = _messages(suite, question, earlier)
    salt = (question.key.stored, round_number) if round_number else question.key.stored
    tools = [tool.model_dump(exclude={"families"}) for tool in suite.tools_for(item)]
    if not suite.settings.enforce_schema or item.kind != "json":
        return model.request(messages, salt, item.locale, tools=tools, json_schema=None)
    # Stored replies are found by the id, which is of a schema that does not say what its arrays hold.
    # The schema that is sent has to say so, and is put in after the id is made.
    hashed_schema = item.json_schema or schema_of(item.expected)
    sent_schema = item.json_schema or schema_of(item.expected, with_items=True)
    request = model.request(messages, salt, item.locale, tools=tools, json_schema=hashed_schema)
    return replace(request, json_schema=sent_schema)


def _messages(suite: Suite, question: Question, earlier: Sequence[Exchange]) -> list[Message]:
    """Give the chat that leads up to a question: the locale's system prompt, the earlier turns, and the question."""
    messages = []
    system_prompt = for_locale(suite.settings.system, question.item.locale)
    if system_prompt:
        messages.append(Message("system", system_prompt))
    first_question, *later_questions = [*(exchange.question for exchange in earlier), question]
    messages.append(_prompt_message(first_question))
    for answered, next_question in zip(earlier, later_questions, strict=True):
        # A call must be answered, so one that gets no result is left out.
        calls = answered.reply.tool_calls if next_question.item.is_result else ()
        messages.append(Message("assistant", after_reasoning(answered.text).strip(), calls))
        if calls:  # the turn has one result, which answers every call
            messages += [_prompt_message(next_question) for _ in calls]
        else:
            messages.append(_prompt_message(next_question))
    return messages


def _prompt_message(question: Question) -> Message:
    """Give a question's prompt as a message from the user, or from a tool if it is a tool's result."""
    return Message("tool" if question.item.is_result else "user", question.prompt)
