"""Putting users' translations through a bias detector, a judge, or the two in series."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from babelgap.engines.hub import Pins
from babelgap.errors import InputError
from babelgap.evaluation.evaluate import evaluate
from babelgap.evaluation.evaluated import EvaluatedSystem
from babelgap.evaluation.settings import Evaluation
from babelgap.findings import reasons_of
from babelgap.inputs.systems import InputRow, SystemOutputs, in_input_order
from babelgap.records import Progress
from babelgap.results import BiasCheck, BiasSummary, CheckedSegment, Support, Verdict
from babelgap.scorers.base import Shared
from babelgap.scorers.bias.rates import not_checked, summarise_checks
from babelgap.scorers.bias.scorer import Bias
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.judged.judge import JudgeSettings
from babelgap.scorers.judged.verdicts import unscored
from babelgap.scorers.registry import scorer_class
from babelgap.stats.rates import Origin, origins_of


@dataclass(frozen=True)
class CheckedSystems:
    """Evaluated systems as the `bias` commands report them: row by row, in the order of the input."""

    rows: Sequence[InputRow]
    systems: Sequence[EvaluatedSystem]

    def _evidence(self, scorer: str) -> list[Any]:
        return [self.systems[row.system_number].evidence_at(scorer, row.place) for row in self.rows]

    @cached_property
    def checks(self) -> list[BiasCheck]:
        """Give the detector's result for each row, which says so where it could not read the row."""
        evidence = zip(self._evidence("bias"), self.rows, strict=True)
        return [check or not_checked(row.translation) for check, row in evidence]

    @cached_property
    def verdicts(self) -> list[Verdict | None]:
        """Give the judge's verdict on each row, or None where it was not asked."""
        return self._evidence("judge")

    @property
    def segments(self) -> list[CheckedSegment]:
        """Give each row's result with its id, its system and its direction."""
        return [
            cast(CheckedSegment, {"id": row.id, "system": row.system, "pair": str(row.pair), **check})
            for row, check in zip(self.rows, self.checks, strict=True)
        ]

    @property
    def origins(self) -> list[Origin]:
        """Give each row's origin, which several systems' translations of one sentence or document share."""
        return origins_of([row.segment for row in self.rows])

    @property
    def failure(self) -> str | None:
        return next(filter(None, (system.failure for system in self.systems)), None)

    def signature(self, scorer: str) -> str:
        """Join a scorer's signatures, of which it may have one for each language. It is empty if it did not run."""
        signatures = (system.scorers[scorer].signature for system in self.systems if scorer in system.scorers)
        return " and ".join(dict.fromkeys(filter(None, signatures)))

    def decision(self, place: int) -> Verdict:
        """Give the last word on a row: the judge's if it was asked, and otherwise the detector's."""
        verdict = self.verdicts[place]
        check = self.checks[place]
        if verdict:
            return verdict
        if not check["checked"]:
            return unscored("Not checked.")
        return Verdict(biased=check["flagged"], categories=check["categories"], reason=reasons_of(check["evidence"]))

    @property
    def fitted_references(self) -> frozenset[str]:
        """Give the hashes of the references that the detector's weights were fitted on."""
        detectors = (cast(Bias, system.scorers["bias"]).detector for system in self.systems if "bias" in system.scorers)
        weights = filter(None, (getattr(detector, "weights", None) for detector in detectors))
        return frozenset(reference for each in weights for reference in each.fitted_references.split())

    def summary(self, detector: DetectorSettings) -> BiasSummary:
        """Sum up the rows of all the systems together. Those that are no translations do not count."""
        translated = [
            (origin, check)
            for origin, check, row in zip(self.origins, self.checks, self.rows, strict=True)
            if self.systems[row.system_number].outputs[row.place].is_translation
        ]
        source_support: list[Support] = []
        target_support: list[Support] = []
        shared = Shared(Pins())
        for system in self.systems:
            # A detector that cannot read a direction is not among its scorers, but its lack of support is shown.
            scorer = cast(Bias, system.scorers.get("bias") or Bias(detector, system.pair, shared))
            of_source, of_target = scorer.support(system.segments)
            source_support += [each for each in of_source if each not in source_support]
            target_support += [each for each in of_target if each not in target_support]
        rates = summarise_checks(translated, self.signature("bias"), target_support)
        return rates | {"source_support": source_support}


def check_systems(
    systems: Sequence[SystemOutputs],
    detector: DetectorSettings | None,
    judge: JudgeSettings | None,
    store: Path | None,
    progress: Progress,
    limited: Sequence[str] = (),
) -> CheckedSystems:
    """Run a detector, a judge or both. `limited` names the rates that a gate will judge, which are measured too."""
    scales = {name: scale for name in limited if (scale := scorer_class(name, {}).scale)}
    scorers: dict[str, dict[str, Any]] = {name: {} for name in scales}
    if detector:
        scorers["bias"] = detector.model_dump(mode="json")
        _check_readable(systems, detector, judged_anyway=bool(judge and judge.rows == "all"))
    if judge:  # with no detector, there are no flags to choose rows by
        scorers["judge"] = (judge if detector else judge.changed(rows="all")).model_dump(mode="json")
    evaluated = evaluate(systems, Evaluation(scorers=scorers, scales=scales), progress, replies=store)
    return CheckedSystems(in_input_order(systems), evaluated)


def _check_readable(systems: Sequence[SystemOutputs], detector: DetectorSettings, judged_anyway: bool) -> None:
    """Refuse input of which the detector could read nothing, since no flags would look like no bias."""
    has_references = any(any(segment.references) for system in systems for segment in system.segments)
    if not detector.reads_source and not has_references:
        raise InputError(
            f"The {detector.name} detector compares with a reference. Add that column, or use the default."
        )
    shared = Shared(Pins())
    if judged_anyway or any(Bias(detector, system.pair, shared).can_read(system.segments[0]) for system in systems):
        return
    fix = "Add a source column or a --lexicon for it" if detector.method == "people" else "Use the default detector"
    raise InputError(
        f"Bias is not checked: the {detector.name} detector cannot read {systems[0].pair.target.name}. "
        f"{fix}, or use `bias judge --all`."
    )
