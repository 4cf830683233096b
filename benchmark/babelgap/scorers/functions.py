"""A user's function as a scorer."""

import inspect
import math
import uuid
from collections.abc import Callable
from typing import Any

from babelgap.errors import InputError
from babelgap.files.fingerprints import fingerprint
from babelgap.files.functions import call, one_each
from babelgap.records import Results
from babelgap.scorers.base import Batch, Scorer, for_mean
from babelgap.stats.scales import Scale


def function_scorer(name: str, function: Callable[..., Any], lower_is_better: bool = False) -> type[Scorer]:
    declared, subject = getattr(function, "version", None), f"The scorer {name}"
    higher = bool(getattr(function, "higher_is_better", True)) and not lower_is_better

    def number(value: Any) -> float | None:
        if value is not None and not hasattr(type(value), "__float__"):
            raise InputError(f"{subject} returned {value!r:.40}. Return a number, or None, for each segment.")
        return float(value) if value is not None and math.isfinite(value) else None

    class Function(Scorer):
        scale = Scale(name, str(getattr(function, "label", name)), higher_is_better=higher)
        needs = frozenset({"system"})
        signature = f"function:{name}@{_source_digest(function) if declared is None else declared}"
        # With no version, nothing tells whether what it calls or reads has changed.
        identity = uuid.uuid4().hex if declared is None else None

        def score(self, batch: Batch) -> Results:
            segments = batch.segments
            returned = call(
                subject,
                function,
                sources=None if segments[0].source is None else [segment.source for segment in segments],
                translations=list(batch.hypotheses),
                references=[segment.references[0] for segment in segments] if segments[0].references else None,
                pair=str(self.pair),
            )
            return Results(for_mean(list(map(number, one_each(subject, returned, len(segments))))))

    return Function


def _source_digest(function: Callable[..., Any]) -> str:
    try:
        return fingerprint(inspect.getsource(function))[:8]
    except (OSError, TypeError):
        return "unknown"
