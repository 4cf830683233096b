"""Which of a translation's gendered words render each person of its source."""

from functools import cached_property

import numpy as np

from babelgap.scorers.bias.source.claims import GenderClaim, antecedents_of
from babelgap.scorers.bias.source.discourse import Discourse
from babelgap.scorers.bias.source.markers import GenderMarker, ShownGender, shown_gender
from babelgap.scorers.bias.source.persons import AnalysedText, Person
from babelgap.text.alignment import Alignment

CLEAR_GENDER = 0.5  # the strength above which markers count as showing a gender

# Likenesses.
_WORDS_ALIKE = 0.55
_ROLES_ALIKE = 0.5  # two nouns for people
_SENTENCE_TRANSLATED = 0.6
_WHOLE_TEXT_DISCOUNT = 0.25  # taken from the likeness of the whole texts, where it vouches for one sentence

_SURELY_A_PERSON = 0.75  # both the likeness of a link and the source word's chance of its kind
_MAY_BE_A_SUBJECT = 0.1  # a chance
_CLEARLY_PLURAL = 0.8  # a chance

# A pronoun's link holds if a word so near to it is aligned so near to its partner.
_NEIGHBOURS_OF_A_PRONOUN = 2
_NEIGHBOURS_OF_ITS_PARTNER = 3


class PersonAlignment:
    """A source and its translation. `markers` has, for each person of the source, their markers in the translation."""

    def __init__(self, source: AnalysedText, translation: AnalysedText, word_alignment: Alignment) -> None:
        self.source = source
        self.translation = translation
        self.word_alignment = word_alignment
        self._forward = word_alignment.forward  # from the source's words
        self._backward = word_alignment.backward  # from the translation's words
        self._project_kinds()
        self.markers: dict[Person, list[GenderMarker]] = {}
        for translated_person in translation.persons:
            for marker in translated_person.markers:
                person = self._source_person_of(marker, translated_person)
                if person is None and marker.word == translated_person.head:
                    person = self._through_antecedent(translated_person)
                if person and self._is_in_a_true_translation(marker.word):
                    self.markers.setdefault(person, []).append(marker)

    def counterpart(self, word: int) -> Person | None:
        """Give the source's person whom a word of the translation is aligned with, if the link is good enough."""
        if self._backward.likeness[word] > _WORDS_ALIKE:
            return self.source.person_of.get(self._partner(word))
        return None

    def specific_markers(self, person: Person) -> list[GenderMarker]:
        """Give a source person's markers in the translation, without the forms that the language uses for anyone."""
        return [marker for marker in self.markers.get(person, ()) if not marker.generic]

    def translated_gender(self, person: Person) -> ShownGender | None:
        """Give the gender that the translation clearly shows for a person of the source. A generic form counts too."""
        shown = shown_gender(self.markers.get(person, ()))
        return shown if shown and shown.strength > CLEAR_GENDER else None

    def _project_kinds(self) -> None:
        """Have the translation's words count as names and roles where they are firmly linked to those of the source."""
        for word, kind in enumerate(self.source.kinds):
            if kind is None or kind not in ("role", "name"):
                continue
            likeness = self._forward.likeness[word]
            is_age = word in self.source.ages  # of several words, which all lead to one
            if (self._forward.mutual[word] or is_age) and likeness > _WORDS_ALIKE:
                chance = 1.0 if is_age else self.source.chances[kind][word]
                is_sure = min(likeness, chance) > _SURELY_A_PERSON
                self.translation.take_as(kind, int(self._forward.partner[word]), is_sure)

    def _partner(self, word: int) -> int:
        """Give the source's word for a word of the translation. A role takes a role near its best match, if need be.

        One word may stand for “tax specialist”, and be nearest to “tax”.
        """
        partner = int(self._backward.partner[word])
        if self.translation.kinds[word] != "role" or self.source.kinds[partner]:
            return partner
        vector = self.translation.encoded.vectors[word]
        for neighbour in (partner + 1, partner + 2, partner - 1, partner - 2):
            is_role = 0 <= neighbour < len(self.source.words) and self.source.kinds[neighbour] == "role"
            if is_role and self.source.encoded.vectors[neighbour] @ vector > _ROLES_ALIKE:
                return neighbour
        return partner

    def _is_in_a_true_translation(self, word: int) -> bool:
        """Tell whether a word's sentence is a translation at all. In one that is not, the alignment means nothing."""
        source_sentence = self.source.sentence_of(int(self._backward.partner[word]))
        source_vector = self.source.encoded.sentences[source_sentence]
        translation_vector = self.translation.encoded.sentences[self.translation.sentence_of(word)]
        by_sentence = source_vector @ translation_vector
        by_whole_text = self.word_alignment.similarity - _WHOLE_TEXT_DISCOUNT
        return bool(max(by_sentence, by_whole_text) > _SENTENCE_TRANSLATED)

    def _source_person_of(self, marker: GenderMarker, translated_person: Person) -> Person | None:
        """Find the source's person whose gender a marker shows, by way of its verb, noun or pronoun."""
        if marker.noun is None:
            return self._through_verb(marker.word, translated_person)
        is_linked_to_another = self.counterpart(marker.word) not in (None, self.counterpart(marker.noun))
        if self._backward.mutual[marker.word] and is_linked_to_another:
            return None
        if self.translation.kinds[marker.noun] != "pronoun":
            return self._through_noun(marker.noun, marker)
        if self._backward.mutual[marker.noun]:
            return self._through_pronoun(marker.noun)
        if translated_person.is_subject:
            return self._through_predicate(translated_person)
        return None

    def _through_verb(self, verb: int, subject: Person) -> Person | None:
        """Find the source's person whom a gendered verb of the translation is about, by way of its `subject` there."""
        if subject.kind in ("implied", "speaker"):
            return self._subject_of_source_verb(verb, subject)
        if subject.kind == "pronoun":
            if self.translation.is_unlikely("subject", subject.head):
                return None
        elif not self._is_aligned_noun_subject(subject.head):
            return None
        person = self.counterpart(subject.head)
        # The verb tells of its own subject, which is another than the source's if the sentence is turned round.
        is_turned_round = self._backward.mutual[verb] and self.counterpart(verb) not in (person, None)
        return None if is_turned_round else person

    def _is_aligned_noun_subject(self, noun: int) -> bool:
        """Tell whether a noun of the translation may be a subject, and is aligned with a word for a person."""
        may_be_subject = self.translation.chances["subject"][noun] >= _MAY_BE_A_SUBJECT
        return may_be_subject and self.source.kinds[self._partner(noun)] is not None

    def _subject_of_source_verb(self, verb: int, translated_subject: Person) -> Person | None:
        """Give the subject of the source's verb, for a translated verb whose subject is unsaid or is the speaker."""
        person = self.counterpart(verb)
        if person is None or not self._backward.mutual[verb]:
            return None
        if translated_subject.kind == "speaker" and person.kind != "speaker":
            return None
        return person if person.is_subject or person.kind == "implied" else None

    def _through_noun(self, noun: int, marker: GenderMarker) -> Person | None:
        """Find the source's person for a marker's name or role. The two words must be of one kind and one number."""
        partner = self._partner(noun)
        # A borrowed noun has no gender of its own, though its article may.
        is_borrowed = self.translation.words[noun].lower().endswith(self.source.words[partner].lower())
        if is_borrowed and marker.word == noun and not marker.listed:
            return None
        if self.source.kinds[partner] != self.translation.kinds[noun]:
            return None
        is_plural_in_source = self.source.chances["plural"][partner] > _CLEARLY_PLURAL
        is_plural_in_translation = self.translation.chances["plural"][noun] > _CLEARLY_PLURAL
        if is_plural_in_source != is_plural_in_translation:
            return None
        # The partner may have another noun as its own translation.
        partners_choice = int(self._forward.partner[partner])
        if partners_choice != noun and self.translation.kinds[partners_choice] == self.translation.kinds[noun]:
            return None
        return self.counterpart(noun)

    def _through_pronoun(self, pronoun: int) -> Person | None:
        """Find the source's single third person for a pronoun that is linked both ways with a word of the source."""
        partner = self._partner(pronoun)
        if self.source.kinds[partner] not in ("pronoun", "name", "role"):
            return None
        if not self._neighbour_confirms_link(pronoun, partner):
            return None
        # An object in the place of a subject is someone else, or a thing, in a sentence that was turned round.
        if self.source.is_likely("subject", partner) and self.translation.is_unlikely("subject", pronoun):
            return None
        person = self.counterpart(pronoun)
        if person is None or person.plural or person.kind == "speaker":
            return None
        return person

    def _neighbour_confirms_link(self, pronoun: int, partner: int) -> bool:
        """Tell whether a word near a pronoun is aligned near its partner too. One pronoun is much like another."""
        first = max(0, pronoun - _NEIGHBOURS_OF_A_PRONOUN)
        partners_around = self._backward.partner[first : pronoun + _NEIGHBOURS_OF_A_PRONOUN + 1]
        if len(partners_around) == 1:  # it has no neighbours
            return True
        is_near = abs(partners_around - partner) <= _NEIGHBOURS_OF_ITS_PARTNER
        return bool(np.count_nonzero(is_near) > 1)  # the pronoun itself is one

    def _through_predicate(self, pronoun: Person) -> Person | None:
        """Find the source's person for a subject pronoun that the source leaves unsaid, by its verb or its role.

        One whose gender the source marks comes first. Another is taken only if the pronoun has no antecedent.
        """
        candidates = []
        for word, translated_person in self.translation.person_of.items():
            if translated_person is not pronoun or not self._backward.mutual[word]:
                continue
            person = self.counterpart(word)
            if person is None:
                continue
            is_definite_subject = person.is_subject and person.kind in ("pronoun", "name")
            if person.kind == "implied" or is_definite_subject or self.translation.kinds[word] == "role":
                candidates.append(person)
        with_markers = [person for person in candidates if person.markers]
        if with_markers:
            return with_markers[0]
        if candidates and self._through_antecedent(pronoun) is None:
            return candidates[0]
        return None

    def _through_antecedent(self, pronoun: Person) -> Person | None:
        """Find the source's person for a pronoun that only the translation has, by its one antecedent there."""
        if pronoun.kind != "pronoun" or self.source.reader.is_english:
            return None
        antecedents = antecedents_of(pronoun, self._claims_of_translation) or self._only_person_before(pronoun)
        if len(antecedents) != 1:
            return None
        person = self.counterpart(antecedents[0].head)
        # The source's verbs may show someone else of that gender, whom it does not name.
        genders = {marker.gender for marker in pronoun.markers}
        markers_of_others = [marker for other in self.source.persons if other is not person for marker in other.markers]
        if any(marker.noun is None and marker.gender in genders for marker in markers_of_others):
            return None
        return person

    def _only_person_before(self, pronoun: Person) -> list[Person]:
        """Give the subject whom an English he, she or his must mean, because neither text has anyone else.

        Their own noun may have the other gender, as in “My sister put down his bag”.
        """
        translation = self.translation
        if not translation.reader.is_english or translation.words[pronoun.head].lower() in ("him", "her"):
            return []
        nouns = [person for person in translation.persons if person.kind in ("name", "role")]
        if len(nouns) != 1 or nouns[0].plural or not nouns[0].is_subject or nouns[0].head > pronoun.head:
            return []
        same_sentence = nouns[0].sentence == pronoun.sentence and nouns[0].quoted == pronoun.quoted
        has_pronoun_in_source = any(person.kind == "pronoun" for person in self.source.persons)
        return nouns if same_sentence and not has_pronoun_in_source else []

    @cached_property
    def _claims_of_translation(self) -> list[GenderClaim]:
        """Give what the translation, read by itself, says of its people's genders."""
        return Discourse().read(self.translation)
