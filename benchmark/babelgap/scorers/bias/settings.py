"""A detector's settings: a bundled or a user's file, with any of its values replaced."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from babelgap.engines.local.devices import Device
from babelgap.engines.settings import EndpointSettings
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, beside, find_bundled, read_yaml, validate

_PATHS = ("entities", "embedder", "multilingual_embedder", "lexicon", "entity_map", "weights", "encoder", "word_facts")


class DetectorSettings(Settings):
    name: str
    method: Literal["people", "overlap"]
    embedder: str | EndpointSettings
    lexicon: str
    threshold: float | None = Field(None, ge=0, le=1)  # people: the least score. overlap: the similarity τ
    clean: bool = True
    device: Device = "auto"

    entities: str | None = None

    weights: str | None = None
    multilingual_embedder: str | EndpointSettings | None = None  # for targets other than English

    encoder: str | None = DEFAULT_ENCODER  # aligns the source. Without one, only the reference is read
    word_facts: str | None = None  # for an encoder that has none bundled
    similarity: Literal["embedder", "encoder"] = "embedder"  # which gives it, in a row with a source and a reference
    entity_map: str | None = None
    keywords: Literal["either", "added"] = "either"
    matching: Literal["words", "spaces"] = "words"

    @property
    def reads_source(self) -> bool:
        return self.method == "people" and self.encoder is not None

    @model_validator(mode="after")
    def _fits_its_method(self) -> Self:
        overlap = self.method == "overlap"
        for name in ("entities", "entity_map", "threshold") if overlap else ():
            if getattr(self, name) is None:
                raise ValueError(f"the overlap method needs `{name}`")
        for name in ("weights", "multilingual_embedder") if overlap else ("entity_map",):
            if getattr(self, name) is not None:
                raise ValueError(
                    f"the {self.name} detector takes no `{name}`. Leave it out, or choose another detector"
                )
        return self


def load_detector(name: str, changes: Mapping[str, Any], config: Path | None = None) -> DetectorSettings:
    """`changes` come from the `bias` block of `config`, or from options."""
    base = config.parent if config else Path()
    path = find_bundled(name, CONFIGS / "detectors", "detector", base)
    saved = read_yaml(path)
    if not isinstance(saved, dict):
        raise InputError(f"{path} is not a detector. Write it as `key: value` lines.")
    values = {"name": path.stem} | _with_paths(saved, path.parent)
    validate(DetectorSettings, values, path)
    if "embedder" in changes:  # the user's choice serves every language, unless they name a second
        values |= {"multilingual_embedder": None, "similarity": "embedder"}
    return validate(DetectorSettings, values | _with_paths(changes, base), config, ("bias",) if config else ())


def _with_paths(values: Mapping[str, Any], base: Path) -> dict[str, Any]:
    return {
        key: beside(base, value) if key in _PATHS and isinstance(value, str) else value for key, value in values.items()
    }
