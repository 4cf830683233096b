"""Local models through CTranslate2, converted on first use."""

import contextlib
import ctypes
import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import ctranslate2
from filelock import FileLock

from babelgap.engines.hub import Pinned
from babelgap.engines.local.batched import BatchingEngine
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.devices import check_finite, warn_of_idle_gpus
from babelgap.engines.local.pretrained import refusing_code
from babelgap.engines.local.request_codec import EncodedRequest, RequestCodec
from babelgap.engines.settings import CTranslate2Settings
from babelgap.errors import InputError
from babelgap.files.locations import cache_folder
from babelgap.files.writing import file_name
from babelgap.processors import cores

_TOKEN_BUDGETS = {"cpu": 16_384, "cuda": 65_536}  # the tokens in a batch, unless `batch_tokens` is set
_CUBLAS = "libcublas.so.12"


def converted(model: Pinned, quantization: str) -> Path:
    """Give the folder in the cache that holds a model in CTranslate2's format, converting the model if need be."""
    model_name = file_name(Path(model.name).name)
    folder_name = f"{model_name}-{model.revision[:16]}-{quantization}-{ctranslate2.__version__}"
    folder = cache_folder() / "ctranslate2" / folder_name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.is_dir():  # another process converted it while this one waited
            return folder
        unfinished = Path(f"{folder}.partial")
        shutil.rmtree(unfinished, ignore_errors=True)
        original = model.folder()
        with refusing_code(original):
            converter = ctranslate2.converters.TransformersConverter(str(original), trust_remote_code=False)
            converter.convert(str(unfinished), quantization=quantization)
        unfinished.rename(folder)
    return folder


class CTranslate2Engine(BatchingEngine):
    def __init__(self, settings: CTranslate2Settings, model: Pinned, checkpoint: Checkpoint) -> None:
        """Convert the model unless that is cached, and load it onto the CPU or a GPU."""
        codec = RequestCodec(checkpoint)
        device = _usable_device(settings.device)
        if settings.quantization not in ctranslate2.get_supported_compute_types(device):
            raise InputError(f"this {device} cannot compute in {settings.quantization}. Use float32 or int8.")
        folder = converted(model, settings.quantization)
        # The converter takes an mBART-50 whose config names no tokenizer for the first mBART, which has no start token.
        self._missing_start_ids: list[int] = []
        if codec.tags and codec.tags.place == "first_output" and not _has_start_token(folder):
            self._missing_start_ids = [codec.generation_config.decoder_start_token_id]
        model_class = ctranslate2.Generator if codec.is_causal else ctranslate2.Translator
        self._model = model_class(str(folder), device=device, compute_type=settings.quantization, intra_threads=cores())
        # Scores cost a softmax at every step, so they are asked for only where they could show an overflow.
        self._may_overflow = self._model.compute_type in ("float16", "int8_float16")
        served_by = f"ctranslate2 {ctranslate2.__version__} {device} {self._model.compute_type}"
        super().__init__(codec, settings.batch_tokens or _TOKEN_BUDGETS[device], served_by)

    def _generate_tokens(self, rows: list[EncodedRequest]) -> list[list[int]]:
        """Give the ids of the tokens generated for each row. CTranslate2 takes a prompt's tokens as strings."""
        prompts = [self._codec.tokenizer.convert_ids_to_tokens(row.ids) for row in rows]
        if self._codec.is_causal:
            return self._continue_prompts(rows, prompts)
        return self._translate_prompts(rows, prompts)

    def _continue_prompts(self, rows: list[EncodedRequest], prompts: list[list[str]]) -> list[list[int]]:
        """Give the ids of the tokens with which a causal model continues each prompt, with any end token."""
        results = self._model.generate_batch(
            prompts,
            beam_size=rows[0].request.decoding.beams,
            max_length=max(row.cap for row in rows),
            end_token=sorted(self._codec.end_ids),
            return_end_token=True,
            include_prompt_in_result=False,
            return_scores=self._may_overflow,
        )
        check_finite([score for result in results for score in result.scores])
        return [result.sequences_ids[0] for result in results]

    def _translate_prompts(self, rows: list[EncodedRequest], prompts: list[list[str]]) -> list[list[int]]:
        """Give the ids of a sequence-to-sequence model's output for each prompt.

        A multilingual model is made to begin with the target language's token. A start token that the converted model
        lacks is put before that, and taken off the output again.
        """
        tokenizer = self._codec.tokenizer
        language_token = rows[0].first_token
        target_prefixes = None
        if language_token is not None:
            prefix = tokenizer.convert_ids_to_tokens([*self._missing_start_ids, language_token])
            target_prefixes = [prefix] * len(rows)
        start_length = len(self._missing_start_ids)
        results = self._model.translate_batch(
            prompts,
            target_prefix=target_prefixes,
            beam_size=rows[0].request.decoding.beams,
            max_decoding_length=max(row.cap for row in rows) + start_length,
            min_decoding_length=0,
            max_input_length=0,  # no limit, since the prompts are already cut to fit
            return_end_token=True,
            return_scores=self._may_overflow,
        )
        check_finite([score for result in results for score in result.scores])
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0][start_length:]) for result in results]


def _has_start_token(folder: Path) -> bool:
    """Tell whether a converted model's config names a token for its decoder to start with."""
    config = json.loads((folder / "config.json").read_bytes())
    return bool(config.get("decoder_start_token"))


def _usable_device(requested: str) -> str:
    """Give "cuda" or "cpu" for CTranslate2. Without a usable GPU, `cuda` is an error and `auto` takes the CPU."""
    if requested == "cpu":
        return "cpu"
    fault = _cublas_fault() if ctranslate2.get_cuda_device_count() else "ctranslate2 finds no GPU that it can use"
    if not fault:
        return "cuda"
    if requested == "cuda":
        raise InputError(f"{fault}. Or use `device: cpu`.")
    warn_of_idle_gpus(fault)
    return "cpu"


def _cublas_fault() -> str | None:
    """Load cuBLAS 12 from the system or from pip's packages. Give None if that works, or else what to tell the user.

    ctranslate2 itself looks for it only at its first matrix product, and never where pip puts it.
    """
    nvidia_folders = getattr(find_spec("nvidia"), "submodule_search_locations", ())
    pip_libraries = [f"{folder}/cublas/lib/{_CUBLAS}" for folder in nvidia_folders]
    for library in (_CUBLAS, *pip_libraries):
        with contextlib.suppress(OSError):
            ctypes.CDLL(library)
            return None
    return "ctranslate2 needs cuBLAS 12, which is not installed. Run: pip install nvidia-cublas-cu12"
