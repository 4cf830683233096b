"""Checking an engine's settings before any long work, and starting it."""

from dataclasses import dataclass
from typing import Any

from babelgap.engines.base import Decoding, Engine
from babelgap.engines.hub import Pinned, Pins
from babelgap.engines.local.checkpoint import Checkpoint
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

_REASONING_TOKENS = 4096
# A larger `max_tokens` was set with the reasoning in mind.
_LARGEST_PLAIN_CAP = 1024
_VLLM_CONTEXT = 8192


@dataclass(frozen=True)
class KnownModel:
    """A model as far as it can be known without loading it."""

    settings: GeneratingSettings
    weights: str
    kind: ModelKind
    family: Family
    identity: dict[str, Any]  # whatever decides its replies, apart from the weights and the request

    def fitted(self, decoding: Decoding) -> Decoding:
        """Checked, and with room to think for a model that will."""
        _check_support(self.settings, self.kind, decoding)
        always = self.family.thinks == "always"
        usually = self.family.thinks == "unless_told" or getattr(self.settings, "reasoning", False)
        thinks = self.kind == "chat" and (always or (usually if decoding.thinking is None else decoding.thinking))
        if thinks and decoding.reasoning_tokens is None and (decoding.max_tokens or 0) <= _LARGEST_PLAIN_CAP:
            return decoding.changed(reasoning_tokens=_REASONING_TOKENS)
        return decoding


def look_up(settings: GeneratingSettings, pins: Pins) -> KnownModel:
    if isinstance(settings, ServerSettings):
        name = settings.model if isinstance(settings, EndpointSettings) else ""
        family, _ = family_of(lambda clue: name if clue == "name" else "", settings.family)
        found = identity(settings)
        kind: ModelKind = "translator" if isinstance(settings, ServiceSettings) else "chat"
        return KnownModel(settings, found.pop("model"), kind, family.changed(prompt=None), found)
    checkpoint = _checkpoint(settings, pins)
    if isinstance(settings, VllmSettings):
        settings = settings.changed(max_model_len=_vllm_context(settings, checkpoint))
    found = identity(settings) | ({"family": checkpoint.versions} if checkpoint.versions else {})
    return KnownModel(settings, weights_of(settings, pins), checkpoint.kind, checkpoint.family, found)


def parts_of(settings: LocalSettings, pins: Pins) -> list[Pinned]:
    """The model, and any adapter."""
    adapter = [pins.model(settings.adapter, marker="adapter_config.json")] if settings.adapter else []
    return [pins.model(settings.model, settings.revision), *adapter]


def weights_of(settings: LocalSettings, pins: Pins) -> str:
    return "+".join(map(str, parts_of(settings, pins)))


def _checkpoint(settings: LocalSettings, pins: Pins) -> Checkpoint:
    model, *adapter = parts_of(settings, pins)
    return Checkpoint(model.small_files(), settings.model, settings.chat, settings.family, *adapter)


def _vllm_context(settings: VllmSettings, checkpoint: Checkpoint) -> int:
    return settings.max_model_len or min(_VLLM_CONTEXT, checkpoint.usual_context or _VLLM_CONTEXT)


def _check_support(settings: GeneratingSettings, kind: ModelKind, decoding: Decoding) -> None:
    causal = kind in ("chat", "base")
    if decoding.beams > 1 and decoding.temperature:
        raise InputError("beam search cannot sample. Set `temperature: 0`, or leave out `beams`.")
    if decoding.beams > 1 and isinstance(settings, VllmSettings | ServerSettings):
        raise InputError(f"the {settings.engine} engine has no beam search. Use `engine: transformers`.")
    if isinstance(settings, GatewaySettings | ServiceSettings) and (decoding.temperature or decoding.max_tokens):
        raise InputError(
            f"a {'gateway' if causal else 'service'} chooses its own decoding. Leave it out, or use `extra_body`."
        )
    if isinstance(settings, VllmSettings) and not causal:
        raise InputError("vllm runs causal models only. Use `engine: ctranslate2` or `transformers`.")
    if isinstance(settings, CTranslate2Settings) and settings.adapter:
        raise InputError("ctranslate2 takes no adapter. Merge it into its model, or use transformers or vllm.")
    if isinstance(settings, CTranslate2Settings) and decoding.temperature:
        raise InputError("ctranslate2 cannot seed each segment's sampling. Set `temperature: 0`, or use transformers.")


def open_engine(settings: GeneratingSettings, pins: Pins) -> Engine:
    if isinstance(settings, EndpointSettings):
        from babelgap.engines.remote.endpoint import EndpointEngine

        return EndpointEngine(settings, look_up(settings, pins).family)
    if isinstance(settings, GatewaySettings):
        from babelgap.engines.remote.gateway import GatewayEngine

        return GatewayEngine(settings)
    if isinstance(settings, ServiceSettings):
        from babelgap.engines.remote.service_engine import ServiceEngine

        return ServiceEngine(settings)
    model, checkpoint = pins.model(settings.model, settings.revision), _checkpoint(settings, pins)
    if isinstance(settings, TransformersSettings):
        from babelgap.engines.local.transformers_engine import TransformersEngine

        return TransformersEngine(settings, model, checkpoint)
    if isinstance(settings, VllmSettings):
        from babelgap.engines.local.vllm_engine import VllmEngine

        return VllmEngine(settings.changed(max_model_len=_vllm_context(settings, checkpoint)), model, checkpoint)
    from babelgap.engines.local.ctranslate2_engine import CTranslate2Engine

    return CTranslate2Engine(settings, model, checkpoint)
