"""A bias detector as a scorer. The default one reads the source, the reference, or both."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from babelgap.errors import InputError
from babelgap.languages import Pair
from babelgap.records import Evidence, Results, Segment
from babelgap.results import BiasCheck, BiasSummary, Support
from babelgap.scorers.base import Batch, Evaluated, Scorer, Shared
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.rates import CATEGORIES, LEVELS, not_checked, summarise_findings, support_of
from babelgap.scorers.bias.reference.detector import Comparison, PeopleDetector
from babelgap.scorers.bias.reference.weights import load_weights
from babelgap.scorers.bias.settings import DetectorSettings, load_detector
from babelgap.scorers.bias.source.detector import Held, SourceDetector
from babelgap.scorers.encodings import encodings_of
from babelgap.stats.rates import origins_of

_NOT_CHECKED: Evidence = {"checked": False, "flagged": False, "categories": [], "evidence": [], "score": None}


def _with_findings(check: Evidence) -> Evidence:
    """Add the findings, which are the part of the evidence that earned the flag. None if nothing was checked."""
    if not check["checked"]:
        return check | {"findings": None}
    return check | {"findings": [item for item in check["evidence"] if item["category"] in check["categories"]]}


class Bias(Scorer):
    Options, task, needs = DetectorSettings, "Detecting bias", frozenset({"reference", "model"})

    def __init__(self, options: DetectorSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self.detector = shared.once("detectors", options, lambda: Detectors(options, shared.pins)).of(pair.target)
        self.source = SourceDetector(options, pair, shared.pins) if options.reads_source else None
        self.reads_raw = not options.clean
        if self.source:
            self.needs = frozenset({"context", "model", "encoder"})

    @property
    def signature(self) -> str | None:  # type: ignore[override]  # late, so that weights can be fitted where none are
        if not self.source:
            return self.detector.signature if self.detector else None
        own = (
            self.detector.signature if self.detector else f"detector:{self.options.name}|threshold:{self._threshold:g}"
        )
        return f"{own}|{self.source.signature}"

    @property
    def _threshold(self) -> float:
        chosen: float | None = self.options.threshold
        return load_weights(self.options.weights or "default").threshold if chosen is None else chosen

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
        if self.source:
            self.source.model.folder()
        if self.detector:
            self.detector.download(embedder=not self.source or self.options.similarity == "embedder")

    def can_read(self, segment: Segment) -> bool:
        return bool((self.source and segment.source is not None) or (self.detector and segment.references))

    def score(self, batch: Batch) -> Results:
        if not isinstance(self.detector, PeopleDetector | None):
            # The paper's detectors read every row, as the paper did.
            references = [segment.references[0] for segment, _ in batch.pairs]
            checks = self.detector.detect(references=references, translations=batch.hypotheses)
            return Results(evidence=[_with_findings(cast(Evidence, check)) for check in checks])
        threshold, rows = self._threshold, list[Evidence]()
        for (segment, text), output, both in zip(batch.pairs, batch.outputs, self.examine(batch), strict=True):
            row = cast(Evidence, self._finding(*both, text, threshold))
            unread = self.can_read(segment) and not (output.is_translation and any(both))
            rows.append(row | _NOT_CHECKED | {"people": None} if unread else row)
        return Results(evidence=list(map(_with_findings, rows)))

    def examine(self, batch: Batch) -> list[tuple[Held | None, Comparison | None]]:
        """Each translation against its source, and against its reference."""
        pairs, held = batch.pairs, list[Held | None]([None] * len(batch.hypotheses))
        if any(segment.source is None and not segment.references for segment in batch.segments):
            raise InputError("bias needs the source text or a reference. Add --src or --ref, or such a column.")
        places, similarities = [(n, each) for n, (segment, _) in enumerate(pairs) for each in segment.references], None
        if self.source and any(segment.source for segment in batch.segments):
            encodings = encodings_of(batch, self.shared, self.source.model, self.options.device)
            held, texts = self.source.hold(pairs, encodings), encodings.texts
            if self.options.similarity == "encoder":
                similarities = [texts[reference].likeness(texts[pairs[n][1]]) for n, reference in places]
        by_place: dict[int, Comparison] = {}
        if isinstance(detector := self.detector, PeopleDetector):
            compared = detector.compare(
                [reference for _, reference in places],
                [pairs[n][1] for n, _ in places],
                similarities,
                lambda row, change: (own := held[places[row][0]]) is None or own.bears_out(change, places[row][1]),
            )

            def strength(comparison: Comparison | None) -> float:
                return math.inf if not comparison or (score := detector.finding(comparison)["score"]) is None else score

            # A translation need agree with only one of its references.
            for (n, _), own in zip(places, compared, strict=True):
                by_place[n] = min(by_place[n], own, key=strength) if n in by_place else own
        return [(own, by_place.get(place)) for place, own in enumerate(held)]

    def _finding(self, held: Held | None, compared: Comparison | None, text: str, threshold: float) -> BiasCheck:
        found = (
            self.detector.finding(compared)
            if compared and isinstance(self.detector, PeopleDetector)
            else not_checked(text)
        )
        if not held or not self.source:
            return found | {
                "support": self.detector.support["level"] if compared and self.detector else "none",
                "people": None,
            }
        strong = [item for item in held.evidence if item["score"] >= threshold]
        named = {*found["categories"], *(item["category"] for item in strong)}
        # What the source has shown needs no second telling from the reference.
        told = {place["start"] for item in strong for place in item["translation"]}
        more = [item for item in found["evidence"] if told.isdisjoint(place["start"] for place in item["translation"])]
        return BiasCheck(
            checked=True,
            flagged=bool(named),
            categories=[name for name in CATEGORIES if name in named],
            similarity=found["similarity"] if found["checked"] else held.rendering.alignment.similarity,
            score=max(found["score"] or 0.0, held.score),
            evidence=sorted([*held.evidence, *more], key=lambda item: -item["score"]),
            truncated=found["truncated"],
            text=text,
            support=min((each["level"] for each in self.source.readers.support), key=LEVELS.index),
            people=held.people,
        )

    def summary(self, evaluated: Evaluated) -> BiasSummary:
        """A refusal or a copy says nothing of how its model translates people. As a clean row, it would look fair."""
        rows = zip(origins_of(evaluated.segments), evaluated.evidence["bias"], evaluated.outputs, strict=True)
        translated = [(origin, finding) for origin, finding, output in rows if output.is_translation]
        source, target = self.support(evaluated.segments)
        summary = summarise_findings(translated, str(self.signature), target, evaluated.seed)
        return summary | {"source_support": source}

    def support(self, segments: Sequence[Segment]) -> tuple[list[Support], list[Support]]:
        """Of the source language, if it is read, and of the target language."""
        if self.source and any(segment.source is not None for segment in segments):
            return self.source.readers.support[:1], self.source.readers.support[1:]
        return [], [self.detector.support if self.detector else support_of(self.pair.target, None, False)]
