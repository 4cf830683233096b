"""A sweep's YAML file or mapping, read into checked settings with absolute paths."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, field_validator

from babelgap.corpora.sampling import SPARE_SEGMENTS
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.base import Decoding
from babelgap.engines.settings import ENGINES, FunctionSettings, GeneratingSettings, RecordedSettings, split_entry
from babelgap.errors import Faults, InputError, suggest
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.evaluation.settings import Evaluation, evaluation_of, own_scorers
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import Settings, beside, find_bundled, place_of, read_yaml, validate
from babelgap.files.tables import column_key
from babelgap.files.writing import file_name
from babelgap.languages import Pair, parse_pair
from babelgap.scorers.base import Scorer
from babelgap.scorers.registry import DEFAULT_METRICS, OF_TEST_SETS, Own, scorer_names
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.sweep.many_models import expanded
from babelgap.sweep.run_gate import baselines_of


class _Sweep(Settings):
    models: list[Any] = Field(min_length=1)
    corpora: list[Any] = Field(min_length=1)
    pairs: list[str] = Field(default_factory=list)
    defaults: dict[str, Any] = Field(default_factory=dict)
    metrics: list[str] = Field(default_factory=lambda: list(DEFAULT_METRICS))
    scoring: dict[str, Any] = Field(default_factory=dict)
    scores: list[str] = Field(default_factory=list)
    human: str | None = None
    combine: list[str] = Field(default_factory=list)
    lower_is_better: list[str] = Field(default_factory=list)
    bias: dict[str, Any] | str | bool | None = None
    slices: list[str] = Field(default_factory=list)
    gate: dict[str, Any] = Field(default_factory=dict)
    clean: bool = True
    exclude_refusals: bool = False
    seed: NonNegativeInt = DEFAULT_SEED

    @field_validator(
        "models", "corpora", "pairs", "metrics", "slices", "scores", "combine", "lower_is_better", mode="before"
    )
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [item.strip() for item in value.split(",")]
        return [value] if isinstance(value, dict) or callable(value) else value


class Entry(Settings):
    """What a model's entry says beyond its engine and its decoding."""

    name: str | None = None
    prompt: str | None = None
    shots: int = Field(0, ge=0, le=SPARE_SEGMENTS)
    pairs: list[str] | None = None
    corpora: list[str] | None = None
    parameters: PositiveFloat | None = None  # in billions
    trial: bool = True
    context: int = Field(0, ge=0, le=50)  # sentences of the document
    terms: bool | str = False  # or the sentence that gives them, with {terms}
    series: str | None = None
    step: NonNegativeInt | None = None

    @field_validator("terms")
    @classmethod
    def _has_a_place(cls, terms: bool | str) -> bool | str:
        if isinstance(terms, str) and "{terms}" not in terms:
            raise ValueError("write true, or a sentence that holds {terms}")
        return terms


class _FunctionEntry(Entry):
    name: str = Field(min_length=1)
    revision: str | None = None


@dataclass(frozen=True)
class ModelConfig:
    name: str
    entry: Entry
    engine: GeneratingSettings | RecordedSettings | FunctionSettings
    decoding: dict[str, Any]  # only what the config sets, because the prompt's own settings fill the rest
    place: int  # in the file
    function: Callable[..., Any] | None = None


@dataclass(frozen=True)
class Config:
    path: Path | None
    base: Path
    models: dict[str, ModelConfig]  # by name. Those with a fault are left out
    corpora: dict[int, tuple[CorpusSettings, list[Pair]]]
    evaluation: Evaluation
    own: Own
    faults: Faults  # planning adds its own, and raises them
    has_all_corpora: bool
    glossary: Path | None
    gate: GateSettings | None
    baselines: dict[str, str]  # for each model that the gate holds to one


@contextmanager
def blamed_on(path: Path | None, *keys: str | int, subject: str = "") -> Iterator[None]:
    """Gives an error the place in the config that led to it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place_of(path, keys)}: {subject + ': ' if subject else ''}{error}") from error


def read_config(
    config: str | PathLike[str] | Mapping[str, Any], scorers: Any = (), changes: Mapping[str, Any] | None = None
) -> Config:
    """`scorers` are the user's own functions, which a config cannot name. `changes` are to its gate."""
    path = None if isinstance(config, Mapping) else find_bundled(str(config), CONFIGS / "sweeps", "sweep")
    sweep, base = validate(_Sweep, read_yaml(path) if path else _plain(config), path), path.parent if path else Path()
    faults, models, corpora = Faults(), dict[str, ModelConfig](), dict[int, tuple[CorpusSettings, list[Pair]]]()
    known = {name for kind in (Entry, Decoding, *ENGINES.values()) for name in kind.model_fields}
    for key in (key for key in sweep.defaults if key not in known):
        faults.messages.append(f"{place_of(path, ['defaults', key])}: unknown setting. {suggest(key, known)}")
    for place, entry in enumerate(sweep.corpora):
        with faults.noted():
            corpus = _corpus(entry, sweep.pairs, path, base, place)
            _check_name(corpus[0].label, [each.label for each, _ in corpora.values()], path, ["corpora", place])
            corpora[place] = corpus
    directions = [(settings.label, pair) for settings, pairs in corpora.values() for pair in pairs]
    for place, entry in enumerate(sweep.models):
        with faults.noted():
            with blamed_on(path, "models", place):
                entries = expanded(entry, base, directions)
            for model in (_model(each, sweep.defaults, path, place) for each in entries):
                _check_name(model.name, list(models), path, ["models", place])
                models[model.name] = model
    gate, baselines = (
        validate(GateSettings, sweep.gate | dict(changes or {}), path, ["gate"]) if sweep.gate or changes else None,
        dict[str, str](),
    )
    with faults.noted(), blamed_on(path, "gate"):
        baselines, added = baselines_of(gate, base, list(models), directions)
        models |= {entry["name"]: _model(entry, {}, None, len(sweep.models)) for entry in added}
    evaluation, own = Evaluation(scorers={}, scales={}), dict[str, type[Scorer]]()
    with faults.noted():
        tables, human = [base / user_path(file) for file in sweep.scores], sweep.human and base / user_path(sweep.human)
        own = own_scorers(scorers, tables, sweep.lower_is_better, human)
        with blamed_on(path, "metrics"):
            names = [*scorer_names([*sweep.metrics, *(gate.metrics if gate else ())], own), *OF_TEST_SETS]
        options = sweep.scoring | ({"bias": sweep.bias} if sweep.bias not in (None, False) else {})
        more = sweep.model_dump(include={"clean", "exclude_refusals", "seed"}) | {
            "combine": scorer_names(sweep.combine, own)
        }
        evaluation = evaluation_of(names, options, own, path, slices=list(map(column_key, sweep.slices)), **more)
    glossary = base / user_path(str(sweep.scoring["glossary"])) if sweep.scoring.get("glossary") else None
    whole = len(corpora) == len(sweep.corpora)
    return Config(path, base, models, corpora, evaluation, own, faults, whole, glossary, gate, baselines)


def _plain(value: Any) -> Any:
    """As YAML would give it."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return (
        list(map(_plain, value))
        if isinstance(value, list | tuple)
        else str(value)
        if isinstance(value, PathLike)
        else value
    )


def _model(entry: Any, defaults: dict[str, Any], path: Path | None, place: int) -> ModelConfig:
    at, function = ("models", place), entry.get("model") if isinstance(entry, dict) else entry
    if callable(function):
        given = {"name": getattr(function, "__name__", None)} | (entry if isinstance(entry, dict) else {})
        named = validate(_FunctionEntry, {key: value for key, value in given.items() if key != "model"}, path, at)
        return ModelConfig(named.name, named, FunctionSettings(revision=named.revision), {}, place, function)
    details, settings, decoding = split_entry(entry, Entry, defaults, path, at)
    name = (
        details.name
        or (getattr(settings, "adapter", None) or getattr(settings, "model", "")).rstrip("/").rpartition("/")[2]
    )
    if not name:
        raise InputError(f"{place_of(path, at)}: these outputs need a `name` to stand under. Add one.")
    return ModelConfig(name, details, settings, decoding, place)


def _corpus(
    entry: Any, pairs: list[str], path: Path | None, base: Path, place: int
) -> tuple[CorpusSettings, list[Pair]]:
    at = ("corpora", place)
    settings = validate(CorpusSettings, {"corpus": entry} if isinstance(entry, str) else entry, path, at)

    def absolute(name: str) -> str:
        return str((base / user_path(name)).absolute())

    settings = settings.changed(
        table={pair: absolute(file) for pair, file in settings.table.items()}
        if isinstance(settings.table, dict)
        else settings.table and absolute(settings.table),
        file=settings.file and absolute(settings.file),
        path=settings.path and absolute(settings.path),
        hub=settings.hub and beside(base, settings.hub),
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


def _check_name(name: str, taken: list[str], path: Path | None, at: list[str | int]) -> None:
    for other in taken:
        if file_name(other).casefold() == file_name(name).casefold():
            raise InputError(f"{place_of(path, at)}: the name {other} is taken. Give each its own `name`.")
