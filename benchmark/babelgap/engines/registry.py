"""Checking an engine's settings before any long work, and starting it."""

from babelgap.engines.base import Decoding, Engine
from babelgap.engines.hub import Pins
from babelgap.engines.model_kind import ModelKind, model_kind
from babelgap.engines.settings import (
    CTranslate2Settings,
    EndpointSettings,
    GatewaySettings,
    GeneratingSettings,
    ServerSettings,
    TransformersSettings,
    VllmSettings,
    identity,
)
from babelgap.errors import InputError


def kind_of(settings: GeneratingSettings, pins: Pins) -> ModelKind:
    if isinstance(settings, ServerSettings):
        return "chat"
    return model_kind(pins.model(settings.model, settings.revision).small_files(), settings.chat)


def weights_of(settings: GeneratingSettings, pins: Pins) -> str:
    if isinstance(settings, ServerSettings):
        return str(identity(settings)["model"])
    return str(pins.model(settings.model, settings.revision))


def check_support(settings: GeneratingSettings, kind: ModelKind, decoding: Decoding) -> None:
    causal = kind in ("chat", "base")
    if decoding.beams > 1 and decoding.temperature:
        raise InputError("beam search cannot sample. Set `temperature: 0`, or leave out `beams`.")
    if decoding.beams > 1 and isinstance(settings, VllmSettings | ServerSettings):
        raise InputError(f"the {settings.engine} engine has no beam search. Use `engine: transformers`.")
    if isinstance(settings, GatewaySettings) and (decoding.temperature or decoding.max_tokens):
        raise InputError("a gateway chooses its own decoding. Leave it out, or send it in `extra_body`.")
    if isinstance(settings, VllmSettings) and not causal:
        raise InputError("vllm runs causal models only. Use `engine: ctranslate2` or `transformers`.")
    if isinstance(settings, CTranslate2Settings) and causal:
        raise InputError("ctranslate2 runs sequence-to-sequence models only. Use `engine: vllm` or `transformers`.")
    if isinstance(settings, CTranslate2Settings) and decoding.temperature:
        raise InputError("ctranslate2 cannot seed each segment's sampling. Set `temperature: 0`, or use transformers.")


def open_engine(settings: GeneratingSettings, pins: Pins) -> Engine:
    if isinstance(settings, EndpointSettings):
        from babelgap.engines.endpoint import EndpointEngine

        return EndpointEngine(settings)
    if isinstance(settings, GatewaySettings):
        from babelgap.engines.gateway import GatewayEngine

        return GatewayEngine(settings)
    model = pins.model(settings.model, settings.revision)
    if isinstance(settings, TransformersSettings):
        from babelgap.engines.transformers_engine import TransformersEngine

        return TransformersEngine(settings, model.folder())
    if isinstance(settings, VllmSettings):
        from babelgap.engines.vllm_engine import VllmEngine

        return VllmEngine(settings, model.folder())
    from babelgap.engines.ctranslate2_engine import CTranslate2Engine

    return CTranslate2Engine(settings, model)
