"""What the commands show: tables and JSON on standard output, progress and warnings on standard error."""

import io
import json
import logging
import math
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from babelgap.files.writing import inert
from babelgap.records import Progress
from babelgap.verdicts import exit_code

if TYPE_CHECKING:
    from babelgap.report.tables import Table
    from babelgap.results import Gate

R = TypeVar("R")

_LOG_EVERY_SECONDS = 30
_WIDTH_IN_A_LOG = 100


class _Outlet(io.FileIO):
    """Keeps a failure to write, so that a full disk or a closed pipe cannot end the work or pass for its result."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        """Write the bytes, unless a write has failed before. Either way, report them as written."""
        try:
            return super().write(data) if self.failure is None else len(data)
        except OSError as error:
            self.failure = error
            return len(data)


def take_over_streams() -> Callable[[], OSError | None]:
    """Make both standard streams safe to write to. Give a function that flushes, and says why output was lost."""
    outlets = {name: _Outlet(number, "w", closefd=False) for number, name in enumerate(("stdout", "stderr"), 1)}
    for name, outlet in outlets.items():
        encoding = getattr(sys, name).encoding
        # A terminal that lacks a script must not end the run.
        stream = io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "backslashreplace", line_buffering=True)
        setattr(sys, name, stream)

    def loss() -> OSError | None:
        sys.stdout.flush()
        failure = outlets["stdout"].failure
        return None if isinstance(failure, BrokenPipeError) else failure  # as after `| head`

    return loss


def say(message: str) -> None:
    """Write a line to standard error."""
    sys.stderr.write(inert(message) + "\n")


def show(text: str) -> None:
    """Write a line to standard output."""
    sys.stdout.write(inert(text) + "\n")


def show_json(document: Any) -> None:
    sys.stdout.write(json.dumps(document, indent=1, allow_nan=False) + "\n")


def show_report(report: R, as_json: bool, tables_of: "Callable[[R], Sequence[Table]]") -> None:
    """Print a report as one JSON document, or as its tables."""
    if as_json:
        show_json(report)
    else:
        show_tables(tables_of(report))


def show_tables(tables: "Sequence[Table]") -> None:
    """Print each table with its title and its notes. One that is too wide goes on below."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    console = Console(highlight=False, width=None if sys.stdout.isatty() else _WIDTH_IN_A_LOG)
    for table in tables:
        console.print(Text(inert(table.title), style="bold"))
        for columns in table.fitting_columns(console.width):
            grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
            for column in columns:
                grid.add_column(Text(inert(table.header[column])), overflow="fold")
            for row in table.rows:
                grid.add_row(*(Text(inert(row[column])) for column in columns))
            with console.capture() as captured:
                console.print(grid)
            sys.stdout.write(re.sub(r" +\n", "\n", captured.get()) + "\n")
        for note in table.notes:
            console.print(Text(_wrapped(inert(note), console.width) + "\n", style="dim"), soft_wrap=True)


def _wrapped(text: str, width: int) -> str:
    """Break a note into lines: between words, after a signature's bars, or failing those at the width."""
    lines = re.findall(rf"\S.{{0,{width - 1}}}(?:(?<=\|)|(?= )|$)|\S{{{width}}}", text, re.MULTILINE)
    return "\n".join(line.rstrip() for line in lines)


def end_with_gate(gate: "Gate | None", as_json: bool) -> None:
    """Show the gate, if there is one, and exit with its verdict."""
    if gate is None:
        return
    if not as_json:
        from babelgap.report.gate_reports import gate_tables

        show_tables(gate_tables(gate))
    raise typer.Exit(exit_code(gate["decision"], gate["complete"]))


class WarningsOnScreen(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"Warning: {record.getMessage()}")


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Show progress as bars in a terminal, and in a log as a line now and then."""
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    from rich import progress as bars
    from rich.console import Console

    name = bars.TextColumn("{task.description}", markup=False)
    columns = (name, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=600) as display:
        tasks: dict[str, bars.TaskID] = {}

        def update(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = display.add_task(inert(task), total=total, completed=done)
            display.update(tasks[task], completed=done, total=total, visible=done < total)

        yield update


def _progress_lines() -> Progress:
    """Make a progress function that writes a line for a long task now and then, with the time that is left."""
    started: dict[str, tuple[float, int]] = {}
    shown: dict[str, float] = {}

    def update(task: str, done: int, total: int) -> None:
        """Note when a task began, and write a line if none has been written for it lately."""
        now = time.monotonic()
        start_time, done_at_start = started.setdefault(task, (now, done))
        if done >= total or now - shown.get(task, start_time) < _LOG_EVERY_SECONDS:
            return
        shown[task] = now
        line = f"{task}: {done:,} of {total:,}"
        if done > done_at_start:
            seconds_left = (now - start_time) * (total - done) / (done - done_at_start)
            line += f", about {math.ceil(seconds_left / 60)} min left"
        say(line)

    return update
