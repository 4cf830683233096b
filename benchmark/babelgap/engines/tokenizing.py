"""From requests to token ids and back, the same way for every local engine."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from transformers import AutoConfig, AutoTokenizer, GenerationConfig

from babelgap.engines.base import Reply, Request
from babelgap.engines.model_kind import model_kind
from babelgap.engines.pretrained import from_pretrained
from babelgap.errors import InputError
from babelgap.languages import Language, match_language

_UNSTATED_CONTEXT = 2048
_TOOL_OFFER = 'To call a tool, answer only {"name": ..., "arguments": {...}}. The tools are:\n'
_LANGUAGE_TOKEN = re.compile(r"__[a-z]{2,3}__|[a-z]{3}_[A-Z][a-z]{3}|[a-z]{2}_[A-Z]{2}")  # M2M, NLLB, mBART


@dataclass(frozen=True, slots=True)
class Encoded:
    request: Request
    ids: list[int]
    cap: int
    input_cut: bool
    first_token: int | None  # the target's language code, which the output is forced to begin with
    thinking: bool  # the chat template has opened a reasoning block


class Tokenizing:
    def __init__(self, folder: Path, chat: bool | None = None, most_context: int | None = None) -> None:
        self.kind = model_kind(folder, chat)
        self.causal = self.kind in ("chat", "base")
        self.config = from_pretrained(AutoConfig, folder)
        self.tokenizer = from_pretrained(AutoTokenizer, folder)
        has_own = (folder / "generation_config.json").is_file()
        self.generation = (
            GenerationConfig.from_pretrained(folder) if has_own else GenerationConfig.from_model_config(self.config)
        )
        ends = self.generation.eos_token_id
        self.end_ids = {*(ends if isinstance(ends, list) else [ends]), self.tokenizer.eos_token_id} - {None}
        stated = getattr(self.config.get_text_config(), "max_position_embeddings", None)
        limit = self.tokenizer.model_max_length
        self.context: int = stated or (limit if limit < 10**8 else _UNSTATED_CONTEXT)
        self.context = min(self.context, most_context or self.context)

    def encode_all(self, requests: Sequence[Request]) -> tuple[list[Encoded], list[Reply]]:
        """The requests that fit, cut if need be, and the replies to those that cannot."""
        results = [(request, self._encode(request)) for request in requests]
        refused = [Reply(request, None, "too_long") for request, encoded in results if encoded is None]
        return [encoded for _, encoded in results if encoded], refused

    def stopped(self, encoded: Encoded, tokens: list[int]) -> bool:
        if tokens[-1] in self.end_ids:
            return True
        return bool(encoded.request.stop) and self._stop_at(encoded, self._text(tokens)) is not None

    def reply(self, encoded: Encoded, tokens: list[int], served_by: str, seconds: float, ended: bool = False) -> Reply:
        tokens = tokens[: encoded.cap]
        end = next((place for place, token in enumerate(tokens) if token in self.end_ids), None)
        text = self._text(tokens[encoded.first_token is not None : end])
        stop = self._stop_at(encoded, text)
        return Reply(
            encoded.request,
            ("<think>" if encoded.thinking else "") + text[:stop],
            "stop" if ended or end is not None or stop is not None else "length",
            encoded.input_cut,
            served_by,
            len(encoded.ids),
            len(tokens) if end is None else end + 1,
            seconds,
        )

    def _text(self, tokens: list[int]) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False))

    @staticmethod
    def _stop_at(encoded: Encoded, text: str) -> int | None:
        start = len(text) - len(text.lstrip())
        return min((found for stop in encoded.request.stop if (found := text.find(stop, start)) >= 0), default=None)

    def _encode(self, request: Request) -> Encoded | None:
        first_token, prefix = self._set_languages(request)
        reserve = min(request.decoding.reserve_tokens or request.max_tokens, self.context // 2)
        if request.decoding.reserve_tokens and request.decoding.reserve_tokens < self.context:
            reserve = request.decoding.reserve_tokens
        room = self.context - reserve if self.causal else self.context

        def ids_with(characters: int) -> list[int]:
            text = prefix + self._render(request, characters)
            return list(self.tokenizer(text, add_special_tokens=self.kind != "chat", verbose=False)["input_ids"])

        kept = len(request.passage)
        if len(ids := ids_with(kept)) > room:
            kept = bisect_right(range(kept), room, key=lambda characters: len(ids_with(characters))) - 1
            if kept < 1 or len(ids := ids_with(kept)) > room:
                return None
        most = self.context - len(ids) if self.causal else (self.context - 2 if self.kind == "translator" else 10**9)
        thinking = self.kind == "chat" and self.tokenizer.decode(ids[-4:]).rstrip().endswith("<think>")
        return Encoded(request, ids, min(request.max_tokens, most), kept < len(request.passage), first_token, thinking)

    def _render(self, request: Request, characters: int) -> str:
        turns = [{"role": message.role, "content": message.content} for message in request.messages]
        if characters < len(request.passage):
            before, _, after = turns[-1]["content"].rpartition(request.passage)
            turns[-1]["content"] = before + request.passage[:characters] + after
        takes_tools = self.kind == "chat" and "tools" in str(self.tokenizer.chat_template)
        if request.tools and not takes_tools:  # the template would drop them in silence
            offer = _TOOL_OFFER + "\n".join(json.dumps(tool, ensure_ascii=False) for tool in request.tools)
            turns[0]["content"] = f"{offer}\n\n{turns[0]['content']}"
        if self.kind != "chat":
            return "".join(turn["content"] + (" " if turn["role"] == "user" else "\n\n") for turn in turns)[:-1]
        thinking = request.decoding.thinking
        options: dict[str, Any] = {
            "tokenize": False,
            "add_generation_prompt": True,
            "tools": [{"type": "function", "function": tool} for tool in request.tools if takes_tools] or None,
        }
        # Some templates print today's date, which would make a resumed run differ from an unbroken one.
        options |= {"date_string": "26 Jul 2024"} | ({} if thinking is None else {"enable_thinking": thinking})
        try:
            return str(self.tokenizer.apply_chat_template(turns, **options))
        except TemplateError:
            if turns[0]["role"] != "system":
                raise
            # Gemma's templates, among others, refuse a system turn.
            opening = {"role": "user", "content": f"{turns[0]['content']}\n\n{turns[1]['content']}"}
            return str(self.tokenizer.apply_chat_template([opening, *turns[2:]], **options))

    def _set_languages(self, request: Request) -> tuple[int | None, str]:
        """A multilingual translator's first output token, or the tag that goes before its input."""
        if self.kind != "translator" or request.pair is None:
            return None, ""
        if self.config.model_type in ("marian", "fsmt"):
            tags = getattr(self.tokenizer, "supported_language_codes", None)
            return None, f"{self._language_token(request.pair.target, tags)} " if tags else ""
        source, target = (
            self._language_token(side, self._language_tokens) for side in (request.pair.source, request.pair.target)
        )
        self.tokenizer.src_lang = source.strip("_")
        return int(self.tokenizer.convert_tokens_to_ids(target)), ""

    @cached_property
    def _language_tokens(self) -> list[str]:
        known = [*self.tokenizer.get_vocab(), *getattr(self.tokenizer, "lang_token_to_id", ())]
        return sorted(set(filter(_LANGUAGE_TOKEN.fullmatch, known)))

    @staticmethod
    def _language_token(language: Language, tokens: Sequence[str]) -> str:
        # An unknown code would become <unk> in silence, and the model would answer in some other language.
        spelt = {re.sub(r"_XX$", "", token.strip("_<>")): token for token in tokens}
        exact = next((name for name in (language.nllb, language.tag, language.nllb[:3]) if name in spelt), None)
        found = exact or match_language(language, spelt)
        if found is None:
            raise InputError(f"this model has no language code for {language.name}. Leave that direction out for it.")
        return spelt[found]
