"""The `babelgap` program: its commands, and how errors and signals become exit codes."""

import gc
import logging
import signal
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

import babelgap
from babelgap.cli import bias, parity, ratings, scoring, sweeps
from babelgap.cli.options import BAD_INPUT
from babelgap.cli.screen import WarningsOnScreen, say, show, take_over_streams
from babelgap.quiet import quiet_libraries
from babelgap.verdicts import INCOMPLETE, NEEDS_REVIEW


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """typer shows a flag as <bool>, as if it took a value."""
    for flag in (each for each in parameters if getattr(each, "is_flag", False)):
        flag.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


app = typer.Typer(cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    sweeps.run,
    scoring.score,
    scoring.compare,
    scoring.errors,
    scoring.agreement,
    sweeps.leaderboard,
    sweeps.status,
    sweeps.slices,
    sweeps.export,
    sweeps.download,
):
    app.command(cls=_Command)(command)

bias_app = typer.Typer(cls=_Group, no_args_is_help=True, help="Find translations that misrepresent people.")
for bias_command in (
    bias.detect,
    bias.gender,
    bias.judge,
    bias.evaluate,
    bias.thresholds,
    bias.fit,
    bias.fit_words,
    bias.sample,
    bias.agree,
    bias.merge,
):
    bias_app.command(cls=_Command)(bias_command)
app.add_typer(bias_app, name="bias")

parity_app = typer.Typer(cls=_Group, no_args_is_help=True, help="Test whether a prompt works as well in every locale.")
for parity_command in (parity.init, parity.validate, parity.run, parity.report, parity.check, parity.sheet):
    parity_app.command(cls=_Command)(parity_command)
parity_app.command("import", cls=_Command)(parity.import_sheet)
app.add_typer(parity_app, name="parity")

ratings_app = typer.Typer(cls=_Group, no_args_is_help=True, help="Collect human scores for a run.")
ratings_app.command(cls=_Command)(ratings.sheet)
ratings_app.command("import", cls=_Command)(ratings.import_sheets)
app.add_typer(ratings_app, name="ratings")

comet_app = typer.Typer(cls=_Group, no_args_is_help=True, help="The official COMET package.")
comet_app.command("setup", cls=_Command)(scoring.comet_setup)
app.add_typer(comet_app, name="comet")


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
    quiet_libraries()
    gc.set_threshold(100_000)  # millions of small records, and no cycles among them
    lost_output = take_over_streams()
    logger = logging.getLogger("babelgap")
    logger.handlers, logger.propagate = [WarningsOnScreen()], False
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    code = _exit_code()
    if failure := lost_output():
        say(f"Error: cannot write to standard output: {failure.strerror}. Mend that, and run again.")
        code = INCOMPLETE if code in (0, NEEDS_REVIEW) else code
    sys.exit(code)
