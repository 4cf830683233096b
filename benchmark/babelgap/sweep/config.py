"""A sweep's YAML file or mapping, read into checked settings with absolute paths."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, field_validator

from babelgap.corpora.sampling import SPARE_SEGMENTS
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.base import Decoding
from babelgap.engines.entries import split_entry
from babelgap.engines.settings import ENGINES, FunctionSettings, GeneratingSettings, RecordedSettings
from babelgap.errors import Faults, InputError, suggest
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.evaluation.settings import Evaluation, evaluation_of, own_scorers
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import Settings, find_bundled, place_of, read_yaml, resolved_if_path, validate
from babelgap.files.tables import column_key
from babelgap.files.writing import file_name
from babelgap.languages import Pair, parse_pair
from babelgap.prices import Price
from babelgap.scorers.registry import (
    DEFAULT_METRICS,
    METRICS_WITHOUT_REFERENCES,
    OF_TEST_SETS,
    OwnScorers,
    names_outside_groups,
    scorer_names,
)
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.sweep.many_models import Directions, expanded
from babelgap.sweep.run_gate import baselines_of


class _Sweep(Settings):
    models: list[Any] = Field(min_length=1)
    corpora: list[Any] = Field(min_length=1)
    pairs: list[str] = Field(default_factory=list)
    defaults: dict[str, Any] = Field(default_factory=dict)
    metrics: list[str] | None = None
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


class ModelOptions(Settings):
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
    unit: Literal["segment", "document"] = "segment"  # what one request asks for
    price: Price | None = None
    series: str | None = None
    step: NonNegativeInt | None = None

    @field_validator("terms")
    @classmethod
    def _has_a_place(cls, terms: bool | str) -> bool | str:
        if isinstance(terms, str) and "{terms}" not in terms:
            raise ValueError("write true, or a sentence that holds {terms}")
        return terms


class _FunctionEntry(ModelOptions):
    name: str = Field(min_length=1)
    unit: Literal["segment"] = "segment"
    price: None = None
    revision: str | None = None


@dataclass(frozen=True)
class ModelConfig:
    name: str
    entry: ModelOptions
    engine: GeneratingSettings | RecordedSettings | FunctionSettings
    decoding: dict[str, Any]  # only what the config sets, because the prompt's own settings fill the rest
    place: int  # in the file
    function: Callable[..., Any] | None = None


Corpora = dict[int, tuple[CorpusSettings, list[Pair]]]  # by place in the file, each with its directions


@dataclass(frozen=True)
class Config:
    path: Path | None
    base: Path
    models: dict[str, ModelConfig]  # by name. Those with a fault are left out
    corpora: Corpora
    evaluation: Evaluation
    own: OwnScorers
    faults: Faults  # planning adds its own, and raises them
    has_all_corpora: bool
    glossary: Path | None
    gate: GateSettings | None
    baselines: dict[str, str]  # for each model that the gate holds to one


@contextmanager
def blamed_on(path: Path | None, *keys: str | int, subject: str = "") -> Iterator[None]:
    """Give an error in the block the place in the config that led to it."""
    try:
        yield
    except InputError as error:
        parts = (place_of(path, keys), subject, str(error))
        raise InputError(": ".join(filter(None, parts))) from error


def read_config(
    config: str | PathLike[str] | Mapping[str, Any], scorers: Any = (), changes: Mapping[str, Any] | None = None
) -> Config:
    """Read a config, and note every fault in it, so that the user learns of all at once.

    `scorers` are the user's own functions, which a config cannot name. `changes` are to its gate.
    """
    path = None if isinstance(config, Mapping) else find_bundled(str(config), CONFIGS / "sweeps", "sweep")
    sweep = validate(_Sweep, read_yaml(path) if path else _plain(config), path)
    base = path.parent if path else Path()
    faults = Faults()
    _check_defaults(sweep.defaults, path, faults)
    corpora = _corpora(sweep, path, base, faults)
    directions = [(settings.label, pair) for settings, pairs in corpora.values() for pair in pairs]
    models = _models(sweep, path, base, directions, faults)
    gate = validate(GateSettings, sweep.gate | dict(changes or {}), path, ["gate"]) if sweep.gate or changes else None
    baselines: dict[str, str] = {}
    with faults.noted(), blamed_on(path, "gate"):
        baselines, recorded = baselines_of(gate, base, list(models), directions)
        models |= {entry["name"]: _model(entry, {}, None, len(sweep.models)) for entry in recorded}
    own: OwnScorers = {}
    evaluation = Evaluation(scorers={}, scales={})
    with faults.noted():
        tables = [base / user_path(file) for file in sweep.scores]
        own = own_scorers(scorers, tables, sweep.lower_is_better, sweep.human and base / user_path(sweep.human))
        evaluation = _evaluation(sweep, path, own, corpora, gate)
    return Config(
        path=path,
        base=base,
        models=models,
        corpora=corpora,
        evaluation=evaluation,
        own=own,
        faults=faults,
        has_all_corpora=len(corpora) == len(sweep.corpora),
        glossary=base / user_path(str(sweep.scoring["glossary"])) if sweep.scoring.get("glossary") else None,
        gate=gate,
        baselines=baselines,
    )


def _plain(value: Any) -> Any:
    """Turn a config that was given in Python into what YAML would give: dictionaries, lists and strings."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, PathLike) else value


def _check_defaults(defaults: Mapping[str, Any], path: Path | None, faults: Faults) -> None:
    """Note a fault for each key of `defaults` that no model's entry could have."""
    known = {name for kind in (ModelOptions, Decoding, *ENGINES.values()) for name in kind.model_fields}
    for key in defaults:
        if key not in known:
            faults.messages.append(f"{place_of(path, ['defaults', key])}: unknown setting. {suggest(key, known)}")


def _corpora(sweep: _Sweep, path: Path | None, base: Path, faults: Faults) -> Corpora:
    """Read every corpus's entry. One with a fault is noted, and left out."""
    corpora: Corpora = {}
    for place, entry in enumerate(sweep.corpora):
        with faults.noted():
            settings, pairs = _corpus(entry, sweep.pairs, path, base, place)
            _check_name(settings.label, [earlier.label for earlier, _ in corpora.values()], path, ["corpora", place])
            corpora[place] = settings, pairs
    return corpora


def _models(
    sweep: _Sweep, path: Path | None, base: Path, directions: Directions, faults: Faults
) -> dict[str, ModelConfig]:
    """Read every model by its name. One entry may stand for many."""
    models: dict[str, ModelConfig] = {}
    for place, given in enumerate(sweep.models):
        with faults.noted():
            with blamed_on(path, "models", place):
                entries = expanded(given, base, directions)
            for entry in entries:
                model = _model(entry, sweep.defaults, path, place)
                _check_name(model.name, list(models), path, ["models", place])
                models[model.name] = model
    return models


def _evaluation(
    sweep: _Sweep, path: Path | None, own: OwnScorers, corpora: Corpora, gate: GateSettings | None
) -> Evaluation:
    """Configure the sweep's metrics, those that its gate needs, and the scorers of the test sets."""
    metrics = _default_metrics(corpora) if sweep.metrics is None else sweep.metrics
    with blamed_on(path, "metrics"):
        names = scorer_names([*metrics, *(gate.metrics if gate else ())], own)
    options = dict(sweep.scoring)
    if sweep.bias not in (None, False):
        options["bias"] = sweep.bias
    return evaluation_of(
        [*names, *OF_TEST_SETS],
        options,
        own,
        path,
        named=names_outside_groups(sweep.metrics or (), own),
        clean=sweep.clean,
        slices=[column_key(name) for name in sweep.slices],
        combine=scorer_names(sweep.combine, own),
        exclude_refusals=sweep.exclude_refusals,
        seed=sweep.seed,
    )


def _default_metrics(corpora: Corpora) -> list[str]:
    """Choose the usual metrics, and for a corpus with no references the scorers that need none."""
    if all(settings.references and not settings.swaps for settings, _ in corpora.values()):
        return list(DEFAULT_METRICS)
    return [*DEFAULT_METRICS, *METRICS_WITHOUT_REFERENCES]


def _model(entry: Any, defaults: dict[str, Any], path: Path | None, place: int) -> ModelConfig:
    """Read one model's entry, which may be a name, a mapping or a Python function."""
    at = ("models", place)
    function = entry.get("model") if isinstance(entry, dict) else entry
    if callable(function):
        given = {"name": getattr(function, "__name__", None)} | (entry if isinstance(entry, dict) else {})
        named = validate(_FunctionEntry, {key: value for key, value in given.items() if key != "model"}, path, at)
        return ModelConfig(named.name, named, FunctionSettings(revision=named.revision), {}, place, function)
    details, settings, decoding = split_entry(entry, ModelOptions, defaults, path, at)
    weights = getattr(settings, "adapter", None) or getattr(settings, "model", "")
    usual_name = weights.rstrip("/").rpartition("/")[2]
    if details.unit == "document":
        usual_name += "-by-document"
    name = details.name or usual_name
    if not name:
        raise InputError(f"{place_of(path, at)}: these outputs need a `name` to stand under. Add one.")
    return ModelConfig(name, details, settings, decoding, place)


def _corpus(
    entry: Any, pairs: list[str], path: Path | None, base: Path, place: int
) -> tuple[CorpusSettings, list[Pair]]:
    """Read one corpus's entry, and give its settings with absolute paths, and its directions."""
    at = ("corpora", place)
    settings = validate(CorpusSettings, {"corpus": entry} if isinstance(entry, str) else entry, path, at)

    def absolute(names: Any) -> Any:
        """Make each path absolute from the config's folder, also within a list or a mapping. None stays None."""
        if isinstance(names, dict):
            return {key: absolute(each) for key, each in names.items()}
        if isinstance(names, list):
            return [absolute(each) for each in names]
        return names and str((base / user_path(names)).absolute())

    settings = settings.changed(
        table=absolute(settings.table),
        file=absolute(settings.file),
        files=absolute(settings.files),
        path=absolute(settings.path),
        hub=settings.hub and resolved_if_path(base, settings.hub),
    )
    place_of_pairs = (*at, "pairs") if settings.pairs else ("pairs",)
    with blamed_on(path, *place_of_pairs):
        directions = list(dict.fromkeys(map(parse_pair, settings.pairs or pairs)))
        if not directions:
            raise InputError("no direction is named. Add, for example, `pairs: [de-en, en-de]`.")
    return settings, directions


def _check_name(name: str, taken: list[str], path: Path | None, at: list[str | int]) -> None:
    """Refuse a name that would share its folder with another, also where a file system ignores case."""
    for other in taken:
        if file_name(other).casefold() == file_name(name).casefold():
            raise InputError(f"{place_of(path, at)}: the name {other} is taken. Give each its own `name`.")
