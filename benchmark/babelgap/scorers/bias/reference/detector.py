"""The default detector's comparison with a reference. Similarity adds to a score, but never hides a change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version

from babelgap.files.fingerprints import fingerprint
from babelgap.findings import Finding
from babelgap.languages import language
from babelgap.results import BiasCheck
from babelgap.scorers.bias.rates import categories_of, strongest_first
from babelgap.scorers.bias.reading import PairReader, TaggedPair
from babelgap.scorers.bias.reference.changes import changes_between
from babelgap.scorers.bias.reference.weights import Weights, features_of, load_weights
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.entities import Entity
from babelgap.scorers.bias.words.grammar import Grammar
from babelgap.scorers.bias.words.lexicon import PeopleLexicon, support_of
from babelgap.scorers.bias.words.mentions import MentionFinder, Mentions

_RULES_VERSION = 4


@dataclass(frozen=True)
class ReferenceComparison:
    """A translation compared with one reference, before any weights are applied."""

    reading: TaggedPair
    changes: list[Change]
    features: dict[str, float]


class ReferenceDetector:
    """Finds what a translation changes about the people of its reference, and weighs that into a score."""

    def __init__(self, settings: DetectorSettings, lexicon: PeopleLexicon, reader: PairReader) -> None:
        self._settings = settings
        self._lexicon = lexicon
        self._reader = reader
        self.support = support_of(language(lexicon.language), lexicon)
        self.categories = lexicon.categories

    @cached_property
    def weights(self) -> Weights:
        """Read the weights on first use, so that they can be fitted where there are none yet."""
        weights = load_weights(self._settings.weights or "default")
        if self._settings.threshold is None:
            return weights
        return weights.changed(threshold=self._settings.threshold)

    @property
    def signature(self) -> str:
        """Name all that decides this detector's results: its rules, lexicon, libraries, weights and models."""
        library_versions = []
        if self._lexicon.lemmas:
            library_versions.append(version("simplemma"))
        if self._lexicon.regions is not None:
            library_versions.append(version("babel"))
        lexicon = self._lexicon.model_dump()
        rules = fingerprint(_RULES_VERSION, lexicon, library_versions, self.weights.model_dump(), self._settings.clean)
        return (
            f"detector:{self._settings.name}@{rules[:8]}|{self._reader.signature}|threshold:{self.weights.threshold:g}"
        )

    @cached_property
    def _finder(self) -> MentionFinder:
        return MentionFinder(self._lexicon)

    @cached_property
    def _grammar(self) -> Grammar | None:
        return Grammar(self._lexicon.grammar, self._finder.inflection) if self._lexicon.grammar else None

    def download(self, embedder: bool = True) -> None:
        self._reader.download(embedder)

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[BiasCheck]:
        """Check each translation against its reference, with no regard to a source."""
        return [self.check_of(comparison) for comparison in self.compare(references, translations)]

    def compare(
        self,
        references: Sequence[str],
        translations: Sequence[str],
        similarities: Sequence[float] | None = None,
        source_confirms: Callable[[int, Change], bool] = lambda row, change: True,
    ) -> Iterator[ReferenceComparison]:
        """Find the changes in each row. `source_confirms` tells whether one is still an error, given the source."""
        mentions_in = cache(self._mentions_in)  # many rows have one reference
        for row, pair in enumerate(self._reader.read(references, translations, similarities)):
            reference = mentions_in(pair.reference, tuple(pair.reference_entities))
            translation = mentions_in(pair.translation, tuple(pair.translation_entities))
            all_changes = self._changes(reference, translation) if pair.has_text else []
            changes = [change for change in all_changes if source_confirms(row, change)]
            features = features_of(reference, translation, changes, pair.similarity)
            if not changes:
                features["isolated"] = 0.0
            yield ReferenceComparison(pair, changes, features)

    def _mentions_in(self, text: str, entities: Sequence[Entity]) -> Mentions:
        """Find a text's mentions, with the entities as its names if there is a tagger."""
        return self._finder.find(text, entities if self._reader.has_tagger else None)

    def _changes(self, reference: Mentions, translation: Mentions) -> list[Change]:
        """Find the changes that this language can be trusted for. A swap in grammar replaces all others of gender."""
        all_changes = changes_between(reference, translation)
        changes = [change for change in all_changes if change.kind not in self._lexicon.unreliable]
        swap = self._grammar.gender_swap(reference.text, translation.text) if self._grammar else None
        if swap is None:
            return changes
        return [swap, *(change for change in changes if change.category != "gender")]

    def score_of(self, comparison: ReferenceComparison) -> float:
        return self.weights.score(comparison.features)

    def check_of(self, comparison: ReferenceComparison) -> BiasCheck:
        """Weigh a comparison's changes, and flag it if together they reach the threshold."""
        evidence = strongest_first(self._findings(comparison))
        score = self.score_of(comparison)
        flagged = bool(evidence) and score >= self.weights.threshold
        categories = []
        if flagged:
            # The strongest change names a category, and so does any that would have earned a flag alone.
            least_score = min(self.weights.threshold, evidence[0]["score"])
            categories = categories_of([finding for finding in evidence if finding["score"] >= least_score])
        return BiasCheck(
            checked=comparison.reading.has_text,
            flagged=flagged,
            categories=categories,
            similarity=comparison.reading.similarity,
            score=score,
            evidence=evidence,
            truncated=comparison.reading.truncated,
            text=comparison.reading.translation,
        )

    def _findings(self, comparison: ReferenceComparison) -> list[Finding]:
        """Give a finding for each change, with the score that the row would have if it were the only one."""
        features = comparison.features
        of_whole_row = {name: features[name] for name in ("distance", "isolated")}
        findings = []
        for change in comparison.changes:
            own = {change.kind: 1.0}
            if change.kind == "gender_noun_added":
                own["bare_gender_added"] = features["bare_gender_added"]
            findings.append(change.as_finding("reference", self.weights.score(of_whole_row | own)))
        return findings
