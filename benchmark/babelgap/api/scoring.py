"""Scoring and comparing translations that already exist."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, forget_earlier_gate, gate_settings, reported_gate
from babelgap.errors import InputError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import Cell, CompareReport, ScoreReport

if TYPE_CHECKING:
    from babelgap.evaluation.contests import Contest
    from babelgap.evaluation.given_texts import GivenTexts
    from babelgap.inputs.systems import SystemOutputs

# One system's texts, or several systems' by name. With `references` or `sources` as paths, each is a path too.
Translations = Sequence[str] | Mapping[str, Sequence[str]]
# Functions, or their places as FILE.py:NAME. A mapping names them.
Scorers = Sequence[str | Callable[..., Any]] | Mapping[str, Callable[..., Any]]
TestName = Literal["bootstrap", "randomization"]


class ScoreOptions(GateOptions, total=False):
    metrics: str | Sequence[str] | None
    clean: bool
    seed: int | None
    segments_file: FilePath | None
    progress: Progress
    scorers: Scorers
    scores: Sequence[FilePath]  # tables of segment scores
    human: FilePath | None  # people's scores
    lower_is_better: Sequence[str]
    settings: Mapping[str, Any]  # of any scorer. The commonest follow by their own names
    libraries: bool
    tokenize: str | None
    bertscore_model: str | None
    bertscore_layer: int | None
    bertscore_rescale: bool
    comet_model: str | None
    comet_package: bool
    metricx_model: str | None
    judge: str | Mapping[str, Any] | None  # a model's name, its settings, or a YAML file of them
    encoder: str | None
    glossary: FilePath | None
    device: str | None


class CompareOptions(ScoreOptions, total=False):
    by: Sequence[str]  # also test within each value of these columns
    systems: Sequence[str]  # only these
    explain: bool
    margin: float | Mapping[str, float] | None  # the drop against the baseline that the gate allows
    combine: str | Sequence[str]  # metrics to make one rank of


def score(
    *,
    translations: Translations,
    references: Sequence[str | Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    pair: str,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """Score texts. An item of `references` is a segment's reference, or a list of that segment's references."""
    from babelgap.inputs.systems import outputs_from_texts

    named = translations if isinstance(translations, Mapping) else {"system": translations}
    return _scored(outputs_from_texts(named, references, sources), pair, (), options)


def compare(
    *,
    translations: Mapping[str, Sequence[str]],
    references: Sequence[str | Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    pair: str,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    **options: Unpack[CompareOptions],
) -> CompareReport:
    """Test every pair of systems for a difference, or each against `baseline`."""
    from babelgap.inputs.systems import outputs_from_texts

    if not isinstance(translations, Mapping):
        raise InputError("Give `translations` as a mapping from each system's name to its texts.")
    systems = outputs_from_texts(translations, references, sources)
    return _compared(systems, pair, baseline, test, options)


def score_files(
    files: Sequence[FilePath],
    *,
    pair: str,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    by: Sequence[str] = (),
    encoding: str | None = None,
    docs: FilePath | None = None,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """With `references` or `source`, each file has a segment a line. Otherwise each is a table."""
    from babelgap.files.tables import column_key

    systems = read_systems(files, references, source, docs, encoding, pair, options)
    return _scored(systems, pair, [column_key(name) for name in by], options)


def compare_files(
    files: Sequence[FilePath],
    *,
    pair: str,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    encoding: str | None = None,
    docs: FilePath | None = None,
    **options: Unpack[CompareOptions],
) -> CompareReport:
    """`baseline` is a system's name, its file, or a run folder. A file that is not among `files` is added to them."""
    from babelgap.evaluation.earlier_runs import baseline_in_run

    paths, earlier = expanded(files), Path(baseline or "")
    if baseline and earlier.is_file() and earlier.resolve() not in [path.resolve() for path in paths]:
        paths.append(earlier)
    systems = read_systems(paths, references, source, docs, encoding, pair, options)
    if baseline and all(system.name != baseline for system in systems) and is_run_folder(earlier):
        systems.append(baseline_in_run(earlier, pair, None, systems, options.get("systems") or ()))
        baseline = systems[-1].name
    elif baseline and earlier.is_file():
        from babelgap.inputs.systems import system_names

        baseline = system_names(paths)[[path.resolve() for path in paths].index(earlier.resolve())]
    return _compared(systems, pair, baseline, test, options)


def compare_runs(run: Path, cell: Cell, earlier: Path, test: str, options: CompareOptions) -> CompareReport:
    """On the board of `cell`. Both are scored again, since the earlier run's scorers may have been others."""
    from babelgap.evaluation.earlier_runs import baseline_in_run, systems_of_run

    systems = systems_of_run(run, cell["pair"], cell["corpus"])
    old = baseline_in_run(earlier, cell["pair"], cell["corpus"], systems, options.get("systems") or ())
    return _compared([*(each for each in systems if each.name != old.name), old], cell["pair"], old.name, test, options)


def set_up_comet() -> Path:
    """Install the official COMET package in an environment of its own, and return that environment's Python."""
    from babelgap.scorers.neural.comet.package import set_up

    return set_up()


def as_paths(files: Sequence[FilePath] | FilePath) -> list[Path]:
    return (
        [Path(file) for file in files] if isinstance(files, Sequence) and not isinstance(files, str) else [Path(files)]
    )


def checked_test(test: str) -> TestName:
    if test not in ("bootstrap", "randomization"):
        raise InputError(f"{test!r} is not a test. {suggest(test, ['bootstrap', 'randomization'])}")
    return "bootstrap" if test == "bootstrap" else "randomization"


def checked_seed(seed: int | None) -> int:
    from babelgap.stats.bootstrap import DEFAULT_SEED

    if seed is not None and seed < 0:
        raise InputError(f"The seed is {seed}. Use a number from 0 up.")
    return DEFAULT_SEED if seed is None else seed


def _scored(systems: "list[SystemOutputs]", pair: str, by: Sequence[str], options: ScoreOptions) -> ScoreReport:
    gate = gate_settings(options)
    texts = given_texts(systems, pair, options, gate.metrics if gate else ())
    report = texts.scores(by)
    if gate:
        report["gate"] = reported_gate(gate, texts.candidates(), options)
    return report


def _compared(
    systems: "list[SystemOutputs]", pair: str, baseline: str | None, test: str, options: CompareOptions
) -> CompareReport:
    from babelgap.scorers.registry import DEFAULT_METRICS, GROUPS

    rest: Any = {
        name: value for name, value in options.items() if name not in ("by", "systems", "explain", "combine", "margin")
    }
    segment, chosen = systems[0].segments[0], checked_test(test)
    if options.get("explain") and segment.source is None:
        logging.getLogger("babelgap").warning("Errors are found from the source. Add --src to see them too.")
    elif options.get("explain") and not rest.get("metrics"):
        rest["metrics"] = [*DEFAULT_METRICS * bool(segment.references), *GROUPS["errors"]]
    elif (combine := options.get("combine")) and not rest.get("metrics"):
        rest["metrics"] = combine
    gate = gate_settings(options, baseline)
    texts = given_texts(systems, pair, rest, gate.metrics if gate else ())
    report = report_on(contest := replace(texts.contest(), test=chosen), baseline, options)
    if gate:
        report["gate"] = reported_gate(gate, texts.candidates(), options, contest)
    return report


def report_on(contest: "Contest", baseline: str | None, options: CompareOptions) -> CompareReport:
    from babelgap.evaluation.explanations import explain
    from babelgap.files.tables import column_key
    from babelgap.scorers.registry import scorer_names

    shown = list(options.get("systems") or contest.statistics)
    if baseline and baseline in contest.statistics:
        shown.append(baseline)
    shown = list(dict.fromkeys(shown))
    report = contest.compare(baseline, [column_key(name) for name in options.get("by") or ()], shown)
    if len(shown) < 2:
        raise InputError("A comparison needs two systems or more. Name another.")
    if metrics := options.get("combine"):
        combined = contest.among(shown).combined(scorer_names(metrics, report["metrics"]))
        if combined:
            report["combined"] = combined
    if options.get("explain"):
        report["explanation"] = explain(contest, baseline, shown)
    return report


def given_texts(
    systems: "list[SystemOutputs]", pair: str, options: ScoreOptions, gated: Sequence[str] = ()
) -> "GivenTexts":
    from babelgap.engines.hub import Pins
    from babelgap.evaluation.given_texts import GivenTexts
    from babelgap.evaluation.pipeline import Evaluator
    from babelgap.evaluation.settings import evaluation_of, own_scorers
    from babelgap.languages import parse_pair
    from babelgap.scorers.base import Shared
    from babelgap.scorers.registry import DEFAULT_METRICS, scorer_names

    rest: dict[str, Any] = {
        name: str(v) if isinstance(v, Path) and name == "glossary" else v
        for name, v in options.items()
        if v is not None and name not in GateOptions.__annotations__
    }
    own = own_scorers(
        rest.pop("scorers", ()),
        as_paths(rest.pop("scores", ())),
        rest.pop("lower_is_better", ()),
        rest.pop("human", None),
    )
    names = scorer_names(
        rest.pop("metrics", DEFAULT_METRICS if systems[0].segments[0].references or not (own or gated) else ()), own
    )
    names = list(dict.fromkeys([*names, *scorer_names(gated, own)]))
    progress, out = rest.pop("progress", no_progress), rest.pop("segments_file", None)
    more = {"clean": bool(rest.pop("clean", False)), "seed": checked_seed(rest.pop("seed", None))}
    settings = evaluation_of(names, {**rest.pop("settings", {}), **rest}, own, None, **more)
    return GivenTexts(systems, parse_pair(pair), Evaluator(settings, Shared(Pins()), own, progress), out and Path(out))


def read_systems(
    files: Sequence[FilePath],
    references: Sequence[FilePath],
    source: FilePath | None,
    docs: FilePath | None,
    encoding: str | None,
    pair: str | None,
    options: ScoreOptions,
    one_pair: bool = True,
) -> "list[SystemOutputs]":
    from babelgap.files.lines import reading_as
    from babelgap.files.writing import check_not_input
    from babelgap.inputs.files import systems_of_files
    from babelgap.languages import parse_pair

    forget_earlier_gate(options)
    paths, wanted = expanded(files), expanded(references)
    if not paths:
        raise InputError("No file is named. Give a file for each system.")
    others: Any = [source, docs, options.get("human"), options.get("glossary"), *as_paths(options.get("scores", ()))]
    for out in filter(None, (options.get("segments_file"), options.get("junit"), options.get("summary"))):
        check_not_input(Path(out), [*paths, *wanted, *map(Path, filter(None, others))])
    with reading_as(encoding):
        return systems_of_files(
            paths,
            wanted,
            Path(source) if source else None,
            Path(docs) if docs else None,
            parse_pair(pair) if pair else None,
            one_pair,
        )


def expanded(files: Sequence[FilePath]) -> list[Path]:
    """With the files that each pattern names, for where no shell has done that."""
    from babelgap.files.locations import is_pattern, matches

    found = {path: list(matches(str(path)).values()) for path in as_paths(files) if is_pattern(str(path))}
    for pattern in (path for path in found if not found[path]):
        raise InputError(f"No file matches {pattern}. Check the path.")
    return [Path(each) for path in as_paths(files) for each in found.get(path, [str(path)])]


def is_run_folder(path: Path) -> bool:
    """Or meant as one: any folder but one of WMT's."""
    from babelgap.inputs.formats.wmt import text_folder

    return path.is_dir() and not text_folder(path)
