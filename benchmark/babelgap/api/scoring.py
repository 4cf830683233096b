"""Scoring and comparing translations that already exist."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast, get_args

from babelgap.api import FilePath
from babelgap.api.gating import GateOptions, gate_settings, reported_gate
from babelgap.api.reading import (
    Translations,
    as_paths,
    input_files,
    is_run_folder,
    read_files,
    read_lists,
    slice_columns,
)
from babelgap.errors import InputError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import CompareReport, ScoreReport

if TYPE_CHECKING:
    from babelgap.evaluation.evaluated import EvaluatedSystem
    from babelgap.evaluation.paired_systems import PairedSystems
    from babelgap.inputs.systems import SystemOutputs

# Functions, or their places as FILE.py:NAME. A mapping names them.
Scorers = Sequence[str | Callable[..., Any]] | Mapping[str, Callable[..., Any]]
TestName = Literal["bootstrap", "randomization"]


class ScoreOptions(GateOptions, total=False):
    metrics: str | Sequence[str] | None
    align: bool  # cut each output to the source's segments, whatever its own lines are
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


# The options that say how to evaluate or what to report. Any other is a setting of some scorer.
_NOT_OF_A_SCORER = {
    *("metrics", "clean", "seed", "segments_file", "progress", "scorers", "scores", "human", "lower_is_better"),
    *("align", "settings", "by", "systems", "explain", "margin", "combine", *GateOptions.__annotations__),
}


def score(
    *,
    translations: Translations,
    references: Sequence[str | Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    pair: str,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """Score texts. An item of `references` is a segment's reference, or a list of that segment's references."""
    return _scored(read_lists(translations, references, sources, pair, options), (), options)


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
    if not isinstance(translations, Mapping):
        raise InputError("Give `translations` as a mapping from each system's name to its texts.")
    systems = read_lists(translations, references, sources, pair, options)
    return compared(systems, baseline, test, options)


def score_files(
    files: Sequence[FilePath],
    *,
    pair: str | None = None,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    by: Sequence[str] = (),
    encoding: str | None = None,
    docs: FilePath | None = None,
    **options: Unpack[ScoreOptions],
) -> ScoreReport:
    """Score each system and direction in some files. With `references` or `source`, plain text has a segment a line."""

    systems = read_files(input_files(files, references, source, docs, encoding), pair, options)
    return _scored(systems, by, options)


def compare_files(
    files: Sequence[FilePath],
    *,
    pair: str | None = None,
    references: Sequence[FilePath] = (),
    source: FilePath | None = None,
    baseline: str | None = None,
    test: TestName = "bootstrap",
    encoding: str | None = None,
    docs: FilePath | None = None,
    **options: Unpack[CompareOptions],
) -> CompareReport:
    """Compare the systems in some files. `baseline` is a system's name, a file, or a run folder."""
    from babelgap.inputs.baselines import baseline_of_run, with_baseline_file

    given = input_files(files, references, source, docs, encoding)
    if baseline and Path(baseline).is_file():
        given, baseline = with_baseline_file(given, Path(baseline))
    systems = read_files(given, pair, options)
    names = [system.name for system in systems]
    if baseline and baseline not in names and is_run_folder(Path(baseline)):
        earlier = baseline_of_run(Path(baseline), None, options.get("systems") or names, systems[0])
        return compared([*systems, earlier], earlier.name, test, options)
    return compared(systems, baseline, test, options)


def checked_test(test: str) -> TestName:
    if test not in get_args(TestName):
        raise InputError(f"{test!r} is not a test. {suggest(test, get_args(TestName))}")
    return cast(TestName, test)


def checked_seed(seed: int | None) -> int:
    """Give the user's seed, or the default one."""
    from babelgap.stats.bootstrap import DEFAULT_SEED

    if seed is not None and seed < 0:
        raise InputError(f"The seed is {seed}. Use a number from 0 up.")
    return DEFAULT_SEED if seed is None else seed


def _scored(systems: "list[SystemOutputs]", by: Sequence[str], options: ScoreOptions) -> ScoreReport:
    """Evaluate systems, sum each up, and hold them to the gate if there is one."""
    from babelgap.evaluation.gate.candidates import evaluated_candidate
    from babelgap.evaluation.summaries import system_scores

    gate = gate_settings(options)
    columns = slice_columns(by, systems)
    evaluated = evaluate_with_options(systems, options, gate.metrics if gate else ())
    report = ScoreReport(
        systems=[system_scores(each, system.units, columns) for each, system in zip(evaluated, systems, strict=True)]
    )
    if gate:
        report["gate"] = reported_gate(gate, [evaluated_candidate(each) for each in evaluated], options)
    return report


def compared(systems: "list[SystemOutputs]", baseline: str | None, test: str, options: CompareOptions) -> CompareReport:
    """Evaluate systems of one direction, test their differences, and hold them to the gate if there is one."""
    from babelgap.evaluation.gate.candidates import evaluated_candidate
    from babelgap.evaluation.given_systems import paired_systems_of, shared_places

    chosen_test = checked_test(test)
    gate = gate_settings(options, baseline)
    places = shared_places(systems)
    options = options | {"metrics": options.get("metrics") or _metrics_to_compare(systems[0], options)}
    evaluated = evaluate_with_options(systems, options, gate.metrics if gate else ())
    paired = replace(paired_systems_of(evaluated, places), test=chosen_test)
    report = report_on(paired, baseline, options)
    if gate:
        report["gate"] = reported_gate(gate, [evaluated_candidate(each) for each in evaluated], options, paired)
    return report


def _metrics_to_compare(system: "SystemOutputs", options: CompareOptions) -> str | Sequence[str] | None:
    """Choose the metrics that an explanation or a combined rank needs. Give None if the usual ones will do."""
    from babelgap.scorers.registry import DEFAULT_METRICS

    segment = system.segments[0]
    if options.get("explain") and segment.source is None:
        logging.getLogger("babelgap").warning("Errors are found from the source. Add --src to see them too.")
    elif options.get("explain"):
        return [*DEFAULT_METRICS, "errors"] if segment.references else ["errors"]
    return options.get("combine") or None


def report_on(paired: "PairedSystems", baseline: str | None, options: CompareOptions) -> CompareReport:
    """Test the systems that the options choose, and add the combined rank and the explanation that they ask for."""
    from babelgap.evaluation.explanations import explain
    from babelgap.files.tables import column_key
    from babelgap.scorers.registry import scorer_names

    shown = list(options.get("systems") or paired.statistics)
    if baseline and baseline in paired.statistics:
        shown.append(baseline)
    shown = list(dict.fromkeys(shown))
    report = paired.compare(baseline, [column_key(name) for name in options.get("by") or ()], shown)
    if len(shown) == 1:
        raise InputError("A comparison needs two systems or more. Name another.")
    to_combine = options.get("combine")
    combined = paired.with_systems(shown).combined(scorer_names(to_combine, report["metrics"])) if to_combine else None
    if combined:
        report["combined"] = combined
    if options.get("explain"):
        report["explanation"] = explain(paired, baseline, shown)
    return report


def evaluate_with_options(
    systems: "list[SystemOutputs]", options: Mapping[str, Any], gated: Sequence[str] = ()
) -> "list[EvaluatedSystem]":
    """Evaluate systems as `ScoreOptions` say, and also on the metrics that a gate will judge."""
    from babelgap.evaluation.evaluate import check_complete, evaluate
    from babelgap.evaluation.settings import evaluation_of, own_scorers
    from babelgap.scorers.registry import (
        DEFAULT_METRICS,
        METRICS_WITHOUT_REFERENCES,
        names_outside_groups,
        scorer_names,
    )

    given = {name: value for name, value in options.items() if value is not None}
    own = own_scorers(
        given.get("scorers", ()),
        as_paths(given.get("scores", ())),
        given.get("lower_is_better", ()),
        given.get("human"),
    )
    if "metrics" in given:
        metrics = given["metrics"]
    elif systems[0].segments[0].references:
        metrics = DEFAULT_METRICS
    else:  # with scorers of their own, or a gate, users have said what they want measured
        metrics = () if own or gated else METRICS_WITHOUT_REFERENCES
    scorer_settings = {
        name: str(value) if isinstance(value, Path) else value
        for name, value in given.items()
        if name not in _NOT_OF_A_SCORER
    }
    settings = evaluation_of(
        list(dict.fromkeys([*scorer_names(metrics, own), *scorer_names(gated, own)])),
        {**given.get("settings", {}), **scorer_settings},
        own,
        None,
        named=names_outside_groups(given.get("metrics", ()), own),
        clean=bool(given.get("clean")),
        seed=checked_seed(given.get("seed")),
    )
    evaluated = evaluate(systems, settings, given.get("progress", no_progress), own)
    check_complete(evaluated)
    if given.get("segments_file"):
        from babelgap.report.exports import write_segment_scores

        write_segment_scores(Path(given["segments_file"]), evaluated)
    return evaluated
