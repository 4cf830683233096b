"""One entry of a config that names many models: a pattern of files or checkpoints, or a file of several systems."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.locations import is_pattern, matches, user_path
from babelgap.inputs.formats.joining import systems_in
from babelgap.inputs.formats.reading import read_units
from babelgap.languages import Pair

Entry = dict[str, Any]
Directions = Sequence[tuple[str, Pair]]  # each with its corpus


def filled(pattern: str, corpus: str, pair: Pair) -> str:
    for field, value in {"corpus": corpus, "pair": pair, "source": pair.source, "target": pair.target}.items():
        pattern = pattern.replace(f"{{{field}}}", str(value))
    return pattern


def expanded(given: Any, base: Path, directions: Directions) -> list[Any]:
    entry = {"model": given} if isinstance(given, str) else given
    if not isinstance(entry, Mapping):
        return [given]
    for key in ("adapter", "model"):
        if isinstance(entry.get(key), str) and is_pattern(pattern := str(base / user_path(entry[key]))):
            return _checkpoints(dict(entry), key, pattern)
    return _recorded(dict(entry), base, directions) if isinstance(entry.get("files"), str) else [given]


def _step(name: str) -> Entry:
    return {"step": int(numbers[-1])} if (numbers := re.findall(r"\d+", name)) else {}


def _checkpoints(entry: Entry, key: str, pattern: str) -> list[Entry]:
    series = entry.get("name") or Path(pattern.partition("*")[0] + "_").absolute().parent.name
    found = {name: str(Path(path).absolute()) for name, path in matches(pattern).items() if Path(path).is_dir()}
    if not found:
        raise InputError(f"no folder matches {pattern}. Check the path.")
    return [
        {"series": series} | _step(name) | entry | {"name": f"{series}-{name}", key: path}
        for name, path in found.items()
    ]


def _recorded(entry: Entry, base: Path, directions: Directions) -> list[Entry]:
    files: dict[str, dict[str, str]] = {}
    pattern = is_pattern(entry["files"])
    for corpus, pair in directions if pattern or "name" not in entry else ():
        path = (base / user_path(filled(entry["files"], corpus, pair))).absolute()
        units = None if pattern or not path.exists() else read_units(path, pair)
        found = matches(str(path)) if pattern else dict.fromkeys(systems_in(units or [], path.stem), str(path))
        for name, file in found.items():
            files.setdefault(name, {})[f"{corpus}/{pair}"] = file
    if pattern and directions and not files:
        raise InputError(f"no file matches {entry['files']}. Check the path.")
    prefix = f"{entry['name']}-" if "name" in entry else ""
    many = [
        (_step(name) if "series" in entry else {}) | entry | {"name": prefix + name, "files": own}
        for name, own in files.items()
    ]
    return many or [entry]
