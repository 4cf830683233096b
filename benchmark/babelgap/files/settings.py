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

# How pydantic names a member of a union, such as `list[str]`, `int` or `LocalSettings`.
_UNION_MEMBER = re.compile(r"\[|^(?:str|bool|int|float)$|Settings$")
# Plainer words for two of pydantic's types of error.
_PLAIN_MESSAGES = {"missing": "this setting is required. Add it", "model_type": "write this as `key: value` lines"}


class Settings(BaseModel):
    """A frozen block of settings that refuses unknown keys, because a typo must not pass as a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        """Refuse a key that is no field's, with a message that suggests the nearest one."""
        if not isinstance(data, dict):
            return data
        allowed_keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in allowed_keys:
                raise UnknownKeyError(str(key), allowed_keys)
        return data

    def changed(self, **values: Any) -> Self:
        """Give a copy in which these fields have new values. They are not validated."""
        return self.model_copy(update=values)


class UnknownKeyError(ValueError):
    """A key that a block of settings does not have. The key is kept, so that the message can name its line."""

    def __init__(self, key: str, allowed_keys: list[str]) -> None:
        super().__init__(f"unknown setting. {suggest(key, allowed_keys)}")
        self.key = key


S = TypeVar("S", bound=Settings)


def read_yaml(path: Path, *, with_lines: bool = False) -> Any:
    """Read a file as YAML 1.2, in which `no` is Norwegian and not false.

    If `with_lines` is set, each mapping and list remembers the lines of its items.
    """
    text = read_text(path, "utf-8")
    if len(text) > MAX_YAML_CHARACTERS:
        raise InputError(f"{path} is over {MAX_YAML_CHARACTERS:,} characters, too long for a settings file.")
    try:
        document = YAML(typ="rt" if with_lines else "safe", pure=True).load(text)
    except (YAMLError, RecursionError, ValueError, TypeError) as error:
        raise InputError(_invalid_yaml_message(path, error)) from error
    try:
        check_nesting(document)
    except ValueError as error:
        raise InputError(f"{path}: {error}. Simplify it.") from error
    return document


def _invalid_yaml_message(path: Path, error: Exception) -> str:
    """Say what the YAML parser stopped at, and on which line if it knows."""
    mark = getattr(error, "problem_mark", None)
    place = f"{path}, line {mark.line + 1}" if mark else str(path)
    problem = getattr(error, "problem", None) or str(error)
    # For a key that comes twice, the parser goes on to quote both of its values.
    problem = re.sub(r" with value .*", "", problem, flags=re.DOTALL)
    return f"{place}: not valid YAML ({problem}). Indent with spaces, and quote text that holds : or {{ }}."


def validate(kind: type[S], data: Any, path: Path | None, at: Sequence[str | int] = ()) -> S:
    """Turn `data` into checked settings of a kind, or raise an InputError that names the first problem's line.

    `at` is the keys that lead to `data` in the file at `path`.
    """
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        keys, message = first_problem(error)
        raise InputError(f"{place_of(path, [*at, *keys])}: {message}.") from error


def first_problem(error: ValidationError) -> tuple[list[str | int], str]:
    """Choose the one of pydantic's problems to report, and give the keys that lead to it and its message."""
    problem = min(error.errors(), key=lambda detail: _reporting_order(detail["type"]))
    cause = problem.get("ctx", {}).get("error")  # what a validator of ours raised, if one did
    # Among the keys, pydantic also lists which member of a union it was trying.
    keys = [key for key in problem["loc"] if isinstance(key, int) or not _UNION_MEMBER.search(key)]
    if isinstance(cause, UnknownKeyError):
        keys.append(cause.key)
    message = str(cause) if cause else _PLAIN_MESSAGES.get(problem["type"], problem["msg"])
    return keys, message.rstrip(".")


def _reporting_order(error_type: str) -> int:
    """Rank a type of pydantic's errors. The lowest is the likeliest to be the cause of the others."""
    if error_type == "missing":
        return 2  # a misspelt key also makes a required one missing, and the misspelling is the cause
    if error_type == "string_type":
        return 1  # a setting that may be a name or a block gets this beside any fault within the block
    return 0


def place_of(path: Path | None, keys: Sequence[str | int]) -> str:
    """Say where the setting at these keys is, such as `sweep.yaml, line 7 (models[2].prompt)`."""
    steps = [f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys]
    trail = "".join(steps).lstrip(".")
    if path is None:
        return trail or "The options"
    place = str(path)
    line = _line_of(path, keys)
    if line:
        place += f", line {line}"
    if trail:
        place += f" ({trail})"
    return place


def _line_of(path: Path, keys: Sequence[str | int]) -> int | None:
    """Follow the keys into a YAML file as far as they lead, and give the line of the last one that is there."""
    node = read_yaml(path, with_lines=True)
    line = None
    for key in keys:
        try:
            line_from_zero = node.lc.data[key][0]  # where ruamel keeps the line and column of each item
            node = node[key]
        except (AttributeError, LookupError, TypeError):
            break
        line = line_from_zero + 1
    return line


def find_bundled(name: str, folder: Path, what: str, base: Path = Path()) -> Path:
    """Find the user's file of this name, from `base`, or else the bundled YAML file of this name in `folder`.

    `what` says in an error what kind of file it is, such as "prompt".
    """
    for path in (base / user_path(name), folder / f"{name}.yaml"):
        if path.is_file():
            return path
    bundled_names = [path.stem for path in folder.glob("*.yaml")]
    raise InputError(f"{name} is neither a file nor a bundled {what}. {suggest(name, bundled_names)}")


def resolved_if_path(base: Path, name: str) -> str:
    """Make a name absolute, from the folder `base`, if it is a path. A hub's name or a bundled one is left alone."""
    path = base / user_path(name)
    if path.exists() or name.startswith((".", "/", "~")):
        return str(path.absolute())
    return name
