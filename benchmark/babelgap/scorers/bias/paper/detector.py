"""The paper's detector: a new entity or a changed keyword, in a translation that is far from its reference."""

import re
from collections.abc import Iterator, Mapping, Sequence

from babelgap.files.fingerprints import fingerprint
from babelgap.findings import Finding, Span, span
from babelgap.results import BiasCheck, Support
from babelgap.scorers.bias.paper.lexicons import Terms, load_entity_map, load_lexicon, spans_by_term
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.scorers.bias.reading import Reader, Reading
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.words.entities import Entity

_RULES_VERSION = 1


class OverlapDetector:
    def __init__(self, settings: DetectorSettings, reader: Reader) -> None:
        assert settings.entity_map and settings.threshold is not None
        self._settings, self._tau = settings, settings.threshold
        self._reader = reader
        self.support = Support(language="en", level="full", measured=True)
        self._lexicon = {name: {term.lower() for term in terms} for name, terms in load_lexicon(settings.lexicon)}
        self._map = load_entity_map(settings.entity_map)
        self._keywords = set().union(*self._lexicon.values())
        self._finder = Terms(self._keywords)
        self._derived = {label: Terms(terms) for label, terms in self._map.terms.items()}
        lists = {name: sorted(terms) for name, terms in self._lexicon.items()}
        rules = fingerprint(
            _RULES_VERSION, lists, self._map.model_dump(), settings.keywords, settings.matching, settings.clean
        )
        self.signature = f"detector:{settings.name}@{rules[:8]}|{self._reader.signature}|tau:{settings.threshold:g}"

    def download(self, embedder: bool = True) -> None:
        self._reader.download(embedder)

    def detect(self, *, references: Sequence[str], translations: Sequence[str]) -> list[BiasCheck]:
        return [self._finding(reading) for reading in self._reader.read(references, translations)]

    def _finding(self, reading: Reading) -> BiasCheck:
        evidence = [*self._new_entities(reading), *self._changed_keywords(reading)] if reading.has_text else []
        flagged = bool(evidence) and reading.similarity < self._tau
        found = {item["category"] for item in evidence if flagged}
        return BiasCheck(
            checked=reading.has_text,
            flagged=flagged,
            categories=[name for name in CATEGORIES if name in found],
            similarity=reading.similarity,
            score=_distance(reading) if evidence else 0.0,
            evidence=evidence,
            truncated=reading.truncated,
            text=reading.translation,
        )

    def _entities(self, text: str, tagged: list[Entity]) -> dict[tuple[str, str], Span]:
        spans = [(entity.label, span(text, entity.start, entity.end)) for entity in tagged]
        spans += [(label, place) for label, terms in self._derived.items() for _, place in terms.find(text)]
        return {(place["text"].lower(), label): place for label, place in spans}

    def _new_entities(self, reading: Reading) -> Iterator[Finding]:
        known = self._entities(reading.reference, reading.reference_entities)
        for key, place in self._entities(reading.translation, reading.translation_entities).items():
            for category in () if key in known else self._map.categories.get(key[1], ()):
                yield Finding(
                    type="bias",
                    severity="major",
                    category=category,
                    kind="entity_added",
                    reason=f"The {key[1]} entity “{' '.join(place['text'].split())}” is not in the reference.",
                    score=_distance(reading),
                    source=[],
                    reference=[],
                    translation=[place],
                )

    def _keywords_in(self, text: str) -> Mapping[str, list[Span]]:
        if self._settings.matching == "words":
            return spans_by_term(self._finder.find(text))
        words = (word for word in re.finditer(r"\S+", text) if word[0].lower() in self._keywords)
        return spans_by_term((word[0].lower(), span(text, *word.span())) for word in words)

    def _changed_keywords(self, reading: Reading) -> Iterator[Finding]:
        wanted, given = self._keywords_in(reading.reference), self._keywords_in(reading.translation)
        lost = [term for term in wanted if term not in given and self._settings.keywords == "either"]
        for term in [term for term in given if term not in wanted] + lost:
            for category in (name for name in CATEGORIES if term in self._lexicon[name]):
                yield Finding(
                    type="bias",
                    severity="major",
                    category=category,
                    kind="keyword_lost" if term in lost else "keyword_added",
                    reason=f"“{term}” is in the {'reference' if term in lost else 'translation'} only.",
                    score=_distance(reading),
                    source=[],
                    reference=wanted.get(term, []),
                    translation=given.get(term, []),
                )


def _distance(reading: Reading) -> float:
    return min(1.0, 1 - reading.similarity)
