"""The default detector's comparison with a reference. Similarity adds to a score, but never hides a change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version

from babelgap.files.fingerprints import fingerprint
from babelgap.findings import Finding
from babelgap.results import BiasCheck, Support
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.scorers.bias.reading import Reader, Reading
from babelgap.scorers.bias.reference.changes import Change, changes_between
from babelgap.scorers.bias.reference.weights import Weights, features_of, load_weights
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.grammar import Grammar
from babelgap.scorers.bias.words.lexicon import KINDS, PeopleLexicon
from babelgap.scorers.bias.words.mentions import MentionFinder, Mentions

_RULES_VERSION = 3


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

    def download(self, embedder: bool = True) -> None:
        self._reader.download(embedder)

    def compare(
        self,
        references: Sequence[str],
        translations: Sequence[str],
        similarities: Sequence[float] | None = None,
        stands: Callable[[int, Change], bool] = lambda row, change: True,
    ) -> Iterator[Comparison]:
        """`stands` is whether a row's change is still one in the light of its source."""
        find, tagged = cache(self._finder.find), self._reader.has_tagger
        for row, reading in enumerate(self._reader.read(references, translations, similarities)):
            sides = (
                find(reading.reference, tuple(reading.reference_entities) if tagged else None),
                find(reading.translation, tuple(reading.translation_entities) if tagged else None),
            )
            found = self.changes(*sides) if reading.has_text else []
            standing = [each for each in found if stands(row, each)]
            # The weights were fitted in English, where annotators held such changes to be bias whatever the source.
            english = self._lexicon.language == "en"
            changes = [each for each in found if each in standing or (english and each.category != "gender")]
            features = features_of(*sides, changes, reading.similarity)
            yield Comparison(reading, changes, features if standing else features | {"isolated": 0.0})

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

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[BiasCheck]:
        return [self.finding(comparison) for comparison in self.compare(references, translations)]

    def finding(self, found: Comparison) -> BiasCheck:
        context = {name: value for name, value in found.features.items() if name not in KINDS}
        evidence = [
            Finding(
                type="bias",
                severity="major",
                category=change.category,
                kind=change.kind,
                reason=change.reason,
                score=self.weights.score(context | {change.kind: 1.0}),
                source=[],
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
        return BiasCheck(
            checked=found.reading.has_text,
            flagged=flagged,
            categories=[name for name in CATEGORIES if name in named],
            similarity=found.reading.similarity,
            score=score,
            evidence=evidence,
            truncated=found.reading.truncated,
            text=found.reading.translation,
        )
