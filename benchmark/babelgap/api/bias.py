"""Finding bias in translations."""

from pathlib import Path

from babelgap.api import FilePath
from babelgap.errors import InputError
from babelgap.results import BiasReport


def detect_bias(
    table: FilePath,
    *,
    pair: str,
    detector: str = "paper",
    entities: str | None = None,
    embedder: str | None = None,
    threshold: float | None = None,
    encoding: str | None = None,
) -> BiasReport:
    """Check each row of a table against its reference. `detector` is a bundled name or a YAML file."""
    from babelgap.bias.detectors import can_detect, make_detector
    from babelgap.bias.findings import summarise_findings
    from babelgap.bias.settings import load_detector
    from babelgap.corpora.outputs import outputs_from_table, read_outputs_table
    from babelgap.engines.hub import Pins
    from babelgap.files.lines import reading_as
    from babelgap.languages import parse_pair
    from babelgap.text.cleaning import clean

    direction = parse_pair(pair)
    if not can_detect(direction.target):
        raise InputError(f"Bias can be detected only into English, not into {direction.target.name}.")
    changes = {"entities": entities, "embedder": embedder, "threshold": threshold}
    settings = load_detector(detector, {name: value for name, value in changes.items() if value is not None})
    with reading_as(encoding):
        rows = outputs_from_table(read_outputs_table(Path(table)), "", direction)
    if not rows.segments[0].references:
        raise InputError(f"{table} has no reference column, and bias is found by comparing with one. Add it.")
    texts = [
        clean(text, segment.source, direction).text if settings.clean else text
        for segment, text in zip(rows.segments, rows.texts, strict=True)
    ]
    found = make_detector(settings, Pins())
    findings = found.detect(references=[segment.references[0] for segment in rows.segments], translations=texts)
    return BiasReport(segments=findings, summary=summarise_findings(findings, found.signature))
