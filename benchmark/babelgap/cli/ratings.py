"""The commands that collect human scores for a run."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import babelgap
from babelgap.cli.options import RunArgument, Seed, given_options
from babelgap.cli.screen import show


def sheet(
    context: typer.Context,
    run: RunArgument,
    out: Annotated[Path, Option(metavar="DIR", help="Where sheet.csv goes, and key.json, which you keep.")],
    pair: Annotated[str | None, Option(help="Which direction of the run.")] = None,
    corpus: Annotated[str | None, Option(help="Which corpus of the run.")] = None,
    segments: Annotated[int, Option(min=1, help="How many to draw. Each has a row for each translation.")] = 100,
    seed: Seed = None,
) -> None:
    """Write a blind, shuffled sheet for people to score from 0 to 100."""
    found = babelgap.write_rating_sheet(**given_options(context))
    show(
        f"{found['sheet']} has {found['rows']} translations of {found['segments']} segments. Score each from 0 to 100."
    )


def import_sheets(
    folder: Annotated[Path, Argument(metavar="DIR", help="The --out of `ratings sheet`.")],
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="Each rater's filled sheet.")],
    out: Annotated[Path, Option(metavar="TABLE", help="The .csv or .xlsx file to give as --human.")],
) -> None:
    """Turn filled sheets into a table of human scores."""
    show(f"Wrote {babelgap.import_ratings(folder, sheets, out=out)} scores to {out}")
