"""Checking and setting up the machine."""

from pathlib import Path

from babelgap.records import Progress, no_progress
from babelgap.results import DoctorReport


def check_machine(*, progress: Progress = no_progress) -> DoctorReport:
    """Check the driver, each card, and each installed engine and neural scorer on tiny models. It needs no network."""
    from babelgap.doctor.examination import examine

    return examine(progress)


def set_up_comet() -> Path:
    """Install the official COMET package in an environment of its own, and return that environment's Python."""
    from babelgap.scorers.neural.comet.package import set_up

    return set_up()


def clear_cache() -> int:
    """Forget the findings that are kept between commands, and return the bytes that they took. Models stay."""
    from babelgap.store.kept_findings import clear

    return clear()
