"""Each engine's settings, and which of them decide what it generates."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator, model_validator

from babelgap.engines.base import Decoding
from babelgap.engines.local.devices import Device
from babelgap.engines.remote.profiles import PROFILES, ProfileName
from babelgap.engines.remote.services import SERVICES, ServiceName
from babelgap.errors import InputError, suggest
from babelgap.families import families
from babelgap.files.lines import read_text
from babelgap.files.settings import S, Settings, beside, place_of, validate

Dtype = Literal["auto", "float32", "bfloat16", "float16"]


class ModelSettings(Settings):
    model: str
    revision: str | None = None
    family: str | None = None  # for a model that its name and files do not give away

    @field_validator("family")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        if name and name not in families():
            raise ValueError(f"{name} is not a family of models. {suggest(name, families())}")
        return name


class LocalSettings(ModelSettings):
    adapter: str | None = None  # LoRA, over `model`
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
    max_model_len: PositiveInt | None = None
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)
    enforce_eager: bool = False


class CTranslate2Settings(LocalSettings):
    engine: Literal["ctranslate2"] = "ctranslate2"
    device: Annotated[str, Field(pattern=r"^(auto|cpu|cuda)$")] = "auto"
    quantization: Literal["float32", "float16", "bfloat16", "int8", "int8_float16", "int8_bfloat16"] = "float32"
    batch_tokens: PositiveInt | None = None


class ServerSettings(ModelSettings):
    base_url: str | None = None
    api_key_env: str | None = None
    concurrency: int = Field(8, ge=1, le=1024)
    requests_per_minute: PositiveFloat | None = None
    timeout: PositiveFloat = 120
    retries: NonNegativeInt = 8
    extra_body: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_address(self) -> Self:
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
        name = self.api_key_env
        if name and not (name.isascii() and name.isidentifier() and name.isupper() and len(name) <= 60):
            raise ValueError("api_key_env is the upper-case name of an environment variable, not the key itself")
        return self

    @property
    def address(self) -> str:
        return (self.base_url or "").rstrip("/")

    @property
    def key_variable(self) -> str | None:
        return self.api_key_env

    @property
    def query(self) -> dict[str, str]:
        return {}

    def key_header(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}


class EndpointSettings(ServerSettings):
    engine: Literal["endpoint"] = "endpoint"
    profile: ProfileName = "generic"
    reasoning: bool = False
    api_version: str | date | None = None  # YAML reads 2024-10-21 as a date

    @model_validator(mode="after")
    def _check_version(self) -> Self:
        if self.profile == "azure" and "/deployments/" in self.address and not self.api_version:
            raise ValueError("an Azure deployment needs `api_version`, such as 2024-10-21")
        return self

    @property
    def query(self) -> dict[str, str]:
        return {"api-version": str(self.api_version)} if self.api_version else {}

    def key_header(self, key: str) -> dict[str, str]:
        name = PROFILES[self.profile].key_header
        return {name: key} if name else super().key_header(key)

    @property
    def address(self) -> str:
        return (self.base_url or PROFILES[self.profile].base_url or "").rstrip("/")

    @property
    def key_variable(self) -> str | None:
        """A service's usual key goes to that service only."""
        profile = PROFILES[self.profile]
        return self.api_key_env or (profile.key_variable if self.address == profile.base_url else None)


class GatewaySettings(ServerSettings):
    engine: Literal["gateway"] = "gateway"
    model: str = "gateway"

    @property
    def address(self) -> str:
        return super().address.removesuffix("/generate")


class ServiceSettings(ServerSettings):
    engine: ServiceName
    model: str = ""
    formality: Literal["formal", "informal"] | None = None
    region: str | None = Field(None, pattern=r"^[A-Za-z0-9-]+$")  # of an Azure resource
    concurrency: int = Field(2, ge=1, le=1024)

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        if self.formality and not SERVICES[self.engine].formalities:
            raise ValueError(f"{self.engine} has no setting for formality. Leave it out")
        return self

    @property
    def address(self) -> str:
        service = SERVICES[self.engine]
        is_free = service.free_address and os.environ.get(self.key_variable or "", "").strip().endswith(":fx")
        return (self.base_url or (is_free and service.free_address) or service.address).rstrip("/")

    @property
    def key_variable(self) -> str | None:
        return self.api_key_env or (None if self.base_url else SERVICES[self.engine].key_variable)

    def key_header(self, key: str) -> dict[str, str]:
        name, prefix = SERVICES[self.engine].key_header
        return {name: prefix + key} | ({"Ocp-Apim-Subscription-Region": self.region} if self.region else {})


class RecordedSettings(Settings):
    engine: Literal["recorded"] = "recorded"
    files: str | dict[str, str]
    encoding: str | None = None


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


# They decide only where and how fast a model runs, or are part of the name of its weights.
_NOT_OF_THE_OUTPUT = {"model", "revision", "device", "gpus", "batch_tokens", "gpu_memory_utilization", "enforce_eager"}
_NOT_OF_THE_OUTPUT |= {
    "adapter",
    "region",
    "base_url",
    "api_key_env",
    "concurrency",
    "requests_per_minute",
    "timeout",
    "retries",
}


def identity(settings: GeneratingSettings) -> dict[str, Any]:
    """All settings but those, so that a new one cannot be forgotten. It must default to None, or old work is stale."""
    given = settings.model_dump(mode="json", exclude=_NOT_OF_THE_OUTPUT).items()
    found = {
        name: value for name, value in given if value not in (None, {}) and (name, value) != ("profile", "generic")
    }
    if isinstance(settings, ServerSettings):
        address = settings.base_url or "service" if isinstance(settings, ServiceSettings) else settings.address
        # A declared revision lets the same model move to another server.
        found |= {"model": f"{settings.model}@{settings.revision or address}"}
    return found


def split_entry(
    entry: Any, own: type[S], defaults: Mapping[str, Any], path: Path | None, at: Sequence[str | int]
) -> tuple[S, GeneratingSettings | RecordedSettings, dict[str, Any]]:
    """A model's flat entry as the caller's own settings, the engine's, and whatever it sets of the decoding."""
    entry = {"model": entry} if isinstance(entry, str) else entry
    if not isinstance(entry, Mapping):
        raise InputError(f"{place_of(path, at)}: write a model as its name, or as `key: value` lines.")
    served = "base_url" in entry or "profile" in entry
    engine = str(entry.get("engine", "endpoint" if served else defaults.get("engine", "transformers"))).lower()
    if engine not in ENGINES:
        raise InputError(f"{place_of(path, [*at, 'engine'])}: {engine} is not an engine. {suggest(engine, ENGINES)}")
    known = {*own.model_fields, *ENGINES[engine].model_fields}
    known = (
        known - {"prompt", "shots", "trial", "context", "terms"}
        if engine == "recorded"
        else known | set(Decoding.model_fields)
    )
    for key in entry:
        if key not in known:
            raise InputError(f"{place_of(path, [*at, key])}: not a setting for {engine}. {suggest(str(key), known)}")
    values = {key: value for key, value in defaults.items() if key in known} | dict(entry) | {"engine": engine}

    values = ({"model": engine} if engine in SERVICES else {}) | values
    if issubclass(ENGINES[engine], LocalSettings):
        values |= _folders(values, path.parent if path else Path())

    def part(kind: type[Settings]) -> Any:
        return validate(kind, {key: value for key, value in values.items() if key in kind.model_fields}, path, at)

    details, settings, decoding = part(own), part(ENGINES[engine]), part(Decoding)
    return details, settings, decoding.model_dump(exclude_unset=True)


def _folders(values: Mapping[str, Any], base: Path) -> dict[str, str]:
    """An adapter's folder may stand for the model, since it names its base."""
    found = {key: beside(base, values[key]) for key in ("model", "adapter") if isinstance(values.get(key), str)}
    config = Path(next(iter(found.values()), "")) / "adapter_config.json"
    if len(found) == 1 and config.is_file() and not config.with_name("config.json").is_file():
        try:
            return {
                "model": beside(base, json.loads(read_text(config, "utf-8"))["base_model_name_or_path"]),
                "adapter": str(config.parent),
            }
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"{config} names no base model. Give it as `model`, and this folder as `adapter`."
            ) from error
    return found
