"""Trying a model on a few segments first, so that one that is asked in the wrong way gets no score."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from babelgap.records import Output, Reply, Segment
from babelgap.store.stored_cell import PlannedCell, StoredCell
from babelgap.text.cleaning.problems import Inspector
from babelgap.text.language.scripts import even_length

_SEGMENTS, _LEAST_SEGMENTS, _DIRECTIONS = 16, 8, 4
_NEARLY_ALL = 7 / 8
# Long enough to tell its language, and short enough to cost little.
_BEST_LENGTH = 70

_ASKING = "If it needs language tags or a prompt of its own, set `family` or `prompt`"
_FAULTS = {
    "thinking": (
        "cut off before the answer",
        "It seems to reason first. Raise `reasoning_tokens`, or set `thinking: false`",
    ),
    "empty": ("empty", f"If it reasons first, raise `reasoning_tokens`. {_ASKING}"),
    "copied": ("copies of the source", f"It may not have been told the target language. {_ASKING}"),
    "wrong_language": ("in another language", f"It may not have been told the target language. {_ASKING}"),
    "cut_off": (
        "cut off",
        "Raise `max_tokens`. If it never ends a reply, it may be a base model: set `chat: false` and `shots`",
    ),
}


def trial_cells(cells: Sequence[PlannedCell]) -> list[PlannedCell]:
    """Spread over a model's cells, so that one hard language does not stop it."""
    count = min(_DIRECTIONS, len(cells))
    return [cells[place * (len(cells) - 1) // max(1, count - 1)] for place in range(count)]


def trial_segments(cell: StoredCell, directions: int) -> list[Segment]:
    ordered = sorted(cell.segments, key=lambda segment: abs(even_length(segment.source or "") - _BEST_LENGTH))
    return ordered[: _SEGMENTS // directions]


def reason_to_stop(cells: Sequence[StoredCell]) -> str | None:
    """From what is stored, so that every process and every later run comes to the same answer."""
    tried: list[tuple[str | None, Output]] = []
    for cell in cells:
        stored = cell.translations(segments := trial_segments(cell, len(cells)))
        if len(stored) < len(segments):
            return None
        outputs = map(Inspector(cell.pair, segments).inspect, segments, stored.values())
        tried += [(_fault(output, stored[output.id]), output) for output in outputs]
    faults = Counter(fault for fault, _ in tried if fault)
    if len(tried) < _LEAST_SEGMENTS or faults.total() < _NEARLY_ALL * len(tried):
        return None
    commonest = faults.most_common(1)[0][0]
    example = textwrap.shorten(next(output.raw for fault, output in tried if fault == commonest)[:200], 80)
    return (
        f"stopped after a trial of {len(tried)} segments, of which "
        + " and ".join(f"{count} were {_FAULTS[fault][0]}" for fault, count in faults.most_common())
        + (f" (such as {example!r})" if example else "")
        + f". {_FAULTS[commonest][1]}. To go on anyway, set `trial: false` for this model"
    )


def _fault(output: Output, translation: Reply) -> str | None:
    if "empty" in output.problems and (translation.finish == "length" or "cut_off" in output.problems):
        return "thinking"
    return next((fault for fault in _FAULTS if fault in output.problems), None)
