"""A sweep's YAML file, read into checked settings with absolute paths."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, field_validator

from babelgap.corpora.sampling import SPARE_SEGMENTS
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.base import Decoding
from babelgap.engines.settings import ENGINES, GeneratingSettings, RecordedSettings, split_entry
from babelgap.errors import Faults, InputError, suggest
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import Settings, beside, find_bundled, place_of, read_yaml, validate
from babelgap.files.tables import column_key
from babelgap.files.writing import file_name
from babelgap.languages import Pair, parse_pair
from babelgap.scorers.bias.settings import DetectorSettings, load_detector
from babelgap.scorers.judged.bias_judge import JudgeSettings, judge_settings
from babelgap.scorers.settings import DEFAULT_METRICS, Scoring, metric_names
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
    clean: bool = True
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
    trial: bool = True


@dataclass(frozen=True)
class ModelConfig:
    name: str
    entry: Entry
    engine: GeneratingSettings | RecordedSettings
    decoding: dict[str, Any]  # only what the config sets, because the prompt's own settings fill the rest


@dataclass(frozen=True)
class Config:
    path: Path
    models: dict[int, ModelConfig]  # by place in the file. Those with a fault are left out
    corpora: dict[int, tuple[CorpusSettings, list[Pair]]]
    metrics: tuple[str, ...]
    scoring: Scoring
    bias: DetectorSettings | None
    judge: JudgeSettings | None
    slices: list[str]
    clean: bool
    exclude_refusals: bool
    seed: int
    faults: Faults  # planning adds its own, and raises them
    has_all_corpora: bool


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
    faults, models, corpora = Faults(), dict[int, ModelConfig](), dict[int, tuple[CorpusSettings, list[Pair]]]()
    known = {name for kind in (Entry, Decoding, *ENGINES.values()) for name in kind.model_fields}
    for key in (key for key in sweep.defaults if key not in known):
        faults.messages.append(f"{place_of(path, ['defaults', key])}: unknown setting. {suggest(key, known)}")
    for place, entry in enumerate(sweep.models):
        with faults.noted():
            model = _model(entry, sweep.defaults, path, place)
            _check_name(model.name, [each.name for each in models.values()], path, ["models", place])
            models[place] = model
    for place, entry in enumerate(sweep.corpora):
        with faults.noted():
            corpus = _corpus(entry, sweep.pairs, path, place)
            _check_name(corpus[0].label, [each.label for each, _ in corpora.values()], path, ["corpora", place])
            corpora[place] = corpus
    metrics: tuple[str, ...] = ()
    bias: tuple[DetectorSettings | None, JudgeSettings | None] = (None, None)
    with faults.noted(), blamed_on(path, "metrics"):
        metrics = metric_names(sweep.metrics)
    with faults.noted():
        bias = _bias(sweep.bias, path)
    own = {key: beside(path.parent, value) for key, value in sweep.scoring if key.endswith("_model") and value}
    slices, scoring = [column_key(column) for column in sweep.slices], sweep.scoring.changed(**own)
    whole = len(corpora) == len(sweep.corpora)
    return Config(
        path,
        models,
        corpora,
        metrics,
        scoring,
        *bias,
        slices,
        sweep.clean,
        sweep.exclude_refusals,
        sweep.seed,
        faults,
        whole,
    )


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


def _check_name(name: str, taken: list[str], path: Path, at: list[str | int]) -> None:
    for other in taken:
        if file_name(other).casefold() == file_name(name).casefold():
            raise InputError(f"{place_of(path, at)}: the name {other} is taken. Give each its own `name`.")


def _bias(
    block: dict[str, Any] | str | bool | None, path: Path
) -> tuple[DetectorSettings | None, JudgeSettings | None]:
    if block is None or block is False:
        return None, None
    changes = dict(block) if isinstance(block, dict) else ({} if block is True else {"detector": block})
    name, judge = str(changes.pop("detector", "default")), changes.pop("judge", None)
    return load_detector(name, changes, path), judge_settings(judge, path, ("bias", "judge")) if judge else None
