"""What `doctor` checks. A check gives a sentence on what it saw, or raises with what to mend."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from babelgap.engines.local.devices import visible_gpus
from babelgap.errors import BabelgapError, InputError, WorkError, describe
from babelgap.files.locations import cache_folder
from babelgap.results import MachineCheck
from babelgap.scorers.neural.comet.package import package_python
from babelgap.store.locks import locked

_MATRIX_SIZE = 1024
_MATRIX_TOLERANCE = 1e-2  # of sums of 1,024 products, in float32
_SHOWN_CHARACTERS = 300
_ENGINES = ("transformers", "ctranslate2", "vllm")  # vLLM comes last, since it never gives its card back
_SCORERS = ("bertscore", "comet", "metricx", "similarity")


class NotHereError(Exception):
    """What a check is about is not on this machine, which is no fault."""


def _check_cache(_: Path) -> str:
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as inner, locked(Path(inner) / "lock"):
            pass
    except OSError as error:
        raise WorkError(
            f"Cannot write in {folder} ({error.strerror}). Set BABELGAP_CACHE to another folder."
        ) from error
    return f"{folder} takes files and locks, and has {shutil.disk_usage(folder).free / 1e9:.0f} GB free."


def _check_driver(_: Path) -> str:
    if not shutil.which("nvidia-smi"):
        raise NotHereError("There is no NVIDIA driver.")
    query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    if answer.returncode or not answer.stdout.strip():
        said = " ".join((answer.stdout + answer.stderr).split())[:_SHOWN_CHARACTERS]
        raise WorkError(f"nvidia-smi fails: {said}. Install the driver again, or restart if it was just updated.")
    return f"Version {answer.stdout.split()[0]}."


def _check_pytorch(_: Path) -> str:
    import torch

    built_for = f"CUDA {torch.version.cuda}" if torch.version.cuda else "the CPU"
    build = f"PyTorch {torch.__version__}, built for {built_for}"
    usable = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if usable < len(visible_gpus()):
        raise WorkError(
            f"{build}, can use {usable} of {len(visible_gpus())} GPUs. Check CUDA_VISIBLE_DEVICES, and install a "
            "PyTorch for the CUDA version that `nvidia-smi` shows."
        )
    return f"{build}, can use {usable} GPUs."


def _check_card(number: int, _: Path) -> str:
    import torch

    if not torch.cuda.is_available() or number >= torch.cuda.device_count():
        raise NotHereError("PyTorch cannot use it.")
    matrix = torch.randn(_MATRIX_SIZE, _MATRIX_SIZE, generator=torch.Generator().manual_seed(0))
    on_card = matrix.to(f"cuda:{number}")
    gap = float(((on_card @ on_card).cpu() - matrix @ matrix).abs().max())
    if not gap < _MATRIX_TOLERANCE:
        raise WorkError(f"A product of two matrices is off by {gap:.2g}. Leave this card out of CUDA_VISIBLE_DEVICES.")
    free, total = torch.cuda.mem_get_info(number)
    name = torch.cuda.get_device_name(number)
    return f"{name} computes as the CPU does. {free / 1e9:.0f} of {total / 1e9:.0f} GB are free."


def _check_engine(name: str, folder: Path) -> str:
    if find_spec(name) is None:
        raise NotHereError(f"Not installed. To use it, run: pip install '.[{name}]'")
    from babelgap.doctor.trials import try_engine

    return try_engine(name, folder)


def _check_scorer(name: str, folder: Path) -> str:
    from babelgap.doctor.trials import try_scorer

    return try_scorer(name, folder)


def _check_comet_package(folder: Path) -> str:
    try:
        python = package_python("It")
    except InputError as error:
        if "BABELGAP_COMET_PYTHON" in str(error):
            raise
        raise NotHereError("Not set up. For CometKiwi and XCOMET, run: babelgap comet setup") from error
    program = "import comet, torch; print(torch.cuda.device_count())"
    answer = subprocess.run([python, "-I", "-c", program], capture_output=True, text=True, check=False)
    if answer.returncode:
        raise WorkError(f"{python} fails: {answer.stderr.strip().splitlines()[-1]}. Run: babelgap comet setup")
    if visible_gpus() and answer.stdout.split()[-1] == "0":
        raise WorkError(f"The PyTorch of {python} can use no GPU. Install one there for the driver's CUDA version.")
    from babelgap.doctor.trials import try_comet_package

    return try_comet_package(folder)


def _checks() -> dict[str, Callable[[Path], str]]:
    """Give every check by its name, in order. Each takes a folder for its tiny models."""
    return {
        "cache": _check_cache,
        "driver": _check_driver,
        "pytorch": _check_pytorch,
        **{f"card {number}": partial(_check_card, number) for number in range(len(visible_gpus()))},
        **{name: partial(_check_scorer, name) for name in _SCORERS},
        "comet package": _check_comet_package,
        **{name: partial(_check_engine, name) for name in _ENGINES},
    }


def check_names() -> list[str]:
    return list(_checks())


def run_check(name: str, folder: Path) -> MachineCheck:
    """Run one check, and turn however it ends into its outcome."""
    try:
        return MachineCheck(name=name, outcome="pass", detail=_checks()[name](folder))
    except NotHereError as absence:
        return MachineCheck(name=name, outcome="absent", detail=str(absence))
    except BabelgapError as error:
        return MachineCheck(name=name, outcome="fail", detail=describe(error))
    except Exception as error:
        detail = f"{describe(error)}. Install it again in a new environment."
        return MachineCheck(name=name, outcome="fail", detail=detail)
