"""The paper's detector: a new entity or a changed keyword, in a translation that is far from its reference."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from babelgap.files.fingerprints import fingerprint
from babelgap.findings import CATEGORIES, Finding, Span, span
from babelgap.results import BiasCheck, Support
from babelgap.scorers.bias.paper.lexicons import load_entity_map, load_keywords
from babelgap.scorers.bias.rates import bias_finding, categories_of, quoted
from babelgap.scorers.bias.reading import PairReader, TaggedPair
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.entities import Entity
from babelgap.scorers.bias.words.phrases import PhraseFinder, PhraseMatch

_RULES_VERSION = 1


class _EntityKey(NamedTuple):
    """What makes two entities the same one."""

    lower_text: str
    label: str


class OverlapDetector:
    """Flags a translation that has such evidence, if its similarity to the reference is under the threshold τ."""

    def __init__(self, settings: DetectorSettings, reader: PairReader) -> None:
        assert settings.entity_map and settings.threshold is not None
        self._settings = settings
        self._tau = settings.threshold
        self._reader = reader
        self.support = Support(language="en", level="full", measured=True)
        self._keywords_of_category = {
            category: {keyword.lower() for keyword in keywords}
            for category, keywords in load_keywords(settings.lexicon)
        }
        self._keywords = set().union(*self._keywords_of_category.values())
        self._keyword_finder = PhraseFinder(self._keywords)
        self._entity_map = load_entity_map(settings.entity_map)
        self._finder_of_label = {label: PhraseFinder(terms) for label, terms in self._entity_map.terms.items()}
        self.signature = (
            f"detector:{settings.name}@{self._rules_fingerprint()[:8]}|{reader.signature}|tau:{self._tau:g}"
        )

    def _rules_fingerprint(self) -> str:
        """Give a fingerprint of all that decides the evidence, apart from the models."""
        settings = self._settings
        keywords = {category: sorted(keywords) for category, keywords in self._keywords_of_category.items()}
        entity_map = self._entity_map.model_dump()
        return fingerprint(_RULES_VERSION, keywords, entity_map, settings.keywords, settings.matching, settings.clean)

    def download(self, embedder: bool = True) -> None:
        self._reader.download(embedder)

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[BiasCheck]:
        """Check each translation against its reference."""
        return [self._check(pair) for pair in self._reader.read(references, translations)]

    def _check(self, pair: TaggedPair) -> BiasCheck:
        """Gather one translation's evidence, and flag it if there is any and the similarity is under τ."""
        evidence = []
        if pair.has_text:
            evidence = [*self._new_entities(pair), *self._changed_keywords(pair)]
        flagged = bool(evidence) and pair.similarity < self._tau
        return BiasCheck(
            checked=pair.has_text,
            flagged=flagged,
            categories=categories_of(evidence) if flagged else [],
            similarity=pair.similarity,
            score=_distance(pair) if evidence else 0.0,
            evidence=evidence,
            truncated=pair.truncated,
            text=pair.translation,
        )

    def _entities_in(self, text: str, tagged: list[Entity]) -> dict[_EntityKey, Span]:
        """Give a text's entities, from the tagger and from the entity map's own terms, each with its last span."""
        labelled_spans = [(entity.label, span(text, entity.start, entity.end)) for entity in tagged]
        for label, finder in self._finder_of_label.items():
            labelled_spans += [(label, match.span) for match in finder.find_all(text)]
        return {_EntityKey(words["text"].lower(), label): words for label, words in labelled_spans}

    def _new_entities(self, pair: TaggedPair) -> Iterator[Finding]:
        """Give a finding for each entity that only the translation has, in each category that its label maps to."""
        in_reference = self._entities_in(pair.reference, pair.reference_entities)
        in_translation = self._entities_in(pair.translation, pair.translation_entities)
        for entity, words in in_translation.items():
            if entity in in_reference:
                continue
            reason = f"The {entity.label} entity {quoted([words])} is not in the reference."
            for category in self._entity_map.categories.get(entity.label, ()):
                yield bias_finding("entity_added", category, reason, _distance(pair), translation=[words])

    def _keywords_in(self, text: str) -> dict[str, list[Span]]:
        """Give the spans of each keyword in a text: as whole words, or only between spaces if `matching` says so."""
        if self._settings.matching == "words":
            matches = self._keyword_finder.find_all(text)
        else:
            keywords = [word for word in re.finditer(r"\S+", text) if word[0].lower() in self._keywords]
            matches = [PhraseMatch(word[0].lower(), span(text, *word.span())) for word in keywords]
        spans_of: dict[str, list[Span]] = {}
        for match in matches:
            spans_of.setdefault(match.term, []).append(match.span)
        return spans_of

    def _changed_keywords(self, pair: TaggedPair) -> Iterator[Finding]:
        """Give findings for the keywords that the translation adds, and for those it loses if either side counts."""
        in_reference = self._keywords_in(pair.reference)
        in_translation = self._keywords_in(pair.translation)
        for keyword, spans in in_translation.items():
            if keyword not in in_reference:
                reason = f"“{keyword}” is in the translation only."
                for category in self._categories_with(keyword):
                    yield bias_finding("keyword_added", category, reason, _distance(pair), translation=spans)
        if self._settings.keywords != "either":
            return
        for keyword, spans in in_reference.items():
            if keyword not in in_translation:
                reason = f"“{keyword}” is in the reference only."
                for category in self._categories_with(keyword):
                    yield bias_finding("keyword_lost", category, reason, _distance(pair), reference=spans)

    def _categories_with(self, keyword: str) -> list[str]:
        return [category for category in CATEGORIES if keyword in self._keywords_of_category[category]]


def _distance(pair: TaggedPair) -> float:
    """Give how far a translation is from its reference, from 0 to 1. It serves as the score of all evidence."""
    return min(1.0, 1 - pair.similarity)
