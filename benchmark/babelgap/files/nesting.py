"""The limit on how deeply a document may nest."""

from typing import Any

MAX_DEPTH = 64
MAX_VALUES = 1_000_000


def check_nesting(document: Any) -> None:
    """Raises ValueError. Values are counted too, since a few YAML aliases can stand for billions."""
    level, count = [document], 0
    for _ in range(MAX_DEPTH + 1):
        nested = [value for value in level if isinstance(value, dict | list)]
        if not nested:
            return
        if (count := count + sum(map(len, nested))) > MAX_VALUES:
            raise ValueError(f"it holds over {MAX_VALUES:,} values, which is the limit")
        level = [item for value in nested for item in (value.values() if isinstance(value, dict) else value)]
    raise ValueError(f"it nests over {MAX_DEPTH} levels deep, which is the limit")
