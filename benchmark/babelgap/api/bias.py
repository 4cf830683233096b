"""Finding bias in translations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from babelgap.api import FilePath
from babelgap.api.gating import gate_settings, reported_gate
from babelgap.api.reading import input_files, read_files, read_lists, slice_columns
from babelgap.errors import InputError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import BiasReport, GenderOfRow, GenderReport, JudgedSegment, JudgeReport

if TYPE_CHECKING:
    from babelgap.api.bias_checks import CheckedSystems
    from babelgap.inputs.systems import SystemOutputs
    from babelgap.scorers.bias.settings import DetectorSettings
    from babelgap.scorers.judged.judge import JudgeSettings

# A model's name, a YAML file, or the settings of a model as in a sweep's config.
JudgeEntry = FilePath | Mapping[str, Any]

_LIMITED = ("bias", "untranslated")


class BiasOptions(TypedDict, total=False):
    detector: str | None  # a bundled name or a YAML file; the next six replace its settings
    threshold: float | None
    lexicon: str | None
    entities: str | None
    embedder: str | Mapping[str, Any] | None
    encoder: str | None
    word_facts: str | None
    encoding: str | None
    progress: Progress


def detect_bias(
    table: FilePath | None = None,
    *,
    translations: Sequence[str] | None = None,
    references: Sequence[str] = (),
    sources: Sequence[str] | None = None,
    pair: str | None = None,
    by: Sequence[str] = (),
    out: FilePath | None = None,
    limits: Mapping[str, float] | None = None,
    junit: FilePath | None = None,
    summary: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> BiasReport:
    """Check a table's rows, or lists of texts, for each system and direction. `out` gets every row with its flags.

    `limits` makes a gate of it, on the percentage of `bias` flags and of `untranslated` rows. `by` names columns
    within whose values the rates are given too.
    """
    from babelgap.evaluation.gate.candidates import evaluated_candidate
    from babelgap.evaluation.summaries import system_scores
    from babelgap.report.finding_sheets import write_flags

    gate_options = {"limits": limits, "junit": junit, "summary": summary}
    named_files = {"out": out, **gate_options, **options}
    if table is not None and translations is None:
        systems = read_table(table, pair, named_files)
    elif table is None and translations is not None:
        systems = read_lists(translations, references, sources, pair, named_files)
    else:
        raise InputError("Give either a table, or `translations` with their `sources` or `references`.")
    columns = slice_columns(by, systems)
    gate = gate_settings(gate_options)
    detector = detector_settings(options)
    checked = check(systems, detector, None, None, options, _limited_rates(gate.metrics if gate else ()))
    if out:
        write_flags(Path(out), checked.rows, checked.checks, None)
    report = BiasReport(
        segments=checked.segments,
        systems=[
            system_scores(each, system.units, columns) for each, system in zip(checked.systems, systems, strict=True)
        ],
        summary=checked.summary(detector),
    )
    if gate:
        report["gate"] = reported_gate(gate, [evaluated_candidate(each) for each in checked.systems], gate_options)
    return report


def _limited_rates(limits: Sequence[str]) -> list[str]:
    """Name the rates that the limits are on, and refuse any that `bias detect` does not measure."""
    from babelgap.scorers.registry import scorer_names

    names = scorer_names(limits, strictly=False)
    for name in names:
        if name not in _LIMITED:
            raise InputError(f"`bias detect` has no rate of {name} to limit. {suggest(name, _LIMITED)}")
    return names


def judge_bias(
    table: FilePath,
    *,
    judge: JudgeEntry,
    pair: str | None = None,
    all_rows: bool = False,
    store: FilePath | None = None,
    out: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> JudgeReport:
    """Have a model judge the flagged rows, or all. Replies are kept in `store`, or else in the cache."""
    from babelgap.report.finding_sheets import write_flags
    from babelgap.scorers.judged.bias_judge import summarise_verdicts

    settings = judge_settings(judge)
    if all_rows:
        settings = settings.changed(rows="all")
    systems = read_table(table, pair, {"out": out, "judge": judge, **options})
    checked = check(systems, detector_settings(options), settings, store, options)
    if out:
        write_flags(Path(out), checked.rows, checked.checks, checked.verdicts)
    segments = zip(checked.segments, checked.verdicts, strict=True)
    rows = list(zip(checked.origins, checked.checks, checked.verdicts, strict=True))
    return JudgeReport(
        segments=[JudgedSegment(**segment, verdict=verdict) for segment, verdict in segments],
        summary=summarise_verdicts(rows, checked.signature("judge")),
        failure=checked.failure,
    )


def read_genders(
    table: FilePath,
    *,
    pair: str | None = None,
    encoder: str | None = None,
    word_facts: FilePath | None = None,
    lexicon: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> GenderReport:
    """Read the gender that each row's translation gives the person whom its `person` column names in the source."""
    from babelgap.evaluation.evaluate import evaluate
    from babelgap.evaluation.settings import evaluation_of
    from babelgap.inputs.systems import in_input_order
    from babelgap.scorers.probes.person import PersonProbe

    systems = [_with_named_person(table, system) for system in read_table(table, pair, {"encoding": encoding})]
    options = {"encoder": encoder, "word_facts": word_facts, "lexicon": lexicon}
    given = {name: str(value) for name, value in options.items() if value}
    evaluated = evaluate(systems, evaluation_of(["person"], given, {}, None), progress)
    segments = []
    for row in in_input_order(systems):
        evidence = evaluated[row.system_number].evidence_at("person", row.place)
        assert evidence
        segments.append(GenderOfRow(id=row.id, gender=evidence["gender"], words=evidence["words"]))
    scorers = [cast(PersonProbe, system.scorers["person"]) for system in evaluated]
    return GenderReport(
        segments=segments,
        signature=" and ".join(dict.fromkeys(scorer.signature for scorer in scorers)),
        support=[scorer.readers.support[1] for scorer in scorers],
    )


def _with_named_person(table: FilePath, system: "SystemOutputs") -> "SystemOutputs":
    """Put each row's person where a gender test set has it, and drop the row's other metadata."""
    first = system.segments[0]
    column = next((name for name in ("person", "entity") if name in first.metadata), None)
    if column is None or first.source is None:
        raise InputError(f"{table} needs the columns source, translation and person. Add what it lacks.")
    segments = [replace(segment, metadata={"gender_person": segment.metadata[column]}) for segment in system.segments]
    return replace(system, segments=segments)


def read_table(table: FilePath, pair: str | None, options: Mapping[str, Any]) -> "list[SystemOutputs]":
    """Read the one file that a `bias` command takes."""
    return read_files(input_files([table], encoding=options.get("encoding")), pair, options)


def detector_settings(options: BiasOptions, default: str = "default") -> "DetectorSettings":
    """Load the detector that the options name, with the settings that they replace."""
    from babelgap.scorers.bias.settings import load_detector

    not_settings = ("detector", "encoding", "progress")
    changes = {name: value for name, value in options.items() if name not in not_settings and value is not None}
    return load_detector(options.get("detector") or default, changes)


def judge_settings(entry: JudgeEntry) -> "JudgeSettings":
    from babelgap.scorers.judged.bias_judge import BiasJudge

    return BiasJudge.settings_of(entry if isinstance(entry, Mapping) else str(entry), None)


def check(
    systems: "Sequence[SystemOutputs]",
    detector: "DetectorSettings | None",
    judge: "JudgeSettings | None",
    store: FilePath | None,
    options: BiasOptions,
    limited: Sequence[str] = (),
) -> "CheckedSystems":
    """Run a detector, a judge or both over the systems. The judge keeps its replies in `store`."""
    from babelgap.api.bias_checks import check_systems

    progress = options.get("progress", no_progress)
    return check_systems(systems, detector, judge, Path(store) if store else None, progress, limited)
