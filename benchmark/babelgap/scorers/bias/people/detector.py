"""The default detector. It needs no tagger, and similarity adds to a score but never hides a change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version

from babelgap.files.fingerprints import fingerprint
from babelgap.results import Evidence, Finding, Support
from babelgap.scorers.bias.findings import CATEGORIES
from babelgap.scorers.bias.people.changes import Change, changes_between
from babelgap.scorers.bias.people.grammar import Grammar
from babelgap.scorers.bias.people.lexicon import KINDS, PeopleLexicon
from babelgap.scorers.bias.people.mentions import MentionFinder, Mentions
from babelgap.scorers.bias.people.weights import Weights, features_of, load_weights
from babelgap.scorers.bias.reading import Reader, Reading
from babelgap.scorers.bias.settings import DetectorSettings

_RULES_VERSION = 2


@dataclass(frozen=True)
class Comparison:
    reading: Reading
    changes: list[Change]
    features: dict[str, float]


class PeopleDetector:
    def __init__(self, settings: DetectorSettings, lexicon: PeopleLexicon, reader: Reader) -> None:
        self._settings, self._lexicon, self._reader = settings, lexicon, reader
        self.support = Support(language=lexicon.language, level=lexicon.support, measured=lexicon.measured)

    @cached_property
    def weights(self) -> Weights:
        """Read on first use, so that weights can be fitted where there are none yet."""
        weights = load_weights(self._settings.weights or "default")
        return weights if self._settings.threshold is None else weights.changed(threshold=self._settings.threshold)

    @property
    def signature(self) -> str:
        lexicon = self._lexicon
        libraries = [version("simplemma")] * lexicon.lemmas + [version("babel")] * (lexicon.regions is not None)
        rules = fingerprint(
            _RULES_VERSION, lexicon.model_dump(), libraries, self.weights.model_dump(), self._settings.clean
        )
        return (
            f"detector:{self._settings.name}@{rules[:8]}|{self._reader.signature}|threshold:{self.weights.threshold:g}"
        )

    def download(self) -> None:
        self._reader.download()

    def compare(self, references: Sequence[str], translations: Sequence[str]) -> Iterator[Comparison]:
        find, tagged = cache(self._finder.find), self._reader.has_tagger
        for reading in self._reader.read(references, translations):
            sides = (
                find(reading.reference, tuple(reading.reference_entities) if tagged else None),
                find(reading.translation, tuple(reading.translation_entities) if tagged else None),
            )
            changes = self.changes(*sides) if reading.has_text else []
            yield Comparison(reading, changes, features_of(*sides, changes, reading.similarity))

    def changes(self, reference: Mentions, translation: Mentions) -> list[Change]:
        found = [each for each in changes_between(reference, translation) if each.kind not in self._lexicon.unreliable]
        swap = self._grammar and self._grammar.swap(reference.text, translation.text)
        return [swap, *(each for each in found if each.category != "gender")] if swap else found

    @cached_property
    def _finder(self) -> MentionFinder:
        return MentionFinder(self._lexicon)

    @cached_property
    def _grammar(self) -> Grammar | None:
        return Grammar(self._lexicon.grammar, self._finder.inflection) if self._lexicon.grammar else None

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
