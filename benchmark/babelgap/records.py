"""The records that pass between stages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

# How a segment's translation ended. `blocked` (a content filter) and `too_long` are permanent failures, and
# `missing` is a segment for which recorded outputs have no row.
Finish = Literal["stop", "length", "blocked", "too_long", "missing"]

# Called with a task's name, the amount done and the total.
Progress = Callable[[str, int, int], None]


def no_progress(task: str, done: int, total: int) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Segment:
    id: str
    source: str | None
    references: tuple[str, ...]
    metadata: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Translation:
    """A system's reply for one segment, as it came. `text` is None where there was no reply to keep."""

    id: str
    text: str | None
    finish: Finish = "stop"
    input_cut: bool = False
    served_by: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Output:
    """A translation that is ready to score: the raw text, the text to score, and what is wrong with it."""

    id: str
    raw: str
    text: str
    problems: tuple[str, ...]
