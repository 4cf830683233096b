"""The commands that check and set up the machine."""

import typer

import babelgap
from babelgap.cli.options import AsJson
from babelgap.cli.screen import progress_display, show, show_report
from babelgap.verdicts import FAILED


def doctor(as_json: AsJson = False) -> None:
    """Check this machine's cards, engines and neural scorers, and say what to mend."""
    from babelgap.report.status_table import doctor_tables

    with progress_display() as progress:
        report = babelgap.check_machine(progress=progress)
    show_report(report, as_json, doctor_tables)
    if not report["passed"]:
        raise typer.Exit(FAILED)


def comet_setup() -> None:
    """Install the official COMET package, for CometKiwi and XCOMET, in an environment of its own."""
    show(f"COMET is ready: {babelgap.set_up_comet()}")


def cache_clear() -> None:
    """Forget the findings that are kept between commands. Models stay."""
    show(f"Cleared {babelgap.clear_cache() / 1e6:.1f} MB of findings.")
