"""Options and exit codes that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

BAD_INPUT = 2
NEEDS_REVIEW = 3
INCOMPLETE = 4

AsJson = Annotated[bool, Option("--json", help="Print one JSON document instead of tables.")]
PairOption = Annotated[str, Option("--pair", help="Source and target language, such as de-en or en-zh_Hant.")]
Encoding = Annotated[str | None, Option(help="The text files' encoding, if not UTF-8 or UTF-16.")]
Seed = Annotated[int | None, Option(help="Seed of the resampling.")]
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]


def given_options(context: typer.Context, *left_out: str) -> dict[str, Any]:
    """The options that were given, which have the API's names."""
    return {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", *left_out) and value not in (None, (), []) and value is not False
    }
