"""YAML files, and their validation with errors that name the line."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from babelgap.errors import InputError, suggest
from babelgap.files.lines import read_text
from babelgap.files.locations import user_path
from babelgap.files.nesting import check_nesting

MAX_YAML_CHARACTERS = 1_000_000
_UNION_MEMBER = re.compile(r"\[|^(?:str|bool|int|float)$|Settings$")


class Settings(BaseModel):
    """A frozen block of settings that refuses unknown keys, because a typo must not pass as a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise UnknownKeyError(str(key), known)
        return data

    def changed(self, **values: Any) -> Self:
        return self.model_copy(update=values)


class UnknownKeyError(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        super().__init__(f"unknown setting. {suggest(key, known)}")
        self.key = key


S = TypeVar("S", bound=Settings)


def read_yaml(path: Path, *, with_lines: bool = False) -> Any:
    """YAML 1.2, in which `no` is Norwegian and not false."""
    text = read_text(path, "utf-8")
    if len(text) > MAX_YAML_CHARACTERS:
        raise InputError(f"{path} is over {MAX_YAML_CHARACTERS:,} characters, too long for a settings file.")
    try:
        document = YAML(typ="rt" if with_lines else "safe", pure=True).load(text)
    except (YAMLError, RecursionError, ValueError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else str(path)
        problem = re.sub(r" with value .*", "", getattr(error, "problem", None) or str(error), flags=re.S)
        raise InputError(
            f"{place}: not valid YAML ({problem}). Indent with spaces, and quote text that holds : or {{ }}."
        ) from error
    try:
        check_nesting(document)
    except ValueError as error:
        raise InputError(f"{path}: {error}. Simplify it.") from error
    return document


def validate(kind: type[S], data: Any, path: Path | None, at: Sequence[str | int] = ()) -> S:
    """`data`, which stands at the keys `at` in the file, as checked settings."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        keys, message = first_problem(error)
        raise InputError(f"{place_of(path, [*at, *keys])}: {message}.") from error


def first_problem(error: ValidationError) -> tuple[list[str | int], str]:
    """The keys that lead to it, and what it is."""
    # A misspelt key also makes a required one missing; the misspelling is the cause.
    first = min(error.errors(), key=lambda detail: (detail["type"] == "missing", detail["type"] == "string_type"))
    cause = first.get("ctx", {}).get("error")
    # pydantic also lists which member of a union it was trying.
    trail = [key for key in first["loc"] if isinstance(key, int) or not _UNION_MEMBER.search(key)]
    problem = {"missing": "this setting is required. Add it", "model_type": "write this as `key: value` lines"}
    message = str(cause or problem.get(first["type"], first["msg"])).rstrip(".")
    return [*trail, *([cause.key] if isinstance(cause, UnknownKeyError) else [])], message


def place_of(path: Path | None, keys: Sequence[str | int]) -> str:
    """Such as `sweep.yaml, line 7 (models[2].prompt)`."""
    trail = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")
    if path is None:
        return trail or "The options"
    node, line = read_yaml(path, with_lines=True), None
    for key in keys:
        try:
            line, node = node.lc.data[key][0] + 1, node[key]
        except (AttributeError, LookupError, TypeError):
            break
    return str(path) + (f", line {line}" if line else "") + (f" ({trail})" if trail else "")


def find_bundled(name: str, folder: Path, what: str, base: Path = Path()) -> Path:
    """A user's YAML file, or the bundled one of that name."""
    for path in (base / user_path(name), folder / f"{name}.yaml"):
        if path.is_file():
            return path
    known = [path.stem for path in folder.glob("*.yaml")]
    raise InputError(f"{name} is neither a file nor a bundled {what}. {suggest(name, known)}")


def beside(base: Path, name: str) -> str:
    """A name that may be a path: made absolute if it is one, and left alone if it may be a hub's or a bundled name."""
    path = base / user_path(name)
    return str(path.absolute()) if path.exists() or name.startswith((".", "/", "~")) else name
