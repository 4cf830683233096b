"""The `fit` command, with a subcommand for each kind of weights."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.bias import DetectorOption, EmbedderOption, EncoderOption, LexiconOption
from babelgap.cli.options import AsJson, Encoding, PairOption, given_options
from babelgap.cli.screen import progress_display, show, show_report


def bias(
    context: typer.Context,
    gold: Annotated[Path, Argument(help="A table with a label column.")],
    out: Annotated[Path, Option(metavar="WEIGHTS.yaml", help="Name it as `weights` in a detector's file.")],
    pair: PairOption = None,
    detector: DetectorOption = None,
    lexicon: LexiconOption = None,
    embedder: EmbedderOption = None,
    encoder: EncoderOption = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Fit the default detector's weights to human labels."""
    from babelgap.report.bias.tables import confusion_table

    result = babelgap.fit_bias(**given_options(context))
    table = confusion_table("Five folds, grouped by reference", {"held out": result}, [f"Weights from all rows: {out}"])
    show_report(result, as_json, lambda _: [table])


def words(
    context: typer.Context,
    out: Annotated[Path, Option(metavar="FILE.npz", help="Name it as `word_facts` beside its encoder.")],
    encoder: EncoderOption = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="A copy of MT-GenEval's repository.")] = None,
    without: Annotated[list[str] | None, Option(metavar="CODE", help="Leave this language's rows out.")] = None,
) -> None:
    """Fit the reading of an encoder's word vectors: who is a person, and of which gender."""
    with progress_display() as progress:
        show(f"Wrote {babelgap.fit_word_facts(progress=progress, **given_options(context))}")


def coverage(
    context: typer.Context,
    corpus: Annotated[Path, Argument(help="The annotated corpus of Guerreiro, Voita and Martins (2023).")],
    out: Annotated[Path, Option(metavar="ENCODER.yaml", help="Put it in lexicons/words/, named for the encoder.")],
    encoder: EncoderOption = None,
) -> None:
    """Fit the scores of omissions and additions for an encoder."""
    show(f"Wrote {babelgap.fit_coverage(**given_options(context))}")
