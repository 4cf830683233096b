"""The official unbabel-comet package, in an environment of its own: it cannot share one with transformers 5."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path

from babelgap.errors import InputError, WorkError
from babelgap.files.locations import CONFIGS, cache_folder

_WORKER = Path(__file__).with_name("worker.py")
_PYTHONS = ("python3.12", "python3.11", "python3.10")
_READY = "babelgap-ready"


def _environment() -> Path:
    return cache_folder() / "comet"


def _older_python() -> str:
    """The package needs numpy 1, which has no build for Python 3.13 or later."""
    found = sys.executable if sys.version_info < (3, 13) else next(filter(None, map(shutil.which, _PYTHONS)), None)
    if not found:
        raise InputError(
            "The COMET package does not install on Python 3.13 or later. Put python3.12 or python3.11 on PATH, "
            "or set BABELGAP_COMET_PYTHON to a Python that has COMET."
        )
    return found


def set_up() -> Path:
    folder = _environment()
    (folder / _READY).unlink(missing_ok=True)
    python = folder / "bin" / "python"
    for command in (
        [_older_python(), "-m", "venv", folder],
        [python, "-m", "pip", "install", "--quiet", "--requirement", CONFIGS / "comet-requirements.txt"],
        [python, "-I", "-c", "import comet"],
    ):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        if done.returncode:
            raise WorkError(f"Could not set up COMET in {folder}: {done.stderr.strip()[-600:]}")
    (folder / _READY).touch()
    return python


def package_python(model: str) -> Path:
    if chosen := os.environ.get("BABELGAP_COMET_PYTHON"):
        if not Path(chosen).is_file():
            raise InputError(f"BABELGAP_COMET_PYTHON is {chosen}, which is not a file. Name a Python that has COMET.")
        return Path(chosen)
    if not (_environment() / _READY).is_file():
        raise InputError(f"{model} needs the official COMET package. Run: babelgap comet setup")
    return _environment() / "bin" / "python"


class PackageScorer:
    def __init__(self, checkpoint: Path, device: str) -> None:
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

    def score(self, triples: list[tuple[str, str, str]]) -> tuple[list[float], list[bool]]:
        assert self._worker.stdin and self._worker.stdout
        try:
            self._worker.stdin.write(json.dumps(triples) + "\n")
            self._worker.stdin.flush()
            scores, cut = json.loads(self._worker.stdout.readline())
        except (BrokenPipeError, ValueError) as error:
            _stop(self._worker)
            self._log.seek(0)
            raise WorkError(f"The COMET package failed: {self._log.read().strip()[-600:]}") from error
        return scores, cut


def _stop(worker: subprocess.Popen[str]) -> None:
    worker.kill()
    worker.wait()
