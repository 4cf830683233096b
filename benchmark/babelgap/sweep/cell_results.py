"""Each cell's summary and each board's ranks, kept so that a finished sweep resumes at once."""

from collections.abc import Sequence
from typing import Any, cast

from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.stored_run import StoredRun, ranked_board
from babelgap.evaluation.summaries import summarise
from babelgap.files.fingerprints import fingerprint
from babelgap.files.writing import write_json
from babelgap.results import Board, Cell
from babelgap.scorers.registry import IN_EVERY_CELL
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.plan import System
from babelgap.version import __version__

_RANKS = "ranks.json"
_RANKS_VERSION = 3
_SUMMARY_VERSION = 3  # raise it with any change to how results are summed up


def summary_key(evaluator: Evaluator, cell: StoredCell) -> str:
    settings = evaluator.settings.model_dump(include={"scales", "slices", "exclude_refusals", "seed"})
    methods = [evaluator.method(cell.pair, name) for name in evaluator.settings.scorers]
    return fingerprint(evaluator.key(cell), methods, cell.planned.model_dump(), settings, __version__, _SUMMARY_VERSION)


def summarise_cell(evaluator: Evaluator, cell: StoredCell, system: System) -> Cell:
    planned, replies = cell.planned, cell.replies()
    served = sorted({reply.served_by for reply in replies if reply.served_by})
    context = [planned.data, planned.system, *([f"served:{'+'.join(served)}"] if served else [])]
    domains = {segment.metadata.get("domain") for segment in cell.segments}
    columns = list(dict.fromkeys([*["domain"] * (len(domains) > 1), *evaluator.settings.slices]))
    shown = system.prompt.shows_context if system.prompt and any(each.context for each in cell.segments) else None
    seconds = [reply.seconds for reply in replies if reply.seconds]
    at_once = min(getattr(system.engine, "concurrency", 1), len(seconds))
    return cast(
        Cell,
        planned.model_dump(include={"model", "corpus", "pair", "folder"})
        | {"reused": 0, "domain": domains.pop() if len(domains) == 1 else None, **dict.fromkeys(IN_EVERY_CELL)}
        | summarise(evaluator, cell, columns, context, shown)
        | {"segments_per_second": at_once * len(seconds) / sum(seconds) if seconds else None},
    )


def make_boards(evaluator: Evaluator, run: StoredRun, summaries: Sequence[Cell]) -> list[Board]:
    kept: Any = run.folder.read_json(_RANKS)
    groups: dict[str, list[Cell]] = {}
    for summary in summaries:
        groups.setdefault(run.cells[summary["folder"]].board, []).append(summary)
    boards: dict[str, Board] = {}
    for group in groups.values():
        cells = [run.cells[summary["folder"]] for summary in group]
        keys = [summary_key(evaluator, cell) for cell in cells]
        key = fingerprint(keys, [summary["scores"] for summary in group], run.plan.combine, _RANKS_VERSION)
        known = kept.get(key) if isinstance(kept, dict) else None
        boards[key] = known or ranked_board([(run, cell) for cell in cells], group)
    write_json(run.folder.path / _RANKS, boards)
    return list(boards.values())
