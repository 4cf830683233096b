"""Causal models through vLLM. It frees its GPUs only when the process ends, so each model has a process."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import Any

from babelgap.engines.base import Failure, Request
from babelgap.engines.hub import Pinned
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.tokenizing import Encoded, Tokenizing
from babelgap.engines.settings import VllmSettings
from babelgap.records import Reply

# Large enough to keep the scheduler full across directions, small enough that a crash loses minutes.
_SAVE_EVERY = 4096
_LORA_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)  # it takes no others


class VllmEngine:
    def __init__(self, settings: VllmSettings, model: Pinned, checkpoint: Checkpoint) -> None:
        os.environ.setdefault("VLLM_NO_USAGE_STATS", "1")
        import vllm

        # Prompts go in as token ids that are known to fit, because one over-long prompt would fail its whole batch.
        self._text = Tokenizing(checkpoint, settings.max_model_len)
        adapting, self._adapter = dict[str, Any](), dict[str, Any]()
        if checkpoint.adapter:
            from vllm.lora.request import LoRARequest

            rank = max(
                [checkpoint.adapter_config.get("r", 8), *(checkpoint.adapter_config.get("rank_pattern") or {}).values()]
            )
            adapting = {"enable_lora": True, "max_lora_rank": next((n for n in _LORA_RANKS if n >= rank), rank)}
            self._adapter = {"lora_request": LoRARequest("adapter", 1, str(checkpoint.adapter.folder()))}
        self._llm = vllm.LLM(
            model=str(model.folder()),
            tensor_parallel_size=settings.gpus,
            dtype=settings.dtype,
            quantization=settings.quantization,
            gpu_memory_utilization=settings.gpu_memory_utilization,
            max_model_len=self._text.context,
            enforce_eager=settings.enforce_eager,
            seed=0,
            # Left to choose, it may start Ray inside a Ray task.
            distributed_executor_backend="mp" if settings.gpus > 1 else None,
            **adapting,
        )
        self._served_by = f"vllm {vllm.__version__} {str(self._llm.model_config.dtype).removeprefix('torch.')}"

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        for start in range(0, len(requests), _SAVE_EVERY):
            rows, refused = self._text.encode_all(requests[start : start + _SAVE_EVERY])
            yield refused
            if not rows:
                continue
            started = time.perf_counter()
            prompts = [{"prompt_token_ids": row.ids} for row in rows]
            results = self._llm.generate(
                prompts, [self._sampling(row) for row in rows], use_tqdm=False, **self._adapter
            )
            seconds = (time.perf_counter() - started) / len(rows)
            yield [self._reply(row, result.outputs[0], seconds) for row, result in zip(rows, results, strict=True)]

    def _sampling(self, row: Encoded) -> Any:
        from vllm.sampling_params import SamplingParams, StructuredOutputsParams

        request = row.request
        return SamplingParams(
            temperature=request.decoding.temperature,
            top_p=request.decoding.top_p,
            seed=request.seed,
            max_tokens=row.cap,
            # A stop of white space alone would end a reply that opens with a blank line.
            stop=[stop for stop in request.stop if stop.strip()],
            stop_token_ids=sorted(self._text.end_ids),
            structured_outputs=StructuredOutputsParams(json=dict(request.json_schema)) if request.json_schema else None,
        )

    def _reply(self, row: Encoded, output: Any, seconds: float) -> Reply | Failure:
        if output.finish_reason not in ("stop", "length", "repetition"):
            return row.request.failure(f"vLLM ended the request with: {output.finish_reason}")
        return self._text.reply(row, list(output.token_ids), self._served_by, seconds, output.finish_reason == "stop")
