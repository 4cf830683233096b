"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

AsJson = Annotated[bool, Option("--json", help="Print one JSON document instead of tables.")]
PairOption = Annotated[str, Option("--pair", help="Source and target language, such as de-en or en-zh_Hant.")]
Encoding = Annotated[str | None, Option(help="The text files' encoding, if not UTF-8 or UTF-16.")]
Seed = Annotated[int | None, Option(help="Seed of the resampling.")]
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]
