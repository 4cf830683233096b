"""A detector's settings: a bundled or a user's file, with any of its values replaced."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from babelgap.engines.entailment import DEFAULT_ENTAILMENT_MODEL
from babelgap.engines.local.devices import Device
from babelgap.engines.settings import EndpointSettings
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, find_bundled, read_yaml, resolved_if_path, validate

# The settings whose value may be a path, which is then read from the folder of the file that has it.
_PATH_SETTINGS = (
    "entities",
    "embedder",
    "multilingual_embedder",
    "lexicon",
    "entity_map",
    "weights",
    "encoder",
    "word_facts",
    "entailment_model",
)
_NEEDED_BY_METHOD = {"overlap": ("entities", "entity_map", "threshold"), "people": ()}
_REFUSED_BY_METHOD = {"overlap": ("weights", "multilingual_embedder"), "people": ("entity_map",)}


class DetectorSettings(Settings):
    name: str
    method: Literal["people", "overlap"]  # the default detector's, or the paper's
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
    entailment_model: str = DEFAULT_ENTAILMENT_MODEL  # confirms a change of group
    similarity: Literal["embedder", "encoder"] = "embedder"  # which gives it, in a row with a source and a reference
    entity_map: str | None = None
    keywords: Literal["either", "added"] = "either"
    matching: Literal["words", "spaces"] = "words"

    @property
    def reads_source(self) -> bool:
        return self.method == "people" and self.encoder is not None

    @model_validator(mode="after")
    def _fits_its_method(self) -> Self:
        """Check that the method has each setting that it needs, and none that it cannot use."""
        for name in _NEEDED_BY_METHOD[self.method]:
            if getattr(self, name) is None:
                raise ValueError(f"the {self.method} method needs `{name}`")
        for name in _REFUSED_BY_METHOD[self.method]:
            if getattr(self, name) is not None:
                raise ValueError(
                    f"the {self.name} detector takes no `{name}`. Leave it out, or choose another detector"
                )
        return self


def load_detector(name: str, changes: Mapping[str, Any], config: Path | None = None) -> DetectorSettings:
    """Read a detector's file, and apply the `changes` that come from the `bias` block of `config` or from options."""
    config_folder = config.parent if config else Path()
    path = find_bundled(name, CONFIGS / "detectors", "detector", config_folder)
    saved = read_yaml(path)
    if not isinstance(saved, dict):
        raise InputError(f"{path} is not a detector. Write it as `key: value` lines.")
    values = {"name": path.stem} | _with_paths_from(path.parent, saved)
    validate(DetectorSettings, values, path)  # by itself first, so that a fault of this file is reported as its own
    if "embedder" in changes:  # the user's choice serves every language, unless they name a second
        values |= {"multilingual_embedder": None, "similarity": "embedder"}
    values |= _with_paths_from(config_folder, changes)
    block = ("bias",) if config else ()
    return validate(DetectorSettings, values, config, block)


def _with_paths_from(folder: Path, values: Mapping[str, Any]) -> dict[str, Any]:
    """Give the settings with their paths resolved against a folder."""
    resolved = dict(values)
    for key, value in values.items():
        if key in _PATH_SETTINGS and isinstance(value, str):
            resolved[key] = resolved_if_path(folder, value)
    return resolved
