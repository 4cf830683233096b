"""Human labels in the columns of a table of translations."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from babelgap.annotation.labels import read_label
from babelgap.errors import InputError, suggest
from babelgap.files import columns
from babelgap.files.downloads import GITHUB, download
from babelgap.files.tables import column_key
from babelgap.inputs.systems import InputRow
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
    row: InputRow
    label: Verdict
    weight: float | None


def public_gold_set() -> Path:
    return download(os.environ.get("BABELGAP_GOLD_URL", GOLD_URL), "Name a copy of the file.", GOLD_SHA256)


def labels_in(path: Path, rows: Sequence[InputRow], column: str, strict: bool) -> list[Verdict]:
    """Read one column as labels. A list in JSON or Parquet arrives as numbered columns, which are read as one."""
    name = column_key(column)
    known = list(rows[0].metadata)
    parts = [key for key in known if key == name or key.startswith(f"{name}.")]
    if not parts:
        raise InputError(f"{path} has no column {column}. {suggest(name, known)}")
    labels = []
    for row in rows:
        cell = ", ".join(row.metadata[key] for key in parts if row.metadata[key])
        labels.append(read_label(cell, f"{path}, row {row.id}, {column}", strict))
    return labels


def label_column(path: Path, rows: Sequence[InputRow]) -> str | None:
    """Find the column of human labels, if there is one."""
    return columns.find_column(path, [key.partition(".")[0] for key in rows[0].metadata], LABELS)


def read_labelled(path: Path, rows: Sequence[InputRow]) -> list[Labelled]:
    """Give each row with its human label and its sampling weight. A table with no labels is refused."""
    column = label_column(path, rows)
    if column is None:
        raise InputError(f"{path} has no human labels. Add a `label` column that holds categories, or `none`.")
    labels = labels_in(path, rows, column, strict=True)
    if all(label["biased"] is None for label in labels):
        raise InputError(f"The {column} column of {path} is blank. Write categories in it, or `none`.")
    return [Labelled(row, label, _weight(path, row)) for row, label in zip(rows, labels, strict=True)]


def _weight(path: Path, row: InputRow) -> float | None:
    """Read how many rows of the population a sampled row stands for, if its table says."""
    if "weight" not in row.metadata:
        return None
    try:
        weight = float(row.metadata["weight"].replace(",", "."))
    except ValueError:
        weight = 0
    if not (weight > 0 and math.isfinite(weight)):
        raise InputError(f"{path}, row {row.id}: the weight {row.metadata['weight']!r} is not a number above 0.")
    return weight
