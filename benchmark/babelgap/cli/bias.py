"""The `bias` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import babelgap
from babelgap.cli.options import AsJson, Encoding, PairOption
from babelgap.cli.screen import show_json, show_tables


def detect(
    table: Annotated[Path, Argument(help="A table with source, reference and translation columns.")],
    pair: PairOption,
    detector: Annotated[str, Option(help="paper, released, or a YAML file.")] = "paper",
    entities: Annotated[str | None, Option(help="A spaCy model, or a token-classification model.")] = None,
    embedder: Annotated[str | None, Option(help="A sentence-transformers model.")] = None,
    threshold: Annotated[float | None, Option(help="The detector's threshold.")] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Flag translations that may misrepresent people, with the evidence."""
    report = babelgap.detect_bias(
        table,
        pair=pair,
        detector=detector,
        entities=entities,
        embedder=embedder,
        threshold=threshold,
        encoding=encoding,
    )
    if as_json:
        return show_json(report)
    from babelgap.report.tables import Table, bias_text

    rows = [
        [
            str(row),
            ", ".join(found["categories"]),
            " ".join(dict.fromkeys(item["reason"] for item in found["evidence"])),
        ]
        for row, found in enumerate(report["segments"], 1)
        if found["flagged"]
    ]
    title = f"Flagged: {bias_text(report['summary'])}"
    return show_tables([Table(title, ["Row", "Categories", "Evidence"], rows, [report["summary"]["signature"]])])
