"""The process that runs the checks that it is given by name, and writes each outcome as a line of JSON."""

import json
import os
import sys
import tempfile
from pathlib import Path

from babelgap.doctor.checks import run_check
from babelgap.quiet import quiet_libraries


def main() -> None:
    # Libraries print. So the real standard output is kept for the outcomes, and what they print goes to the log.
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    quiet_libraries()
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:]:
            outcomes.write(json.dumps(run_check(name, Path(folder))) + "\n")


if __name__ == "__main__":
    main()
