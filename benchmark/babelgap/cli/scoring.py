"""The commands `score`, `compare`, `agreement` and `errors`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import babelgap
from babelgap.api.reading import is_run_folder
from babelgap.cli.options import (
    GATE_FILES,
    SERVED,
    AsJson,
    Encoding,
    JudgeOption,
    Margin,
    PairOption,
    ScorersOption,
    Seed,
    SliceOption,
    gating,
    given_options,
    named_values,
    with_gate,
    with_judge,
    with_options,
)
from babelgap.cli.screen import end_with_gate, progress_display, show, show_json, show_report, show_tables
from babelgap.results import CompareReport, ScoreReport
from babelgap.verdicts import INCOMPLETE

FilesArgument = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="Text with --ref or --src, a table, XLIFF, PO, TMX, JSON or WMT's files."),
]


def _neural(kind: Any, text: str, *flag: str) -> Any:
    """Declare an option that the help lists under the neural metrics."""
    return Annotated[kind, Option(*flag, help=text, rich_help_panel="Neural metrics")]


_OF_A_RUN = {"pair", "corpus", "metrics", "baseline", "test", "seed", "systems", "by", "explain", "combine"}
_OF_A_RUN |= {"margin", "limits", *GATE_FILES}
_METRICS = (
    "bleu, chrf, chrf++, ter, wer, cer, rouge, comet, metricx, esa, errors, bias... "
    "Default: bleu,chrf,ter, or with no reference, errors."
)
_TYPES = (
    "Some of omission, addition, number, markup, term, untranslated, negation, name, toxicity, chatter, "
    "duplicate, mistranslation and bias. Default: all but the last two."
)
_reading = with_options(
    references=Annotated[list[Path] | None, Option("--ref", help="Reference translations. Repeat it for several.")],
    source=Annotated[Path | None, Option("--src", help="The source text.")],
    docs=Annotated[Path | None, Option(help="Each line's document, or WMT's domain, a tab and the document.")],
    align=Annotated[bool, Option("--align", help="Cut each output to the source's segments, whatever its lines.")],
    glossary=Annotated[Path | None, Option(help="Terms with their translations, as a table or TBX.")],
    encoding=Encoding,
    encoder=_neural(str | None, "The model that aligns words. Default: sentence-transformers/LaBSE."),
    device=_neural(str | None, "auto, cpu, mps, cuda or cuda:N."),
)
_scoring = with_options(
    metrics=Annotated[str | None, Option(help=_METRICS)],
    scorers=ScorersOption,
    scores=Annotated[list[Path] | None, Option(metavar="TABLE", help="Segment scores, with system and id columns.")],
    human=Annotated[Path | None, Option(metavar="TABLE", help="People's scores: a table, or WMT's ESA or MQM file.")],
    lower_is_better=Annotated[list[str] | None, Option(metavar="NAME", help="Of one of your own scorers.")],
    settings=Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="A setting of any scorer.")],
    clean=Annotated[bool, Option("--clean", help="Take out chatter and normalise, as `run` does.")],
    libraries=Annotated[bool, Option("--libraries", help="Compute with sacrebleu, jiwer and rouge-score themselves.")],
    segments_file=Annotated[
        Path | None, Option("--segments", metavar="OUT.jsonl", help="Write each segment's scores.")
    ],
    tokenize=Annotated[
        str | None, Option(help="BLEU's tokenizer, if not the target language's: 13a, intl, zh, char...")
    ],
    seed=Seed,
    bertscore_model=_neural(str | None, "A hub name or folder."),
    bertscore_layer=_neural(int | None, "If not the one that bert-score tuned."),
    bertscore_rescale=_neural(bool, "Use bert-score's baseline.", "--bertscore-rescale"),
    comet_model=_neural(str | None, "A hub name or folder. Default: Unbabel/wmt22-comet-da."),
    comet_package=_neural(bool, "Always use the official package.", "--comet-package"),
    metricx_model=_neural(str | None, "A hub name or folder. Default: google/metricx-24-hybrid-large-v2p6."),
    judge=JudgeOption,
    **SERVED,
)


def _arguments(context: typer.Context) -> dict[str, Any]:
    """Turn the options that were given into the keyword arguments of the command's function."""
    arguments = with_gate(with_judge(given_options(context, "files", "full")))
    if "settings" in arguments:
        arguments["settings"] = named_values("--set", arguments["settings"])
    return arguments


def _finish(report: Mapping[str, Any], as_json: bool, show_text: Callable[[], None]) -> None:
    """Print a report as JSON or as text, and exit with its gate's verdict if it has one."""
    if as_json:
        show_json(report)
    else:
        show_text()
    end_with_gate(report.get("gate"), as_json)


@gating
@_scoring
@_reading
def score(
    context: typer.Context,
    files: FilesArgument,
    pair: PairOption = None,
    by: SliceOption = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Score translations that you already have."""
    with progress_display() as progress:
        report = babelgap.score_files(files, progress=progress, **_arguments(context))
    _finish(report, as_json, lambda: _show_scores(report))


def _show_scores(report: ScoreReport) -> None:
    """Print the tables of scores, and then each distinct signature."""
    from babelgap.report.score_tables import scores_tables
    from babelgap.stats.scales import scales_of

    systems = report["systems"]
    show_tables(scores_tables(systems))
    scales = scales_of(*systems)
    signatures = [
        f"{scales[name].heading}: {score['signature']}"
        for system in systems
        for name, score in system["scores"].items()
    ]
    show("\n".join(dict.fromkeys(signatures)))


@gating
@_scoring
@_reading
def compare(
    context: typer.Context,
    files: FilesArgument,
    pair: PairOption = None,
    baseline: Annotated[
        str | None, Option(help="Compare each system with this one only: its name, its file or a run folder.")
    ] = None,
    test: Annotated[Literal["bootstrap", "randomization"], Option(help="The paired test.")] = "bootstrap",
    corpus: Annotated[str | None, Option(help="Which corpus of a run folder.")] = None,
    systems: Annotated[list[str] | None, Option("--system", help="Compare only these. Repeat it for each.")] = None,
    by: Annotated[list[str] | None, Option(help="Also test within each value of this column, such as domain.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show why the better of two systems wins.")] = False,
    combine: Annotated[str | None, Option(metavar="METRICS", help="Make one rank of these, as WMT does.")] = None,
    margin: Margin = None,
    full: Annotated[bool, Option("--full", help="Print the test of every pair of systems.")] = False,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Test whether systems differ. FILE may also be one run folder."""
    given = _arguments(context)
    if len(files) == 1 and is_run_folder(files[0]):
        extra = set(given) - _OF_A_RUN
        if extra:
            raise babelgap.InputError(
                f"A run folder is compared as it was scored. Leave out: {', '.join(sorted(extra))}."
            )
        report = babelgap.compare_run(files[0], **given)
    elif corpus:
        raise babelgap.InputError("--corpus chooses within a run folder, and files have none. Leave it out.")
    else:
        with progress_display() as progress:
            report = babelgap.compare_files(files, progress=progress, **given)
    _finish(report, as_json, lambda: _show_comparison(report, full))


def _show_comparison(report: CompareReport, full: bool) -> None:
    """Print the explanation if there is one, and every test with `full`. With neither, print a summary."""
    from babelgap.report.comparisons import comparison_tables, explanation_tables, summary_tables, verdict_on

    explanation = report.get("explanation")
    if explanation:
        show(verdict_on(explanation, report) + "\n")
        show_tables(explanation_tables(explanation, report))
    if full:
        show_tables(comparison_tables(report))
    elif not explanation:
        show_tables(summary_tables(report))


@_scoring
@_reading
def agreement(
    context: typer.Context,
    files: FilesArgument,
    pair: PairOption = None,
    corpus: Annotated[str | None, Option(help="Which corpus of a run folder.")] = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Show which metric agrees best with the human scores in --human. FILE may also be one run folder."""
    from babelgap.report.agreement_tables import agreement_tables

    with progress_display() as progress:
        report = babelgap.agreement(files, progress=progress, **_arguments(context))
    show_report(report, as_json, agreement_tables)


_finding = with_options(
    human=Annotated[Path | None, Option(metavar="FILE", help="MQM or ESA marks, to measure each type against.")],
    toxicity_lists=Annotated[Path | None, Option(metavar="FOLDER", help="Toxicity-200's lists, for more languages.")],
    entailment_model=_neural(str | None, "The model that confirms negations. Default: mDeBERTa-v3, tuned on XNLI."),
    comet_model=_neural(str | None, "An XCOMET model, to mark mistranslations."),
    source_locale=Annotated[str | None, Option(help="The locale that a folder's sources are in. Default: en.")],
    known=Annotated[Path | None, Option(metavar="FILE", help="Accepted findings. Exit with 1 on any other.")],
    accept=Annotated[bool, Option("--accept", help="Add today's findings to --known.")],
    accept_from=Annotated[Path | None, Option(metavar="SHEET", help="Add those that its `accept` column marks.")],
    fail_on=Annotated[str | None, Option(metavar="SEVERITY", help="Exit with 1 from minor, major or critical on.")],
    sarif=Annotated[Path | None, Option(metavar="FILE", help="Write the findings as SARIF, for a pull request.")],
    judge=JudgeOption,
    confirm=Annotated[bool, Option("--confirm", help="Have the judge check each finding, and mark none of its own.")],
    **SERVED,
)


@gating
@_finding
@_reading
def errors(
    context: typer.Context,
    files: FilesArgument,
    pair: PairOption = None,
    types: Annotated[str | None, Option(help=_TYPES)] = None,
    by: SliceOption = None,
    out: Annotated[Path | None, Option(metavar="SHEET", help="Write every error to this .csv or .xlsx file.")] = None,
    as_json: AsJson = False,
    **_: Any,  # the shared options that the decorator adds, which are read from the context
) -> None:
    """Find what is wrong with translations, from their source alone."""
    from babelgap.report.error_tables import error_tables

    with progress_display() as progress:
        report = babelgap.find_errors(files, progress=progress, **_arguments(context))
    _finish(report, as_json, lambda: show_tables(error_tables(report)))
    if report.get("unread"):
        raise typer.Exit(INCOMPLETE)
