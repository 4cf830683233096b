"""A detector's settings: a bundled or a user's file, with any of its values replaced."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from babelgap.engines.devices import Device
from babelgap.engines.settings import EndpointSettings
from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, beside, find_bundled, read_yaml, validate

_PATHS = ("entities", "embedder", "lexicon", "entity_map")


class DetectorSettings(Settings):
    name: str
    method: Literal["overlap"]
    entities: str
    embedder: str | EndpointSettings
    threshold: float = Field(ge=0, le=1)
    lexicon: str
    entity_map: str
    keywords: Literal["either", "added"] = "either"
    matching: Literal["words", "spaces"] = "words"
    clean: bool = True
    device: Device = "auto"


def load_detector(name: str, changes: Mapping[str, Any], config: Path | None = None) -> DetectorSettings:
    """`changes` come from the `bias` block of `config`, or from options."""
    base = config.parent if config else Path()
    path = find_bundled(name, CONFIGS / "detectors", "detector", base)
    saved = read_yaml(path)
    if not isinstance(saved, dict):
        raise InputError(f"{path} is not a detector. Write it as `key: value` lines.")
    values = {"name": path.stem} | _with_paths(saved, path.parent)
    validate(DetectorSettings, values, path)
    return validate(DetectorSettings, values | _with_paths(changes, base), config, ("bias",) if config else ())


def _with_paths(values: Mapping[str, Any], base: Path) -> dict[str, Any]:
    return {
        key: beside(base, value) if key in _PATHS and isinstance(value, str) else value for key, value in values.items()
    }
