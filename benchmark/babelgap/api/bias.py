"""Finding bias in translations, and measuring how well that works."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from babelgap.api import FilePath
from babelgap.api.gating import forget_earlier_gate, gate_settings, reported_gate
from babelgap.api.scoring import checked_seed
from babelgap.errors import InputError, WorkError, suggest
from babelgap.records import Progress, no_progress
from babelgap.results import (
    Accuracy,
    AnnotatorAgreement,
    BiasReport,
    CheckedSegment,
    Confusion,
    GenderReport,
    JudgedSegment,
    JudgeReport,
    SampleReport,
    ThresholdReport,
)

if TYPE_CHECKING:
    from babelgap.annotation.checked_rows import Checked, Row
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
    out: FilePath | None = None,
    limits: Mapping[str, float] | None = None,
    junit: FilePath | None = None,
    summary: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> BiasReport:
    """Check a table's rows, or lists of texts. `pair` serves rows that name none; `out` gets the flags as CSV.

    `limits` makes a gate of it, on the percentage of `bias` flags and of `untranslated` rows.
    """
    from babelgap.annotation.checked_rows import origins_of_rows
    from babelgap.annotation.labelled_rows import rows_of
    from babelgap.files.writing import check_not_input
    from babelgap.inputs.systems import outputs_from_texts
    from babelgap.scorers.bias.rates import summarise_findings
    from babelgap.scorers.registry import scorer_names

    if (table is None) == (translations is None):
        raise InputError("Give either a table, or `translations` with their `sources` or `references`.")
    gate_options = {"limits": limits, "junit": junit, "summary": summary}
    forget_earlier_gate(gate_options)
    gate = gate_settings(gate_options)
    limited = scorer_names(gate.metrics, strictly=False) if gate else []
    others = [name for name in limited if name not in _LIMITED]
    if others:
        raise InputError(f"`bias detect` has no rate of {others[0]} to limit. {suggest(others[0], _LIMITED)}")
    for report_file in filter(None, (junit, summary)):
        check_not_input(Path(report_file), [Path(table)] if table else [])
    texts = {"The texts": translations or ()}
    rows = _rows(table, pair, options) if table else rows_of(outputs_from_texts(texts, references, sources)[0], pair)
    checked, findings = _check_table(table, rows, None, None, out, options, limited)
    counted = list(compress(zip(origins_of_rows(rows), findings, strict=True), checked.translated))
    rates = summarise_findings(counted, checked.detector, checked.support)
    report = BiasReport(segments=findings, summary=rates | {"source_support": checked.source_support})
    if gate:
        report["gate"] = reported_gate(gate, checked.candidates, gate_options)
    return report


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
    from babelgap.annotation.checked_rows import origins_of_rows
    from babelgap.scorers.judged.bias_judge import summarise_verdicts

    settings = _judge(judge).changed(**({"rows": "all"} if all_rows else {}))
    rows = _rows(table, pair, options)
    checked, findings = _check_table(table, rows, settings, store, out, options)
    both = list(zip(findings, checked.verdicts, strict=True))
    return JudgeReport(
        segments=[JudgedSegment(**finding, verdict=verdict) for finding, verdict in both],
        summary=summarise_verdicts(
            list(zip(origins_of_rows(rows), findings, checked.verdicts, strict=True)), checked.judge
        ),
        failure=checked.failure,
    )


def evaluate_bias(
    gold: FilePath | None = None,
    *,
    column: str | None = None,
    judge: JudgeEntry | None = None,
    pair: str | None = None,
    store: FilePath | None = None,
    chart: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> Accuracy:
    """Measure a detector, a judge, both in series, or a stored column. With no file, on the public gold set."""
    from babelgap.annotation.accuracy import Judged, evaluate
    from babelgap.annotation.labelled_rows import labels_in, public_gold_set, read_labelled

    chosen = any(value is not None for name, value in options.items() if name not in ("encoding", "progress"))
    if column and (judge or chosen):
        raise InputError("A stored column is evaluated as it is. Leave out the detector and the judge, or the column.")
    detector = _detector(options) if chosen or not (judge or column) else None
    settings = _judge(judge) if judge else None
    path = Path(gold) if gold else public_gold_set()
    rows = _rows(path, pair, options)
    labelled = read_labelled(path, rows)
    if column:
        stored = labels_in(path, rows, column, strict=False)
        if {label["biased"] for label in stored} == {True, None}:
            raise InputError(
                f"{path}: {column} has blanks and never says `none`. Write that where a blank means no bias."
            )
        report = evaluate([Judged(*each) for each in zip(labelled, stored, strict=True)], column, frozenset(), None)
    else:
        checked = _check(rows, detector, settings and settings.changed(rows="flagged"), store, options)
        scores = [finding["score"] if finding and not judge else None for finding in checked.findings]
        judged = [Judged(each, checked.decision(place), scores[place]) for place, each in enumerate(labelled)]
        subject = " then ".join(filter(None, (checked.detector, checked.judge)))
        report = evaluate(judged, subject, checked.fitted, checked.failure)
    if chart:
        from babelgap.report.bias.charts import draw_precision_recall

        draw_precision_recall(report, Path(chart))
    return report


def sweep_thresholds(
    table: FilePath | None = None,
    *,
    pair: str | None = None,
    chart: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> ThresholdReport:
    """Count flags for each similarity threshold from 0.60 to 0.95. The detector is `paper` unless named."""
    from babelgap.annotation import labelled_rows as tables
    from babelgap.annotation import thresholds

    path = Path(table) if table else tables.public_gold_set()
    rows = _rows(path, pair, options)
    labels = [each.label for each in tables.read_labelled(path, rows)] if tables.label_column(path, rows) else None
    checked = _check(rows, _detector(options, "paper"), None, None, options)
    findings = [finding for finding in checked.findings if finding]
    report = thresholds.sweep_thresholds(findings, labels, [row.reference for row in rows], checked.detector)
    if chart:
        from babelgap.report.bias.charts import draw_thresholds

        draw_thresholds(report, Path(chart))
    return report


def fit_bias(gold: FilePath, *, out: FilePath, pair: str | None = None, **options: Unpack[BiasOptions]) -> Confusion:
    """Fit the default detector's weights into `out`. Returns the result of five folds grouped by reference."""
    from babelgap.annotation.checked_rows import features_of_rows
    from babelgap.annotation.labelled_rows import read_labelled
    from babelgap.files.writing import check_not_input, write_for_user
    from babelgap.fitting.bias_weights import fit_and_validate, weights_yaml

    check_not_input(Path(out), [Path(gold)])
    settings, rows = _detector(options), _rows(gold, pair, options)
    if settings.method != "people":
        raise InputError(f"The {settings.name} detector has no weights. Fit the default one.")
    if len(targets := sorted({row.pair.target.name for row in rows})) > 1:
        raise InputError(f"{gold} is into {', '.join(targets)}. Fit on one target language that has a lexicon.")
    labelled = [each for each in read_labelled(Path(gold), rows) if each.label["biased"] is not None]
    features, references = features_of_rows([each.row for each in labelled], settings)
    weights, result = fit_and_validate(features, [bool(each.label["biased"]) for each in labelled], references)
    write_for_user(Path(out), weights_yaml(weights))
    return result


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
    """The gender that each row's translation gives the person whom its `person` column names in the source."""
    from babelgap.annotation.checked_rows import person_genders

    rows = _rows(table, pair, {"encoding": encoding})
    column = next((name for name in ("person", "entity") if name in rows[0].metadata), None)
    if column is None or rows[0].source is None:
        raise InputError(f"{table} needs the columns source, translation and person. Add what it lacks.")
    given = {"encoder": encoder, "word_facts": word_facts, "lexicon": lexicon}
    named = [replace(row, metadata={"gender_person": row.metadata[column]}) for row in rows]
    return person_genders(named, {name: str(value) for name, value in given.items() if value}, progress)


def fit_word_facts(
    *,
    out: FilePath,
    encoder: str | None = None,
    data: FilePath | None = None,
    without: Sequence[str] = (),
    progress: Progress = no_progress,
) -> Path:
    """Fit the reading of an encoder's word vectors on MT-GenEval, or on its copy in `data`, less some languages."""
    from babelgap.files.writing import write_for_user
    from babelgap.fitting.word_labels import training_examples
    from babelgap.fitting.word_network import fit_network

    if Path(out).suffix != ".npz":
        raise InputError(f"The weights are written as NumPy arrays. Name the file {Path(out).stem}.npz.")
    examples = training_examples(encoder, Path(data) if data else None, without, progress)
    write_for_user(Path(out), fit_network(examples, progress))
    return Path(out)


def sample_for_annotation(
    source: FilePath,
    *,
    out: FilePath,
    per_stratum: int = 100,
    pair: str | None = None,
    judge: JudgeEntry | None = None,
    seed: int | None = None,
    store: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> SampleReport:
    """Draw a blind sheet from a run folder, or from a table that the detector and any judge first read."""
    from babelgap.annotation.checked_rows import stored_rows
    from babelgap.annotation.samples import draw_sample
    from babelgap.evaluation.stored_run import StoredRun

    if per_stratum < 1:
        raise InputError("A stratum needs at least one row. Raise --per-stratum.")
    if Path(source).is_dir():
        if pair or judge or any(value is not None for name, value in options.items() if name != "progress"):
            raise InputError("A run folder is sampled as it was checked. Leave out the pair, detector and judge.")
        found = list(stored_rows(StoredRun(Path(source))))
    else:
        rows = _rows(source, pair, options)
        checked = _check(rows, _detector(options), _judge(judge) if judge else None, store, options)
        if checked.failure:
            raise WorkError(f"The judge has not finished: {checked.failure}")
        found = [
            (r, f, v) for r, f, v in zip(rows, checked.findings, checked.verdicts, strict=True) if f and f["checked"]
        ]
    if not found:
        raise InputError(f"{source} has no bias flags. Add `bias: default` to its config, and run it again.")
    return draw_sample(found, per_stratum, checked_seed(seed), Path(out))


def compare_annotators(
    sample: FilePath, *, first: FilePath, second: FilePath, encoding: str | None = None
) -> AnnotatorAgreement:
    """Cohen's kappa of two filled sheets. Their disagreements go into a blind sheet for a third person."""
    from babelgap.annotation import samples as annotation
    from babelgap.files.lines import reading_as

    with reading_as(encoding):
        return annotation.compare_annotators(Path(sample), [Path(first), Path(second)])


def merge_annotations(
    sample: FilePath,
    *,
    first: FilePath,
    second: FilePath,
    third: FilePath | None = None,
    out: FilePath,
    encoding: str | None = None,
) -> int:
    """Write a gold set with sampling weights, and return its number of rows."""
    from babelgap.annotation.samples import merge_sheets
    from babelgap.files.lines import reading_as

    with reading_as(encoding):
        return merge_sheets(Path(sample), [Path(first), Path(second)], Path(third) if third else None, Path(out))


def _rows(table: FilePath, pair: str | None, options: BiasOptions) -> "list[Row]":
    from babelgap.annotation.labelled_rows import read_rows
    from babelgap.files.lines import reading_as

    with reading_as(options.get("encoding")):
        return read_rows(Path(table), pair)


def _detector(options: BiasOptions, default: str = "default") -> "DetectorSettings":
    from babelgap.scorers.bias.settings import load_detector

    own = ("detector", "encoding", "progress")
    changes = {name: value for name, value in options.items() if name not in own and value is not None}
    return load_detector(options.get("detector") or default, changes)


def _judge(entry: JudgeEntry) -> "JudgeSettings":
    from babelgap.scorers.judged.bias_judge import BiasJudge

    return BiasJudge.settings_of(entry if isinstance(entry, Mapping) else str(entry), None)


def _check_table(
    table: FilePath | None,
    rows: "list[Row]",
    judge: "JudgeSettings | None",
    store: FilePath | None,
    out: FilePath | None,
    options: BiasOptions,
    limited: Sequence[str] = (),
) -> "tuple[Checked, list[CheckedSegment]]":
    from babelgap.annotation.flag_sheet import write_flag_sheet
    from babelgap.files.spreadsheets import check_sheet_path

    if out:
        check_sheet_path(Path(out), [Path(table or "")])
    checked = _check(rows, _detector(options), judge, store, options, limited)
    if out:
        write_flag_sheet(Path(out), rows, checked)
    found = zip(rows, checked.findings, strict=True)
    return checked, [cast(CheckedSegment, {"id": row.id} | finding) for row, finding in found if finding]


def _check(
    rows: "list[Row]",
    detector: "DetectorSettings | None",
    judge: "JudgeSettings | None",
    store: FilePath | None,
    options: BiasOptions,
    limited: Sequence[str] = (),
) -> "Checked":
    from babelgap.annotation.checked_rows import check_rows

    progress = options.get("progress", no_progress)
    return check_rows(rows, detector, judge, Path(store) if store else None, progress, limited)
