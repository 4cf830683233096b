"""The `babelgap` program: its commands, and how errors and signals become exit codes."""

import gc
import logging
import signal
import sys
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

import babelgap
from babelgap.cli import bias, fitting, machine, parity, ratings, scoring, sweeps
from babelgap.cli.help import EXAMPLES, JOB_OF, laid_out
from babelgap.cli.options import BAD_INPUT
from babelgap.cli.screen import WarningsOnScreen, say, show, take_over_streams
from babelgap.processors import limit_threads
from babelgap.quiet import quiet_libraries
from babelgap.verdicts import INCOMPLETE, NEEDS_REVIEW


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return laid_out(super().get_params(ctx))


class _Group(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        names = super().list_commands(ctx)
        return names if ctx.parent else sorted(names, key=list(JOB_OF).index)

    def get_params(self, ctx: Any) -> list[Any]:
        return laid_out(super().get_params(ctx))


app = typer.Typer(cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _add_commands(parent: typer.Typer, *commands: Callable[..., None], **renamed: Callable[..., None]) -> None:
    """Add commands under their functions' names. One whose name Python reserves is given as `name_=function`."""
    by_name = {command.__name__: command for command in commands}
    by_name |= {name.removesuffix("_"): command for name, command in renamed.items()}
    for name, command in by_name.items():
        words = name if parent is app else f"{parent.info.name} {name}"
        example = f"Example: babelgap {words} {EXAMPLES[words]}"
        parent.command(name, cls=_Command, epilog=example, rich_help_panel=JOB_OF.get(words))(command)


def _add_group(name: str, summary: str, *commands: Callable[..., None], **renamed: Callable[..., None]) -> None:
    group = typer.Typer(name=name, cls=_Group, no_args_is_help=True, help=summary)
    _add_commands(group, *commands, **renamed)
    app.add_typer(group, rich_help_panel=JOB_OF[name])


_add_commands(app, sweeps.run, scoring.score, scoring.compare, scoring.errors, scoring.agreement)
_add_commands(app, sweeps.leaderboard, sweeps.status, sweeps.slices, sweeps.export, sweeps.download, machine.doctor)
_add_group(
    "bias",
    "Find translations that misrepresent people.",
    *(bias.detect, bias.gender, bias.judge, bias.evaluate, bias.thresholds, bias.sample, bias.agree, bias.merge),
)
_add_group(
    "parity",
    "Test whether a prompt works as well in every locale.",
    *(parity.init, parity.validate, parity.run, parity.report, parity.check, parity.sheet),
    import_=parity.import_sheet,
)
_add_group("ratings", "Collect human scores for a run.", ratings.sheet, import_=ratings.import_sheets)
_add_group("fit", "Fit a detector's weights to labelled rows.", fitting.bias, fitting.words, fitting.coverage)
_add_group("cache", "What is kept between commands.", clear=machine.cache_clear)
_add_group("comet", "The official COMET package.", setup=machine.comet_setup)


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"babelgap {babelgap.__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """How well, and how fairly, a model works across languages."""


class _Signalled(BaseException):
    """Not KeyboardInterrupt, which typer and some libraries would handle in their own ways."""


def _interrupt(number: int, _: object) -> NoReturn:
    raise _Signalled(number)


def _exit_code() -> int:
    """Run the command, and turn however it ends into a message and an exit code."""
    try:
        app(prog_name="babelgap")
    except SystemExit as ending:
        return int(ending.code or 0)
    except babelgap.BabelgapError as error:
        say(f"Error: {error}")
        return BAD_INPUT if isinstance(error, babelgap.InputError) else INCOMPLETE
    except OSError as error:  # left alone, it would exit as a failed gate does
        say(f"Error: {error}. Mend that, and run again.")
        return INCOMPLETE
    except _Signalled as signalled:
        say("Interrupted. Finished work is saved, and the same command resumes.")
        return 128 + int(signalled.args[0])
    return 0


def main() -> None:
    """Set up the streams, the warnings and the signals, run the command, and exit with its code."""
    quiet_libraries()
    limit_threads()
    gc.set_threshold(100_000)  # millions of small records, and no cycles among them
    lost_output = take_over_streams()
    logger = logging.getLogger("babelgap")
    logger.handlers = [WarningsOnScreen()]
    logger.propagate = False
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    code = _exit_code()
    failure = lost_output()
    if failure:
        say(f"Error: cannot write to standard output: {failure.strerror}. Mend that, and run again.")
        code = INCOMPLETE if code in (0, NEEDS_REVIEW) else code
    sys.exit(code)
