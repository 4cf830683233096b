"""A model's entry in a config, split into the settings of its caller, its engine and its decoding."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.engines.base import Decoding
from babelgap.engines.remote.services import SERVICES
from babelgap.engines.settings import ENGINES, GeneratingSettings, LocalSettings, RecordedSettings
from babelgap.errors import InputError, suggest
from babelgap.files.lines import read_text
from babelgap.files.settings import S, Settings, place_of, resolved_if_path, validate

# These settings of a model's entry say how it is asked, and recorded outputs are never asked for.
_ONLY_FOR_ASKING = {"prompt", "shots", "trial", "context", "terms", "unit"}


def split_entry(
    entry: Any, own: type[S], defaults: Mapping[str, Any], path: Path | None, at: Sequence[str | int]
) -> tuple[S, GeneratingSettings | RecordedSettings, dict[str, Any]]:
    """Split a model's flat entry in a config into the caller's settings, the engine's, and those of the decoding.

    `own` is the class of the caller's settings. Of the decoding, only what the entry or `defaults` set is given.
    `path` and `at` are the config file and the keys that lead to the entry, which error messages name.
    """
    if isinstance(entry, str):
        entry = {"model": entry}
    if not isinstance(entry, Mapping):
        raise InputError(f"{place_of(path, at)}: write a model as its name, or as `key: value` lines.")
    engine = _engine_name(entry, defaults)
    if engine not in ENGINES:
        raise InputError(f"{place_of(path, [*at, 'engine'])}: {engine} is not an engine. {suggest(engine, ENGINES)}")
    allowed = _allowed_keys(own, engine)
    for key in entry:
        if key not in allowed:
            raise InputError(f"{place_of(path, [*at, key])}: not a setting for {engine}. {suggest(str(key), allowed)}")

    values = {key: value for key, value in defaults.items() if key in allowed}
    values.update(entry)
    values["engine"] = engine
    if engine in SERVICES:
        values.setdefault("model", engine)
    if issubclass(ENGINES[engine], LocalSettings):
        config_folder = path.parent if path else Path()
        values |= _model_and_adapter(values, config_folder)

    def validated(settings_class: type[Settings]) -> Any:
        """Make one class of settings from those values of the entry that are its fields."""
        fields = {key: value for key, value in values.items() if key in settings_class.model_fields}
        return validate(settings_class, fields, path, at)

    caller_settings = validated(own)
    engine_settings = validated(ENGINES[engine])
    decoding = validated(Decoding)
    return caller_settings, engine_settings, decoding.model_dump(exclude_unset=True)


def _engine_name(entry: Mapping[str, Any], defaults: Mapping[str, Any]) -> str:
    """Give the engine that a model's entry names, or implies by naming a server, or else the default one."""
    if "engine" in entry:
        return str(entry["engine"]).lower()
    if "base_url" in entry or "profile" in entry:
        return "endpoint"
    return str(defaults.get("engine", "transformers")).lower()


def _allowed_keys(caller_class: type[Settings], engine: str) -> set[str]:
    """Give the keys that a model's entry may have: the caller's, the engine's and, if it generates, the decoding's."""
    keys = {*caller_class.model_fields, *ENGINES[engine].model_fields}
    if engine == "recorded":
        return keys - _ONLY_FOR_ASKING
    return keys | set(Decoding.model_fields)


def _model_and_adapter(values: Mapping[str, Any], config_folder: Path) -> dict[str, str]:
    """Give an entry's `model` and `adapter`, with folders looked for beside the config.

    An adapter's folder may stand alone under either key, since it names its base model.
    """
    names = {}
    for key in ("model", "adapter"):
        if isinstance(values.get(key), str):
            names[key] = resolved_if_path(config_folder, values[key])
    if len(names) != 1:
        return names
    (only_name,) = names.values()
    folder = Path(only_name)
    is_adapter = (folder / "adapter_config.json").is_file() and not (folder / "config.json").is_file()
    if not is_adapter:
        return names
    return {"model": _base_model(folder, config_folder), "adapter": str(folder)}


def _base_model(adapter_folder: Path, config_folder: Path) -> str:
    """Give the model that an adapter was trained on, as the adapter's own config names it."""
    path = adapter_folder / "adapter_config.json"
    try:
        adapter_config = json.loads(read_text(path, "utf-8"))
        return resolved_if_path(config_folder, adapter_config["base_model_name_or_path"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} names no base model. Give it as `model`, and this folder as `adapter`.") from error
