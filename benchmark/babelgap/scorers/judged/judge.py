"""What every scorer that asks a language model shares. A subclass says what is asked, and how the reply is read."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field

from babelgap.engines.asking import Asker, StoredReplies, request_id
from babelgap.engines.base import Decoding, Request
from babelgap.engines.prompts import Prompt, load_prompt
from babelgap.engines.registry import look_up, open_engine
from babelgap.engines.remote.services import SERVICES
from babelgap.engines.settings import GeneratingSettings, split_entry
from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import cache_folder
from babelgap.files.settings import Settings, place_of, read_yaml
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.scorers.base import Batch, Scorer, Shared, for_mean
from babelgap.store.journal import Journal
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import as_data

_MAX_TOKENS = 300
_BYTES_A_TOKEN = 4


class _Entry(Settings):
    prompt: str | None = None
    rows: Literal["flagged", "all"] = "flagged"
    tries: int = Field(5, ge=1, le=20)
    clean: bool = True


class JudgeSettings(Settings):
    engine: GeneratingSettings = Field(discriminator="engine")
    prompt_name: str
    prompt: Prompt
    decoding: Decoding
    rows: Literal["flagged", "all"]
    tries: int
    clean: bool
    prompt_is_default: bool = False


class Judge(Scorer):
    Options, task, needs = JudgeSettings, "Judging", frozenset({"source", "context", "engine"})
    prompt: ClassVar[str | Prompt]  # a bundled name, or the prompt itself. Its {text} is `texts` as JSON
    schema: ClassVar[Mapping[str, Any] | None] = None

    def __init__(self, options: JudgeSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        known = look_up(options.engine, shared.pins)
        self.engine, self._decoding, self.reads_raw = options.engine, known.fitted(options.decoding), not options.clean
        wording = fingerprint(options.prompt.model_dump(exclude={"settings"}))[:8]
        others = fingerprint(known.identity | {"model": None}, self._decoding.identity(), options.clean)
        self.identity, self.signature = (
            (options.rows, options.tries),
            (
                f"judge:{known.weights}|prompt:{options.prompt_name}@{wording}"
                f"|temperature:{options.decoding.temperature:g}|settings:{others[:8]}"
            ),
        )

    @classmethod
    def option_names(cls) -> set[str]:
        return {"judge"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> JudgeSettings | None:
        return cls.settings_of(given["judge"], config, ["scoring", "judge"] if config else []) if given else None

    @classmethod
    def settings_of(cls, entry: Any, config: Path | None, at: Sequence[str] = ()) -> JudgeSettings:
        """From an entry like a model's in a sweep, or a YAML file of one."""
        if not config and not isinstance(entry, Mapping) and Path(entry).suffix.lower() in (".yaml", ".yml"):
            entry, config = read_yaml(Path(entry)), Path(entry)
        own, engine, decoding = split_entry(entry, _Entry, {}, config, at)
        if engine.engine in ("recorded", "ctranslate2", "gateway", *SERVICES):
            raise InputError(
                f"{place_of(config, at)}: {engine.engine} cannot judge. Use transformers, vllm or endpoint."
            )
        chosen = own.prompt or cls.prompt
        prompt = (
            load_prompt(chosen, config.parent if config else Path(), "judges") if isinstance(chosen, str) else chosen
        )
        return JudgeSettings.model_validate(
            own.model_dump()
            | {"engine": engine, "prompt": prompt, "decoding": prompt.settings.changed(**decoding)}
            | {"prompt_name": Path(chosen).stem if isinstance(chosen, str) else cls.__name__.lower()}
            | {"prompt_is_default": not own.prompt}
        )

    @classmethod
    def resumed(cls, options: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        """A run keeps the bundled prompt that it began with, so that a new release asks nothing again."""
        bundled = str(earlier.get("prompt_name")).rpartition("-v")[0] == options["prompt_name"].rpartition("-v")[0]
        kept = ("prompt", "prompt_name") if options["prompt_is_default"] and bundled else ()
        return options | {name: earlier[name] for name in kept}

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        return {"source": segment.source, "translation": text}

    def read(self, reply: str) -> Evidence | None:
        """The evidence, with a `score` if the scorer has a scale. None for a reply that cannot be read."""
        raise NotImplementedError

    def placed(self, row: Evidence, segment: Segment, text: str) -> Evidence:
        """The evidence, with whatever needs the texts to be known."""
        return row

    def cost(self, segments: Sequence[Segment], texts: Sequence[str]) -> tuple[int, int, int]:
        """The first requests that have no stored reply, about how many tokens they hold, and the cap on the replies."""
        requests = {(each := self._request(*both, 0)).id: each for both in zip(segments, texts, strict=True)}
        stored = self._replies()
        new = [request for request in requests.values() if not stored.get(request)]
        size = sum(len(message.content.encode()) for request in new for message in request.messages)
        return len(new), size // _BYTES_A_TOKEN, sum(request.max_tokens for request in new)

    def _replies(self) -> StoredReplies:
        folder = self.shared.replies or cache_folder() / "judge" / fingerprint(self.signature)
        asker = Asker(partial(open_engine, self.options.engine, self.shared.pins))
        return self.shared.once("model", self.signature, lambda: StoredReplies(Journal(folder, "judge"), asker))

    def unscored(self, reason: str) -> Evidence:
        return {"score": None, "reason": reason}

    def wants(self, output: Output, earlier: Mapping[str, Evidence | None]) -> bool:
        return True

    def score(self, batch: Batch) -> Results:
        replies, pairs = self._replies(), batch.pairs
        rows = enumerate(zip(pairs, batch.outputs, batch.earlier, strict=True))
        asked = {place: partial(self._request, *pair) for place, (pair, out, seen) in rows if self.wants(out, seen)}
        read = replies.readings(
            list(asked.values()), lambda reply: self.read(after_reasoning(reply)), self.options.tries, batch.progress
        )
        evidence: list[Evidence | None] = [None] * len(batch.hypotheses)
        failures: list[str | None] = [None] * len(evidence)
        for (place, question), found in zip(asked.items(), read, strict=True):
            evidence[place] = self.unscored(found) if isinstance(found, str) else self.placed(found, *pairs[place])
            tries = range(self.options.tries) if isinstance(found, str) else ()
            failures[place] = next(filter(None, (replies.causes.get(question(n).id) for n in tries)), None)
        return Results(
            for_mean([row["score"] if row else None for row in evidence]) if self.scale else None, evidence, failures
        )

    def _request(self, segment: Segment, text: str, attempt: int) -> Request:
        texts = self.texts(segment, text)
        key = fingerprint(self.signature, segment.id, str(self.pair), *texts.values())
        return Request(
            id=request_id(key, attempt),
            messages=self.options.prompt.messages(self.pair, as_data(texts)),
            max_tokens=self._decoding.cap(_MAX_TOKENS),
            decoding=self._decoding,
            seed=int(fingerprint(self._decoding.seed, key, attempt), 16) % 2**31,
            json_schema=self.schema,
        )
