"""The official unbabel-comet package, in an environment of its own: it cannot share one with transformers 5."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path

from babelgap.engines.local.devices import check_finite
from babelgap.errors import InputError, WorkError
from babelgap.files.locations import CONFIGS, cache_folder
from babelgap.scorers.neural.comet.triples import CometTriple, ErrorSpan

_WORKER = Path(__file__).with_name("worker.py")
# The package needs numpy 1, which has no build for Python 3.13 or later.
_FIRST_UNFIT_PYTHON = (3, 13)
_FIT_PYTHONS = ("python3.12", "python3.11", "python3.10")
_READY_MARK = "babelgap-ready"  # a file that is in the environment only once it is whole
_SHOWN_CHARACTERS = 600  # from the end of a failed program's messages


def _environment() -> Path:
    """Give the folder of the COMET package's virtual environment."""
    return cache_folder() / "comet"


def _older_python() -> str:
    """Find a Python that is old enough for the COMET package: this one, or else one on PATH."""
    if sys.executable and sys.version_info < _FIRST_UNFIT_PYTHON:
        return sys.executable
    for name in _FIT_PYTHONS:
        if python := shutil.which(name):
            return python
    raise InputError(
        "The COMET package does not install on Python 3.13 or later. Put python3.12 or python3.11 on PATH, "
        "or set BABELGAP_COMET_PYTHON to a Python that has COMET."
    )


def set_up() -> Path:
    """Install the COMET package in a virtual environment in the cache, and give that environment's Python."""
    folder = _environment()
    (folder / _READY_MARK).unlink(missing_ok=True)
    python = folder / "bin" / "python"
    commands = (
        [_older_python(), "-m", "venv", str(folder)],
        [str(python), "-m", "pip", "install", "--quiet", "--requirement", str(CONFIGS / "comet-requirements.txt")],
        [str(python), "-I", "-c", "import comet"],
    )
    for command in commands:
        process = subprocess.run(command, capture_output=True, text=True, check=False)
        if process.returncode:
            raise WorkError(f"Could not set up COMET in {folder}: {process.stderr.strip()[-_SHOWN_CHARACTERS:]}")
    (folder / _READY_MARK).touch()
    return python


def package_python(model: str) -> Path:
    """Give the Python that has the COMET package: the user's choice, or else the one that `set_up` made.

    If there is neither, the error says that `model` needs it.
    """
    if chosen := os.environ.get("BABELGAP_COMET_PYTHON"):
        if not Path(chosen).is_file():
            raise InputError(f"BABELGAP_COMET_PYTHON is {chosen}, which is not a file. Name a Python that has COMET.")
        return Path(chosen)
    if not (_environment() / _READY_MARK).is_file():
        raise InputError(f"{model} needs the official COMET package. Run: babelgap comet setup")
    return _environment() / "bin" / "python"


class PackageScorer:
    """A COMET model in a worker process that runs the official package."""

    def __init__(self, checkpoint: Path, device: str) -> None:
        """Start the worker on a checkpoint. It is stopped when this object goes."""
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115 (it lives as long as the worker)
        # Lightning takes Slurm's variables as an order to start a process for each task.
        outside_slurm = {name: value for name, value in os.environ.items() if not name.startswith("SLURM_")}
        self._worker = subprocess.Popen(
            [package_python(str(checkpoint)), "-I", _WORKER, checkpoint, device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=outside_slurm | {"TORCH_FORCE_WEIGHTS_ONLY_LOAD": "1"},
        )
        weakref.finalize(self, _stop, self._worker)

    def score(self, triples: list[CometTriple]) -> tuple[list[float], list[bool]]:
        """Give each triple's score, and whether any of its texts was cut."""
        scores, was_cut, _ = self.predict(triples)
        return scores, was_cut

    def predict(self, triples: list[CometTriple]) -> tuple[list[float], list[bool], list[list[ErrorSpan]]]:
        """Send the triples to the worker, and give their scores, which were cut, and the spans that XCOMET marks."""
        assert self._worker.stdin and self._worker.stdout
        try:
            self._worker.stdin.write(json.dumps(triples) + "\n")
            self._worker.stdin.flush()
            scores, was_cut, error_spans = json.loads(self._worker.stdout.readline())
        except (BrokenPipeError, ValueError) as error:
            _stop(self._worker)
            self._log.seek(0)
            messages = self._log.read().strip()
            raise WorkError(f"The COMET package failed: {messages[-_SHOWN_CHARACTERS:]}") from error
        check_finite(scores)
        return scores, was_cut, error_spans


def _stop(worker: subprocess.Popen[str]) -> None:
    """Kill the worker process, and wait until it has gone."""
    worker.kill()
    worker.wait()
