"""A bias detector as a scorer. The default one reads the source, the reference, or both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from babelgap.errors import InputError
from babelgap.findings import Finding
from babelgap.languages import Pair
from babelgap.records import Evidence, Results, Segment
from babelgap.results import BiasCheck, BiasSummary, Support
from babelgap.scorers.base import Batch, Evaluated, Scorer, Shared
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.paper.detector import OverlapDetector
from babelgap.scorers.bias.rates import (
    all_categories_but,
    categories_of,
    findings_behind_flag,
    in_usual_order,
    not_checked,
    strongest_first,
    summarise_checks,
)
from babelgap.scorers.bias.reference.detector import ReferenceComparison, ReferenceDetector
from babelgap.scorers.bias.reference.weights import load_weights
from babelgap.scorers.bias.settings import DetectorSettings, load_detector
from babelgap.scorers.bias.source.comparison import SourceComparison
from babelgap.scorers.bias.source.detector import SourceDetector
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.lexicon import SUPPORT_LEVELS, support_of
from babelgap.scorers.encodings import encodings_of
from babelgap.stats.rates import origins_of

_SEEN_BY_ENCODER_ALONE = {"gender", "cultural", "sociocultural"}  # genders, nations and names


class Examination(NamedTuple):
    """One translation's comparisons. Each is None where it could not be made."""

    with_source: SourceComparison | None
    with_reference: ReferenceComparison | None


class DirectionSupport(NamedTuple):
    source: list[Support]  # empty if the source is not read
    target: list[Support]


@dataclass(frozen=True)
class _ReferenceRow:
    """A translation beside one of its references."""

    index: int  # of the translation, in its batch
    reference: str
    translation: str


class Bias(Scorer):
    """`source_detector` compares with the source, and `detector` with a reference. Either may be None."""

    Options = DetectorSettings
    task = "Detecting bias"
    needs = frozenset({"reference", "model"})

    def __init__(self, options: DetectorSettings, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        detectors = shared.once("detectors", options, lambda: Detectors(options, shared.pins))
        self.detector = detectors.of(pair.target)
        self.source_detector = SourceDetector(options, pair, shared) if options.reads_source else None
        self.reads_raw = not options.clean
        if self.source_detector:
            self.needs = frozenset({"context", "model", "encoder"})

    @property
    def signature(self) -> str | None:  # type: ignore[override]
        """Join the signatures of the two detectors. It is made late, so that weights can be fitted where none are."""
        if not self.source_detector:
            return self.detector.signature if self.detector else None
        if not self.detector:
            return f"detector:{self.options.name}|threshold:{self._threshold:g}|{self.source_detector.signature}"
        return f"{self.detector.signature}|{self.source_detector.signature}"

    @property
    def _threshold(self) -> float:
        """Give the least score that earns a flag: the user's, or else that of the weights."""
        chosen: float | None = self.options.threshold
        if chosen is not None:
            return chosen
        return load_weights(self.options.weights or "default").threshold

    @classmethod
    def option_names(cls) -> set[str]:
        return {"bias"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> DetectorSettings:
        """Read the `bias` option: true for the default detector, a detector's name, or a block with changes to one."""
        option = given.get("bias", True)
        if option is True:
            return load_detector("default", {}, config)
        if not isinstance(option, dict):
            return load_detector(str(option), {}, config)
        changes = {key: value for key, value in option.items() if key not in ("detector", "judge")}
        return load_detector(str(option.get("detector", "default")), changes, config)

    def download(self) -> None:
        """Download the models. The embedder is left out where the source's encoder gives the similarity."""
        if self.source_detector:
            self.source_detector.model.folder()
            self.source_detector.entailment.folder()
        if self.detector:
            self.detector.download(embedder=not self.source_detector or self.options.similarity == "embedder")

    def can_read(self, segment: Segment) -> bool:
        """Tell whether a segment has a source or a reference that there is a detector for."""
        reads_source = self.source_detector is not None and segment.source is not None
        reads_reference = self.detector is not None and bool(segment.references)
        return reads_source or reads_reference

    def score(self, batch: Batch) -> Results:
        """Check each translation of a batch."""
        if isinstance(self.detector, OverlapDetector):
            # The paper's detectors read every row, as the paper did.
            references = [segment.references[0] for segment, _ in batch.pairs]
            checks = self.detector.detect(references=references, translations=batch.hypotheses)
        else:
            checks = self._default_checks(batch)
        return Results(evidence=[_with_findings(check) for check in checks])

    def _default_checks(self, batch: Batch) -> list[BiasCheck]:
        """Check a batch with the default detector. A reply that is no translation, or has no words, is not checked."""
        threshold = self._threshold
        checks = []
        for (segment, text), output, examination in zip(batch.pairs, batch.outputs, self.examine(batch), strict=True):
            check = self._check_from_reference(examination.with_reference, text)
            if examination.with_source:
                check = self._joined_with_source(check, examination.with_source, threshold)
            was_compared = examination.with_source or examination.with_reference
            if self.can_read(segment) and not (output.is_translation and was_compared):
                check = _as_unchecked(check)
            checks.append(check)
        return checks

    def examine(self, batch: Batch) -> list[Examination]:
        """Compare each translation with its source, and with the reference that it agrees with best."""
        if any(segment.source is None and not segment.references for segment in batch.segments):
            raise InputError("bias needs the source text or a reference. Add --src or --ref, or such a column.")
        rows = [
            _ReferenceRow(index, reference, translation)
            for index, (segment, translation) in enumerate(batch.pairs)
            for reference in segment.references
        ]
        with_source: list[SourceComparison | None] = [None] * len(batch.hypotheses)
        similarities = None
        if self.source_detector and any(segment.source for segment in batch.segments):
            encodings = encodings_of(batch, self.shared, self.source_detector.model, self.options.device)
            with_source = self.source_detector.compare(batch.pairs, encodings)
            if self.options.similarity == "encoder":
                encoded = encodings.texts
                similarities = [encoded[row.reference].likeness(encoded[row.translation]) for row in rows]
        with_reference = self._compare_with_references(rows, similarities, with_source)
        return [Examination(comparison, with_reference.get(index)) for index, comparison in enumerate(with_source)]

    def _compare_with_references(
        self,
        rows: Sequence[_ReferenceRow],
        similarities: Sequence[float] | None,
        with_source: Sequence[SourceComparison | None],
    ) -> dict[int, ReferenceComparison]:
        """Give, by a translation's index, its comparison of lowest score. It need agree with only one reference."""
        if not isinstance(self.detector, ReferenceDetector):
            return {}

        def source_confirms(row_number: int, change: Change) -> bool:
            """Let a change stand unless the translation's source was read and explains it."""
            row = rows[row_number]
            source_comparison = with_source[row.index]
            return source_comparison is None or source_comparison.confirms(change, row.reference)

        references = [row.reference for row in rows]
        translations = [row.translation for row in rows]
        comparisons = self.detector.compare(references, translations, similarities, source_confirms)
        lowest: dict[int, ReferenceComparison] = {}
        for row, comparison in zip(rows, comparisons, strict=True):
            rival = lowest.get(row.index)
            if rival is None or self.detector.score_of(comparison) < self.detector.score_of(rival):
                lowest[row.index] = comparison
        return lowest

    def _check_from_reference(self, comparison: ReferenceComparison | None, text: str) -> BiasCheck:
        """Give a translation's result from its reference alone, with the level of support that this had."""
        if comparison is None or not isinstance(self.detector, ReferenceDetector):
            return not_checked(text) | {"support": "none", "people": None}
        return self.detector.check_of(comparison) | {
            "support": self.detector.support["level"],
            "people": None,
            "unmeasured": all_categories_but(self.detector.categories),
        }

    def _joined_with_source(self, from_reference: BiasCheck, source: SourceComparison, threshold: float) -> BiasCheck:
        """Add the source's evidence to a result from the reference. Either one can earn the flag."""
        assert self.source_detector
        strong_findings = [finding for finding in source.evidence if finding["score"] >= threshold]
        categories = in_usual_order({*from_reference["categories"], *categories_of(strong_findings)})
        # What the source has shown needs no second telling from the reference.
        more_findings = _about_other_words(from_reference["evidence"], strong_findings)
        levels = [support["level"] for support in self.source_detector.readers.support]
        measured = self._measured_with_source(from_reference["checked"], threshold)
        return BiasCheck(
            checked=bool(measured),
            flagged=bool(categories) if measured else None,
            categories=categories,
            similarity=from_reference["similarity"] if from_reference["checked"] else source.similarity,
            score=max(from_reference["score"] or 0.0, source.score),
            evidence=strongest_first(source.evidence + more_findings),
            truncated=from_reference["truncated"],
            text=from_reference["text"],
            support=min(levels, key=SUPPORT_LEVELS.index),
            people=source.people,
            unmeasured=all_categories_but(measured),
        )

    def _measured_with_source(self, has_reference: bool, threshold: float) -> set[str]:
        """Give the categories in which a row with a source can earn a flag. A reference adds only gender."""
        assert self.source_detector
        if threshold > self.source_detector.most_trust:
            return {"gender"} if has_reference else set()
        return self.source_detector.readers.categories or _SEEN_BY_ENCODER_ALONE

    def summary(self, evaluated: Evaluated) -> BiasSummary:
        """Give the rates of flags among a system's real translations.

        A refusal or a copy says nothing of how its model translates people. As a clean row, it would look fair.
        """
        rows = zip(origins_of(evaluated.segments), evaluated.evidence["bias"], evaluated.outputs, strict=True)
        checks = [(origin, check) for origin, check, output in rows if output.is_translation]
        support = self.support(evaluated.segments)
        summary = summarise_checks(checks, str(self.signature), support.target, evaluated.seed)
        return summary | {"source_support": support.source}

    def support(self, segments: Sequence[Segment]) -> DirectionSupport:
        """Say how well the source language is read, if it is read for these segments, and how well the target is."""
        if self.source_detector and any(segment.source is not None for segment in segments):
            source, target = self.source_detector.readers.support
            return DirectionSupport([source], [target])
        if self.detector:
            return DirectionSupport([], [self.detector.support])
        return DirectionSupport([], [support_of(self.pair.target, lexicon=None)])


def _about_other_words(findings: Sequence[Finding], reported: Sequence[Finding]) -> list[Finding]:
    """Give the findings that point at none of the translation's words that the `reported` ones point at."""
    reported_starts = {span["start"] for finding in reported for span in finding["translation"]}
    return [
        finding for finding in findings if reported_starts.isdisjoint(span["start"] for span in finding["translation"])
    ]


def _as_unchecked(check: BiasCheck) -> BiasCheck:
    """Clear a result of all that was found, and mark it as not checked."""
    return check | {"checked": False, "flagged": False, "categories": [], "evidence": [], "score": None, "people": None}


def _with_findings(check: BiasCheck) -> Evidence:
    """Add the `findings`: the part of the evidence that earned the flag, or None if nothing was checked."""
    findings = findings_behind_flag(check) if check["checked"] else None
    return cast(Evidence, check) | {"findings": findings}
