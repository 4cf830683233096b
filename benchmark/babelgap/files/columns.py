"""The names that people give to the columns of a table of translations."""

import re
from collections.abc import Sequence
from pathlib import Path

from babelgap.errors import InputError

SOURCE = ("source", "src", "source_text", "source_sentence", "original", "input")
TRANSLATION = (
    *("translation", "hypothesis", "hyp", "mt", "output", "prediction", "candidate"),
    *("system_output", "model_output", "machine_translation", "translated_text", "translation_text"),
)
ID = ("id", "segment_id", "seg_id")
PAIR = ("pair", "language_pair", "lang_pair", "direction", "lp")
MODEL = ("model", "model_name", "system")
_MODEL_OTHERWISE = ("system_name", "system_id", "model_id", "engine")
_REFERENCE = re.compile(r"(?:references?|refs?)(?:[_.]?(?:\d+|[a-d])|_text|_translation)?")
_REFERENCE_OTHERWISE = ("human_translation", "gold", "target", "tgt", "target_text", "target_sentence")


def has_column(columns: Sequence[str], names: Sequence[str]) -> bool:
    return any(name in columns for name in names)


def first_column(columns: Sequence[str], names: Sequence[str]) -> str | None:
    return next((name for name in names if name in columns), None)


def find_column(path: Path, columns: Sequence[str], names: Sequence[str]) -> str | None:
    """Find the column that has one of the names. The first name wins; between two of the others, it refuses."""
    found = [name for name in names if name in columns]
    if len(found) > 1 and found[0] != names[0]:
        raise InputError(f"{path} has both {found[0]} and {found[1]}. Rename the one that you mean to {names[0]}.")
    return found[0] if found else None


def reference_columns(columns: Sequence[str]) -> list[str]:
    """Find every column of references. A vaguer name, such as `target`, serves only where there is none."""
    named = [name for name in columns if _REFERENCE.fullmatch(name)]
    return named or [name for name in _REFERENCE_OTHERWISE if name in columns][:1]


def system_columns(columns: Sequence[str]) -> list[str]:
    """Find every column that names a system. A vaguer name, such as `engine`, serves only where there is none."""
    named = [name for name in MODEL if name in columns]
    return named or [name for name in _MODEL_OTHERWISE if name in columns][:1]
