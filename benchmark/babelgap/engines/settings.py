"""Each engine's settings, and which of them decide what it generates."""

import os
from datetime import date
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from babelgap.engines.local.devices import Device
from babelgap.engines.remote.profiles import PROFILES, Profile, ProfileName
from babelgap.engines.remote.services import SERVICES, ServiceName
from babelgap.errors import suggest
from babelgap.families import families
from babelgap.files.settings import Settings

Dtype = Literal["auto", "float32", "bfloat16", "float16"]

_LONGEST_VARIABLE_NAME = 60  # characters. Anything longer is taken for a key that was pasted in its place


class ModelSettings(Settings):
    model: str
    revision: str | None = None
    family: str | None = None  # for a model that its name and files do not give away

    @field_validator("family")
    @classmethod
    def _check_family(cls, name: str | None) -> str | None:
        """Refuse a name that is not in the table of model families."""
        if name and name not in families():
            raise ValueError(f"{name} is not a family of models. {suggest(name, families())}")
        return name


class LocalSettings(ModelSettings):
    """What every engine takes that runs a model in this process."""

    adapter: str | None = None  # LoRA, over `model`
    gpus: PositiveInt = 1  # the cards that its weights are spread over
    chat: bool | None = None  # whether to use the chat template. None uses it if the model has one

    @model_validator(mode="after")
    def _check_gpus(self) -> Self:
        """Refuse to spread a model over several cards, if its device is a single one or no card at all."""
        device = getattr(self, "device", "auto")
        if self.gpus > 1 and device not in ("auto", "cuda"):
            raise ValueError(f"`device: {device}` is one device, and `gpus` asks for {self.gpus}. Leave one out")
        return self


class TransformersSettings(LocalSettings):
    engine: Literal["transformers"] = "transformers"
    device: Device = "auto"
    dtype: Dtype = "auto"
    batch_tokens: PositiveInt | None = None


class VllmSettings(LocalSettings):
    engine: Literal["vllm"] = "vllm"
    dtype: Dtype = "auto"
    quantization: str | None = None
    max_model_len: PositiveInt | None = None
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)
    enforce_eager: bool = False


class CTranslate2Settings(LocalSettings):
    engine: Literal["ctranslate2"] = "ctranslate2"
    device: Annotated[str, Field(pattern=r"^(auto|cpu|cuda)$")] = "auto"
    quantization: Literal["float32", "float16", "bfloat16", "int8", "int8_float16", "int8_bfloat16"] = "float32"
    batch_tokens: PositiveInt | None = None

    @field_validator("gpus")
    @classmethod
    def _check_one_card(cls, gpus: int) -> int:
        if gpus > 1:
            raise ValueError("ctranslate2 keeps a model on one card. Leave out `gpus`, or use transformers or vllm")
        return gpus


class ServerSettings(ModelSettings):
    """What every engine takes that asks a server over HTTP."""

    base_url: str | None = None
    api_key_env: str | None = None
    concurrency: int = Field(8, ge=1, le=1024)
    requests_per_minute: PositiveFloat | None = None
    timeout: PositiveFloat = 120
    retries: NonNegativeInt = 8
    extra_body: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_address(self) -> Self:
        """Refuse an address that is missing, is no HTTP URL, or may hold a secret."""
        if not self.address:
            raise ValueError(
                "a server needs `base_url`, or the profile of a public service, such as openai or anthropic"
            )
        # Neither message repeats the value, which may be a key.
        parts = urlsplit(self.address)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write base_url like http://localhost:8000/v1")
        if parts.username or parts.password or parts.query or parts.fragment:
            raise ValueError(
                "base_url cannot hold credentials or a query. Name the key's variable in `api_key_env`, "
                "and Azure's api-version in `api_version`"
            )
        return self

    @model_validator(mode="after")
    def _check_key_variable(self) -> Self:
        """Refuse an `api_key_env` that looks like the key, and not like the name of its variable."""
        if self.api_key_env and not _is_variable_name(self.api_key_env):
            raise ValueError("api_key_env is the upper-case name of an environment variable, not the key itself")
        return self

    @property
    def address(self) -> str:
        """Give the URL to which a request's path is added, without a final slash."""
        return (self.base_url or "").rstrip("/")

    @property
    def key_variable(self) -> str | None:
        """Give the name of the environment variable that holds the key, or None if no key is sent."""
        return self.api_key_env

    @property
    def query(self) -> dict[str, str]:
        """Give the query parameters that go with every request."""
        return {}

    def key_header(self, key: str) -> dict[str, str]:
        """Give the HTTP header that carries the key."""
        return {"Authorization": f"Bearer {key}"}


def _is_variable_name(name: str) -> bool:
    """Tell whether a text looks like the upper-case name of an environment variable."""
    return name.isascii() and name.isidentifier() and name.isupper() and len(name) <= _LONGEST_VARIABLE_NAME


class EndpointSettings(ServerSettings):
    """An OpenAI-compatible server."""

    engine: Literal["endpoint"] = "endpoint"
    profile: ProfileName | None = None
    reasoning: bool = False
    api_version: str | date | None = None  # YAML reads 2024-10-21 as a date

    @field_validator("profile")
    @classmethod
    def _generic_is_none(cls, profile: ProfileName | None) -> ProfileName | None:
        """Take `generic` for no profile, so that the two ways of saying it have one identity."""
        return None if profile == "generic" else profile

    @property
    def server_profile(self) -> Profile:
        """Give what is known of this kind of server."""
        return PROFILES[self.profile or "generic"]

    @model_validator(mode="after")
    def _check_version(self) -> Self:
        """Refuse the address of an Azure deployment that comes without an API version."""
        if self.profile == "azure" and "/deployments/" in self.address and not self.api_version:
            raise ValueError("an Azure deployment needs `api_version`, such as 2024-10-21")
        return self

    @property
    def query(self) -> dict[str, str]:
        """Give the query parameters that go with every request: Azure's API version, if there is one."""
        return {"api-version": str(self.api_version)} if self.api_version else {}

    def key_header(self, key: str) -> dict[str, str]:
        """Give the HTTP header that carries the key: the profile's, or else that of a bearer token."""
        header_name = self.server_profile.key_header
        return {header_name: key} if header_name else super().key_header(key)

    @property
    def address(self) -> str:
        """Give `base_url`, or else the profile's public address, without a final slash."""
        return (self.base_url or self.server_profile.base_url or "").rstrip("/")

    @property
    def key_variable(self) -> str | None:
        """Give the name of the environment variable that holds the key, or None if no key is sent."""
        if self.api_key_env:
            return self.api_key_env
        profile = self.server_profile
        # A service's usual key goes to that service only.
        return profile.key_variable if self.address == profile.base_url else None


class GatewaySettings(ServerSettings):
    """A product's own server, which answers POST /generate."""

    engine: Literal["gateway"] = "gateway"
    model: str = "gateway"

    @property
    def address(self) -> str:
        """Give `base_url` without a final /generate, since each request adds that path."""
        return super().address.removesuffix("/generate")


class ServiceSettings(ServerSettings):
    """A translation service, such as DeepL."""

    engine: ServiceName
    model: str = ""
    formality: Literal["formal", "informal"] | None = None
    region: str | None = Field(None, pattern=r"^[A-Za-z0-9-]+$")  # of an Azure resource
    codes: dict[str, str] = Field(default_factory=dict)  # the service's own, for languages that are not in its list
    concurrency: int = Field(2, ge=1, le=1024)

    @model_validator(mode="after")
    def _check_formality(self) -> Self:
        """Refuse `formality` for a service that has no such setting."""
        if self.formality and not SERVICES[self.engine].formalities:
            raise ValueError(f"{self.engine} has no setting for formality. Leave it out")
        return self

    @property
    def address(self) -> str:
        """Give `base_url`, or else the service's public address, which for a free DeepL key is the free one."""
        if self.base_url:
            return self.base_url.rstrip("/")
        service = SERVICES[self.engine]
        key = os.environ.get(self.key_variable or "", "").strip()
        if service.free_address and key.endswith(":fx"):
            return service.free_address
        return service.address

    @property
    def key_variable(self) -> str | None:
        """Give the name of the environment variable that holds the key, or None if no key is sent."""
        if self.api_key_env:
            return self.api_key_env
        # A service's usual key goes to that service only.
        return None if self.base_url else SERVICES[self.engine].key_variable

    def key_header(self, key: str) -> dict[str, str]:
        """Give the HTTP headers that carry the key and, for an Azure resource, its region."""
        service = SERVICES[self.engine]
        headers = {service.key_header: service.key_prefix + key}
        if self.region:
            headers["Ocp-Apim-Subscription-Region"] = self.region
        return headers


class RecordedSettings(Settings):
    """Translations that already exist in files."""

    engine: Literal["recorded"] = "recorded"
    files: str | dict[str, str]
    encoding: str | None = None
    align: bool = False  # a file's lines, or a record's paragraphs, need not be the corpus's


class FunctionSettings(Settings):
    """A Python function from sources to translations. The config holds the function itself."""

    engine: Literal["function"] = "function"
    revision: str | None = None


GeneratingSettings = (
    TransformersSettings | VllmSettings | CTranslate2Settings | EndpointSettings | GatewaySettings | ServiceSettings
)
EngineSettings = Annotated[GeneratingSettings | RecordedSettings | FunctionSettings, Field(discriminator="engine")]

ENGINES: dict[str, type[GeneratingSettings | RecordedSettings]] = {
    "transformers": TransformersSettings,
    "vllm": VllmSettings,
    "ctranslate2": CTranslate2Settings,
    "endpoint": EndpointSettings,
    "gateway": GatewaySettings,
    "recorded": RecordedSettings,
    **dict.fromkeys(SERVICES, ServiceSettings),
}

# These settings decide only where and how fast a model runs, or are part of the name of its weights.
_NOT_OF_THE_OUTPUT = {
    "model",
    "revision",
    "adapter",
    "device",
    "gpus",
    "batch_tokens",
    "gpu_memory_utilization",
    "enforce_eager",
    "region",
    "base_url",
    "api_key_env",
    "concurrency",
    "requests_per_minute",
    "timeout",
    "retries",
}


def identity(settings: GeneratingSettings) -> dict[str, Any]:
    """Give the settings that decide what an engine generates. Stored replies are reused while these stay the same.

    Every setting counts unless `_NOT_OF_THE_OUTPUT` lists it, so that a new one cannot be forgotten. A new one must
    default to None, or it makes all stored replies stale.
    """
    values = settings.model_dump(mode="json", exclude=_NOT_OF_THE_OUTPUT)
    deciding = {name: value for name, value in values.items() if value not in (None, {})}
    if isinstance(settings, ServerSettings):
        deciding["model"] = _served_model_name(settings)
    return deciding


def _served_model_name(settings: ServerSettings) -> str:
    """Name a model on a server as `model@revision`, or as `model@address` if no revision is declared."""
    # A declared revision lets the same model move to another server.
    if settings.revision:
        return f"{settings.model}@{settings.revision}"
    if isinstance(settings, ServiceSettings):
        return f"{settings.model}@{settings.base_url or 'service'}"
    return f"{settings.model}@{settings.address}"
