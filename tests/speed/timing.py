"""Timing calls and commands, and reporting a figure beside its target."""

import os
import subprocess
import sys
import time

BABELGAP = [sys.executable, "-m", "babelgap"]


def timed(work, *arguments, **options):
    started = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - started, result


def command(*arguments):
    """Seconds, and peak memory in GB."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def report(what, figure, detail="", at_least=None, at_most=None):
    target = f"at least {at_least}" if at_least else f"at most {at_most}" if at_most else ""
    met = figure >= at_least if at_least else not at_most or figure <= at_most
    verdict = f" [{target}: {'met' if met else 'MISSED'}]" if target else ""
    say(f"{what}: {figure:.3g}{verdict} {detail}")


def say(line):
    sys.stdout.write(f"  {line}\n")
    sys.stdout.flush()


def speedup(what, peer, own, at_least=None, detail=""):
    report(f"{what}, times as fast", peer / own, f"({peer:.2f} s against {own:.2f} s) {detail}", at_least)
