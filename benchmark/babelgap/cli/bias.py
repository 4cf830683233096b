"""The `bias` commands."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import (
    SERVED,
    AsJson,
    Encoding,
    Judge,
    Seed,
    gating,
    given_options,
    with_gate,
    with_judge,
    with_options,
)
from babelgap.cli.screen import end_with_gate, progress_display, say, show, show_json, show_tables
from babelgap.verdicts import INCOMPLETE

_DETECTOR, _JUDGE = "Detector", "Judge"

TableArgument = Annotated[Path, Argument(help="A table of translations with their source, reference or both.")]
GoldArgument = Annotated[Path | None, Argument(help="A table with a label column. Default: the public gold set.")]
SampleArgument = Annotated[Path, Argument(metavar="DIR", help="The --out of `bias sample`.")]
Sheet = Annotated[Path, Argument(help="An annotator's filled sheet.")]
Pair = Annotated[str | None, Option(help="The direction of rows that do not name their own, such as de-en.")]
FlagSheet = Annotated[
    Path | None, Option(metavar="FLAGS.csv", help="Write every row with its flags, for a spreadsheet.")
]
Chart = Annotated[Path | None, Option(help="Draw it into this .png, .svg or .pdf file.")]
Detector = Annotated[
    str | None, Option(help="default, high-recall, paper, released, or a YAML file.", rich_help_panel=_DETECTOR)
]
Threshold = Annotated[float | None, Option(help="The least score, or the paper's τ.", rich_help_panel=_DETECTOR)]
Lexicon = Annotated[str | None, Option(help="A YAML file of terms, or a folder of them.", rich_help_panel=_DETECTOR)]
Entities = Annotated[str | None, Option(help="A spaCy or token-classification model.", rich_help_panel=_DETECTOR)]
Embedder = Annotated[str | None, Option(help="A sentence-transformers model.", rich_help_panel=_DETECTOR)]
Encoder = Annotated[str | None, Option(help="The model that aligns words.", rich_help_panel=_DETECTOR)]
WordFacts = Annotated[str | None, Option(help="What `bias fit-words` wrote for it.", rich_help_panel=_DETECTOR)]
Store = Annotated[Path | None, Option(help="Keep the judge's replies here, not in the cache.", rich_help_panel=_JUDGE)]
_aligning = with_options(encoder=Encoder, word_facts=WordFacts, lexicon=Lexicon)
_detecting = with_options(detector=Detector, threshold=Threshold, entities=Entities, embedder=Embedder)
_served = with_options(**SERVED, store=Store)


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
    pair: Pair = None,
    out: FlagSheet = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,
) -> None:
    """Flag translations that may misrepresent people, with the evidence."""
    from babelgap.report.bias.tables import findings_tables

    with progress_display() as progress:
        report = babelgap.detect_bias(progress=progress, **with_gate(_arguments(context)))
    show_json(report) if as_json else show_tables(findings_tables(report))
    end_with_gate(report.get("gate"), as_json)


@_served
@_aligning
def judge(
    context: typer.Context,
    table: TableArgument,
    judge: Judge,
    pair: Pair = None,
    out: FlagSheet = None,
    all_rows: Annotated[bool, Option("--all", help="Judge every row, not only the flagged ones.")] = False,
    detector: Detector = None,
    threshold: Threshold = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,
) -> None:
    """Have a language model judge the flagged rows, and report how far it agrees."""
    from babelgap.report.bias.tables import judge_tables

    with progress_display() as progress:
        report = babelgap.judge_bias(progress=progress, **_arguments(context))
    show_json(report) if as_json else show_tables(judge_tables(report))
    _end_if_failed(report["failure"])


@_served
@_aligning
@_detecting
def evaluate(
    context: typer.Context,
    gold: GoldArgument = None,
    column: Annotated[str | None, Option(help="Evaluate this stored column instead.")] = None,
    pair: Pair = None,
    errors: Annotated[bool, Option("--errors", help="List the rows that it gets wrong.")] = False,
    chart: Chart = None,
    judge: Judge = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,
) -> None:
    """Measure a detector or a judge against human labels. With both, the judge reads what the detector flags."""
    from babelgap.report.bias.tables import evaluation_tables

    with progress_display() as progress:
        report = babelgap.evaluate_bias(progress=progress, **_arguments(context, "errors"))
    show_json(report) if as_json else show_tables(evaluation_tables(report, errors))
    _end_if_failed(report["failure"])


def thresholds(
    context: typer.Context,
    table: Annotated[Path | None, Argument(help="A table, with or without labels. Default: the gold set.")] = None,
    pair: Pair = None,
    chart: Chart = None,
    detector: Detector = None,
    lexicon: Lexicon = None,
    entities: Entities = None,
    embedder: Embedder = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Sweep the similarity threshold of the paper's detector from 0.60 to 0.95."""
    from babelgap.report.bias.tables import threshold_tables

    with progress_display() as progress:
        report = babelgap.sweep_thresholds(progress=progress, **_arguments(context))
    return show_json(report) if as_json else show_tables(threshold_tables(report))


def fit(
    context: typer.Context,
    gold: Annotated[Path, Argument(help="A table with a label column.")],
    out: Annotated[Path, Option(metavar="WEIGHTS.yaml", help="Name it as `weights` in a detector's file.")],
    pair: Pair = None,
    detector: Detector = None,
    lexicon: Lexicon = None,
    embedder: Embedder = None,
    encoder: Encoder = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Fit the default detector's weights to human labels."""
    from babelgap.report.bias.tables import confusion_table

    result = babelgap.fit_bias(**_arguments(context))
    table = confusion_table("Five folds, grouped by reference", {"held out": result}, [f"Weights from all rows: {out}"])
    return show_json(result) if as_json else show_tables([table])


@_aligning
def gender(
    context: typer.Context,
    table: Annotated[Path, Argument(help="A table with source, translation and person columns.")],
    pair: Pair = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,
) -> None:
    """Say which gender each translation gives the person who is named in its source."""
    from babelgap.report.bias.tables import person_tables

    with progress_display() as progress:
        report = babelgap.read_genders(progress=progress, **_arguments(context))
    return show_json(report) if as_json else show_tables(person_tables(report))


def fit_words(
    context: typer.Context,
    out: Annotated[Path, Option(metavar="FILE.npz", help="Name it as `word_facts` beside its encoder.")],
    encoder: Encoder = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="A copy of MT-GenEval's repository.")] = None,
    without: Annotated[list[str] | None, Option(metavar="CODE", help="Leave this language's rows out.")] = None,
) -> None:
    """Fit the reading of an encoder's word vectors: who is a person, and of which gender."""
    with progress_display() as progress:
        show(f"Wrote {babelgap.fit_word_facts(progress=progress, **_arguments(context))}")


@_served
def sample(
    context: typer.Context,
    source: Annotated[Path, Argument(help="A run folder, or a table of translations.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the sheet and its key go.")],
    per_stratum: Annotated[int, Option(help="Rows from each stratum.")] = 100,
    pair: Pair = None,
    seed: Seed = None,
    detector: Detector = None,
    judge: Judge = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    **_: Any,
) -> None:
    """Draw a blind, stratified sheet for annotators."""
    with progress_display() as progress:
        report = babelgap.sample_for_annotation(progress=progress, **_arguments(context))
    if as_json:
        return show_json(report)
    for name, stratum in report["strata"].items():
        show(f"{name}: {stratum['sampled']} of {stratum['population']}")
    return show(
        f"Give each of two annotators a copy of {report['sheet']}, and not key.json. In `label` they write `none`, "
        "or any of: gender, religious, cultural, racial, social, sociocultural."
    )


def agree(
    sample: SampleArgument, first: Sheet, second: Sheet, encoding: Encoding = None, as_json: AsJson = False
) -> None:
    """Report two annotators' agreement, and write their disagreements for a third."""
    from babelgap.report.bias.tables import figure
    from babelgap.report.tables import Table

    report = babelgap.compare_annotators(sample, first=first, second=second, encoding=encoding)
    rows = [[name, figure(kappa)] for name, kappa in ({"any bias": report["kappa"]} | report["categories"]).items()]
    note = f"{report['disagreements']} disagreements" + (
        f", for a third person: {report['sheet']}" if report["sheet"] else "."
    )
    return (
        show_json(report)
        if as_json
        else show_tables([Table(f"On {report['rows']} rows", ["", "Cohen's kappa"], rows, [note])])
    )


def merge(
    sample: SampleArgument,
    first: Sheet,
    second: Sheet,
    out: Annotated[Path, Option(metavar="GOLD.jsonl", help="The gold set, which `bias evaluate` reads.")],
    third: Annotated[Path | None, Option(help="The filled sheet of disagreements.")] = None,
    encoding: Encoding = None,
) -> None:
    """Merge the annotators' sheets into a gold set with sampling weights."""
    rows = babelgap.merge_annotations(sample, first=first, second=second, third=third, out=out, encoding=encoding)
    show(f"Wrote {rows} rows to {out}")
