"""The limit on how deeply a document may nest."""

from typing import Any

MAX_DEPTH = 64
MAX_VALUES = 1_000_000


def check_nesting(document: Any) -> None:
    """Raise ValueError if a parsed JSON or YAML document nests too deeply or holds too many values.

    Values are counted because a few YAML aliases can stand for billions.
    """
    values_at_depth = [document]
    value_count = 0
    for _ in range(MAX_DEPTH + 1):
        containers = [value for value in values_at_depth if isinstance(value, dict | list)]
        if not containers:
            return
        value_count += sum(map(len, containers))
        if value_count > MAX_VALUES:
            raise ValueError(f"it holds over {MAX_VALUES:,} values, which is the limit")
        values_at_depth = []
        for container in containers:
            values_at_depth.extend(container.values() if isinstance(container, dict) else container)
    raise ValueError(f"it nests over {MAX_DEPTH} levels deep, which is the limit")
