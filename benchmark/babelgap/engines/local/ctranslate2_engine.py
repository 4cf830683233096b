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
from babelgap.engines.local.devices import cores, warn_of_idle_gpus
from babelgap.engines.local.pretrained import refusing_code
from babelgap.engines.local.tokenizing import Encoded, Tokenizing
from babelgap.engines.settings import CTranslate2Settings
from babelgap.errors import InputError
from babelgap.files.locations import cache_folder
from babelgap.files.writing import file_name

_TOKEN_BUDGETS = {"cpu": 16_384, "cuda": 65_536}
_CUBLAS = "libcublas.so.12"


def converted(model: Pinned, quantization: str) -> Path:
    name = f"{file_name(Path(model.name).name)}-{model.revision[:16]}-{quantization}-{ctranslate2.__version__}"
    folder = cache_folder() / "ctranslate2" / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            unfinished = Path(f"{folder}.partial")
            shutil.rmtree(unfinished, ignore_errors=True)
            with refusing_code(source := model.folder()):
                converter = ctranslate2.converters.TransformersConverter(str(source), trust_remote_code=False)
                converter.convert(str(unfinished), quantization=quantization)
            unfinished.rename(folder)
    return folder


class CTranslate2Engine(BatchingEngine):
    def __init__(self, settings: CTranslate2Settings, model: Pinned, checkpoint: Checkpoint) -> None:
        text, device = Tokenizing(checkpoint), _device(settings.device)
        if settings.quantization not in ctranslate2.get_supported_compute_types(device):
            raise InputError(f"this {device} cannot compute in {settings.quantization}. Use float32 or int8.")
        folder = converted(model, settings.quantization)
        # The converter takes an mBART-50 whose config names no tokenizer for the first mBART, which has no start token.
        unstarted = text.tags and text.tags.place == "first_output" and not _start_token(folder)
        self._start = [text.generation.decoder_start_token_id] if unstarted else []
        self._model = (ctranslate2.Generator if text.causal else ctranslate2.Translator)(
            str(folder),
            device=device,
            compute_type=settings.quantization,
            intra_threads=cores(),
        )
        served_by = f"ctranslate2 {ctranslate2.__version__} {device} {self._model.compute_type}"
        super().__init__(text, settings.batch_tokens or _TOKEN_BUDGETS[device], served_by)

    def _continue(self, rows: list[Encoded]) -> list[list[int]]:
        tokenizer, first = self._text.tokenizer, rows[0].first_token
        prompts = [tokenizer.convert_ids_to_tokens(row.ids) for row in rows]
        if self._text.causal:
            return self._generate(rows, prompts)
        results = self._model.translate_batch(
            prompts,
            target_prefix=None
            if first is None
            else [tokenizer.convert_ids_to_tokens([*self._start, first])] * len(rows),
            beam_size=rows[0].request.decoding.beams,
            max_decoding_length=max(row.cap for row in rows) + len(self._start),
            min_decoding_length=0,
            max_input_length=0,
            return_end_token=True,
        )
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0][len(self._start) :]) for result in results]

    def _generate(self, rows: list[Encoded], prompts: list[list[str]]) -> list[list[int]]:
        results = self._model.generate_batch(
            prompts,
            beam_size=rows[0].request.decoding.beams,
            max_length=max(row.cap for row in rows),
            end_token=sorted(self._text.end_ids),
            return_end_token=True,
            include_prompt_in_result=False,
        )
        return [result.sequences_ids[0] for result in results]


def _start_token(folder: Path) -> str | None:
    return dict(json.loads((folder / "config.json").read_bytes())).get("decoder_start_token")


def _device(wanted: str) -> str:
    if wanted == "cpu":
        return wanted
    fault = _cublas_fault() if ctranslate2.get_cuda_device_count() else "ctranslate2 finds no GPU that it can use"
    if fault and wanted == "cuda":
        raise InputError(f"{fault}. Or use `device: cpu`.")
    if fault:
        warn_of_idle_gpus(fault)
    return "cpu" if fault else "cuda"


def _cublas_fault() -> str | None:
    """ctranslate2 looks for cuBLAS 12 only at its first product, and never where pip puts it."""
    packages = getattr(find_spec("nvidia"), "submodule_search_locations", ())
    for library in (_CUBLAS, *(f"{folder}/cublas/lib/{_CUBLAS}" for folder in packages)):
        with contextlib.suppress(OSError):
            ctypes.CDLL(library)
            return None
    return "ctranslate2 needs cuBLAS 12, which is not installed. Run: pip install nvidia-cublas-cu12"
