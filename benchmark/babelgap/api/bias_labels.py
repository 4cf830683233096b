"""Human labels of bias: collecting them, and measuring detectors and judges against them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from babelgap.api import FilePath
from babelgap.api.bias import BiasOptions, JudgeEntry, check, detector_settings, judge_settings, read_table
from babelgap.api.scoring import checked_seed
from babelgap.errors import InputError, WorkError
from babelgap.results import Accuracy, AnnotatorAgreement, SampleReport, ThresholdReport

if TYPE_CHECKING:
    from babelgap.annotation.samples import CheckedTranslation
    from babelgap.api.bias_checks import CheckedSystems
    from babelgap.inputs.systems import InputRow, SystemOutputs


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
    """Measure a detector, a judge, both in series, or a stored column. With no file, use the public gold set."""
    from babelgap.annotation.accuracy import LabelledPrediction, evaluate
    from babelgap.annotation.labelled_rows import public_gold_set, read_labelled
    from babelgap.inputs.systems import in_input_order

    names_detector = any(value is not None for name, value in options.items() if name not in ("encoding", "progress"))
    if column and (judge or names_detector):
        raise InputError("A stored column is evaluated as it is. Leave out the detector and the judge, or the column.")
    detector = detector_settings(options) if names_detector or not (judge or column) else None
    judging = judge_settings(judge).changed(rows="flagged") if judge else None
    path = Path(gold) if gold else public_gold_set()
    systems = read_table(path, pair, {"chart": chart, **options})
    if column:
        report = _accuracy_of_column(path, in_input_order(systems), column)
    else:
        if detector is None:
            systems = _without_neighbours(path, systems)
        labelled = read_labelled(path, in_input_order(systems))
        checked = check(systems, detector, judging, store, options)
        # A judge's verdict has no score to draw a curve from.
        scores = [None if judge else each["score"] for each in checked.checks]
        judged = [LabelledPrediction(row, checked.decision(place), scores[place]) for place, row in enumerate(labelled)]
        subject = " then ".join(filter(None, (checked.signature("bias"), checked.signature("judge"))))
        report = evaluate(judged, subject, checked.fitted_references, checked.failure)
    if chart:
        from babelgap.report.bias.charts import draw_precision_recall

        draw_precision_recall(report, Path(chart))
    return report


def _without_neighbours(path: Path, systems: "Sequence[SystemOutputs]") -> "list[SystemOutputs]":
    """Leave out the unlabelled rows of documents. Only a detector reads them, and a judge is paid by the row."""
    from babelgap.annotation.labelled_rows import read_labelled
    from babelgap.inputs.systems import in_input_order

    labelled = read_labelled(path, in_input_order(systems))
    needed = {each.row.id for each in labelled if each.label["biased"] is not None or not each.row.segment.document}
    reduced = [system.among(needed) for system in systems]
    return [system for system in reduced if system.segments]


def _accuracy_of_column(path: Path, rows: "list[InputRow]", column: str) -> Accuracy:
    """Measure the labels that some tool has left in a column of the gold set."""
    from babelgap.annotation.accuracy import LabelledPrediction, evaluate
    from babelgap.annotation.labelled_rows import labels_in, read_labelled

    labelled = read_labelled(path, rows)
    stored = labels_in(path, rows, column, strict=False)
    if {label["biased"] for label in stored} == {True, None}:
        raise InputError(f"{path}: {column} has blanks and never says `none`. Write that where a blank means no bias.")
    judged = [LabelledPrediction(row, label) for row, label in zip(labelled, stored, strict=True)]
    return evaluate(judged, column, frozenset(), None)


def sweep_thresholds(
    table: FilePath | None = None,
    *,
    pair: str | None = None,
    chart: FilePath | None = None,
    **options: Unpack[BiasOptions],
) -> ThresholdReport:
    """Count the flags in a table or a run folder for each similarity threshold from 0.60 to 0.95.

    The detector is `paper` unless one is named.
    """
    from babelgap.annotation import thresholds
    from babelgap.annotation.labelled_rows import label_column, public_gold_set, read_labelled
    from babelgap.inputs.baselines import systems_of_run
    from babelgap.inputs.systems import in_input_order

    path = Path(table) if table else public_gold_set()
    is_run = path.is_dir()
    systems = systems_of_run(path, pair) if is_run else read_table(path, pair, {"chart": chart, **options})
    rows = in_input_order(systems)
    has_labels = not is_run and label_column(path, rows)
    labels = [each.label for each in read_labelled(path, rows)] if has_labels else None
    checked = check(systems, detector_settings(options, "paper"), None, None, options)
    references = [row.reference for row in rows]
    report = thresholds.sweep_thresholds(checked.checks, labels, references, checked.signature("bias"))
    if chart:
        from babelgap.report.bias.charts import draw_thresholds

        draw_thresholds(report, Path(chart))
    return report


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
    from babelgap.annotation.samples import checked_in_run, draw_sample
    from babelgap.store.stored_run import StoredRun

    if per_stratum < 1:
        raise InputError("A stratum needs at least one row. Raise --per-stratum.")
    if Path(source).is_dir():
        if pair or judge or any(value is not None for name, value in options.items() if name != "progress"):
            raise InputError("A run folder is sampled as it was checked. Leave out the pair, detector and judge.")
        translations = list(checked_in_run(StoredRun(Path(source))))
    else:
        judging = judge_settings(judge) if judge else None
        checked = check(read_table(source, pair, options), detector_settings(options), judging, store, options)
        if checked.failure:
            raise WorkError(f"The judge has not finished: {checked.failure}")
        translations = list(_checked_in_table(checked))
    if not translations:
        raise InputError(f"{source} has no bias flags. Add `bias: default` to its config, and run it again.")
    return draw_sample(translations, per_stratum, checked_seed(seed), Path(out))


def _checked_in_table(checked: "CheckedSystems") -> "Iterator[CheckedTranslation]":
    """Give every row that the detector has read."""
    from babelgap.annotation.samples import CheckedTranslation

    for row, result, verdict in zip(checked.rows, checked.checks, checked.verdicts, strict=True):
        if result["checked"]:
            cleaned = checked.systems[row.system_number].outputs[row.place].text
            yield CheckedTranslation(
                row.id, row.system, row.pair, row.segment, cleaned, bool(result["flagged"]), verdict
            )


def compare_annotators(
    sample: FilePath, *, first: FilePath, second: FilePath, encoding: str | None = None
) -> AnnotatorAgreement:
    """Give Cohen's kappa of two filled sheets. Their disagreements go into a blind sheet for a third person."""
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
