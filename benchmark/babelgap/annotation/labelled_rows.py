"""Reading a table of translations as rows to check, with or without human labels."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path

from babelgap.annotation.checked_rows import Row
from babelgap.annotation.labels import read_label
from babelgap.errors import InputError, suggest
from babelgap.files import columns
from babelgap.files.downloads import GITHUB, download
from babelgap.files.tables import column_key
from babelgap.inputs.files import systems_of_files
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.systems import SystemOutputs, outputs_from_table, read_outputs_table
from babelgap.languages import Pair, parse_pair
from babelgap.results import Verdict

GOLD_URL = (
    f"{GITHUB}/faiyazabdullah/TranslationTangles/"
    "8d181f1d5cc15690ca1ae6528a93ce53a159e00a/dataset/translation_tangles_dataset.csv"
)
GOLD_SHA256 = "921f4a5c1b93158f7ae49cce95873c7a1be3933561f0a753e410f604f51efa44"
PAPERS_LABELS = "bias_flags_human_annotated"
LABELS = (PAPERS_LABELS, "label", "labels", "human_label", "human_labels", "human", "annotation")


@dataclass(frozen=True)
class Labelled:
    row: Row
    label: Verdict
    weight: float | None


def public_gold_set() -> Path:
    return download(os.environ.get("BABELGAP_GOLD_URL", GOLD_URL), "Name a copy of the file.", GOLD_SHA256)


def read_rows(path: Path, pair: str | None) -> list[Row]:
    if read_units(path, given := parse_pair(pair) if pair else None) is None:
        return rows_of(outputs_from_table(read_outputs_table(path), str(path), None), pair)
    systems = systems_of_files([path], (), None, None, given)
    named = [(system.name, row) for system in systems for row in rows_of(system, pair)]
    return [replace(row, metadata={**row.metadata, "system": name}) if len(systems) > 1 else row for name, row in named]


def rows_of(found: SystemOutputs, pair: str | None) -> list[Row]:
    return [
        Row(segment.id, direction, segment.source, segment.references, text, segment.metadata)
        for segment, text, direction in zip(found.segments, found.texts, directions_of(found, pair), strict=True)
        if text is not None
    ]


def directions_of(found: SystemOutputs, pair: str | None) -> list[Pair]:
    """Each segment's direction. A row's own pair column decides it, and `pair` serves where there is none."""
    path, column = found.name, columns.first_column(list(found.segments[0].metadata), columns.PAIR)
    if not found.segments[0].references and found.segments[0].source is None:
        raise InputError(f"{path} has neither a source nor a reference to hold the translations to. Add one.")
    given = parse_pair(pair) if pair else None
    pairs: dict[str, Pair | None] = {"": given}
    directions = []
    for segment in found.segments:
        spelling = segment.metadata[column].strip() if column else ""
        if spelling not in pairs:
            try:
                pairs[spelling] = parse_pair(spelling)
            except InputError as error:
                if not given:
                    raise InputError(f"{path}, row {segment.id}: {error}") from error
                pairs[spelling] = given
        direction = pairs[spelling]
        if direction is None:
            raise InputError(f"{path}, row {segment.id} does not say its languages. Add --pair, or a pair column.")
        directions.append(direction)
    return directions


def labels_in(path: Path, rows: list[Row], column: str, strict: bool) -> list[Verdict]:
    """JSON and Parquet lists arrive as numbered columns."""
    name, known = column_key(column), list(rows[0].metadata)
    parts = [key for key in known if key == name or key.startswith(f"{name}.")]
    if not parts:
        raise InputError(f"{path} has no column {column}. {suggest(name, known)}")
    cells = (", ".join(filter(None, (row.metadata[key] for key in parts))) for row in rows)
    return [read_label(cell, f"{path}, row {row.id}, {column}", strict) for row, cell in zip(rows, cells, strict=True)]


def label_column(path: Path, rows: list[Row]) -> str | None:
    return columns.find_column(path, [key.partition(".")[0] for key in rows[0].metadata], LABELS)


def read_labelled(path: Path, rows: list[Row]) -> list[Labelled]:
    column = label_column(path, rows)
    if column is None:
        raise InputError(f"{path} has no human labels. Add a `label` column that holds categories, or `none`.")
    labels = labels_in(path, rows, column, strict=True)
    if all(label["biased"] is None for label in labels):
        raise InputError(f"The {column} column of {path} is blank. Write categories in it, or `none`.")
    return [Labelled(row, label, _weight(path, row)) for row, label in zip(rows, labels, strict=True)]


def _weight(path: Path, row: Row) -> float | None:
    if "weight" not in row.metadata:
        return None
    try:
        weight = float(row.metadata["weight"].replace(",", "."))
    except ValueError:
        weight = 0
    if not (weight > 0 and math.isfinite(weight)):
        raise InputError(f"{path}, row {row.id}: the weight {row.metadata['weight']!r} is not a number above 0.")
    return weight
