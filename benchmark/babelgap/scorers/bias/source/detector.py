"""The default detector where there is a source. A reference, if there is one too, is more evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.engines.hub import Pins
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Pair, language
from babelgap.records import Segment
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.source.claims import GenderClaim, trust_table
from babelgap.scorers.bias.source.comparison import SourceComparison
from babelgap.scorers.bias.source.discourse import Discourse
from babelgap.scorers.bias.source.group_index import GroupIndex
from babelgap.scorers.bias.source.identities import IdentityMatcher
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.source.readers import PersonReaders
from babelgap.scorers.bias.source.reference_claims import with_reference_claims
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.encodings import Encodings


@dataclass(frozen=True)
class _AnalysedSegment:
    """What is known of a segment before any translation of it is read."""

    source: AnalysedText
    claims: list[GenderClaim]
    earlier_names: set[str]  # of the people in its document or its context


@dataclass(frozen=True)
class _AlignedTranslation:
    segment: _AnalysedSegment
    persons: PersonAlignment
    identities: IdentityMatcher


class SourceDetector:
    """Compares the translations of one direction with their sources, and remembers what each document has said."""

    def __init__(self, settings: DetectorSettings, pair: Pair, pins: Pins) -> None:
        assert settings.encoder
        self.model = pins.model(settings.encoder)
        self._english_lexicon = load_people_lexicon(settings.lexicon, language("en"))
        self.readers = PersonReaders(pair, settings.lexicon, settings.encoder, settings.word_facts)
        english_terms = self._english_lexicon.model_dump() if self._english_lexicon else None
        rules = fingerprint(self.readers.digest, english_terms, trust_table())
        self.signature = f"encoder:{self.model}|rules:{rules[:8]}"
        self._discourse_of_document: dict[str, Discourse] = {}
        self._group_index: GroupIndex | None = None

    def compare(self, pairs: Sequence[tuple[Segment, str]], encodings: Encodings) -> list[SourceComparison | None]:
        """Compare each translation with its segment's source. One gives None if either text has no words.

        The segments of a document must come in order, over any number of calls.
        """
        # A segment is read once however many translations it has, since reading it moves its document on.
        segments = {id(segment): segment for segment, _ in pairs}
        encodings.add(text for segment in segments.values() for text in (segment.surroundings, *segment.references))
        analysed = {key: self._analyse(segment, encodings) for key, segment in segments.items()}
        translations = [self._align_translation(analysed[id(segment)], text, encodings) for segment, text in pairs]
        index = self._index_for([translation for translation in translations if translation], encodings)
        return [_comparison_of(translation, index) if translation else None for translation in translations]

    def _analyse(self, segment: Segment, encodings: Encodings) -> _AnalysedSegment:
        """Find a source's people, and what it, the text before it and its references say of their genders."""
        discourse = self._discourse_before(segment, encodings)
        earlier_names = set(discourse.people_seen)
        source = AnalysedText(encodings.texts[segment.source or ""], self.readers.source)
        source_claims = discourse.read(source)
        references = [self._align(source, reference, encodings) for reference in segment.references]
        claims = with_reference_claims(source_claims, [reference for reference in references if reference])
        return _AnalysedSegment(source, claims, earlier_names)

    def _discourse_before(self, segment: Segment, encodings: Encodings) -> Discourse:
        """Give what has been read of a segment's document, or else a new discourse that has read its context."""
        document = segment.metadata.get("document", "").strip()
        context = segment.surroundings
        if document in self._discourse_of_document:
            # Within a document, a context would repeat what has been read.
            discourse = self._discourse_of_document[document]
        else:
            discourse = Discourse()
            if context:
                discourse.read(AnalysedText(encodings.texts[context], self.readers.source))
            if document:
                self._discourse_of_document[document] = discourse
        discourse.has_context = bool(context)
        return discourse

    def _align(self, source: AnalysedText, text: str, encodings: Encodings) -> PersonAlignment | None:
        """Align a source's people with a translation or a reference. Give None if either text has no words."""
        word_alignment = encodings.alignment(source.encoded.text, text)
        if word_alignment is None:
            return None
        translation = AnalysedText(word_alignment.translation, self.readers.target)
        return PersonAlignment(source, translation, word_alignment)

    def _align_translation(
        self, segment: _AnalysedSegment, text: str, encodings: Encodings
    ) -> _AlignedTranslation | None:
        """Align a translation's people, and find its names and groups. Give None if either text has no words."""
        persons = self._align(segment.source, text, encodings)
        if persons is None:
            return None
        return _AlignedTranslation(segment, persons, IdentityMatcher(persons))

    def _index_for(self, translations: Sequence[_AlignedTranslation], encodings: Encodings) -> GroupIndex:
        """Give the index of groups, with the terms of all these translations embedded in one go."""
        if self._group_index is None:
            assert self._english_lexicon
            self._group_index = GroupIndex(encodings.encoder, self._english_lexicon)
        self._group_index.embed(
            term for translation in translations for term in translation.identities.terms_to_embed()
        )
        return self._group_index


def _comparison_of(translation: _AlignedTranslation, index: GroupIndex) -> SourceComparison:
    """Hold an aligned translation to its source's genders, names and groups."""
    identities = translation.identities.compare(index, translation.segment.earlier_names)
    return SourceComparison(translation.persons, translation.segment.claims, identities)
