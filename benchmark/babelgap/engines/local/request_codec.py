"""From requests to token ids and back, the same way for every local engine."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers
from transformers import AutoConfig, GenerationConfig

from babelgap.engines.base import Request
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.language_tags import LanguageTags
from babelgap.engines.local.pretrained import from_pretrained, load_tokenizer
from babelgap.engines.local.prompt_text import PromptWriter
from babelgap.errors import InputError
from babelgap.families import reasoning_marks
from babelgap.records import Reply
from babelgap.text.cleaning.reasoning import opened_at_end

_UNSTATED_CONTEXT = 2048  # the tokens that are assumed where neither the config nor the tokenizer states a limit
_PLACEHOLDER_LIMIT = 10**8  # a tokenizer that has no limit gives a number that is at least this large
_TRANSLATOR_START_TOKENS = 2  # the positions that are kept for the decoder's start token and a language code
_PROMPT_END_TOKENS = 6  # the end of a prompt in which a mark that opens the reasoning is looked for
_ROUND_TRIP_PHRASE = "the lazy dog"


@dataclass(frozen=True, slots=True)
class EncodedRequest:
    """A request whose prompt is in token ids that fit the model."""

    request: Request
    ids: list[int]
    cap: int  # the most tokens of the reply
    input_cut: bool
    first_token: int | None  # the target's language code, which the output is made to begin with
    reasoning_opener: str  # the mark with which the chat template has begun the reasoning, if it has


class RequestCodec:
    """One model's way from a request to the ids of its prompt, and from generated ids to a reply."""

    def __init__(self, checkpoint: Checkpoint, most_context: int | None = None) -> None:
        """Load a model's tokenizer and configs, but not its weights. `most_context` lowers its context length."""
        self.kind = checkpoint.kind
        self.is_causal = self.kind in ("chat", "base")
        self.config = from_pretrained(AutoConfig, checkpoint.folder)
        self.tokenizer = _tokenizer_with_template(checkpoint)
        self._check_round_trip()
        tag_rule = checkpoint.family.tag
        self.tags = LanguageTags(tag_rule, self.tokenizer) if tag_rule else None
        self._prompt_writer = PromptWriter(self.tokenizer, self.tags, is_chat=self.kind == "chat")

        special_ids = _special_ids(self.tokenizer)
        self._reasoning_mark_ids = special_ids & _reasoning_mark_ids(self.tokenizer)
        self._hidden_ids = special_ids - self._reasoning_mark_ids
        self.generation_config = _generation_config(checkpoint.folder, self.config)
        self.end_ids = _end_ids(self.generation_config, self.tokenizer)

        self.context_length = _context_length(self.config, self.tokenizer)
        if most_context:
            self.context_length = min(self.context_length, most_context)

    def _check_round_trip(self) -> None:
        """Refuse a causal model whose tokenizer does not decode a plain phrase back to what it encoded."""
        ids = self.tokenizer(_ROUND_TRIP_PHRASE, add_special_tokens=False)["input_ids"]
        decoded = self.tokenizer.decode(ids, skip_special_tokens=True)
        # A translator may have one vocabulary for its source and another for its target.
        if self.is_causal and decoded.strip() != _ROUND_TRIP_PHRASE:
            raise InputError(
                f"transformers {transformers.__version__} misreads this model's tokenizer: "
                f"{_ROUND_TRIP_PHRASE!r} comes back as {decoded!r}. Upgrade transformers, or save the tokenizer again."
            )

    def encode_all(self, requests: Sequence[Request]) -> tuple[list[EncodedRequest], list[Reply]]:
        """Encode the requests that fit the model, cut if need be, and give a `too_long` reply to each of the rest."""
        fitting = []
        too_long = []
        for request in requests:
            encoded = self._encode(request)
            if encoded is None:
                too_long.append(request.reply(None, "too_long"))
            else:
                fitting.append(encoded)
        return fitting, too_long

    def _encode(self, request: Request) -> EncodedRequest | None:
        """Encode a request, with as much of its passage as fits. Give None if not even one character of it does."""
        first_token = self._set_languages(request)
        room = self._room_for_prompt(request)
        kept_characters = len(request.passage)
        ids = self._prompt_ids(request, kept_characters)
        if len(ids) > room:
            kept_characters = self._most_characters_that_fit(request, room)
            if kept_characters < 1:
                return None
            ids = self._prompt_ids(request, kept_characters)
            if len(ids) > room:
                return None
        reasoning_opener = ""
        if self.kind == "chat":
            reasoning_opener = opened_at_end(self.tokenizer.decode(ids[-_PROMPT_END_TOKENS:]))
        return EncodedRequest(
            request=request,
            ids=ids,
            cap=self._cap(request, len(ids)),
            input_cut=kept_characters < len(request.passage),
            first_token=first_token,
            reasoning_opener=reasoning_opener,
        )

    def _set_languages(self, request: Request) -> int | None:
        """Tell a multilingual translator's tokenizer the source language, and give the token of the target language.

        The tokenizer adds the source's code to the prompt, and the output must begin with the target's. For any other
        model, do nothing and give None.
        """
        if not self.tags or self.tags.place not in ("first_output", "decoder_start") or request.pair is None:
            return None
        self.tokenizer.src_lang = self.tags.tag_of(request.pair.source).strip("_")  # M2M-100's __en__ is set as en
        return int(self.tokenizer.convert_tokens_to_ids(self.tags.tag_of(request.pair.target)))

    def _room_for_prompt(self, request: Request) -> int:
        """Give the most tokens that a prompt may have. A causal model must keep some of its context for the reply."""
        if not self.is_causal:
            return self.context_length
        declared_reserve = request.decoding.reserve_tokens
        if declared_reserve and declared_reserve < self.context_length:
            return self.context_length - declared_reserve
        reserve = min(declared_reserve or request.max_tokens, self.context_length // 2)
        return self.context_length - reserve

    def _prompt_ids(self, request: Request, kept_characters: int) -> list[int]:
        """Give the token ids of a request's prompt, with only the first `kept_characters` of its passage."""
        text = self._prompt_writer.write(request, kept_characters)
        # A chat template writes the special tokens itself.
        return list(self.tokenizer(text, add_special_tokens=self.kind != "chat", verbose=False)["input_ids"])

    def _most_characters_that_fit(self, request: Request, room: int) -> int:
        """Find by bisection how many characters of the passage a prompt of `room` tokens can hold. -1 if none can."""
        lengths = range(len(request.passage))
        first_too_long = bisect_right(lengths, room, key=lambda length: len(self._prompt_ids(request, length)))
        return first_too_long - 1

    def _cap(self, request: Request, prompt_length: int) -> int:
        """Give the most tokens of a reply: the request's own limit, or fewer if the model has no positions for them."""
        if self.is_causal:
            return min(request.max_tokens, self.context_length - prompt_length)
        if self.kind == "translator":
            return min(request.max_tokens, self.context_length - _TRANSLATOR_START_TOKENS)
        return request.max_tokens  # T5's positions are relative, so they do not run out

    def has_stopped(self, encoded: EncodedRequest, tokens: list[int]) -> bool:
        """Tell whether the tokens generated so far end in an end token, or spell one of the request's stop strings."""
        if tokens[-1] in self.end_ids:
            return True
        if not encoded.request.stop:
            return False
        return _first_stop(self._decode(tokens), encoded.request.stop) is not None

    def reply(
        self, encoded: EncodedRequest, tokens: list[int], served_by: str, seconds: float, ended: bool = False
    ) -> Reply:
        """Make a reply of generated tokens, up to their first end token or stop string. With neither, it is cut off.

        `ended` is for an engine that knows that the model stopped by itself, even if the tokens do not show it.
        """
        tokens = tokens[: encoded.cap]
        end_place = next((place for place, token in enumerate(tokens) if token in self.end_ids), None)
        text = self._decode([token for token in tokens[:end_place] if token != encoded.first_token])
        stop_place = _first_stop(text, encoded.request.stop)
        is_complete = ended or end_place is not None or stop_place is not None
        return encoded.request.reply(
            encoded.reasoning_opener + text[:stop_place],
            "stop" if is_complete else "length",
            input_cut=encoded.input_cut,
            served_by=served_by,
            input_tokens=len(encoded.ids),
            output_tokens=len(tokens) if end_place is None else end_place + 1,
            seconds=seconds,
        )

    def _decode(self, tokens: list[int]) -> str:
        """Give the text of some tokens, with no special tokens but those that tell the reasoning from the answer."""
        if self._reasoning_mark_ids.isdisjoint(tokens):
            return str(self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False))
        shown = [token for token in tokens if token not in self._hidden_ids]
        return str(self.tokenizer.decode(shown, skip_special_tokens=False, clean_up_tokenization_spaces=False))


def _first_stop(text: str, stops: tuple[str, ...]) -> int | None:
    """Find where the earliest stop string begins in a text, if one does. White space that opens the text is skipped."""
    start = len(text) - len(text.lstrip())
    places = [text.find(stop, start) for stop in stops]
    return min((place for place in places if place >= 0), default=None)


def _tokenizer_with_template(checkpoint: Checkpoint) -> Any:
    """Load a model's tokenizer, with its adapter's chat template, or else its own, or else any that the model has."""
    tokenizer = load_tokenizer(checkpoint.folder, **checkpoint.family.tokenizer_options)
    tokenizer.chat_template = checkpoint.adapter_template or tokenizer.chat_template or checkpoint.template
    if checkpoint.kind == "chat" and not tokenizer.chat_template:
        tokenizer.chat_template = _mistral_template(checkpoint.folder)
    return tokenizer


def _mistral_template(folder: Path) -> str:
    """Have mistral-common write the chat template of a Mistral model that comes without one."""
    try:
        from mistral_common.integrations.chat_templates.chat_templates import convert_tokenizer_to_chat_template
    except ImportError as error:
        raise InputError(
            "this model has its chat format from mistral-common. Run: pip install -U mistral-common"
        ) from error
    return str(convert_tokenizer_to_chat_template(folder / "tekken.json"))


def _special_ids(tokenizer: Any) -> set[int]:
    """Give the ids of all of a tokenizer's special tokens, with the added ones that `all_special_ids` leaves out."""
    added_ids = {token_id for token_id, token in tokenizer.added_tokens_decoder.items() if token.special}
    return added_ids | set(tokenizer.all_special_ids)


def _reasoning_mark_ids(tokenizer: Any) -> set[int]:
    """Give the ids of those added tokens with which some family of models marks its reasoning, such as <think>."""
    spellings = {token for marks in reasoning_marks() for token in marks.tokens}
    return {token_id for token_id, token in tokenizer.added_tokens_decoder.items() if token.content in spellings}


def _generation_config(folder: Path, model_config: Any) -> Any:
    """Read a model's generation settings from their own file, or take them from its config if it has no such file."""
    if (folder / "generation_config.json").is_file():
        return GenerationConfig.from_pretrained(folder)
    return GenerationConfig.from_model_config(model_config)


def _end_ids(generation_config: Any, tokenizer: Any) -> set[int]:
    """Give the ids of all tokens that end a reply: those that the generation settings name, and the tokenizer's."""
    configured = generation_config.eos_token_id
    if not isinstance(configured, list):
        configured = [configured]
    return {token_id for token_id in (*configured, tokenizer.eos_token_id) if token_id is not None}


def _context_length(model_config: Any, tokenizer: Any) -> int:
    """Give the most tokens that a model takes, as its config states it, or else its tokenizer, or else a default."""
    positions = getattr(model_config.get_text_config(), "max_position_embeddings", None)
    if positions:
        return int(positions)
    if tokenizer.model_max_length < _PLACEHOLDER_LIMIT:
        return int(tokenizer.model_max_length)
    return _UNSTATED_CONTEXT
