"""Starting sweeps as real processes, and looking at what they leave."""

import json
import subprocess
import sys
import time

import pandas as pd
import psutil

# Runs a command in a network namespace with nothing but loopback.
ISOLATED = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def start(*arguments, **options):
    command = [sys.executable, "-m", "babelgap", "run", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def workers(out):
    """The live worker processes of the sweep in a folder, known by the log that they write."""
    found = []
    for process in psutil.process_iter(["cmdline"]):
        try:
            if "babelgap.sweep.worker" in (process.info["cmdline"] or ()):
                found += [process] if any(str(out) in file.path for file in process.open_files()) else []
        except psutil.Error:
            continue
    return found


def outcome(out):
    """A finished folder's results and texts, without the timings."""
    results = json.loads((out / "results.json").read_text())
    for cell in results["cells"]:
        del cell["segments_per_second"]
        cell.get("usage", {}).update(median_seconds=None, p95_seconds=None)
        stored = pd.read_parquet(out / cell["folder"] / "translations.parquet")
        cell["translations"] = stored[["id", "text", "finish"]].to_numpy().tolist()
    assert results["cells"]
    assert not results["failures"]
    return results["cells"], results["boards"]
