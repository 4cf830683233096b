"""How well, and how fairly, a model works across languages. The names in `__all__` are the whole public API."""

from babelgap.api.bias import detect_bias, judge_bias, read_genders
from babelgap.api.bias_labels import (
    compare_annotators,
    evaluate_bias,
    merge_annotations,
    sample_for_annotation,
    sweep_thresholds,
)
from babelgap.api.error_finding import find_errors
from babelgap.api.fitting import fit_bias, fit_coverage, fit_word_facts
from babelgap.api.machine import check_machine, clear_cache, set_up_comet
from babelgap.api.parity import (
    check_parity,
    import_parity_sheet,
    init_parity,
    parity_report,
    run_parity,
    validate_parity,
    write_parity_sheet,
)
from babelgap.api.ratings import agreement, import_ratings, write_rating_sheet
from babelgap.api.scoring import compare, compare_files, score, score_files
from babelgap.api.sweeps import compare_run, export, leaderboard, plan, run, slice_run, status, to_frame
from babelgap.errors import BabelgapError, InputError, WorkError
from babelgap.version import __version__

__all__ = [
    "BabelgapError",
    "InputError",
    "WorkError",
    "__version__",
    "agreement",
    "check_machine",
    "check_parity",
    "clear_cache",
    "compare",
    "compare_annotators",
    "compare_files",
    "compare_run",
    "detect_bias",
    "evaluate_bias",
    "export",
    "find_errors",
    "fit_bias",
    "fit_coverage",
    "fit_word_facts",
    "import_parity_sheet",
    "import_ratings",
    "init_parity",
    "judge_bias",
    "leaderboard",
    "merge_annotations",
    "parity_report",
    "plan",
    "read_genders",
    "run",
    "run_parity",
    "sample_for_annotation",
    "score",
    "score_files",
    "set_up_comet",
    "slice_run",
    "status",
    "sweep_thresholds",
    "to_frame",
    "validate_parity",
    "write_parity_sheet",
    "write_rating_sheet",
]
