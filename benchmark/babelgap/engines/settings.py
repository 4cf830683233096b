"""Each engine's settings, and which of them decide what it generates."""

from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from babelgap.engines.devices import Device
from babelgap.engines.profiles import PROFILES, ProfileName
from babelgap.files.settings import Settings

Dtype = Literal["auto", "float32", "bfloat16", "float16"]


class LocalSettings(Settings):
    model: str
    revision: str | None = None
    gpus: PositiveInt = 1
    chat: bool | None = None  # whether to use the chat template, if not wherever there is one


class TransformersSettings(LocalSettings):
    engine: Literal["transformers"] = "transformers"
    device: Device = "auto"
    dtype: Dtype = "auto"
    batch_tokens: PositiveInt | None = None


class VllmSettings(LocalSettings):
    engine: Literal["vllm"] = "vllm"
    dtype: Dtype = "auto"
    quantization: str | None = None
    max_model_len: PositiveInt = 8192
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)


class CTranslate2Settings(LocalSettings):
    engine: Literal["ctranslate2"] = "ctranslate2"
    device: Annotated[str, Field(pattern=r"^(auto|cpu|cuda)$")] = "auto"
    quantization: Literal["float32", "float16", "bfloat16", "int8", "int8_float16", "int8_bfloat16"] = "float32"
    batch_tokens: PositiveInt | None = None


class EndpointSettings(Settings):
    engine: Literal["endpoint"] = "endpoint"
    model: str
    revision: str | None = None
    profile: ProfileName = "generic"
    base_url: str | None = None
    api_key_env: str | None = None
    concurrency: int = Field(8, ge=1, le=1024)
    requests_per_minute: PositiveFloat | None = None
    timeout: PositiveFloat = 120
    retries: NonNegativeInt = 8
    reasoning: bool = False
    extra_body: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_address(self) -> Self:
        if not self.base_url and not PROFILES[self.profile].base_url:
            raise ValueError("an endpoint needs `base_url`, or the profile of a public service: openai, gemini, groq")
        # Neither message repeats the value, which may be a key.
        parts = urlsplit(self.address)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write base_url like http://localhost:8000/v1")
        if parts.username or parts.password or parts.query or parts.fragment:
            raise ValueError("base_url cannot hold credentials or a query. Name the key's variable in `api_key_env`")
        name = self.api_key_env
        if name and not (name.isascii() and name.isidentifier() and name.isupper() and len(name) <= 60):
            raise ValueError("api_key_env is the upper-case name of an environment variable, not the key itself")
        return self

    @property
    def address(self) -> str:
        return (self.base_url or PROFILES[self.profile].base_url or "").rstrip("/")

    @property
    def key_variable(self) -> str | None:
        """A service's usual key goes to that service only."""
        profile = PROFILES[self.profile]
        return self.api_key_env or (profile.key_variable if self.address == profile.base_url else None)


class RecordedSettings(Settings):
    engine: Literal["recorded"] = "recorded"
    files: str | dict[str, str]
    encoding: str | None = None


GeneratingSettings = TransformersSettings | VllmSettings | CTranslate2Settings | EndpointSettings
EngineSettings = Annotated[GeneratingSettings | RecordedSettings, Field(discriminator="engine")]

ENGINES: dict[str, type[GeneratingSettings | RecordedSettings]] = {
    "transformers": TransformersSettings,
    "vllm": VllmSettings,
    "ctranslate2": CTranslate2Settings,
    "endpoint": EndpointSettings,
    "recorded": RecordedSettings,
}


def identity(settings: GeneratingSettings) -> dict[str, Any]:
    """The settings, apart from the weights, that decide the output. Those that only decide the speed are left out."""
    deciding = {"engine", "dtype", "quantization", "chat", "max_model_len", "reasoning", "extra_body"}
    found = {name: value for name, value in settings if name in deciding and value not in (None, {})}
    if isinstance(settings, EndpointSettings):
        # A declared revision lets the same model move to another server.
        found |= {"model": f"{settings.model}@{settings.revision or settings.address}"}
    return found
