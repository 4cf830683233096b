"""Local models through transformers, on CUDA, an Apple GPU or the CPU."""

import warnings
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers

from babelgap.engines.hub import Pinned
from babelgap.engines.local.batched import BatchingEngine
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.decoding_loop import decode
from babelgap.engines.local.devices import choose_device, fitting_dtype
from babelgap.engines.local.pretrained import from_pretrained, refusing_code
from babelgap.engines.local.tokenizing import Encoded, Tokenizing
from babelgap.engines.settings import TransformersSettings
from babelgap.errors import InputError, describe

_TOKENS_WITHOUT_CUDA = 16_384
_MEMORY_SHARE = 0.6
# Of a model's own generation settings, only its special tokens are kept: its sampling and penalties would make
# "greedy" mean something else for each model, and a forced end token would hide a cut-off.
_KEPT_SETTINGS = ("bos_token_id", "decoder_start_token_id", "forced_bos_token_id", "bad_words_ids", "suppress_tokens")


class TransformersEngine(BatchingEngine):
    def __init__(self, settings: TransformersSettings, model: Pinned, checkpoint: Checkpoint) -> None:
        text, device = Tokenizing(checkpoint), choose_device(settings.device)
        dtype = fitting_dtype(device) if settings.dtype == "auto" else settings.dtype
        self.model = _load(
            text, model.folder(), dtype, "balanced" if settings.gpus > 1 and device == "cuda" else device
        )
        if checkpoint.adapter:
            self.model = _merged(self.model, checkpoint.adapter)
        served_by = f"transformers {transformers.__version__} {device.partition(':')[0]} {dtype}"
        super().__init__(text, settings.batch_tokens or _token_budget(self.model), served_by)

    @torch.inference_mode()
    def _continue(self, rows: list[Encoded]) -> list[list[int]]:
        beams = rows[0].request.decoding.beams
        if beams == 1:
            return list(self.model.generate(**self._inputs(rows), custom_generate=partial(decode, rows, self._text)))
        # Beams are ranked at the cap, so a row must not get a longer one from its neighbours.
        found: dict[int, list[int]] = {}
        for cap in {row.cap for row in rows}:
            same = [place for place, row in enumerate(rows) if row.cap == cap]
            inputs = self._inputs([rows[place] for place in same])
            start = inputs["input_ids"].shape[1] if self._text.causal else 1
            found.update(zip(same, self.model.generate(**inputs, num_beams=beams)[:, start:].tolist(), strict=True))
        return [found[place] for place in range(len(rows))]

    def _inputs(self, rows: list[Encoded]) -> dict[str, Any]:
        lengths = torch.tensor([len(row.ids) for row in rows])
        mask = torch.arange(int(lengths.max())) < lengths[:, None]
        mask = mask.flip(1) if self._text.causal else mask
        ids = torch.full(mask.shape, self.model.generation_config.pad_token_id)
        ids[mask] = torch.tensor([token for row in rows for token in row.ids])
        starts = self._text.tags and self._text.tags.place == "decoder_start"
        code = {"decoder_start_token_id" if starts else "forced_bos_token_id": rows[0].first_token}
        return {
            "input_ids": ids.to(self.model.device),
            "attention_mask": mask.long().to(self.model.device),
            "max_new_tokens": max(row.cap for row in rows),
        } | ({} if rows[0].first_token is None else {"forced_bos_token_id": None} | code)


def _load(text: Tokenizing, folder: Path, dtype: str, device_map: str) -> Any:
    if not text.causal:
        loader = transformers.AutoModelForSeq2SeqLM
    elif type(text.config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        loader = transformers.AutoModelForCausalLM
    else:
        loader = transformers.AutoModelForImageTextToText
    # The default attention is the fused SDPA wherever a model has it, but SDPA skips Gemma 2's soft cap.
    capped = getattr(text.config.get_text_config(), "attn_logit_softcapping", None)
    model, report = from_pretrained(
        loader,
        folder,
        dtype=getattr(torch, dtype),
        device_map=device_map,
        output_loading_info=True,
        attn_implementation="eager" if capped else None,
    )
    if report["missing_keys"] or any(name.endswith("ForMaskedLM") for name in text.config.architectures or ()):
        raise InputError("this is not a model that generates text, or its weights are incomplete. Check its name.")
    if {"cpu", "disk"} & set(getattr(model, "hf_device_map", {}).values()) and device_map == "balanced":
        raise InputError("the model does not fit on its GPUs. Raise `gpus`.")
    padding = text.tokenizer.pad_token_id
    model.generation_config = transformers.GenerationConfig(
        **{name: getattr(text.generation, name, None) for name in _KEPT_SETTINGS},
        eos_token_id=sorted(text.end_ids),
        pad_token_id=min(text.end_ids) if padding is None else padding,
        do_sample=False,
        use_cache=True,
    )
    return model.eval()


def _merged(model: Any, adapter: Pinned) -> Any:
    from peft import PeftModel

    with warnings.catch_warnings(), refusing_code(folder := adapter.folder()):
        # Left as a warning, the base model would be scored under the adapter's name.
        warnings.filterwarnings("error", ".*missing adapter keys")
        try:
            return PeftModel.from_pretrained(model, str(folder)).merge_and_unload().eval()
        except (UserWarning, ValueError, RuntimeError) as error:
            raise InputError(
                f"the adapter {adapter.name} does not fit this model ({describe(error)[:200]}). Check `model`."
            ) from error


def _token_budget(model: Any) -> int:
    cards = {weight.device for weight in model.parameters() if weight.device.type == "cuda"}
    if not cards:
        return _TOKENS_WITHOUT_CUDA
    # The cache is spread over the cards; one layer's activations are whole on each.
    activations = 16 * model.get_input_embeddings().embedding_dim * model.dtype.itemsize
    per_token = cache_bytes_per_token(model) // len(cards) + activations
    return int(_MEMORY_SHARE * min(torch.cuda.mem_get_info(card)[0] for card in cards) / per_token)


@torch.inference_mode()
def cache_bytes_per_token(model: Any) -> int:
    """Measured, because configs describe their layers in too many ways: Gemma 4 has no one size of head."""
    ids = torch.zeros((1, 1), dtype=torch.long, device=model.device)
    result = model(
        input_ids=ids, use_cache=True, **({"decoder_input_ids": ids} if model.config.is_encoder_decoder else {})
    )
    caches = [value for value in result.values() if isinstance(value, transformers.Cache)]
    layers = [layer for cache in caches for layer in getattr(cache, "self_attention_cache", cache).layers]
    tensors = (getattr(layer, name, None) for layer in layers for name in ("keys", "values"))
    return sum(tensor.nbytes for tensor in tensors if tensor is not None)
