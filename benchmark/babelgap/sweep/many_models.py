"""One entry of a config that names many models: a pattern of files or checkpoints, or a file of several systems."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.lines import reading_as
from babelgap.files.locations import is_pattern, matches, user_path
from babelgap.inputs.recorded import recorded_systems
from babelgap.languages import Pair

ModelEntry = dict[str, Any]  # as a config has it
Directions = Sequence[tuple[str, Pair]]  # each with its corpus


def filled(pattern: str, corpus: str, pair: Pair) -> str:
    """Fill in a path's {corpus}, {pair}, {source} and {target}."""
    for field, value in {"corpus": corpus, "pair": pair, "source": pair.source, "target": pair.target}.items():
        pattern = pattern.replace(f"{{{field}}}", str(value))
    return pattern


def expanded(given: Any, base: Path, directions: Directions) -> list[Any]:
    """Give an entry for each model that one entry names. An entry of one model is given back as it is."""
    entry = {"model": given} if isinstance(given, str) else given
    if not isinstance(entry, Mapping):
        return [given]
    for key in ("adapter", "model"):
        pattern = str(base / user_path(entry[key])) if isinstance(entry.get(key), str) else ""
        if is_pattern(pattern):
            return _checkpoints(dict(entry), key, pattern)
    if isinstance(entry.get("files"), str):
        return _recorded(dict(entry), base, directions)
    return [given]


def _step(name: str) -> ModelEntry:
    """Take the last number in a checkpoint's name, if it has one, for its step of training."""
    numbers = re.findall(r"\d+", name)
    return {"step": int(numbers[-1])} if numbers else {}


def _checkpoints(entry: ModelEntry, key: str, pattern: str) -> list[ModelEntry]:
    """Give an entry for each folder that the pattern under `key` matches, all in one series."""
    # The added letter keeps `runs/*` from losing its last folder.
    folder_above = Path(pattern.partition("*")[0] + "_").absolute().parent
    series = entry.get("name") or folder_above.name
    folders = {name: str(Path(path).absolute()) for name, path in matches(pattern).items() if Path(path).is_dir()}
    if not folders:
        raise InputError(f"no folder matches {pattern}. Check the path.")
    return [
        {"series": series} | _step(name) | entry | {"name": f"{series}-{name}", key: folder}
        for name, folder in folders.items()
    ]


def _recorded(entry: ModelEntry, base: Path, directions: Directions) -> list[ModelEntry]:
    """Give an entry for each file that a pattern matches, or for each system in a file whose entry has no name."""
    has_pattern = is_pattern(entry["files"])
    if "name" in entry and not has_pattern:
        return [entry]
    files_by_system: dict[str, dict[str, str]] = {}
    for corpus, pair in directions:
        path = (base / user_path(filled(entry["files"], corpus, pair))).absolute()
        if has_pattern:
            files = matches(str(path))
        else:
            with reading_as(entry.get("encoding")):
                files = dict.fromkeys(recorded_systems(path, pair) if path.exists() else (), str(path))
        for name, file in files.items():
            files_by_system.setdefault(name, {})[f"{corpus}/{pair}"] = file
    if has_pattern and directions and not files_by_system:
        raise InputError(f"no file matches {entry['files']}. Check the path.")
    prefix = f"{entry['name']}-" if "name" in entry else ""
    entries = [
        (_step(name) if "series" in entry else {}) | entry | {"name": prefix + name, "files": files}
        for name, files in files_by_system.items()
    ]
    return entries or [entry]
