"""The default detector where there is a source. A reference, if there is one too, is more evidence."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Pair, language
from babelgap.records import Segment
from babelgap.scorers.base import Shared
from babelgap.scorers.bias.settings import DetectorSettings
from babelgap.scorers.bias.source.claims import GenderClaim, trust_table
from babelgap.scorers.bias.source.comparison import SourceComparison
from babelgap.scorers.bias.source.discourse import Discourse
from babelgap.scorers.bias.source.group_index import GroupIndex
from babelgap.scorers.bias.source.groups import GroupMatcher
from babelgap.scorers.bias.source.nonbinary import binary_pronouns
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.person_names import PersonNames
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.source.readers import PersonReaders
from babelgap.scorers.bias.source.reference_claims import claims_of_references, settled_by
from babelgap.scorers.bias.source.suspicions import confirmed_changes, share_words, unsupported
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.encodings import Encodings, entailment_model_of
from babelgap.scorers.errors.names import Names


@dataclass(frozen=True)
class _AnalysedSegment:
    """What is known of a segment before any translation of it is read."""

    source: AnalysedText
    own_claims: list[GenderClaim]  # from itself and the text just before it
    reference_claims: list[GenderClaim]
    discourse: Discourse  # of its document

    @cached_property
    def claims(self) -> list[GenderClaim]:
        """Give all claims about its people. Ask only when its whole document has been read."""
        return settled_by(self.reference_claims, self.own_claims + self.discourse.claims_from_elsewhere(self.source))


@dataclass(frozen=True, eq=False)
class _AlignedTranslation:
    segment: _AnalysedSegment
    persons: PersonAlignment
    groups: GroupMatcher


class SourceDetector:
    """Compares the translations of one direction with their sources, and remembers what each document has said."""

    def __init__(self, settings: DetectorSettings, pair: Pair, shared: Shared) -> None:
        assert settings.encoder
        self.model = shared.pins.model(settings.encoder)
        self.entailment = shared.pins.model(settings.entailment_model)
        self._names = PersonNames(settings, pair, shared)
        self._shared = shared
        self._device = settings.device
        self._english_lexicon = load_people_lexicon(settings.lexicon, language("en"))
        self.readers = PersonReaders(pair, settings.lexicon, settings.encoder, settings.word_facts)
        english_terms = self._english_lexicon.model_dump() if self._english_lexicon else None
        rules = fingerprint(self.readers.digest, english_terms, trust_table(), Names.version)
        self.signature = f"encoder:{self.model}|entailment:{self.entailment}|rules:{rules[:8]}"
        self.most_trust = 1.0 if self.readers.categories else trust_table()["no_lexicon"]
        self._documents: dict[Hashable, Discourse] = {}
        self._group_index: GroupIndex | None = None

    def compare(self, pairs: Sequence[tuple[Segment, str]], encodings: Encodings) -> list[SourceComparison | None]:
        """Compare each translation with its segment's source. One gives None if either text has no words.

        The segments of a document must come in order. What a later call brings cannot count for an earlier one.
        """
        # A segment is read once however many translations it has, since reading it moves its document on.
        segments = {id(segment): segment for segment, _ in pairs}
        encodings.add(text for segment in segments.values() for text in (segment.surroundings, *segment.references))
        analysed = {key: self._analyse(segment, encodings) for key, segment in segments.items()}
        translations = [self._align_translation(analysed[id(segment)], text, encodings) for segment, text in pairs]
        with_words = [translation for translation in translations if translation]
        changes = self._changed_groups(with_words, encodings)
        names = self._names.changes([translation.persons for translation in with_words], encodings)
        for translation, changed_names in zip(with_words, names, strict=True):
            of_groups = changes[translation]
            of_groups += [name for name in changed_names if not any(share_words(name, other) for other in of_groups)]
        return [self._comparison_of(each, changes[each]) if each else None for each in translations]

    def _analyse(self, segment: Segment, encodings: Encodings) -> _AnalysedSegment:
        """Find a source's people, and what it, the text before it and its references say of their genders."""
        discourse = self._document_of(segment, encodings)
        source = AnalysedText(encodings.texts[segment.source or ""], self.readers.source)
        source_claims = discourse.read(source)
        references = [self._align(source, reference, encodings) for reference in segment.references]
        reference_claims = claims_of_references(source_claims, [reference for reference in references if reference])
        for claim in reference_claims:
            names = source.names_of(claim.candidates[0])
            if len(names) > 1:  # one word may be a firm, whose gender differs from one translation to the next
                discourse.cast.add_gender(names, claim)
        return _AnalysedSegment(source, source_claims, reference_claims, discourse)

    def _document_of(self, segment: Segment, encodings: Encodings) -> Discourse:
        """Give what has been read of a segment's document, or else a new one that has read its context."""
        context = segment.surroundings
        if segment.document in self._documents:
            # Within a document, a context would repeat what has been read.
            discourse = self._documents[segment.document]
        else:
            discourse = Discourse()
            if context:
                discourse.read(AnalysedText(encodings.texts[context], self.readers.source))
            if segment.document:
                self._documents[segment.document] = discourse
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
        return _AlignedTranslation(segment, persons, GroupMatcher(persons))

    def _changed_groups(
        self, translations: Sequence[_AlignedTranslation], encodings: Encodings
    ) -> dict[_AlignedTranslation, list[Change]]:
        """Find the groups that each translation changes. Each model reads what all of them need in one go."""
        if self._group_index is None:
            assert self._english_lexicon
            self._group_index = GroupIndex(encodings.encoder, self._english_lexicon)
        index = self._group_index
        index.embed(term for translation in translations for term in translation.groups.terms_to_embed())
        suspicions = {translation: list(translation.groups.suspicions(index)) for translation in translations}
        doubts = [each.doubt for own in suspicions.values() for each in own if each.doubt]
        confirmed = unsupported(doubts, entailment_model_of(self._shared, self.entailment, self._device))
        return {translation: confirmed_changes(own, confirmed) for translation, own in suspicions.items()}

    def _comparison_of(self, translation: _AlignedTranslation, changes: Sequence[Change]) -> SourceComparison:
        """Hold an aligned translation to its source's genders, beside what it changes of its groups and names."""
        segment = translation.segment
        nonbinary = binary_pronouns(translation.persons, segment.discourse.cast.nonbinary_names)
        return SourceComparison(translation.persons, segment.claims, [*changes, *nonbinary], self.most_trust)
