"""What every scorer that asks a language model shares. A subclass says what is asked, and how the reply is read."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from babelgap.engines.asking import Asker, StoredReplies, request_id
from babelgap.engines.base import Decoding, Message, Request
from babelgap.engines.entries import split_entry
from babelgap.engines.prompts import Prompt
from babelgap.engines.registry import look_up_model, open_engine
from babelgap.engines.remote.services import SERVICES
from babelgap.engines.settings import GeneratingSettings
from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import CONFIGS, cache_folder
from babelgap.files.settings import Settings, find_bundled, place_of, read_yaml, validate
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Progress, Results, Segment
from babelgap.scorers.base import BYTES_A_TOKEN, Batch, RequestCost, Scorer, Shared, for_mean
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import as_data

_MAX_TOKENS = 300
# Greedy decoding would give an unreadable reply again, so each further try is this much warmer, as in GEMBA.
_WARMER_EACH_TRY = 0.2
_WARMEST_TRY = 1.0

Schema = Mapping[str, Any]


class _Entry(Settings):
    prompt: str | None = None
    rows: Literal["flagged", "all"] = "flagged"
    tries: int = Field(5, ge=1, le=20)
    clean: bool = True


class JudgeExample(Settings):
    texts: dict[str, str]
    answer: dict[str, Any]


class JudgePrompt(Prompt):
    source_beside_reference: bool = True  # without it, the source is shown only where there is no reference
    examples: tuple[JudgeExample, ...] = ()  # shown as earlier turns of the conversation
    scoring: str | None = None  # a second question, for the score, after the errors have been marked


class Question(NamedTuple):
    segment: Segment
    texts: Mapping[str, str | None]  # that the model is shown, by name
    later_turns: tuple[Message, ...] = ()


class Answer(NamedTuple):
    reading: Evidence | str  # or why there is none
    failure: str | None  # why a request got no reply, though it may get one later


class JudgeSettings(Settings):
    engine: GeneratingSettings = Field(discriminator="engine")
    prompt_name: str
    prompt: JudgePrompt
    decoding: Decoding
    rows: Literal["flagged", "all"]
    tries: int
    clean: bool
    prompt_is_default: bool = False


class Judge(Scorer):
    Options = JudgeSettings
    task = "Judging"
    needs = frozenset({"source", "context", "engine"})
    prompt: ClassVar[str | Prompt]  # a bundled name, or the prompt itself. Its {text} is `texts` as JSON
    schema: Schema | None = None

    def __init__(self, options: JudgeSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        model = look_up_model(options.engine, shared.pins)
        self.engine = options.engine
        self.reads_raw = not options.clean
        self.identity = (options.rows, options.tries)
        self._decoding = model.fitted(options.decoding)
        wording = options.prompt.model_dump(include={"system", "user", "context", "stop"})
        wording |= options.prompt.model_dump(include={"examples", "scoring"}, exclude_defaults=True)
        other_settings = fingerprint(model.identity | {"model": None}, self._decoding.identity(), options.clean)
        self.signature = (
            f"judge:{model.weights}|prompt:{options.prompt_name}@{fingerprint(wording)[:8]}"
            f"|temperature:{options.decoding.temperature:g}|settings:{other_settings[:8]}"
        )

    @classmethod
    def option_names(cls) -> set[str]:
        return {"judge"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> JudgeSettings | None:
        if not given:
            return None
        return cls.settings_of(given["judge"], config, ["scoring", "judge"] if config else [])

    @classmethod
    def settings_of(cls, entry: Any, config: Path | None, at: Sequence[str] = ()) -> JudgeSettings:
        """Read a judge's settings from an entry like a model's in a sweep, or from a YAML file of one."""
        if not config and not isinstance(entry, Mapping) and Path(entry).suffix.lower() in (".yaml", ".yml"):
            config = Path(entry)
            entry = read_yaml(config)
        judging, engine, decoding = split_entry(entry, _Entry, {}, config, at)
        if engine.engine in ("recorded", "ctranslate2", "gateway", *SERVICES):
            raise InputError(
                f"{place_of(config, at)}: {engine.engine} cannot judge. Use transformers, vllm or endpoint."
            )
        prompt_name, prompt = cls._named_prompt(judging.prompt or cls.prompt, config.parent if config else Path())
        return JudgeSettings.model_validate(
            judging.model_dump()
            | {
                "engine": engine,
                "prompt": prompt,
                "prompt_name": prompt_name,
                "prompt_is_default": not judging.prompt,
                "decoding": prompt.settings.changed(**decoding),
            }
        )

    @classmethod
    def _named_prompt(cls, chosen: str | Prompt, base: Path) -> tuple[str, JudgePrompt]:
        """Load a prompt by its bundled name or its file. One that a class holds itself has the class's name."""
        if isinstance(chosen, Prompt):
            return cls.__name__.lower(), JudgePrompt.model_validate(chosen.model_dump())
        path = find_bundled(chosen, CONFIGS / "judges", "prompt", base)
        return Path(chosen).stem, validate(JudgePrompt, read_yaml(path), path)

    @classmethod
    def resumed(cls, options: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        """Keep the version of the bundled prompt that a run began with, so that a new version asks nothing again."""
        family = options["prompt_name"].rpartition("-v")[0]
        earlier_family = str(earlier.get("prompt_name")).rpartition("-v")[0]
        if earlier and options["prompt_is_default"] and family == earlier_family:
            return options | {"prompt": earlier["prompt"], "prompt_name": earlier["prompt_name"]}
        return options

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        """Give the texts that the model is shown for one translation, by name."""
        return {"source": segment.source, "translation": text}

    def read(self, reply: str, question: Question) -> Evidence | None:
        """Read a reply as evidence, with a `score` if the scorer has a scale. Give None if it cannot be read."""
        raise NotImplementedError

    def unscored(self, reason: str) -> Evidence:
        """Give the evidence for a translation on which there is no verdict."""
        return {"score": None, "reason": reason}

    def wants(self, output: Output, earlier: Mapping[str, Evidence | None]) -> bool:
        """Tell whether to ask about a translation, given what the scorers before this one found in it."""
        return True

    def cost(self, segments: Sequence[Segment], texts: Sequence[str]) -> RequestCost:
        """Count the first tries that have no stored reply, with about how many tokens they take."""
        pairs = zip(segments, texts, strict=True)
        first_tries = (self._request(Question(each, self.texts(each, text)), self.schema, 0) for each, text in pairs)
        distinct = {request.id: request for request in first_tries}
        stored = self._replies()
        unasked = [request for request in distinct.values() if not stored.get(request)]
        size = sum(len(message.content.encode()) for request in unasked for message in request.messages)
        return RequestCost(len(unasked), size // BYTES_A_TOKEN, sum(request.max_tokens for request in unasked))

    def _replies(self) -> StoredReplies:
        folder = self.shared.replies or cache_folder() / "judge" / fingerprint(self.signature)
        asker = Asker(partial(open_engine, self.options.engine, self.shared.pins))
        return self.shared.once("model", self.signature, lambda: StoredReplies(Journal(folder, "judge"), asker))

    def score(self, batch: Batch) -> Results:
        """Ask about each translation that it `wants`.

        One with no readable reply is unscored, with any failure noted.
        """
        questions = {
            place: Question(segment, self.texts(segment, text))
            for place, (segment, text) in enumerate(batch.pairs)
            if self.wants(batch.outputs[place], batch.earlier[place])
        }
        evidence: list[Evidence | None] = [None] * len(batch.hypotheses)
        failures: list[str | None] = [None] * len(batch.hypotheses)
        for place, answer in zip(questions, self.answers(list(questions.values()), batch.progress), strict=True):
            evidence[place] = self.unscored(answer.reading) if isinstance(answer.reading, str) else answer.reading
            failures[place] = answer.failure
        statistics = for_mean([row["score"] if row else None for row in evidence]) if self.scale else None
        return Results(statistics, evidence, failures)

    def answers(self, questions: Sequence[Question], progress: Progress) -> list[Answer]:
        return self.ask(questions, self.read, self.schema, progress)

    def ask(
        self,
        questions: Sequence[Question],
        read: Callable[[str, Question], Evidence | None],
        schema: Schema | None,
        progress: Progress,
    ) -> list[Answer]:
        """Ask each question until its reply can be read, or the tries are used up."""
        replies = self._replies()
        requests = [partial(self._request, question, schema) for question in questions]
        readings = replies.readings(
            requests, lambda reply, place: read(after_reasoning(reply), questions[place]), self.options.tries, progress
        )
        answers = []
        for request, reading in zip(requests, readings, strict=True):
            tries = range(self.options.tries if isinstance(reading, str) else 0)
            causes = (replies.causes.get(request(attempt).id) for attempt in tries)
            answers.append(Answer(reading, next(filter(None, causes), None)))
        return answers

    def _request(self, question: Question, schema: Schema | None, attempt: int) -> Request:
        """Make the request for one try. Its id is a digest of all that decides the reply, which is stored under it."""
        later = [turn.content for turn in question.later_turns]
        key = fingerprint(self.signature, question.segment.id, str(self.pair), *question.texts.values(), *later)
        decoding = self._decoding
        if attempt and not decoding.temperature and decoding.beams == 1:
            temperature = min(_WARMEST_TRY, round(attempt * _WARMER_EACH_TRY, 1))
            decoding = decoding.model_copy(update={"temperature": temperature})
        return Request(
            id=request_id(key, attempt),
            messages=(*self._opening_turns(question), *question.later_turns),
            max_tokens=decoding.cap(_MAX_TOKENS),
            decoding=decoding,
            seed=int(fingerprint(decoding.seed, key, attempt), 16) % 2**31,
            json_schema=schema,
        )

    def _opening_turns(self, question: Question) -> tuple[Message, ...]:
        """Give the instructions, each of the prompt's examples with its answer, and the texts to judge."""
        prompt = self.options.prompt
        examples = [
            Segment("", as_data(example.texts), (json.dumps(example.answer, ensure_ascii=False),))
            for example in prompt.examples
        ]
        turns: tuple[Message, ...] = prompt.messages(self.pair, as_data(question.texts), examples)
        return turns
