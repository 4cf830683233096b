"""A sweep's YAML file, read into checked settings with absolute paths."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, field_validator

from babelgap.bias.judge import JudgeSettings, judge_settings
from babelgap.bias.settings import DetectorSettings, load_detector
from babelgap.corpora.sampling import SPARE_SEGMENTS
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.base import Decoding
from babelgap.engines.settings import ENGINES, GeneratingSettings, RecordedSettings, split_entry
from babelgap.errors import InputError, suggest
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import Settings, beside, find_bundled, place_of, read_yaml, validate
from babelgap.files.tables import column_key
from babelgap.files.writing import file_name
from babelgap.languages import Pair, parse_pair
from babelgap.metrics.settings import DEFAULT_METRICS, Scoring, metric_names
from babelgap.stats.bootstrap import DEFAULT_SEED


class _Sweep(Settings):
    models: list[Any] = Field(min_length=1)
    corpora: list[Any] = Field(min_length=1)
    pairs: list[str] = Field(default_factory=list)
    defaults: dict[str, Any] = Field(default_factory=dict)
    metrics: list[str] = Field(default_factory=lambda: list(DEFAULT_METRICS))
    scoring: Scoring = Scoring()
    bias: dict[str, Any] | str | bool | None = None
    slices: list[str] = Field(default_factory=list)
    exclude_refusals: bool = False
    seed: NonNegativeInt = DEFAULT_SEED

    @field_validator("models", "corpora", "pairs", "metrics", "slices", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [item.strip() for item in value.split(",")]
        return [value] if isinstance(value, dict) else value


class Entry(Settings):
    """What a model's entry says beyond its engine and its decoding."""

    name: str | None = None
    prompt: str | None = None
    shots: int = Field(0, ge=0, le=SPARE_SEGMENTS)
    pairs: list[str] | None = None
    corpora: list[str] | None = None
    parameters: PositiveFloat | None = None  # in billions


@dataclass(frozen=True)
class ModelConfig:
    name: str
    entry: Entry
    engine: GeneratingSettings | RecordedSettings
    decoding: dict[str, Any]  # only what the config sets, because the prompt's own settings fill the rest


@dataclass(frozen=True)
class Config:
    path: Path
    models: list[ModelConfig]
    corpora: list[tuple[CorpusSettings, list[Pair]]]
    metrics: tuple[str, ...]
    scoring: Scoring
    bias: DetectorSettings | None
    judge: JudgeSettings | None
    slices: list[str]
    exclude_refusals: bool
    seed: int


@contextmanager
def blamed_on(path: Path, *keys: str | int, subject: str = "") -> Iterator[None]:
    """Gives an error the place in the config that led to it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place_of(path, keys)}: {subject + ': ' if subject else ''}{error}") from error


def read_config(name: str) -> Config:
    path = find_bundled(name, CONFIGS / "sweeps", "sweep")
    sweep = validate(_Sweep, read_yaml(path), path)
    for key in sweep.defaults:
        known = {name for kind in (Entry, Decoding, *ENGINES.values()) for name in kind.model_fields}
        if key not in known:
            raise InputError(f"{place_of(path, ['defaults', key])}: unknown setting. {suggest(key, known)}")
    models = [_model(entry, sweep.defaults, path, place) for place, entry in enumerate(sweep.models)]
    corpora = [_corpus(entry, sweep.pairs, path, place) for place, entry in enumerate(sweep.corpora)]
    _check_names([model.name for model in models], path, "models")
    _check_names([settings.label for settings, _ in corpora], path, "corpora")
    with blamed_on(path, "metrics"):
        metrics = metric_names(sweep.metrics)
    own = {key: beside(path.parent, value) for key, value in sweep.scoring if key.endswith("_model") and value}
    slices = [column_key(column) for column in sweep.slices]
    scoring, bias = sweep.scoring.changed(**own), _bias(sweep.bias, path)
    return Config(path, models, corpora, metrics, scoring, *bias, slices, sweep.exclude_refusals, sweep.seed)


def _model(entry: Any, defaults: dict[str, Any], path: Path, place: int) -> ModelConfig:
    at = ("models", place)
    details, settings, decoding = split_entry(entry, Entry, defaults, path, at)
    name = details.name or getattr(settings, "model", "").rstrip("/").rpartition("/")[2]
    if not name:
        raise InputError(f"{place_of(path, at)}: these outputs need a `name` to stand under. Add one.")
    return ModelConfig(name, details, settings, decoding)


def _corpus(entry: Any, pairs: list[str], path: Path, place: int) -> tuple[CorpusSettings, list[Pair]]:
    at = ("corpora", place)
    settings = validate(CorpusSettings, {"corpus": entry} if isinstance(entry, str) else entry, path, at)

    def absolute(name: str) -> str:
        return str((path.parent / user_path(name)).absolute())

    settings = settings.changed(
        table={pair: absolute(file) for pair, file in settings.table.items()}
        if isinstance(settings.table, dict)
        else settings.table and absolute(settings.table),
        path=settings.path and absolute(settings.path),
        hub=settings.hub and beside(path.parent, settings.hub),
        files=settings.files
        and {
            language: list(map(absolute, [files] if isinstance(files, str) else files))
            for language, files in settings.files.items()
        },
    )
    with blamed_on(path, *((*at, "pairs") if settings.pairs else ("pairs",))):
        directions = list(dict.fromkeys(map(parse_pair, settings.pairs or pairs)))
        if not directions:
            raise InputError("no direction is named. Add, for example, `pairs: [de-en, en-de]`.")
    return settings, directions


def _check_names(names: list[str], path: Path, key: str) -> None:
    folders = [file_name(name).casefold() for name in names]
    for place, folder in enumerate(folders):
        if folder in folders[:place]:
            first = names[folders.index(folder)]
            raise InputError(f"{place_of(path, [key, place])}: the name {first} is taken. Give each its own `name`.")


def _bias(
    block: dict[str, Any] | str | bool | None, path: Path
) -> tuple[DetectorSettings | None, JudgeSettings | None]:
    if block is None or block is False:
        return None, None
    changes = dict(block) if isinstance(block, dict) else ({} if block is True else {"detector": block})
    name, judge = str(changes.pop("detector", "default")), changes.pop("judge", None)
    return load_detector(name, changes, path), judge_settings(judge, path, ("bias", "judge")) if judge else None
