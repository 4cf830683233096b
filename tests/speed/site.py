"""Building the site of the paper's released outputs, from the run that `scripts/leaderboards` leaves."""

import sys
import tempfile
from pathlib import Path

from tests.speed.timing import BABELGAP, command, report

RUN = Path(__file__).parents[2] / "runs" / "tangles"


def main():
    if not RUN.is_dir():
        sys.exit("Run scripts/leaderboards first.")
    with tempfile.TemporaryDirectory() as out:
        report(
            "seconds to build it, segments included",
            command(*BABELGAP, "leaderboard", RUN, "--out", out)[0],
            at_most=20,
        )
