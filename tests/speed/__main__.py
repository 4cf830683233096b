"""Speed and memory, each as a ratio to a peer in the same run. They need the public test sets."""

import argparse
import importlib
import platform
import subprocess
import sys

from babelgap.processors import cores
from babelgap.quiet import quiet_libraries

BENCHMARKS = (
    "commands",
    "growth",
    "busy",
    "surface",
    "scaling",
    "neural",
    "metricx",
    "translation",
    "endpoint",
    "sweep",
    "bias",
    "languages",
    "people",
    "groups",
    "errors",
    "meaning",
    "documents",
    "judge",
    "metrics",
    "site",
    "parity",
    "vllm",
    "gpu",
    "gpu_scorers",
)

parser = argparse.ArgumentParser(prog="scripts/speed", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
names = parser.parse_args().names or BENCHMARKS
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"no such benchmark: {', '.join(unknown)}")
if len(names) > 1:  # a process each, so that one's caches and memory do not count for the next
    sys.exit(max(subprocess.run([sys.executable, "-m", "tests.speed", name]).returncode for name in names))
quiet_libraries()
sys.stdout.write(f"{names[0]} ({platform.machine()}, {cores()} cores)\n")
importlib.import_module(f"tests.speed.{names[0]}").main()
