"""Each cell's summary and each board's ranks, kept so that a finished sweep resumes at once."""

from collections.abc import Sequence
from typing import Any, cast

from babelgap.evaluation.boards import ranked_board
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.summaries import summarise
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import write_json
from babelgap.records import Reply
from babelgap.results import Board, Cell
from babelgap.scorers.registry import IN_EVERY_CELL
from babelgap.store.stored_cell import StoredCell
from babelgap.store.stored_run import StoredRun
from babelgap.sweep.costs import usage_of
from babelgap.sweep.plan import System
from babelgap.version import __version__

_RANKS = "ranks.json"
_RANKS_VERSION = 3
_SUMMARY_VERSION = 6  # raise it with any change to how results are summed up


def summary_key(evaluator: Evaluator, cell: StoredCell) -> str:
    """Give the digest of all that decides a cell's summary."""
    settings = evaluator.settings.model_dump(include={"scales", "slices", "exclude_refusals", "seed"})
    methods = [evaluator.method(cell.pair, name) for name in evaluator.settings.scorers]
    return fingerprint(evaluator.key(cell), methods, cell.planned.model_dump(), settings, __version__, _SUMMARY_VERSION)


def summarise_cell(evaluator: Evaluator, cell: StoredCell, system: System) -> Cell:
    """Sum up a cell's scores, with what only a sweep knows: its data, its model and its speed."""
    planned = cell.planned
    replies = cell.asked.replies()
    provenance = [planned.data, planned.system]
    served_by = sorted({reply.served_by for reply in replies if reply.served_by})
    if served_by:
        provenance.append(f"served:{'+'.join(served_by)}")
    domains = {segment.metadata.get("domain") for segment in cell.segments}
    columns = list(evaluator.settings.slices)
    if len(domains) > 1:
        columns = list(dict.fromkeys(["domain", *columns]))
    context_shown = None
    if system.prompt and any(segment.context for segment in cell.segments):
        context_shown = system.prompt.shows_context
    summary = {
        **planned.model_dump(include={"model", "corpus", "pair", "folder"}),
        "reused": 0,
        "domain": domains.pop() if len(domains) == 1 else None,
        **dict.fromkeys(IN_EVERY_CELL),
        **summarise(evaluator.evaluated(cell), columns, provenance, context_shown),
        "segments_per_second": _speed(replies, getattr(system.engine, "concurrency", 1), cell.size),
    }
    if system.prompt or planned.price:
        summary["usage"] = usage_of(cell, system)
    return cast(Cell, summary)


def _speed(replies: Sequence[Reply], concurrency: int, segment_count: int) -> float | None:
    """Estimate the segments a second from each reply's own time, and from how many were asked for at once."""
    seconds = [reply.seconds for reply in replies if reply.seconds]
    if not seconds:
        return None
    replies_per_second = min(concurrency, len(seconds)) * len(seconds) / sum(seconds)
    return replies_per_second * segment_count / len(replies)


def make_boards(evaluator: Evaluator, run: StoredRun, summaries: Sequence[Cell]) -> list[Board]:
    """Rank each board, unless its ranks are stored and its cells have not changed since."""
    stored: Any = run.folder.read_json(_RANKS)
    if not isinstance(stored, dict):
        stored = {}
    summaries_by_board: dict[str, list[Cell]] = {}
    for summary in summaries:
        summaries_by_board.setdefault(run.cells[summary["folder"]].board, []).append(summary)
    boards: dict[str, Board] = {}
    for rivals in summaries_by_board.values():
        cells = [run.cells[summary["folder"]] for summary in rivals]
        keys = [summary_key(evaluator, cell) for cell in cells]
        key = fingerprint(keys, [summary["scores"] for summary in rivals], run.plan.combine, _RANKS_VERSION)
        boards[key] = stored.get(key) or ranked_board([(run, cell) for cell in cells], rivals)
    write_json(run.folder.path / _RANKS, boards)
    return list(boards.values())
