"""Driving the official COMET package, in its own environment."""

import json
import subprocess
from pathlib import Path

from babelgap.scorers.neural.comet.package import package_python


def official(*commands):
    script = Path(__file__).with_name("official_comet.py")
    done = subprocess.run(
        [package_python("This test"), "-I", script, json.dumps(commands, default=str)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]


def build(folder, encoder, kind="regression_metric", **settings):
    return ["build", folder, encoder, kind, json.dumps(settings)]


def score(folder, systems):
    """The result goes to FOLDER.out."""
    folder.with_suffix(".in").write_text(json.dumps(systems))
    return ["score", folder / "checkpoints" / "model.ckpt", folder.with_suffix(".in"), folder.with_suffix(".out")]


def result(folder):
    return json.loads(folder.with_suffix(".out").read_text())
