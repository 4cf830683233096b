"""The quickstart on an idle machine, and beside a process that keeps one core busy."""

import os
import subprocess
import sys
import tempfile

from tests.speed.timing import BABELGAP, command, report


def quickstart_seconds():
    with tempfile.TemporaryDirectory() as out:
        return command(*BABELGAP, "run", "quickstart", "--out", out)[0]


def main():
    os.environ["BABELGAP_FINDINGS_MB"] = "0"
    command(*BABELGAP, "download", "quickstart")
    idle = quickstart_seconds()
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other_work:
        try:
            busy = quickstart_seconds()
        finally:
            other_work.kill()
    report("with a busy core, times as long", busy / idle, f"({busy:.0f} s against {idle:.0f} s)", at_most=2.2)
