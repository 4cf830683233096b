"""Running each engine and neural scorer on a tiny model, on the best device that there is, against the CPU."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from babelgap.arrays import Floats
from babelgap.doctor import tiny_models
from babelgap.engines.base import Message, Request
from babelgap.engines.hub import Pins
from babelgap.engines.local.devices import choose_device
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import CTranslate2Settings, GeneratingSettings, TransformersSettings, VllmSettings
from babelgap.errors import WorkError
from babelgap.evaluation.evaluate import evaluate
from babelgap.evaluation.settings import evaluation_of
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import parse_pair
from babelgap.records import Reply, Segment

_SOURCES = ("Der Zug kommt heute etwas später an.", "Wir bleiben zu Hause.")
_REFERENCES = ("The train is arriving a little later today.", "We are staying at home.")
_TRANSLATIONS = ("The train arrives somewhat later today.", "We stay at home.")
_NEW_TOKENS = 8
_TOLERANCE = 0.02  # the word encoder has float16 on a GPU, and 8-bit integers on some CPUs
_VLLM_MEMORY_SHARE = 0.2


def try_engine(name: str, home: Path) -> str:
    """Have an engine continue some texts, and hold that to what plain transformers writes on the CPU."""
    folder = tiny_models.generator(home)
    os.environ["BABELGAP_CACHE"] = str(home / "cache")  # for ctranslate2's converted copy
    engine = open_engine(_engine_settings(name, str(folder)), Pins())
    requests = [Request(text, (Message("user", text),), _NEW_TOKENS, passage=text) for text in _SOURCES]
    results = [result for batch in engine.generate(requests) for result in batch]
    for result in results:
        if not isinstance(result, Reply):
            raise WorkError(f"It gave no reply: {result.cause}.")
        if (result.text or "").strip() != _plain_continuation(folder, result.id):
            raise WorkError(f"{result.served_by} writes other tokens than the CPU does. Install it again.")
    assert isinstance(results[0], Reply)
    served_by = results[0].served_by or name
    if torch.cuda.is_available() and " cpu " in served_by:
        raise WorkError(f"{served_by} cannot use the GPU. For ctranslate2, run: pip install nvidia-cublas-cu12")
    return f"{served_by} writes what plain transformers writes on the CPU."


def _engine_settings(name: str, model: str) -> GeneratingSettings:
    if name == "transformers":
        return TransformersSettings(model=model, dtype="float32")
    if name == "ctranslate2":
        return CTranslate2Settings(model=model)
    return VllmSettings(model=model, dtype="float32", enforce_eager=True, gpu_memory_utilization=_VLLM_MEMORY_SHARE)


def _plain_continuation(folder: Path, text: str) -> str:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)
    model: Any = transformers.AutoModelForCausalLM.from_pretrained(folder)
    ids = tokenizer(text, return_tensors="pt")["input_ids"]
    tokens = model.generate(ids, max_new_tokens=_NEW_TOKENS, do_sample=False)[0, ids.shape[1] :]
    return str(tokenizer.decode(tokens, skip_special_tokens=True)).strip()


def try_scorer(name: str, home: Path) -> str:
    """Score two segments on the CPU, and again on the GPU if there is one."""
    options = _scorer_options(name, home)
    on_cpu = _scores(name, options | {"device": "cpu"})
    device = choose_device()
    if device == "cpu":
        return "It scores on the CPU."
    _check_same(_scores(name, options | {"device": device}), on_cpu, f"On {device} it", "the CPU")
    return f"It scores on {device} as on the CPU."


def try_comet_package(home: Path) -> str:
    """Score two segments with the official package, and hold that to babelgap's own scorer on the CPU."""
    options = _scorer_options("comet", home)
    own = _scores("comet", options | {"device": "cpu"})
    _check_same(_scores("comet", options | {"comet_package": True}), own, "The package", "babelgap's own COMET")
    return "It scores as babelgap's own COMET does."


def _scorer_options(name: str, home: Path) -> dict[str, Any]:
    if name == "bertscore":
        return {"bertscore_model": str(tiny_models.encoder(home)), "bertscore_layer": 1}
    if name == "comet":
        return {"comet_model": str(tiny_models.comet(home))}
    if name == "metricx":
        return dict.fromkeys(("metricx_model", "metricx_tokenizer"), str(tiny_models.metricx(home)))
    return {"encoder": str(tiny_models.encoder(home))}


def _scores(name: str, options: dict[str, Any]) -> Floats:
    segments = [Segment(source, source, (reference,)) for source, reference in zip(_SOURCES, _REFERENCES, strict=True)]
    system = SystemOutputs("trial", parse_pair("de-en"), segments, _TRANSLATIONS)
    (evaluated,) = evaluate([system], evaluation_of([name], options, {}, None))
    (statistics,) = evaluated.statistics.values()
    return statistics[:, 0]


def _check_same(scores: Floats, expected: Floats, subject: str, other: str) -> None:
    gap = float(np.abs(scores - expected).max())
    if not gap < _TOLERANCE:
        raise WorkError(f"{subject} differs from {other} by {gap:.2g}. Use `device: cpu` until that is mended.")
