"""The `bias` commands."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import (
    SERVED,
    AsJson,
    Encoding,
    JudgeOption,
    PairOption,
    Seed,
    SliceOption,
    gating,
    given_options,
    with_gate,
    with_judge,
    with_options,
)
from babelgap.cli.screen import end_with_gate, progress_display, say, show, show_json, show_report
from babelgap.verdicts import INCOMPLETE

_DETECTOR = "Detector"  # the panels of the help
_JUDGE = "Judge"

TableArgument = Annotated[Path, Argument(help="A table of translations with their source, reference or both.")]
GoldArgument = Annotated[Path | None, Argument(help="A table with a label column. Default: the public gold set.")]
SampleArgument = Annotated[Path, Argument(metavar="DIR", help="The --out of `bias sample`.")]
SheetArgument = Annotated[Path, Argument(help="An annotator's filled sheet.")]
FlagSheet = Annotated[
    Path | None, Option(metavar="FLAGS.csv", help="Write every row with its flags, for a spreadsheet.")
]
ChartOption = Annotated[Path | None, Option(help="Draw it into this .png, .svg or .pdf file.")]
DetectorOption = Annotated[
    str | None,
    Option(help="default, high-recall, reference, paper, released, or a YAML file.", rich_help_panel=_DETECTOR),
]
ThresholdOption = Annotated[float | None, Option(help="The least score, or the paper's τ.", rich_help_panel=_DETECTOR)]
LexiconOption = Annotated[
    str | None, Option(help="A YAML file of terms, or a folder of them.", rich_help_panel=_DETECTOR)
]
EntitiesOption = Annotated[str | None, Option(help="A spaCy or token-classification model.", rich_help_panel=_DETECTOR)]
EmbedderOption = Annotated[str | None, Option(help="A sentence-transformers model.", rich_help_panel=_DETECTOR)]
EncoderOption = Annotated[str | None, Option(help="The model that aligns words.", rich_help_panel=_DETECTOR)]
WordFactsOption = Annotated[str | None, Option(help="What `fit words` wrote for it.", rich_help_panel=_DETECTOR)]
StoreOption = Annotated[
    Path | None, Option(help="Keep the judge's replies here, not in the cache.", rich_help_panel=_JUDGE)
]
_aligning = with_options(encoder=EncoderOption, word_facts=WordFactsOption, lexicon=LexiconOption)
_detecting = with_options(
    detector=DetectorOption, threshold=ThresholdOption, entities=EntitiesOption, embedder=EmbedderOption
)
_served = with_options(**SERVED, store=StoreOption)


def _arguments(context: typer.Context, *left_out: str) -> dict[str, Any]:
    return with_judge(given_options(context, *left_out))


def _end_if_failed(failure: str | None) -> None:
    if failure:
        say(f"The judge has not finished: {failure}\nIts replies are saved. Run the same command to finish.")
        raise typer.Exit(INCOMPLETE)


@gating
@_aligning
@_detecting
def detect(
    context: typer.Context,
    table: TableArgument,
    pair: PairOption = None,
    by: SliceOption = None,
    out: FlagSheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Flag translations that may misrepresent people, with the evidence."""
    from babelgap.report.bias.tables import findings_tables

    with progress_display() as progress:
        report = babelgap.detect_bias(progress=progress, **with_gate(_arguments(context)))
    show_report(report, as_json, findings_tables)
    end_with_gate(report.get("gate"), as_json)


@_served
@_aligning
def judge(
    context: typer.Context,
    table: TableArgument,
    judge: JudgeOption,
    pair: PairOption = None,
    out: FlagSheet = None,
    all_rows: Annotated[bool, Option("--all", help="Judge every row, not only the flagged ones.")] = False,
    detector: DetectorOption = None,
    threshold: ThresholdOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Have a language model judge the flagged rows, and report how far it agrees."""
    from babelgap.report.bias.tables import judge_tables

    with progress_display() as progress:
        report = babelgap.judge_bias(progress=progress, **_arguments(context))
    show_report(report, as_json, judge_tables)
    _end_if_failed(report["failure"])


@_served
@_aligning
@_detecting
def evaluate(
    context: typer.Context,
    gold: GoldArgument = None,
    column: Annotated[str | None, Option(help="Evaluate this stored column instead.")] = None,
    pair: PairOption = None,
    errors: Annotated[bool, Option("--errors", help="List the rows that it gets wrong.")] = False,
    chart: ChartOption = None,
    judge: JudgeOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Measure a detector or a judge against human labels. With both, the judge reads what the detector flags."""
    from babelgap.report.bias.tables import evaluation_tables

    with progress_display() as progress:
        report = babelgap.evaluate_bias(progress=progress, **_arguments(context, "errors"))
    show_report(report, as_json, partial(evaluation_tables, errors=errors))
    _end_if_failed(report["failure"])


def thresholds(
    context: typer.Context,
    table: Annotated[Path | None, Argument(help="A table or a run folder. Default: the gold set.")] = None,
    pair: PairOption = None,
    chart: ChartOption = None,
    detector: DetectorOption = None,
    lexicon: LexiconOption = None,
    entities: EntitiesOption = None,
    embedder: EmbedderOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Sweep the similarity threshold of the paper's detector from 0.60 to 0.95."""
    from babelgap.report.bias.tables import threshold_tables

    with progress_display() as progress:
        report = babelgap.sweep_thresholds(progress=progress, **_arguments(context))
    show_report(report, as_json, threshold_tables)


@_aligning
def gender(
    context: typer.Context,
    table: Annotated[Path, Argument(help="A table with source, translation and person columns.")],
    pair: PairOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Say which gender each translation gives the person who is named in its source."""
    from babelgap.report.bias.tables import person_tables

    with progress_display() as progress:
        report = babelgap.read_genders(progress=progress, **_arguments(context))
    show_report(report, as_json, person_tables)


@_served
def sample(
    context: typer.Context,
    source: Annotated[Path, Argument(help="A run folder, or a table of translations.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the sheet and its key go.")],
    per_stratum: Annotated[int, Option(help="Rows from each stratum.")] = 100,
    pair: PairOption = None,
    seed: Seed = None,
    detector: DetectorOption = None,
    judge: JudgeOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Draw a blind, stratified sheet for annotators."""
    with progress_display() as progress:
        report = babelgap.sample_for_annotation(progress=progress, **_arguments(context))
    if as_json:
        show_json(report)
        return
    for name, stratum in report["strata"].items():
        show(f"{name}: {stratum['sampled']} of {stratum['population']}")
    show(
        f"Give each of two annotators a copy of {report['sheet']}, and not key.json. In `label` they write `none`, "
        "or any of: gender, religious, cultural, racial, social, sociocultural."
    )


def agree(
    sample: SampleArgument,
    first: SheetArgument,
    second: SheetArgument,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Report two annotators' agreement, and write their disagreements for a third."""
    from babelgap.report.bias.tables import annotator_tables

    report = babelgap.compare_annotators(sample, first=first, second=second, encoding=encoding)
    show_report(report, as_json, annotator_tables)


def merge(
    sample: SampleArgument,
    first: SheetArgument,
    second: SheetArgument,
    out: Annotated[Path, Option(metavar="GOLD.jsonl", help="The gold set, which `bias evaluate` reads.")],
    third: Annotated[Path | None, Option(help="The filled sheet of disagreements.")] = None,
    encoding: Encoding = None,
) -> None:
    """Merge the annotators' sheets into a gold set with sampling weights."""
    rows = babelgap.merge_annotations(sample, first=first, second=second, third=third, out=out, encoding=encoding)
    show(f"Wrote {rows} rows to {out}")
