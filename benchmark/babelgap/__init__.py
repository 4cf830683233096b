"""How well, and how fairly, a model works across languages. The names in `__all__` are the whole public API."""

from babelgap.api.bias import detect_bias
from babelgap.api.scoring import compare, compare_files, score, score_files, set_up_comet
from babelgap.api.sweeps import compare_run, export, plan, run, slice_run, status
from babelgap.errors import BabelgapError, InputError, WorkError
from babelgap.version import __version__

__all__ = [
    "BabelgapError",
    "InputError",
    "WorkError",
    "__version__",
    "compare",
    "compare_files",
    "compare_run",
    "detect_bias",
    "export",
    "plan",
    "run",
    "score",
    "score_files",
    "set_up_comet",
    "slice_run",
    "status",
]
