"""Trying a model on a few segments first, so that one that is asked in the wrong way gets no score."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.records import Output, Reply, Segment
from babelgap.store.stored_cell import PlannedCell, StoredCell
from babelgap.text.cleaning.problems import Inspector
from babelgap.text.language.scripts import even_length

_SEGMENTS = 16  # in a model's whole trial, shared among its directions
_MOST_DIRECTIONS = 4
_LEAST_SEGMENTS = 8  # a trial of fewer stops no model
_SHARE_THAT_STOPS = 7 / 8  # of faulty replies, which is 14 of 16
# Long enough to tell its language, and short enough to cost little.
_BEST_LENGTH = 70


@dataclass(frozen=True)
class _ReplyFault:
    """A way in which the replies of a trial go wrong, in the words of the message that stops the model."""

    description: str  # it follows "16 were"
    advice: str


_ASKING = "If it needs language tags or a prompt of its own, set `family` or `prompt`"
_STILL_THINKING = _ReplyFault(
    "cut off before the answer", "It seems to reason first. Raise `reasoning_tokens`, or set `thinking: false`"
)
# A reply with several of these problems is counted under the first.
_FAULTS_BY_PROBLEM = {
    "empty": _ReplyFault("empty", f"If it reasons first, raise `reasoning_tokens`. {_ASKING}"),
    "copied": _ReplyFault("copies of the source", f"It may not have been told the target language. {_ASKING}"),
    "wrong_language": _ReplyFault("in another language", f"It may not have been told the target language. {_ASKING}"),
    "cut_off": _ReplyFault(
        "cut off",
        "Raise `max_tokens`. If it never ends a reply, it may be a base model: set `chat: false` and `shots`",
    ),
}


@dataclass(frozen=True)
class _TrialReply:
    raw: str
    fault: _ReplyFault | None


def trial_cells(cells: Sequence[PlannedCell]) -> list[PlannedCell]:
    """Choose a few of a model's cells, spread from the first to the last, so that one hard language cannot stop it."""
    count = min(_MOST_DIRECTIONS, len(cells))
    last_place = len(cells) - 1
    steps = max(1, count - 1)
    return [cells[step * last_place // steps] for step in range(count)]


def trial_segments(cell: StoredCell, directions: int) -> list[Segment]:
    """Choose a cell's share of a trial on that many directions: the segments that are nearest to the best length."""

    def distance_from_best(segment: Segment) -> float:
        return abs(even_length(segment.source or "") - _BEST_LENGTH)

    nearest_first = sorted(cell.segments, key=distance_from_best)
    return nearest_first[: _SEGMENTS // directions]


def reason_to_stop(cells: Sequence[StoredCell]) -> str | None:
    """Say why a model fails its trial on these cells. Give None if it passes, or if the trial is not finished.

    It reads only what is stored, so that every process and every later run comes to the same answer.
    """
    replies = _stored_trial_replies(cells)
    if replies is None or len(replies) < _LEAST_SEGMENTS:
        return None
    fault_counts = Counter(reply.fault for reply in replies if reply.fault)
    if fault_counts.total() < _SHARE_THAT_STOPS * len(replies):
        return None
    return _stopping_message(replies, fault_counts)


def _stored_trial_replies(cells: Sequence[StoredCell]) -> list[_TrialReply] | None:
    """Read and inspect the replies to a trial's segments. Give None if any of them is not translated yet."""
    replies = []
    for cell in cells:
        segments = trial_segments(cell, len(cells))
        stored = cell.translations(segments)
        if len(stored) < len(segments):
            return None
        inspector = Inspector(cell.pair, segments)
        for segment, reply in zip(segments, stored.values(), strict=True):
            output = inspector.inspect(segment, reply)
            replies.append(_TrialReply(output.raw, _fault_of(output, stored[output.id])))
    return replies


def _fault_of(output: Output, reply: Reply) -> _ReplyFault | None:
    """Find what is wrong with a reply. One that ran out of tokens and has no translation was still reasoning."""
    was_cut_off = reply.finish == "length" or "cut_off" in output.problems
    if "empty" in output.problems and was_cut_off:
        return _STILL_THINKING
    for problem, fault in _FAULTS_BY_PROBLEM.items():
        if problem in output.problems:
            return fault
    return None


def _stopping_message(replies: Sequence[_TrialReply], fault_counts: Counter[_ReplyFault]) -> str:
    """Say how many replies had each fault, with an example of the commonest fault and advice on it."""
    commonest, _ = fault_counts.most_common(1)[0]
    counts = " and ".join(f"{count} were {fault.description}" for fault, count in fault_counts.most_common())
    message = f"stopped after a trial of {len(replies)} segments, of which {counts}"
    example = next(reply.raw for reply in replies if reply.fault == commonest)
    short_example = textwrap.shorten(example[:200], width=80)
    if short_example:
        message += f" (such as {short_example!r})"
    return f"{message}. {commonest.advice}. To go on anyway, set `trial: false` for this model"
