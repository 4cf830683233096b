"""Running the checks in a process of their own, since a broken driver or library may end the process that uses it."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence

from babelgap.doctor.checks import check_names
from babelgap.records import Progress
from babelgap.results import DoctorReport, MachineCheck

_SHOWN_CHARACTERS = 300  # from the end of what a process wrote before it crashed


def examine(progress: Progress) -> DoctorReport:
    """Run every check. One that crashes fails, and a new process goes on with the rest."""
    names = check_names()
    checks: list[MachineCheck] = []
    while len(checks) < len(names):
        for check in _run_until_crash(names[len(checks) :]):
            checks.append(check)
            progress("Checking", len(checks), len(names))
    return DoctorReport(passed=all(check["outcome"] != "fail" for check in checks), checks=checks)


def _run_until_crash(names: Sequence[str]) -> Iterator[MachineCheck]:
    command = [sys.executable, "-P", "-m", "babelgap.doctor.worker", *names]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, stdin=subprocess.DEVNULL) as worker,
    ):
        assert worker.stdout
        for name in names:
            line = worker.stdout.readline()
            if not line:
                status = worker.wait()
                log.seek(0)
                last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2][-_SHOWN_CHARACTERS:]
                detail = f"It ended the process with status {status}. {last_words}".rstrip()
                yield MachineCheck(name=name, outcome="fail", detail=f"{detail} Install it again in a new environment.")
                return
            yield json.loads(line)
