"""What the engine uses of vLLM, for where it is not installed. The real-engine tier holds it to the real signatures."""

from dataclasses import dataclass
from types import SimpleNamespace

__version__ = "0.35.0"


@dataclass(kw_only=True)
class StructuredOutputsParams:
    json: dict


@dataclass(kw_only=True)
class SamplingParams:
    temperature: float
    top_p: float
    seed: int
    max_tokens: int
    logprobs: int | None
    stop: list
    stop_token_ids: list
    structured_outputs: StructuredOutputsParams | None


@dataclass(kw_only=True)
class CompletionOutput:
    token_ids: list
    finish_reason: str
    cumulative_logprob: float | None = None


@dataclass(kw_only=True)
class LLM:
    model: str
    tensor_parallel_size: int
    dtype: str
    quantization: str | None
    gpu_memory_utilization: float
    max_model_len: int
    enforce_eager: bool
    seed: int
    distributed_executor_backend: str | None

    model_config = SimpleNamespace(dtype="torch.bfloat16")

    def generate(self, prompts, sampling_params, *, use_tqdm):
        return [SimpleNamespace(outputs=[output]) for output in self.answer(prompts, sampling_params)]
