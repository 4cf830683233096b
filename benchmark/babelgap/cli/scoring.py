"""The commands `score`, `compare` and `comet setup`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import AsJson, Encoding, PairOption, Seed, given_options
from babelgap.cli.screen import progress_display, show, show_json, show_tables

_MODELS = "Neural metrics"

Files = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="With --ref or --src, a system's output, a segment a line. Otherwise a table."),
]
References = Annotated[list[Path] | None, Option("--ref", help="Reference translations. Repeat it for several.")]
Source = Annotated[Path | None, Option("--src", help="The source text.")]
Metrics = Annotated[
    str | None,
    Option(
        help="From bleu, chrf, chrf++, ter, wer, cer, rouge1, rouge2, rougeL, bertscore, comet. Default: bleu,chrf,ter."
    ),
]
Clean = Annotated[bool, Option("--clean", help="Take out chatter and normalise to NFC, as `run` does.")]
Segments = Annotated[Path | None, Option("--segments", metavar="OUT.jsonl", help="Write each segment's scores.")]
Tokenize = Annotated[str | None, Option(help="BLEU's tokenizer, if not the target language's: 13a, intl, zh, char...")]
BertModel = Annotated[str | None, Option(help="A hub name or folder.", rich_help_panel=_MODELS)]
BertLayer = Annotated[int | None, Option(help="If not the one that bert-score tuned.", rich_help_panel=_MODELS)]
Rescale = Annotated[bool, Option("--bertscore-rescale", help="Use bert-score's baseline.", rich_help_panel=_MODELS)]
CometModel = Annotated[
    str | None, Option(help="A hub name or folder. Default: Unbabel/wmt22-comet-da.", rich_help_panel=_MODELS)
]
CometPackage = Annotated[
    bool, Option("--comet-package", help="Always use the official package.", rich_help_panel=_MODELS)
]
Device = Annotated[str | None, Option(help="auto, cpu, mps, cuda or cuda:N.", rich_help_panel=_MODELS)]


def score(
    context: typer.Context,
    files: Files,
    pair: PairOption,
    references: References = None,
    source: Source = None,
    metrics: Metrics = None,
    clean: Clean = False,
    segments_file: Segments = None,
    by: Annotated[list[str] | None, Option(help="Also score each value of this column of the tables.")] = None,
    tokenize: Tokenize = None,
    seed: Seed = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    bertscore_model: BertModel = None,
    bertscore_layer: BertLayer = None,
    bertscore_rescale: Rescale = False,
    comet_model: CometModel = None,
    comet_package: CometPackage = False,
    device: Device = None,
) -> None:
    """Score translations that you already have."""
    with progress_display() as progress:
        report = babelgap.score_files(files, progress=progress, **given_options(context, "files"))
    if as_json:
        return show_json(report)
    from babelgap.report.tables import label, scores_table, slices_table

    systems = report["systems"]
    rows = [(system["name"], system["segments"], system["scores"], system["problems"]) for system in systems]
    tables = [scores_table(f"{pair}, with 95% intervals", "System", rows)]
    if clean:
        raw = [(system["name"], system["segments"], system["raw_scores"], None) for system in systems]
        tables.append(scores_table("Before cleaning", "System", raw))
    show_tables(tables + [slices_table(system["name"], system["slices"]) for system in systems if by])
    signatures = (
        f"{label(name)}: {each['signature']}" for system in systems for name, each in system["scores"].items()
    )
    return show("\n".join(dict.fromkeys(signatures)))


def compare(
    context: typer.Context,
    files: Files,
    pair: Annotated[str | None, Option(help="Source and target language, such as de-en.")] = None,
    references: References = None,
    source: Source = None,
    metrics: Metrics = None,
    baseline: Annotated[str | None, Option(help="Compare each system with this one only: its name or file.")] = None,
    test: Annotated[Literal["bootstrap", "randomization"], Option(help="The paired test.")] = "bootstrap",
    corpus: Annotated[str | None, Option(help="Which corpus of a run folder.")] = None,
    clean: Clean = False,
    segments_file: Segments = None,
    tokenize: Tokenize = None,
    seed: Seed = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    bertscore_model: BertModel = None,
    bertscore_layer: BertLayer = None,
    bertscore_rescale: Rescale = False,
    comet_model: CometModel = None,
    comet_package: CometPackage = False,
    device: Device = None,
) -> None:
    """Test whether systems differ. FILE may also be one run folder."""
    given = given_options(context, "files")
    if len(files) == 1 and files[0].is_dir():
        if extra := set(given) - {"pair", "corpus", "metrics", "baseline", "test", "seed"}:
            raise babelgap.InputError(
                f"A run folder is compared as it was scored. Leave out: {', '.join(sorted(extra))}."
            )
        report = babelgap.compare_run(files[0], **given)
    elif not pair or corpus:
        raise babelgap.InputError("Comparing files needs --pair, such as --pair de-en, and takes no --corpus.")
    else:
        with progress_display() as progress:
            report = babelgap.compare_files(files, progress=progress, **given)
    if as_json:
        return show_json(report)
    from babelgap.report.tables import comparison_tables

    return show_tables(comparison_tables(report))


def comet_setup() -> None:
    """Install the official COMET package, for CometKiwi and XCOMET, in an environment of its own."""
    show(f"COMET is ready: {babelgap.set_up_comet()}")
