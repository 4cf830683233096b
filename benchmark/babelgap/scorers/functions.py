"""A user's function as a scorer."""

import inspect
import math
import uuid
from collections.abc import Callable
from typing import Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.functions import call_user_function, one_per_segment
from babelgap.records import Results
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale


def function_scorer(name: str, function: Callable[..., Any], lower_is_better: bool = False) -> type[Scorer]:
    """Make a scorer class that calls a user's function on each batch, for a score of each segment.

    The function may have the attributes `label`, `higher_is_better` and `version`.
    """
    subject = f"The scorer {name}"
    label = str(getattr(function, "label", name))
    higher_is_better = bool(getattr(function, "higher_is_better", True)) and not lower_is_better
    declared_version = getattr(function, "version", None)
    signed_version = _source_digest(function) if declared_version is None else declared_version

    class Function(Scorer):
        scale = Scale(name, label, higher_is_better=higher_is_better)
        needs = frozenset({"system"})
        signature = f"function:{name}@{signed_version}"
        # With no version, nothing tells whether what it calls or reads has changed.
        identity = uuid.uuid4().hex if declared_version is None else None

        def score(self, batch: Batch) -> Results:
            """Call the user's function once on all of a system's texts, and take its numbers as scores."""
            segments = batch.segments
            has_sources = segments[0].source is not None
            has_references = bool(segments[0].references)
            returned = call_user_function(
                subject,
                function,
                sources=[segment.source for segment in segments] if has_sources else None,
                translations=list(batch.hypotheses),
                references=[segment.references[0] for segment in segments] if has_references else None,
                pair=str(self.pair),
            )
            values = one_per_segment(subject, returned, len(segments))
            return Results(for_mean([_as_score(value, subject) for value in values]))

    return Function


def _as_score(value: Any, subject: str) -> float | None:
    """Turn what a user's function returned for a segment into a score. None, NaN and infinity mean unscored."""
    if value is None:
        return None
    if not hasattr(type(value), "__float__"):
        raise InputError(f"{subject} returned {value!r:.40}. Return a number, or None, for each segment.")
    return float(value) if math.isfinite(value) else None


def _source_digest(function: Callable[..., Any]) -> str:
    """Give a short fingerprint of a function's source code, or "unknown" if Python cannot find it."""
    try:
        return fingerprint(inspect.getsource(function))[:8]
    except (OSError, TypeError):
        return "unknown"
