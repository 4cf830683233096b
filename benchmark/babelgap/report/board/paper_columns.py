"""Which columns of a direction's board go into its table for a paper."""

import re
from collections.abc import Sequence
from dataclasses import replace

from babelgap.errors import InputError
from babelgap.report.result_texts import USAGE_HEADINGS
from babelgap.report.score_tables import BIAS_FLAGS
from babelgap.report.tables import Table
from babelgap.stats.scales import Scale

_STANDING_COLUMNS = 5  # the model, its rank, its cluster, n and the score that ranks it
_INTERVAL = re.compile(r" \[.*?\]")


def _name_of(heading: str) -> str:
    """Give what a user calls a column, as "ter" for "TER ↓ (n=90)"."""
    return heading.partition(" (")[0].rstrip(" ↓%").casefold()


def for_paper(boards: Sequence[Table], metrics: Sequence[Scale], asked: Sequence[str]) -> list[Table]:
    """Cut each board down to the columns that are asked for, or else to those of quality, bias and cost."""
    by_metric = {metric.name.casefold(): _name_of(metric.heading) for metric in metrics}
    known = dict.fromkeys(_name_of(heading) for board in boards for heading in board.header)
    names = [by_metric.get(name.casefold(), _name_of(name)) for name in asked]
    for name in names:
        if name not in known:
            raise InputError(f"No board has the column {name}. Choose --columns among: {', '.join(known)}.")
    usual = [*(metric.heading for metric in metrics if metric.measures_quality), BIAS_FLAGS, *USAGE_HEADINGS]
    return [_with_columns(board, names or list(map(_name_of, usual)), with_intervals=bool(names)) for board in boards]


def metrics_in(boards: Sequence[Table], metrics: Sequence[Scale]) -> list[Scale]:
    """Give those of the metrics that have a column in any of the boards."""
    names = {_name_of(heading) for board in boards for heading in board.header}
    return [metric for metric in metrics if _name_of(metric.heading) in names]


def _with_columns(board: Table, names: Sequence[str], with_intervals: bool) -> Table:
    """Keep a board's first columns, which say how it is ranked, and the named ones after them."""
    if not board.higher:
        return board
    rest = range(_STANDING_COLUMNS, len(board.header))
    chosen = [column for name in dict.fromkeys(names) for column in rest if _name_of(board.header[column]) == name]

    def kept(row: Sequence[str]) -> list[str]:
        cells = [row[column] if with_intervals else _INTERVAL.sub("", row[column]) for column in chosen]
        return [*row[:_STANDING_COLUMNS], *cells]

    return replace(board, header=kept(board.header), rows=[kept(row) for row in board.rows])
