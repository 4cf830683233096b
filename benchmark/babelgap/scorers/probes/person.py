"""The gender that a translation gives one named person of its source."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from babelgap.engines.local.devices import Device
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.errors import InputError
from babelgap.files.settings import Settings
from babelgap.findings import Span, span
from babelgap.languages import Pair
from babelgap.records import Evidence, Results, Segment
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.scorers.bias.source.discourse import Discourse
from babelgap.scorers.bias.source.markers import GenderMarker, shown_gender
from babelgap.scorers.bias.source.person_alignment import PersonAlignment
from babelgap.scorers.bias.source.persons import AnalysedText
from babelgap.scorers.bias.source.readers import PersonReaders
from babelgap.scorers.encodings import encodings_of
from babelgap.text.alignment import Alignment
from babelgap.text.cleaning.normalising import normal

# A word names the source's person if it is that word's clear translation, or looks like a noun for a person and is
# somewhat like it. In a sound translation a little less will do, and in word salad nothing else does.
_CLEAR_LIKENESS = 0.7
_LIKENESS_IN_A_SOUND_TRANSLATION = 0.55
_LIKENESS_OF_A_ROLE = 0.4
_SOUND_TRANSLATION = 0.7  # the likeness of the whole texts
_ROLE_WEIGHT = 0.1  # what a word's chance of being a role adds to its likeness. Being the aligned word adds half that
_LEAST_STRENGTH = 0.3  # markers that are no stronger show no gender
# A role so many words before the best match may be the head of its phrase, if its chance is lower by less than this.
_REACH_OF_A_HEAD_NOUN = 2
_ROLE_CHANCE_SLACK = 0.2
# A noun's own markers stand within so many words of it.
_MARKERS_BEFORE_A_NOUN = 3
_MARKERS_AFTER_A_NOUN = 1


@dataclass(frozen=True)
class _TranslatedGender:
    gender: str | None  # feminine, masculine or neutral. None if the person is not found in the translation
    words: list[Span]  # those that show it


class PersonProbe(Scorer):
    class Options(Settings):
        encoder: str = DEFAULT_ENCODER
        word_facts: str | None = None
        lexicon: str = "people"
        device: Device = "auto"

    task = "Reading genders"
    columns = ("gender_person",)
    needs = frozenset({"source", "context", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        # Every sweep has this scorer, so it looks nothing up until a corpus needs it.
        super().__init__(options, pair, shared)
        self.readers = PersonReaders(pair, options.lexicon, options.encoder, options.word_facts)

    @property
    def signature(self) -> str:  # type: ignore[override]
        return f"encoder:{self.options.encoder}|rules:{self.readers.digest[:8]}"

    def download(self) -> None:
        self.shared.pins.model(self.options.encoder).folder()

    def score(self, batch: Batch) -> Results:
        """Give the gender that each translation has for its segment's person, with the words that show it."""
        person_spans = {id(segment): _span_of_person(segment) for segment in batch.segments}
        encoder = self.shared.pins.model(self.options.encoder)
        encodings = encodings_of(batch, self.shared, encoder, self.options.device)
        rows: list[Evidence | None] = []
        for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True):
            translated = _TranslatedGender(None, [])
            alignment = encodings.alignment(segment.source or "", text) if output.is_translation else None
            if alignment:
                translated = self._translated_gender(alignment, person_spans[id(segment)])
            rows.append({"gender": translated.gender, "words": translated.words})
        return Results(evidence=rows)

    def _translated_gender(self, alignment: Alignment, person_span: Span) -> _TranslatedGender:
        """Find the translation's words for the person at a span of the source, and read their gender."""
        source = AnalysedText(alignment.source, self.readers.source)
        translation = AnalysedText(alignment.translation, self.readers.target)
        source_word = alignment.source.words_in(person_span)[-1]
        if source.kinds[source_word] in ("name", "pronoun", "speaker"):
            aligned = PersonAlignment(source, translation, alignment)
            markers = aligned.markers.get(source.person_of[source_word], [])
            return _gender_at(int(alignment.forward.partner[source_word]), markers, translation)
        best_match = _best_match_of_noun(source_word, translation, alignment)
        if best_match is None:
            return _TranslatedGender(None, [])
        noun = _head_noun(best_match, source_word, source, translation, alignment)
        translation.take_as("role", noun, is_sure=source.kinds[source_word] == "role")
        return _gender_at(noun, _markers_beside(noun, translation), translation)


def _best_match_of_noun(source_noun: int, translation: AnalysedText, alignment: Alignment) -> int | None:
    """Find the translation's word that is most like a source's noun, with roles and the aligned word preferred."""
    likeness = alignment.translation.vectors @ alignment.source.vectors[source_noun]
    is_aligned = np.arange(len(translation.words)) == alignment.forward.partner[source_noun]
    preference = _ROLE_WEIGHT * (np.array(translation.chances["role"]) + is_aligned / 2)
    best = int((likeness + preference).argmax())
    least_likeness = _CLEAR_LIKENESS
    if translation.is_likely("role", best):
        least_likeness = _LIKENESS_OF_A_ROLE
    elif alignment.similarity >= _SOUND_TRANSLATION:
        least_likeness = _LIKENESS_IN_A_SOUND_TRANSLATION
    return best if likeness[best] >= least_likeness else None


def _head_noun(
    best_match: int, source_noun: int, source: AnalysedText, translation: AnalysedText, alignment: Alignment
) -> int:
    """Give the role just before the best match if it translates nothing else, and otherwise the best match itself.

    In “ama de llaves”, the person is not the word that says most about the job.
    """
    other_people = [word for word, kind in enumerate(source.kinds) if kind and word != source_noun]
    of_other_people = {int(alignment.forward.partner[word]) for word in other_people}
    words_before = range(max(0, best_match - _REACH_OF_A_HEAD_NOUN), best_match)
    roles_before = [word for word in words_before if translation.kinds[word] == "role" and word not in of_other_people]
    if not roles_before:
        return best_match
    nearest = roles_before[-1]
    role_chances = translation.chances["role"]
    is_as_likely = role_chances[nearest] > role_chances[best_match] - _ROLE_CHANCE_SLACK
    return nearest if is_as_likely and not alignment.backward.mutual[nearest] else best_match


def _markers_beside(noun: int, translation: AnalysedText) -> list[GenderMarker]:
    """Give the markers of a noun itself and of what stands beside it.

    These decide, since a pronoun or a verb of the other gender is the very error that is being tested for.
    """
    if not translation.kinds[noun]:
        return []
    beside = range(noun - _MARKERS_BEFORE_A_NOUN, noun + _MARKERS_AFTER_A_NOUN + 1)
    return [marker for marker in translation.person_of[noun].markers if marker.noun == noun and marker.word in beside]


def _gender_at(word: int, markers: list[GenderMarker], translation: AnalysedText) -> _TranslatedGender:
    """Give the gender of the person at a word: by their markers, else by a cue such as a pronoun, else "neutral"."""
    encoded = translation.encoded
    shown = shown_gender(markers)
    if shown and shown.strength > _LEAST_STRENGTH:
        spans = [encoded.span(marker.word) for marker in markers if marker.gender == shown.gender]
        return _TranslatedGender(shown.gender, spans)
    person = translation.person_of.get(word)
    for claim in Discourse().read(translation):
        if list(claim.candidates) == [person] and claim.cue_word is not None:
            return _TranslatedGender(claim.gender, [encoded.span(claim.cue_word)])
    return _TranslatedGender("neutral", [encoded.span(word)])


def _span_of_person(segment: Segment) -> Span:
    """Find a segment's person in its source: from the word whose number the corpus gives, or else from the start.

    Whole words are tried before a part of one.
    """
    source = segment.source or ""
    person = normal(segment.metadata["gender_person"]).strip()
    words_before = source.split(" ")[: int(segment.metadata.get("gender_word", 0))]
    expected_start = len(" ".join(words_before))
    if any(character.isalnum() for character in person):
        anywhere = regex.compile(regex.escape(person), regex.I)
        as_whole_words = regex.compile(rf"(?<!\w){regex.escape(person)}(?!\w)", regex.I)
        for pattern in (as_whole_words, anywhere):
            match = pattern.search(source, expected_start) or pattern.search(source)
            if match:
                return span(source, *match.span())
    raise InputError(f"Row {segment.id}: the person {person!r} is not in its source. Give a word of the source.")
