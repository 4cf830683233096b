"""Local models through transformers, on CUDA, an Apple GPU or the CPU."""

import warnings
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from torch.nn.attention import SDPBackend, sdpa_kernel

from babelgap.engines.hub import Pinned
from babelgap.engines.local.batched import BatchingEngine
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.decoding_loop import decode
from babelgap.engines.local.devices import check_finite, choose_device, fitting_dtype
from babelgap.engines.local.padding import padded
from babelgap.engines.local.pretrained import from_pretrained, refusing_code
from babelgap.engines.local.request_codec import EncodedRequest, RequestCodec
from babelgap.engines.settings import TransformersSettings
from babelgap.errors import InputError, describe

_TOKENS_WITHOUT_CUDA = 16_384  # in a batch
_MEMORY_SHARE = 0.6  # of a card's free memory, which a batch is planned to fill
# The room that is allowed for one layer's activations of a token, in vectors of the model's width.
_ACTIVATION_VECTORS = 16
# Of a model's own generation settings, only its special tokens are kept: its sampling and penalties would make
# "greedy" mean something else for each model, and a forced end token would hide a cut-off.
_KEPT_SETTINGS = ("bos_token_id", "decoder_start_token_id", "forced_bos_token_id", "bad_words_ids", "suppress_tokens")
# cuDNN's kernel, which PyTorch may prefer on recent cards, builds a plan for every shape, and each step has a new one.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
_DOES_NOT_FIT = "the model does not fit on its GPUs. Raise `gpus`, or free the memory that other programs hold."


class TransformersEngine(BatchingEngine):
    def __init__(self, settings: TransformersSettings, model: Pinned, checkpoint: Checkpoint) -> None:
        """Load the model onto its device or its GPUs, merge any adapter into it, and size its batches."""
        codec = RequestCodec(checkpoint)
        device = choose_device(settings.device)
        dtype = fitting_dtype(device) if settings.dtype == "auto" else settings.dtype
        self.model = _load_model(codec, model.folder(), dtype, _placement(device, settings.gpus))
        if checkpoint.adapter:
            self.model = _with_adapter(self.model, checkpoint.adapter)
        device_kind = device.partition(":")[0]
        served_by = f"transformers {transformers.__version__} {device_kind} {dtype}"
        super().__init__(codec, settings.batch_tokens or _token_budget(self.model), served_by)

    @torch.inference_mode()
    @sdpa_kernel(_ATTENTION_KERNELS)
    def _generate_tokens(self, rows: list[EncodedRequest]) -> list[list[int]]:
        """Give the tokens generated for each row: by transformers' beam search, or else by babelgap's own loop."""
        beams = rows[0].request.decoding.beams
        if beams > 1:
            return self._beam_search(rows, beams)
        decoding_loop = partial(decode, rows, self._codec)
        return list(self.model.generate(**self._inputs(rows), custom_generate=decoding_loop))

    def _beam_search(self, rows: list[EncodedRequest], beams: int) -> list[list[int]]:
        """Give the tokens of each row's best beam, searching together only the rows that have the same cap."""
        output_at: dict[int, list[int]] = {}
        # Beams are ranked at the cap, so a row must not get a longer one from its neighbours.
        for cap in {row.cap for row in rows}:
            places = [place for place, row in enumerate(rows) if row.cap == cap]
            inputs = self._inputs([rows[place] for place in places])
            sequences = self.model.generate(**inputs, num_beams=beams, logits_processor=[_without_overflow])
            # A causal model's sequence begins with its prompt, and any other's with the decoder's start token.
            output_start = inputs["input_ids"].shape[1] if self._codec.is_causal else 1
            output_at.update(zip(places, sequences[:, output_start:].tolist(), strict=True))
        return [output_at[place] for place in range(len(rows))]

    def _inputs(self, rows: list[EncodedRequest]) -> dict[str, Any]:
        """Give a batch's arguments for `generate`: the padded prompts, the largest cap, and any language code."""
        pad_id = self.model.generation_config.pad_token_id
        ids, mask = padded([row.ids for row in rows], pad_id, on_left=self._codec.is_causal)
        return {
            "input_ids": ids.to(self.model.device),
            "attention_mask": mask.to(self.model.device),
            "max_new_tokens": max(row.cap for row in rows),
            **self._language_options(rows[0].first_token),
        }

    def _language_options(self, first_token: int | None) -> dict[str, int | None]:
        """Give the arguments that make `generate` begin with the token of the target language, if there is one."""
        if first_token is None:
            return {}
        tags = self._codec.tags
        if tags and tags.place == "decoder_start":
            return {"forced_bos_token_id": None, "decoder_start_token_id": first_token}
        return {"forced_bos_token_id": first_token}


def _without_overflow(_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
    """Pass one step's scores on, as a logits processor does, unless a row has no best token."""
    check_finite(scores.amax(dim=-1))
    return scores


def _placement(device: str, gpus: int) -> dict[str, Any]:
    """Give the arguments that put a model on its device, or spread it over the first `gpus` cards and no others."""
    if gpus == 1:
        return {"device_map": device}
    if device != "cuda":
        raise InputError(f"PyTorch can use no GPU here, and the model needs {gpus}. Run `babelgap doctor`.")
    free_bytes = {card: torch.cuda.mem_get_info(card)[0] for card in range(gpus)}
    return {"device_map": "balanced", "max_memory": free_bytes}


def _load_model(codec: RequestCodec, folder: Path, dtype: str, placement: dict[str, Any]) -> Any:
    """Load a model for generation, and refuse one that cannot generate text or does not fit on its GPUs."""
    # The default attention is the fused SDPA wherever a model has it, but SDPA skips Gemma 2's soft cap.
    soft_cap = getattr(codec.config.get_text_config(), "attn_logit_softcapping", None)
    try:
        model, report = from_pretrained(
            _model_class(codec),
            folder,
            dtype=getattr(torch, dtype),
            output_loading_info=True,
            attn_implementation="eager" if soft_cap else None,
            **placement,
        )
    except torch.OutOfMemoryError as error:
        raise InputError(_DOES_NOT_FIT) from error
    is_masked_model = any(name.endswith("ForMaskedLM") for name in codec.config.architectures or ())
    if report["missing_keys"] or is_masked_model:
        raise InputError("this is not a model that generates text, or its weights are incomplete. Check its name.")
    devices_used = set(getattr(model, "hf_device_map", {}).values())
    if "max_memory" in placement and devices_used & {"cpu", "disk"}:
        raise InputError(_DOES_NOT_FIT)
    model.generation_config = _neutral_generation_config(codec)
    return model.eval()


def _model_class(codec: RequestCodec) -> Any:
    """Choose the transformers class that loads a model: sequence-to-sequence, causal, or causal with images."""
    if not codec.is_causal:
        return transformers.AutoModelForSeq2SeqLM
    if type(codec.config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        return transformers.AutoModelForCausalLM
    return transformers.AutoModelForImageTextToText


def _neutral_generation_config(codec: RequestCodec) -> Any:
    """Give generation settings with the model's special tokens, but with none of its own sampling or penalties."""
    pad_id = codec.tokenizer.pad_token_id
    return transformers.GenerationConfig(
        **{name: getattr(codec.generation_config, name, None) for name in _KEPT_SETTINGS},
        eos_token_id=sorted(codec.end_ids),
        pad_token_id=min(codec.end_ids) if pad_id is None else pad_id,
        do_sample=False,
        use_cache=True,
    )


def _with_adapter(model: Any, adapter: Pinned) -> Any:
    """Give the model with a LoRA adapter merged into its weights, and refuse an adapter that does not fit it."""
    from peft import PeftModel

    folder = adapter.folder()
    with warnings.catch_warnings(), refusing_code(folder):
        # Left as a warning, the base model would be scored under the adapter's name.
        warnings.filterwarnings("error", ".*missing adapter keys")
        try:
            return PeftModel.from_pretrained(model, str(folder)).merge_and_unload().eval()
        except (UserWarning, ValueError, RuntimeError) as error:
            raise InputError(
                f"the adapter {adapter.name} does not fit this model ({describe(error)[:200]}). Check `model`."
            ) from error


def _token_budget(model: Any) -> int:
    """Estimate how many tokens a batch may hold, from the free memory of the fullest card. Without CUDA it is fixed."""
    cards = {weight.device for weight in model.parameters() if weight.device.type == "cuda"}
    if not cards:
        return _TOKENS_WITHOUT_CUDA
    # The cache is spread over the cards; one layer's activations are whole on each.
    activation_bytes = _ACTIVATION_VECTORS * model.get_input_embeddings().embedding_dim * model.dtype.itemsize
    bytes_per_token = cache_bytes_per_token(model) // len(cards) + activation_bytes
    least_free_bytes = min(torch.cuda.mem_get_info(card)[0] for card in cards)
    return int(_MEMORY_SHARE * least_free_bytes / bytes_per_token)


@torch.inference_mode()
def cache_bytes_per_token(model: Any) -> int:
    """Measure the bytes of keys and values that a model's self-attention caches for a token, by running it on one.

    Configs describe their layers in too many ways to work this out: Gemma 4 has no one size of head.
    """
    one_token = torch.zeros((1, 1), dtype=torch.long, device=model.device)
    inputs = {"input_ids": one_token}
    if model.config.is_encoder_decoder:
        inputs["decoder_input_ids"] = one_token
    result = model(**inputs, use_cache=True)
    caches = [value for value in result.values() if isinstance(value, transformers.Cache)]
    total_bytes = 0
    for cache in caches:
        self_attention_cache = getattr(cache, "self_attention_cache", cache)
        for layer in self_attention_cache.layers:
            tensors = [getattr(layer, "keys", None), getattr(layer, "values", None)]  # a recurrent layer has neither
            total_bytes += sum(tensor.nbytes for tensor in tensors if tensor is not None)
    return total_bytes
