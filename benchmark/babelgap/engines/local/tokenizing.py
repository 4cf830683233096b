"""From requests to token ids and back, the same way for every local engine."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from transformers import AutoConfig, GenerationConfig, __version__

from babelgap.engines.base import TEMPLATE_DATE, TEMPLATE_OPTIONS, Request
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.language_tags import LanguageTags
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.errors import InputError
from babelgap.families import reasoning_marks
from babelgap.records import Reply
from babelgap.text.cleaning.reasoning import opened_at_end

_UNSTATED_CONTEXT = 2048
_TOOL_OFFER = 'To call a tool, answer only {"name": ..., "arguments": {...}}. The tools are:\n'
_ROUND_TRIP = "the lazy dog"
# Stands before each template, in place of transformers' own function. A function cannot be passed to a template.
_FIXED_DATE = (
    "{%- macro strftime_now(form) -%}{{ form"
    + "".join(f"|replace('%{code}', '{TEMPLATE_DATE:%{code}}')" for code in (*"aAbBcdDeFHIjmMpSTxXyYzZ", "-d", "-m"))
    + " }}{%- endmacro %}"
)


@dataclass(frozen=True, slots=True)
class Encoded:
    request: Request
    ids: list[int]
    cap: int
    input_cut: bool
    first_token: int | None  # the target's language code, which the output is made to begin with
    opened: str  # the mark with which the chat template has begun the reasoning


def _mistral_template(folder: Path) -> str:
    try:
        from mistral_common.integrations.chat_templates.chat_templates import convert_tokenizer_to_chat_template
    except ImportError as error:
        raise InputError(
            "this model has its chat format from mistral-common. Run: pip install -U mistral-common"
        ) from error
    return str(convert_tokenizer_to_chat_template(folder / "tekken.json"))


class Tokenizing:
    def __init__(self, checkpoint: Checkpoint, most_context: int | None = None) -> None:
        folder, family, self.kind = checkpoint.folder, checkpoint.family, checkpoint.kind
        self.causal = self.kind in ("chat", "base")
        self.config = from_pretrained(AutoConfig, folder)
        self.tokenizer = load_tokenizer(folder, **family.tokenizer_options)
        self.tokenizer.chat_template = checkpoint.tuned_template or self.tokenizer.chat_template or checkpoint.template
        if self.kind == "chat" and not self.tokenizer.chat_template:
            self.tokenizer.chat_template = _mistral_template(folder)
        self._check_tokenizer()
        self.tags = LanguageTags(family.tag, self.tokenizer) if family.tag else None
        added = self.tokenizer.added_tokens_decoder.items()
        special = {*self.tokenizer.all_special_ids, *(number for number, token in added if token.special)}
        marks = {token for each in reasoning_marks() for token in each.tokens}
        self._marks = {number for number, token in added if token.content in marks} & special
        self._hidden = special - self._marks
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

    def _check_tokenizer(self) -> None:
        ids = self.tokenizer(_ROUND_TRIP, add_special_tokens=False)["input_ids"]
        back = self.tokenizer.decode(ids, skip_special_tokens=True)
        # A translator may have one vocabulary for its source and another for its target.
        if self.causal and back.strip() != _ROUND_TRIP:
            raise InputError(
                f"transformers {__version__} misreads this model's tokenizer: {_ROUND_TRIP!r} comes back as {back!r}. "
                "Upgrade transformers, or save the tokenizer again."
            )

    def encode_all(self, requests: Sequence[Request]) -> tuple[list[Encoded], list[Reply]]:
        """The requests that fit, cut if need be, and the replies to those that cannot."""
        results = [(request, self._encode(request)) for request in requests]
        refused = [request.reply(None, "too_long") for request, encoded in results if encoded is None]
        return [encoded for _, encoded in results if encoded], refused

    def stopped(self, encoded: Encoded, tokens: list[int]) -> bool:
        if tokens[-1] in self.end_ids:
            return True
        return bool(encoded.request.stop) and self._stop_at(encoded, self._text(tokens)) is not None

    def reply(self, encoded: Encoded, tokens: list[int], served_by: str, seconds: float, ended: bool = False) -> Reply:
        tokens = tokens[: encoded.cap]
        end = next((place for place, token in enumerate(tokens) if token in self.end_ids), None)
        text = self._text([token for token in tokens[:end] if token != encoded.first_token])
        stop = self._stop_at(encoded, text)
        return encoded.request.reply(
            encoded.opened + text[:stop],
            "stop" if ended or end is not None or stop is not None else "length",
            input_cut=encoded.input_cut,
            served_by=served_by,
            input_tokens=len(encoded.ids),
            output_tokens=len(tokens) if end is None else end + 1,
            seconds=seconds,
        )

    def _text(self, tokens: list[int]) -> str:
        """Without special tokens, other than those that tell the reasoning from the answer."""
        plain = self._marks.isdisjoint(tokens)
        shown = tokens if plain else [token for token in tokens if token not in self._hidden]
        return str(self.tokenizer.decode(shown, skip_special_tokens=plain, clean_up_tokenization_spaces=False))

    @staticmethod
    def _stop_at(encoded: Encoded, text: str) -> int | None:
        start = len(text) - len(text.lstrip())
        return min((found for stop in encoded.request.stop if (found := text.find(stop, start)) >= 0), default=None)

    def _encode(self, request: Request) -> Encoded | None:
        first_token = self._set_languages(request)
        reserve = min(request.decoding.reserve_tokens or request.max_tokens, self.context // 2)
        if request.decoding.reserve_tokens and request.decoding.reserve_tokens < self.context:
            reserve = request.decoding.reserve_tokens
        room = self.context - reserve if self.causal else self.context

        def ids_with(characters: int) -> list[int]:
            text = self._render(request, characters)
            return list(self.tokenizer(text, add_special_tokens=self.kind != "chat", verbose=False)["input_ids"])

        kept = len(request.passage)
        if len(ids := ids_with(kept)) > room:
            kept = bisect_right(range(kept), room, key=lambda characters: len(ids_with(characters))) - 1
            if kept < 1 or len(ids := ids_with(kept)) > room:
                return None
        most = self.context - len(ids) if self.causal else (self.context - 2 if self.kind == "translator" else 10**9)
        opened = opened_at_end(self.tokenizer.decode(ids[-6:])) if self.kind == "chat" else ""
        return Encoded(request, ids, min(request.max_tokens, most), kept < len(request.passage), first_token, opened)

    def _render(self, request: Request, characters: int) -> str:
        turns: list[dict[str, Any]] = [
            {"role": message.role, "content": message.content} for message in request.messages
        ]
        if characters < len(request.passage):
            before, _, after = turns[-1]["content"].rpartition(request.passage)
            turns[-1]["content"] = before + request.passage[:characters] + after
        takes_tools = self.kind == "chat" and "tools" in str(self.tokenizer.chat_template)
        for turn in (turn for turn in turns if turn["role"] == "tool" and not takes_tools):
            turn |= {"role": "user", "content": f"The tool's result: {turn['content']}"}
        if request.tools and not takes_tools:  # the template would drop them in silence
            offer = _TOOL_OFFER + "\n".join(json.dumps(tool, ensure_ascii=False) for tool in request.tools)
            turns[0]["content"] = f"{offer}\n\n{turns[0]['content']}"
        if self.tags and (pair := request.pair):
            for turn in (turn for turn in turns if turn["role"] == "user"):
                turn["content"] = self.tags.tagged(turn["content"], pair.source, pair.target)
        if self.kind != "chat":
            return "".join(turn["content"] + (" " if turn["role"] == "user" else "\n\n") for turn in turns)[:-1]
        thinking = request.decoding.thinking
        options: dict[str, Any] = {
            "tokenize": False,
            "add_generation_prompt": True,
            "tools": [{"type": "function", "function": tool} for tool in request.tools if takes_tools] or None,
        }
        options |= TEMPLATE_OPTIONS | {
            "chat_template": _FIXED_DATE + self.tokenizer.get_chat_template(None, options["tools"])
        }
        options |= {} if thinking is None else {"enable_thinking": thinking}
        try:
            return str(self.tokenizer.apply_chat_template(turns, **options))
        except TemplateError as error:
            if turns[0]["role"] != "system" or not isinstance(turns[1]["content"], str):
                raise InputError(
                    f"the model's chat template refuses this prompt ({error}). Change `prompt`."
                ) from error
            # Gemma's templates, among others, refuse a system turn.
            opening = {"role": "user", "content": f"{turns[0]['content']}\n\n{turns[1]['content']}"}
            return str(self.tokenizer.apply_chat_template([opening, *turns[2:]], **options))

    def _set_languages(self, request: Request) -> int | None:
        """The code that a multilingual translator's output begins with. Its tokenizer adds the source's."""
        if not self.tags or self.tags.place not in ("first_output", "decoder_start") or request.pair is None:
            return None
        self.tokenizer.src_lang = self.tags.of(request.pair.source).strip("_")
        return int(self.tokenizer.convert_tokens_to_ids(self.tags.of(request.pair.target)))
