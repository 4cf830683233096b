"""Wrong words and poor style, as a stronger model marks them: a judge, XCOMET, or both."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.findings import Finding, is_covered
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.scorers.base import Batch, RequestCost, Scorer, Shared
from babelgap.scorers.errors.finder import MOST_FINDINGS, is_untranslated, rate_of_findings, rate_scale
from babelgap.scorers.judged.judge import JudgeSettings
from babelgap.scorers.judged.quality_judge import ErrorJudge
from babelgap.scorers.neural.comet.metric import Comet

_Marks = list[Finding] | None  # one model's, in one translation. None if it gave no verdict


class _TranslationJudge(ErrorJudge):
    def wants(self, output: Output, earlier: Mapping[str, Evidence | None]) -> bool:
        return output.is_translation


class Mistranslations(Scorer):
    class Options(Settings):
        judge: JudgeSettings | None
        xcomet: Comet.Options | None

    scale = rate_scale("mistranslation", "Mistranslations")
    task = "Marking errors"

    def __init__(self, options: Options, pair: Pair, shared: Shared) -> None:
        """Beside a judge, a COMET model that marks no spans is taken to be meant for the `comet` metric."""
        super().__init__(options, pair, shared)
        self._judge = _TranslationJudge(options.judge, pair, shared) if options.judge else None
        comet = Comet(options.xcomet, pair, shared) if options.xcomet else None
        if comet and not comet.marks_errors and not self._judge:
            raise InputError(f"{comet.model.name} marks no errors. Name an XCOMET model, such as Unbabel/XCOMET-XL.")
        self._xcomet = comet if comet and comet.marks_errors else None
        self._markers = [marker for marker in (self._judge, self._xcomet) if marker]
        self.needs = frozenset().union(*(marker.needs for marker in self._markers))
        self.signature = "|".join(["errors:mistranslation", *(str(marker.signature) for marker in self._markers)])
        if self._judge:
            self.engine = self._judge.engine
            self.identity = self._judge.identity

    @classmethod
    def option_names(cls) -> set[str]:
        return {"judge", "comet_model", "device"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> Options | None:
        """Make its settings from those of the judge and of COMET. Give None if neither model is named."""
        of_comet = {name: value for name, value in given.items() if name != "judge"}
        judge = ErrorJudge.configured(given, config) if "judge" in given else None
        xcomet = Comet.configured(of_comet, config) if "comet_model" in given else None
        return cls.Options.model_validate({"judge": judge, "xcomet": xcomet}) if judge or xcomet else None

    @classmethod
    def resumed(cls, options: dict[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
        if not options["judge"]:
            return options
        return options | {"judge": ErrorJudge.resumed(options["judge"], earlier.get("judge") or {})}

    def download(self) -> None:
        for marker in self._markers:
            marker.download()

    def cost(self, segments: Sequence[Segment], texts: Sequence[str]) -> RequestCost:
        return self._judge.cost(segments, texts) if self._judge else RequestCost()

    def score(self, batch: Batch) -> Results:
        """Count the translations in which a model marks an error. One with no verdict is not counted."""
        by_model: list[list[_Marks]] = []
        failures = None
        if self._judge:
            judged = self._judge.score(batch)
            by_model.append([_as_mistranslations(row) for row in judged.evidence or ()])
            failures = judged.failures
        if self._xcomet:
            by_model.append(_marked_by(self._xcomet, batch))
        evidence: list[Evidence] = [{"findings": _joined(marks)} for marks in zip(*by_model, strict=True)]
        # All the evidence is kept, so that a translation with no verdict can be told from a clean one.
        return Results(rate_of_findings(evidence).statistics, evidence, failures)


def _as_mistranslations(judged: Evidence | None) -> _Marks:
    """Give a judge's findings our type. Its own word for each becomes the category."""
    if not judged or judged["findings"] is None:
        return None
    return [each | {"type": "mistranslation", "category": each["type"]} for each in judged["findings"]]


def _marked_by(xcomet: Comet, batch: Batch) -> list[_Marks]:
    """Have XCOMET mark each segment that is a translation."""
    pairs = {
        place: (segment, text)
        for place, (segment, text) in enumerate(batch.pairs)
        if not is_untranslated(segment, batch.outputs[place])
    }
    marked = dict(zip(pairs, xcomet.marked(list(pairs.values())), strict=True))
    return [marked.get(place) for place in range(len(batch.hypotheses))]


def _joined(by_model: Sequence[_Marks]) -> _Marks:
    """Join the models' marks, less those that an earlier model has made. It is clean only if each says so."""
    findings: list[Finding] = []
    for marks in by_model:
        findings += [each for each in marks or () if not any(is_covered(each, earlier) for earlier in findings)]
    return findings[:MOST_FINDINGS] if findings or None not in by_model else None
