"""The default detector. It needs no tagger, and similarity adds to a score but never hides a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from babelgap.bias.findings import CATEGORIES
from babelgap.bias.people.changes import KINDS, Change, changes_between
from babelgap.bias.people.mentions import MentionFinder, load_people_lexicon
from babelgap.bias.people.weights import Weights, features_of, load_weights
from babelgap.bias.reading import Reader, Reading
from babelgap.bias.settings import DetectorSettings
from babelgap.engines.hub import Pins
from babelgap.files.fingerprints import fingerprint
from babelgap.results import Evidence, Finding

_RULES_VERSION = 1


@dataclass(frozen=True)
class Comparison:
    reading: Reading
    changes: list[Change]
    features: dict[str, float]


class PeopleDetector:
    def __init__(self, settings: DetectorSettings, pins: Pins) -> None:
        self._settings = settings
        self._reader = Reader(settings, pins)
        self._lexicon = load_people_lexicon(settings.lexicon)
        self._finder = MentionFinder(self._lexicon)

    @cached_property
    def weights(self) -> Weights:
        """Read on first use, so that weights can be fitted where there are none yet."""
        weights = load_weights(self._settings.weights or "default")
        return weights if self._settings.threshold is None else weights.changed(threshold=self._settings.threshold)

    @property
    def signature(self) -> str:
        rules = fingerprint(_RULES_VERSION, self._lexicon.model_dump(), self.weights.model_dump(), self._settings.clean)
        return (
            f"detector:{self._settings.name}@{rules[:8]}|{self._reader.signature}|threshold:{self.weights.threshold:g}"
        )

    def download(self) -> None:
        self._reader.download()

    def compare(self, references: Sequence[str], translations: Sequence[str]) -> Iterator[Comparison]:
        find = cache(self._finder.find)
        for reading in self._reader.read(references, translations):
            sides = find(reading.reference), find(reading.translation)
            changes = changes_between(*sides) if reading.has_text else []
            yield Comparison(reading, changes, features_of(*sides, changes, reading.similarity))

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[Finding]:
        return [self._finding(comparison) for comparison in self.compare(references, translations)]

    def _finding(self, found: Comparison) -> Finding:
        context = {name: value for name, value in found.features.items() if name not in KINDS}
        evidence = [
            Evidence(
                category=change.category,
                kind=change.kind,
                reason=change.reason,
                score=self.weights.score(context | {change.kind: 1.0}),
                reference=change.reference,
                translation=change.translation,
            )
            for change in found.changes
        ]
        evidence.sort(key=lambda item: -item["score"])
        score = self.weights.score(found.features)
        flagged = bool(evidence) and score >= self.weights.threshold
        # The strongest change names a category, and so does any that would have earned a flag alone.
        enough = min(self.weights.threshold, evidence[0]["score"]) if flagged else 2
        named = {item["category"] for item in evidence if item["score"] >= enough}
        return Finding(
            checked=found.reading.has_text,
            flagged=flagged,
            categories=[name for name in CATEGORIES if name in named],
            similarity=found.reading.similarity,
            score=score,
            evidence=evidence,
            truncated=found.reading.truncated,
            text=found.reading.translation,
        )
