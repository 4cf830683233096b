"""Checking an engine's settings before any long work, and starting it."""

from dataclasses import dataclass
from typing import Any

from babelgap.engines.base import ROOM_TO_THINK, Decoding, Engine
from babelgap.engines.hub import Pinned, Pins
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.devices import visible_gpus
from babelgap.engines.settings import (
    CTranslate2Settings,
    EndpointSettings,
    GatewaySettings,
    GeneratingSettings,
    LocalSettings,
    ServerSettings,
    ServiceSettings,
    TransformersSettings,
    VllmSettings,
    identity,
)
from babelgap.errors import InputError
from babelgap.families import Family, ModelKind, family_of

# The tokens of context that vLLM is started with, unless `max_model_len` is set.
_VLLM_CONTEXT = 8192


@dataclass(frozen=True)
class ModelFacts:
    """A model as far as it can be known without loading it."""

    settings: GeneratingSettings
    weights: str
    kind: ModelKind
    family: Family
    identity: dict[str, Any]  # whatever decides its replies, apart from the weights and the request

    def fitted(self, decoding: Decoding) -> Decoding:
        """Check that the engine supports a decoding, and give it back with room to think if the model will think."""
        _check_support(self.settings, self.kind, decoding)
        if self._will_think(decoding) and not decoding.has_room_to_think:
            return decoding.changed(reasoning_tokens=ROOM_TO_THINK)
        return decoding

    def _will_think(self, decoding: Decoding) -> bool:
        """Tell whether the model will write its reasoning before its answer."""
        if self.kind != "chat":
            return False
        if self.family.thinks == "always":
            return True
        if decoding.thinking is not None:
            return decoding.thinking
        declared_to_reason = isinstance(self.settings, EndpointSettings) and self.settings.reasoning
        return self.family.thinks == "unless_told" or declared_to_reason


def look_up_model(settings: GeneratingSettings, pins: Pins) -> ModelFacts:
    """Find out what a model is, without loading its weights or asking its server."""
    if isinstance(settings, ServerSettings):
        return _look_up_served(settings)
    checkpoint = _checkpoint(settings, pins)
    if isinstance(settings, VllmSettings):
        settings = _with_context_length(settings, checkpoint)
    deciding_settings = identity(settings)
    if checkpoint.family_versions:
        deciding_settings["family"] = checkpoint.family_versions
    return ModelFacts(settings, weights_of(settings, pins), checkpoint.kind, checkpoint.family, deciding_settings)


def _look_up_served(settings: EndpointSettings | GatewaySettings | ServiceSettings) -> ModelFacts:
    """Find out what a model on a server is. Unless its family is declared, its name is the only clue."""
    name = settings.model if isinstance(settings, EndpointSettings) else ""
    family, _ = family_of(lambda clue: name if clue == "name" else "", settings.family)
    deciding_settings = identity(settings)
    weights = deciding_settings.pop("model")
    kind: ModelKind = "translator" if isinstance(settings, ServiceSettings) else "chat"
    return ModelFacts(settings, weights, kind, family.changed(prompt=None), deciding_settings)


def model_and_adapter(settings: LocalSettings, pins: Pins) -> list[Pinned]:
    """Give the pinned model, followed by its adapter if it has one."""
    adapter = _pinned_adapter(settings, pins)
    model = pins.model(settings.model, settings.revision)
    return [model, adapter] if adapter else [model]


def weights_of(settings: LocalSettings, pins: Pins) -> str:
    """Name a local model's exact weights, as `model@revision` or `model@revision+adapter@revision`."""
    return "+".join(str(part) for part in model_and_adapter(settings, pins))


def _pinned_adapter(settings: LocalSettings, pins: Pins) -> Pinned | None:
    if not settings.adapter:
        return None
    return pins.model(settings.adapter, marker="adapter_config.json")


def _checkpoint(settings: LocalSettings, pins: Pins) -> Checkpoint:
    """Read a local model's configuration and tokenizer files, downloading those but not its weights."""
    adapter = _pinned_adapter(settings, pins)
    model = pins.model(settings.model, settings.revision)
    return Checkpoint(model.small_files(), settings.model, settings.chat, settings.family, adapter)


def _with_context_length(settings: VllmSettings, checkpoint: Checkpoint) -> VllmSettings:
    """Give vLLM's settings with `max_model_len` filled in. The default is cut down to the model's usual context."""
    length = settings.max_model_len or min(_VLLM_CONTEXT, checkpoint.usual_context or _VLLM_CONTEXT)
    return settings.changed(max_model_len=length)


def _check_support(settings: GeneratingSettings, kind: ModelKind, decoding: Decoding) -> None:
    """Raise an InputError if the engine cannot run this kind of model, its adapter or this decoding."""
    causal = kind in ("chat", "base")
    if decoding.beams > 1 and decoding.temperature:
        raise InputError("beam search cannot sample. Set `temperature: 0`, or leave out `beams`.")
    if decoding.beams > 1 and isinstance(settings, VllmSettings | ServerSettings):
        raise InputError(f"the {settings.engine} engine has no beam search. Use `engine: transformers`.")
    if isinstance(settings, GatewaySettings | ServiceSettings) and (decoding.temperature or decoding.max_tokens):
        server = "gateway" if causal else "service"
        raise InputError(f"a {server} chooses its own decoding. Leave it out, or use `extra_body`.")
    if isinstance(settings, VllmSettings) and not causal:
        raise InputError("vllm runs causal models only. Use `engine: ctranslate2` or `transformers`.")
    if isinstance(settings, CTranslate2Settings) and settings.adapter:
        raise InputError("ctranslate2 takes no adapter. Merge it into its model, or use transformers or vllm.")
    if isinstance(settings, CTranslate2Settings) and decoding.temperature:
        raise InputError("ctranslate2 cannot seed each segment's sampling. Set `temperature: 0`, or use transformers.")


def check_gpus(settings: GeneratingSettings) -> None:
    """Refuse a model that is to be spread over more cards than this machine has."""
    available = len(visible_gpus())
    if isinstance(settings, LocalSettings) and settings.gpus > max(1, available):
        raise InputError(f"{settings.model} needs {settings.gpus} GPUs, and there are {available}. Lower `gpus`.")


def open_engine(settings: GeneratingSettings, pins: Pins) -> Engine:
    """Start the engine that the settings name, which loads a local model. Only that engine's libraries are imported."""
    if isinstance(settings, EndpointSettings):
        from babelgap.engines.remote.endpoint import EndpointEngine

        return EndpointEngine(settings, look_up_model(settings, pins).family)
    if isinstance(settings, GatewaySettings):
        from babelgap.engines.remote.gateway import GatewayEngine

        return GatewayEngine(settings)
    if isinstance(settings, ServiceSettings):
        from babelgap.engines.remote.service_engine import ServiceEngine

        return ServiceEngine(settings)
    check_gpus(settings)
    model = pins.model(settings.model, settings.revision)
    checkpoint = _checkpoint(settings, pins)
    if isinstance(settings, TransformersSettings):
        from babelgap.engines.local.transformers_engine import TransformersEngine

        return TransformersEngine(settings, model, checkpoint)
    if isinstance(settings, VllmSettings):
        from babelgap.engines.local.vllm_engine import VllmEngine

        return VllmEngine(_with_context_length(settings, checkpoint), model, checkpoint)
    from babelgap.engines.local.ctranslate2_engine import CTranslate2Engine

    return CTranslate2Engine(settings, model, checkpoint)
