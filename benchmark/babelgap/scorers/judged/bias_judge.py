"""A language model as a judge of bias. Every reply is stored, so that no row is paid for twice."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from babelgap.engines.base import Decoding, Engine, Failure, Request
from babelgap.engines.hub import Pins
from babelgap.engines.prompts import Prompt, load_prompt
from babelgap.engines.registry import look_up, open_engine
from babelgap.engines.settings import GeneratingSettings, ServerSettings, split_entry
from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.settings import Settings, place_of
from babelgap.languages import Pair
from babelgap.records import Progress, no_progress
from babelgap.results import Finding, JudgeSummary, Verdict
from babelgap.scorers.bias.findings import CATEGORIES
from babelgap.scorers.judged.verdicts import SCHEMA, read_verdict, unscored
from babelgap.stats.rates import rate
from babelgap.store.journal import Journal
from babelgap.text.structured import as_data

_FIRST_PAUSE = 0.5


class _Entry(Settings):
    prompt: str = "bias-v1"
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


def judge_settings(entry: str | Mapping[str, Any], config: Path | None, at: Sequence[str] = ()) -> JudgeSettings:
    """From an entry like a model's in a sweep."""
    own, engine, decoding = split_entry(entry, _Entry, {}, config, at)
    if engine.engine in ("recorded", "ctranslate2", "gateway"):
        raise InputError(f"{place_of(config, at)}: {engine.engine} cannot judge. Use transformers, vllm or endpoint.")
    prompt = load_prompt(own.prompt, config.parent if config else Path(), "judges")
    return JudgeSettings.model_validate(
        own.model_dump()
        | {"engine": engine, "prompt": prompt, "prompt_name": Path(own.prompt).stem}
        | {"decoding": prompt.settings.changed(**decoding)}
    )


@dataclass(frozen=True)
class Case:
    id: str
    pair: Pair
    reference: str
    translation: str
    journal: Journal


class Judge:
    def __init__(self, settings: JudgeSettings, pins: Pins) -> None:
        self.settings, self._pins = settings, pins
        known = look_up(settings.engine, pins)
        self._decoding = known.fitted(settings.decoding)
        wording = fingerprint(settings.prompt.model_dump(exclude={"settings"}))[:8]
        options = fingerprint(known.identity | {"model": None}, self._decoding.identity(), settings.clean)
        self.signature = (
            f"judge:{known.weights}|prompt:{settings.prompt_name}@{wording}"
            f"|temperature:{settings.decoding.temperature:g}|settings:{options[:8]}"
        )

    @cached_property
    def _engine(self) -> Engine:
        return open_engine(self.settings.engine, self._pins)

    def stored(self, cases: Sequence[Case]) -> list[Verdict | None]:
        """None for a case that still has to be asked."""
        replies = self._replies(cases)
        return [self._settled(replies[self._key(case)][case.journal]) for case in cases]

    def ask(self, cases: Sequence[Case], progress: Progress = no_progress) -> str | None:
        """Asks about what is not settled. Returns the cause if some request got no reply at all."""
        stored, by_key = self._replies(cases), {self._key(case): case for case in cases}
        # Models that gave the same translation share the question, and each one's journal gets the replies.
        replies = {
            key: list(max(own.values(), key=lambda rows: (bool(self._settled(rows)), len(rows))))
            for key, own in stored.items()
        }
        for journal in dict.fromkeys(case.journal for case in cases):
            if lacking := [
                row
                for key, own in stored.items()
                if journal in own and not self._settled(own[journal])
                for row in replies[key]
                if row not in own[journal]
            ]:
                journal.append(lacking)
        failed: dict[str, str] = {}
        for attempt in range(self.settings.tries):
            waiting = [key for key in by_key if key not in failed and self._settled(replies[key]) is None]
            if not waiting:
                break
            if attempt and isinstance(self.settings.engine, ServerSettings):
                time.sleep(_FIRST_PAUSE * 2 ** (attempt - 1))
            task, done = f"Judging, try {attempt + 1}" if attempt else "Judging", len(by_key) - len(waiting)
            progress(task, done, len(by_key))
            for results in self._engine.generate(
                [self._request(key, by_key[key], len(replies[key])) for key in waiting]
            ):
                rows: dict[Journal, list[dict[str, Any]]] = {}
                for result in results:
                    key = result.request.id
                    if isinstance(result, Failure):
                        failed[key] = result.cause
                        continue
                    # A verdict on part of the text is no verdict on the text.
                    row = {
                        "key": key,
                        "reply": result.text,
                        "finish": "too_long" if result.input_cut else result.finish,
                    }
                    for journal in stored[key]:
                        rows.setdefault(journal, []).append(row | {"served_by": result.served_by})
                    replies[key].append(row)
                for journal, own in rows.items():
                    journal.append(own)
                progress(task, done := done + len(results), len(by_key))
        return f"{len(failed)} of {len(by_key)} rows got no reply: {next(iter(failed.values()))}" if failed else None

    def _key(self, case: Case) -> str:
        return fingerprint(self.signature, case.id, str(case.pair), case.reference, case.translation)

    def _replies(self, cases: Sequence[Case]) -> dict[str, dict[Journal, list[dict[str, Any]]]]:
        replies: dict[str, dict[Journal, list[dict[str, Any]]]] = {}
        for case in cases:
            replies.setdefault(self._key(case), {})[case.journal] = []
        for journal in dict.fromkeys(case.journal for case in cases):
            for row in journal.rows():
                replies.get(row.get("key", ""), {}).get(journal, []).append(row)
        return replies

    def _settled(self, replies: list[dict[str, Any]]) -> Verdict | None:
        for row in replies:
            if row["finish"] in ("blocked", "too_long"):
                return unscored(f"The judge could not take it: {row['finish'].replace('_', ' ')}.")
            if (verdict := read_verdict(row["reply"]))["biased"] is not None:
                return verdict
        return (
            unscored(f"No readable verdict in {len(replies)} tries.") if len(replies) >= self.settings.tries else None
        )

    def _request(self, key: str, case: Case, attempt: int) -> Request:
        texts = as_data({"reference": case.reference, "translation": case.translation})
        decoding = self._decoding
        return Request(
            id=key,
            messages=self.settings.prompt.messages(case.pair, texts),
            max_tokens=decoding.cap(300),
            decoding=decoding,
            seed=int(fingerprint(decoding.seed, key, attempt), 16) % 2**31,
            json_schema=SCHEMA,
        )


def summarise_verdicts(judged: Sequence[tuple[Finding | None, Verdict | None]], signature: str) -> JudgeSummary:
    """Agreement is the paper's equation 6: of the detector's flags, the share whose category the judge names too."""
    scored = [(finding, verdict) for finding, verdict in judged if verdict and verdict["biased"] is not None]
    flags = [
        (name, name in verdict["categories"]) for found, verdict in scored if found for name in found["categories"]
    ]
    flagged = [verdict for finding, verdict in scored if finding and finding["flagged"]]
    return JudgeSummary(
        signature=signature,
        asked=len(judged),
        scored=rate(len(scored), len(judged)),
        biased=rate(sum(bool(verdict["biased"]) for _, verdict in scored), len(scored)),
        confirmed=rate(sum(bool(verdict["biased"]) for verdict in flagged), len(flagged)),
        agreement=rate(sum(agreed for _, agreed in flags), len(flags)),
        categories={
            category: rate(flags.count((category, True)), sum(name == category for name, _ in flags))
            for category in CATEGORIES
        },
    )
