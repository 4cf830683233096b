"""Evaluating users' own systems, from files or from memory. Every command but a sweep comes through here."""

from collections.abc import Sequence
from pathlib import Path

from babelgap.engines.hub import Pins
from babelgap.errors import InputError, WorkError
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.evaluation.pipeline import Evaluator
from babelgap.evaluation.settings import Evaluation
from babelgap.evaluation.subjects import InMemory
from babelgap.inputs.systems import SystemOutputs, titles_of
from babelgap.records import Progress, no_progress
from babelgap.scorers.base import Shared
from babelgap.scorers.registry import OwnScorers

_FIXES = {
    "source": "the source text. Add --src, or a source column",
    "reference": "a reference. Add --ref or a reference column, or choose a metric that needs none",
}


def evaluate(
    systems: Sequence[SystemOutputs],
    settings: Evaluation,
    progress: Progress = no_progress,
    own: OwnScorers | None = None,
    replies: Path | None = None,
) -> list[EvaluatedSystem]:
    """Clean and score each system. `own` are the user's scorers, and judges keep their replies in `replies`."""
    evaluator = Evaluator(settings, Shared(Pins(), replies), own or {}, progress)
    subjects = [InMemory(system, title) for system, title in zip(systems, titles_of(systems), strict=True)]
    for subject in subjects:
        _check_needs(evaluator, subject)
    evaluator.check_named_scorers(subjects)
    evaluator.warn_of_rival_judges(subjects[0].pair, {system.name: system.name for system in systems})
    evaluator.clean(subjects)
    evaluator.score(subjects, list(settings.scorers))
    return [evaluator.evaluated(subject) for subject in subjects]


def check_complete(evaluated: Sequence[EvaluatedSystem]) -> None:
    """Stop a command whose judge has not answered for every segment."""
    for system in evaluated:
        if system.failure:
            raise WorkError(f"{system.failure}. The replies that came are saved. Run the same command to finish.")


def _check_needs(evaluator: Evaluator, subject: InMemory) -> None:
    """Refuse a scorer that needs sources or references that the system lacks."""
    for name, scorer in evaluator.scorers(subject).items():
        if "source" in scorer.needs and subject.segments[0].source is None:
            raise InputError(f"{subject.title}: {name} needs {_FIXES['source']}.")
        if "reference" in scorer.needs and not all(segment.references for segment in subject.segments):
            raise InputError(f"{subject.title}: {name} needs {_FIXES['reference']}.")
