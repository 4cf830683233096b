"""Causal models through vLLM. It frees its GPUs only when the process ends, so each model has a process."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import Any

from babelgap.engines.base import Failure, Request
from babelgap.engines.hub import Pinned
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.devices import check_finite
from babelgap.engines.local.request_codec import EncodedRequest, RequestCodec
from babelgap.engines.settings import VllmSettings
from babelgap.records import Reply

# Requests between saves: enough to keep the scheduler full across directions, few enough that a crash loses minutes.
_SAVE_EVERY = 4096
_LORA_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)  # vLLM takes no others
_DEFAULT_LORA_RANK = 8  # of an adapter whose config states none


class VllmEngine:
    def __init__(self, settings: VllmSettings, model: Pinned, checkpoint: Checkpoint) -> None:
        """Start vLLM on the model, with room for its LoRA adapter if it has one."""
        os.environ.setdefault("VLLM_NO_USAGE_STATS", "1")
        import vllm

        # Prompts go in as token ids that are known to fit, because one over-long prompt would fail its whole batch.
        self._codec = RequestCodec(checkpoint, settings.max_model_len)
        lora_start_options: dict[str, Any] = {}
        self._lora_generate_options: dict[str, Any] = {}
        if checkpoint.adapter:
            from vllm.lora.request import LoRARequest

            lora_start_options = {"enable_lora": True, "max_lora_rank": _max_lora_rank(checkpoint.adapter_config)}
            self._lora_generate_options = {"lora_request": LoRARequest("adapter", 1, str(checkpoint.adapter.folder()))}
        self._llm = vllm.LLM(
            model=str(model.folder()),
            tensor_parallel_size=settings.gpus,
            dtype=settings.dtype,
            quantization=settings.quantization,
            gpu_memory_utilization=settings.gpu_memory_utilization,
            max_model_len=self._codec.context_length,
            enforce_eager=settings.enforce_eager,
            seed=0,
            # Left to choose, it may start Ray inside a Ray task.
            distributed_executor_backend="mp" if settings.gpus > 1 else None,
            **lora_start_options,
        )
        dtype = str(self._llm.model_config.dtype).removeprefix("torch.")
        self._may_overflow = dtype == "float16"
        self._served_by = f"vllm {vllm.__version__} {dtype}"

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Hand vLLM thousands of requests at a time, whatever their groups, and yield the results of each lot."""
        for start in range(0, len(requests), _SAVE_EVERY):
            rows, too_long = self._codec.encode_all(requests[start : start + _SAVE_EVERY])
            yield too_long
            if not rows:
                continue
            started = time.perf_counter()
            prompts = [{"prompt_token_ids": row.ids} for row in rows]
            sampling = [self._sampling_params(row) for row in rows]
            results = self._llm.generate(prompts, sampling, use_tqdm=False, **self._lora_generate_options)
            seconds = (time.perf_counter() - started) / len(rows)
            yield [self._reply(row, result.outputs[0], seconds) for row, result in zip(rows, results, strict=True)]

    def _sampling_params(self, row: EncodedRequest) -> Any:
        """Give one request's decoding, cap, stops and JSON schema as vLLM's `SamplingParams`."""
        from vllm.sampling_params import SamplingParams, StructuredOutputsParams

        request = row.request
        return SamplingParams(
            temperature=request.decoding.temperature,
            top_p=request.decoding.top_p,
            seed=request.seed,
            max_tokens=row.cap,
            logprobs=0 if self._may_overflow else None,  # that of each chosen token, which shows an overflow
            # A stop of white space alone would end a reply that opens with a blank line.
            stop=[stop for stop in request.stop if stop.strip()],
            stop_token_ids=sorted(self._codec.end_ids),
            structured_outputs=StructuredOutputsParams(json=dict(request.json_schema)) if request.json_schema else None,
        )

    def _reply(self, row: EncodedRequest, output: Any, seconds: float) -> Reply | Failure:
        """Turn vLLM's output for one request into a reply, or into a failure if vLLM broke the request off."""
        if output.finish_reason not in ("stop", "length", "repetition"):
            return row.request.failure(f"vLLM ended the request with: {output.finish_reason}")
        if self._may_overflow:
            check_finite([output.cumulative_logprob or 0])
        ended = output.finish_reason == "stop"
        return self._codec.reply(row, list(output.token_ids), self._served_by, seconds, ended)


def _max_lora_rank(adapter_config: dict[str, Any]) -> int:
    """Give the highest rank of any of an adapter's layers, rounded up to one that vLLM takes if there is one."""
    rank_by_layer = adapter_config.get("rank_pattern") or {}
    highest: int = max([adapter_config.get("r", _DEFAULT_LORA_RANK), *rank_by_layer.values()])
    return next((rank for rank in _LORA_RANKS if rank >= highest), highest)
