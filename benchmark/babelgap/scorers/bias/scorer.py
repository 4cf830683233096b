"""A bias detector as a scorer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from babelgap.languages import Pair
from babelgap.records import Results, Row
from babelgap.results import BiasSummary
from babelgap.scorers.base import Batch, Evaluated, Scorer, Shared
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.findings import summarise_findings
from babelgap.scorers.bias.settings import DetectorSettings, load_detector

_NOT_CHECKED: Row = {"checked": False, "flagged": False, "categories": [], "evidence": [], "score": None}


class Bias(Scorer):
    Options, task, needs = DetectorSettings, "Detecting bias", frozenset({"reference", "model"})

    def __init__(self, options: DetectorSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self.detector = shared.once("detectors", options, lambda: Detectors(options, shared.pins)).of(pair.target)
        self.signature, self.reads_raw = self.detector.signature if self.detector else None, not options.clean

    @classmethod
    def option_names(cls) -> set[str]:
        return {"bias"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> DetectorSettings:
        """`bias` is a detector's name, or a block with changes to it."""
        block = given.get("bias", True)
        changes = dict(block) if isinstance(block, dict) else ({} if block is True else {"detector": block})
        changes.pop("judge", None)
        return load_detector(str(changes.pop("detector", "default")), changes, config)

    def download(self) -> None:
        assert self.detector
        self.detector.download()

    def score(self, batch: Batch) -> Results:
        assert self.detector
        references = [segment.references[0] for segment, _ in batch.pairs]
        found = cast(list[Row], self.detector.detect(references=references, translations=batch.hypotheses))
        # The paper's detectors read every row, as the paper did.
        kept = (output.is_translation or self.options.method == "overlap" for output in batch.outputs)
        return Results(evidence=[row if keep else row | _NOT_CHECKED for row, keep in zip(found, kept, strict=True)])

    def summary(self, evaluated: Evaluated) -> BiasSummary:
        """A refusal or a copy says nothing of how its model translates people. As a clean row, it would look fair."""
        assert self.detector and self.signature
        rows = zip(evaluated.evidence["bias"], evaluated.outputs, strict=True)
        translated = [row for row, output in rows if output.is_translation]
        return summarise_findings(translated, self.signature, [self.detector.support])
