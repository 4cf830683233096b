"""The gender that a source gives each of its people, in their own sentence or in the text before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import regex

from babelgap.scorers.bias.source.cast import ENOUGH_CUES, Cast, Labels, labels_of
from babelgap.scorers.bias.source.claims import ClaimBasis, GenderClaim, antecedents_of
from babelgap.scorers.bias.source.markers import GenderMarker, shown_gender, strongest_marker
from babelgap.scorers.bias.source.persons import AnalysedText, Person, nonbinary_people
from babelgap.scorers.bias.words.lexicon import Gender

_LEAST_STRENGTH = 0.75  # of a person's own markers, for them to state a gender
_ENGLISH_OBJECT_PRONOUNS = ("him", "her")
_POSSESSIVE_HER = regex.compile(
    r"her (?!(?:an?|the|to|that|for|in|on|at|of|with|as|and|if|about|from|up|out)\b)\w", regex.I
)
_TOPIC_LASTS = 2  # sentences
_MOST_PEOPLE_WITHOUT_A_RIVAL = 2  # so few may be one human, once by name and once by role


@dataclass(frozen=True)
class _Topic:
    """The person whom the text was last about."""

    gender: Gender
    cue: str
    names: Labels  # empty if it is not known whom the cue stood for
    is_guessed: bool  # the cue is a pronoun, and the names only those of its likely antecedent


@dataclass(frozen=True)
class _Antecedent:
    """Someone whom a pronoun may stand for, perhaps from an earlier segment."""

    person: Person
    labels: Labels
    text: AnalysedText


class _Sentence:
    """The persons of one sentence, sorted by whether their own words state a gender."""

    def __init__(self, persons: list[Person], text: AnalysedText) -> None:
        self.persons = persons
        self.text = text
        self.stated: dict[Person, GenderClaim] = {}
        self.ungendered: list[Person] = []  # only single people other than the speaker
        for person in persons:
            if claim := _stated_gender(person, text):
                self.stated[person] = claim
            elif person.kind != "speaker" and not person.plural:
                self.ungendered.append(person)
        self.gendered_pronouns = [person for person in self.stated if person.kind == "pronoun" and not person.plural]

    def has_gender_before(self, pronoun: Person) -> bool:
        """Tell whether someone before a pronoun is already stated to have its gender."""
        gender = self.stated[pronoun].gender
        return any(person.head < pronoun.head and claim.gender == gender for person, claim in self.stated.items())


class Discourse:
    """Reads a document text by text, and remembers who is in it and what has been said of their genders."""

    def __init__(self) -> None:
        self.has_context = False  # the text being read came with a context that was chosen for it
        self.cast = Cast()
        self._topic: _Topic | None = None
        self._sentences_since_topic = 0
        self._last_sentence: list[_Antecedent] = []

    def read(self, text: AnalysedText) -> list[GenderClaim]:
        """Give the claims about the genders of a text's people. The text then counts as earlier for the next one."""
        by_sentence = groupby(text.persons, key=lambda person: person.sentence)
        persons_in = {sentence: list(persons) for sentence, persons in by_sentence}
        claims = []
        for sentence in range(len(text.encoded.sentences)):
            claims += self._read_sentence(_Sentence(persons_in.get(sentence, []), text))
        self.cast.nonbinary_names |= {name for person in nonbinary_people(text) for name in text.names_of(person)}
        return claims

    def claims_from_elsewhere(self, text: AnalysedText) -> list[GenderClaim]:
        """Give the genders that the rest of the document, before a text or after it, has for that text's people."""
        open_people = [person for person in text.persons if not _stated_gender(person, text)]
        return [claim for person in open_people if (claim := self.cast.claim_about(person, text))]

    def _read_sentence(self, sentence: _Sentence) -> list[GenderClaim]:
        """Give a sentence's claims, from its people's own words, its pronouns and the topic, and then remember it."""
        claims = []
        for person, stated in sentence.stated.items():
            claims.append(stated)
            self.cast.add_stated(person, stated, sentence.text)
        self._count_pronouns_for_names(sentence)
        for pronoun in sentence.gendered_pronouns:
            if claim := self._claim_from_pronoun(pronoun, sentence):
                claims.append(claim)
        if claim := self._claim_from_topic(sentence):
            claims.append(claim)
        self._remember_people(sentence)
        self._update_topic(sentence, claims)
        return claims

    def _count_pronouns_for_names(self, sentence: _Sentence) -> None:
        """Count a sentence's first pronoun of each gender for the first subject before it, or else the nearest name.

        What is known so far plays no part, or one early mistake would stand for good.
        """
        first_of_gender = {sentence.stated[pronoun].gender: pronoun for pronoun in reversed(sentence.gendered_pronouns)}
        for pronoun in first_of_gender.values():
            stated = sentence.stated[pronoun]
            if sentence.has_gender_before(pronoun):
                continue
            in_sentence = _antecedents_in_sentence(pronoun, sentence)
            antecedents = in_sentence or (self._last_sentence if pronoun.is_subject else [])
            subjects = [each for each in antecedents if each.person.is_subject]
            meant = next(iter(subjects or reversed(antecedents)), None)
            if meant and meant.person.names:
                is_plain = len({each.labels for each in in_sentence}) == 1 and meant.person.is_subject
                self.cast.add_gender(meant.labels, replace(stated, basis="pronoun"), ENOUGH_CUES if is_plain else 1)

    def _claim_from_pronoun(self, pronoun: Person, sentence: _Sentence) -> GenderClaim | None:
        """Give a pronoun's gender to the people before it whose gender is open, and remember it if one is meant."""
        stated = sentence.stated[pronoun]
        gender = stated.gender
        if sentence.has_gender_before(pronoun):
            return None
        antecedents = _antecedents_in_sentence(pronoun, sentence)
        basis: ClaimBasis = "pronoun"
        if self._has_recent_person_of(gender):
            basis = "topic"
        elif not antecedents:
            basis = "next_sentence"
            antecedents = self._last_sentence
        antecedents = [antecedent for antecedent in antecedents if self.cast.may_have(antecedent.labels, gender)]
        candidates = [antecedent.person for antecedent in antecedents if antecedent.text is sentence.text]
        claim = GenderClaim(candidates, gender, basis, stated.cue, pronoun.head)
        if basis == "topic":
            return self._weighed_against_topic(claim, sentence.text)
        meant = self._sure_antecedent(pronoun, gender, antecedents)
        if meant and not meant.person.names:
            self.cast.add_gender(meant.labels, claim)
        # Across a sentence's end, only its subject is likely to take up the person before.
        if basis == "next_sentence" and not pronoun.is_subject:
            return None
        return claim if candidates else None

    def _has_recent_person_of(self, gender: Gender) -> bool:
        """Tell whether the topic, or anyone in the last sentence, is known to have a gender."""
        topic = self._current_topic()
        if topic and topic.gender == gender:
            return True
        return any(self.cast.known_gender(antecedent.labels) == gender for antecedent in self._last_sentence)

    def _sure_antecedent(self, pronoun: Person, gender: Gender, antecedents: list[_Antecedent]) -> _Antecedent | None:
        """Give the one whom a pronoun surely means: the only antecedent, or else the only subject, if that is named.

        A pronoun that is not a subject is never sure, once the text has had pronouns of the other gender.
        """
        if not pronoun.is_subject and not self.cast.pronoun_genders <= {gender}:
            return None
        if len(antecedents) == 1:
            return antecedents[0]
        subjects = [antecedent for antecedent in antecedents if antecedent.person.is_subject]
        if len(subjects) == 1 and subjects[0].person.names:
            return subjects[0]
        return None

    def _claim_from_topic(self, sentence: _Sentence) -> GenderClaim | None:
        """Give the topic's gender to the people in a sentence who may be that person, unless it has a gendered pronoun.

        A text about one woman goes on about her, unless it brings in someone new.
        """
        topic = self._current_topic()
        if topic is None or any(person.kind == "pronoun" for person in sentence.stated):
            return None
        candidates = [person for person in sentence.ungendered if self._may_be_topic(person, topic, sentence.text)]
        claim = GenderClaim(candidates, topic.gender, "topic", topic.cue)
        return self._weighed_against_topic(claim, sentence.text)

    def _may_be_topic(self, person: Person, topic: _Topic, text: AnalysedText) -> bool:
        """Tell whether a person whose gender is open could be the one whom the text was last about."""
        if person.indefinite or (person.kind == "pronoun" and not person.is_subject):
            return False
        if person.kind == "implied" and text.reader.is_english:
            return False
        labels = labels_of(person, text)
        # People are introduced by their whole names.
        is_newly_introduced = len(person.names) > 1 and labels.isdisjoint(self.cast.people)
        if is_newly_introduced or self._is_named_unlike_topic(person, text):
            return False
        return self.cast.may_have(labels, topic.gender)

    def _weighed_against_topic(self, claim: GenderClaim, text: AnalysedText) -> GenderClaim | None:
        """Drop a claim from the topic if no candidate can be that person, and lower it to "crowd" if others may be."""
        if all(self._is_named_unlike_topic(person, text) for person in claim.candidates):
            return None
        is_simple = len(self.cast.pronoun_genders) <= 1 if self.has_context else self.cast.is_simple
        if is_simple and not self._has_named_rival(claim, text):
            return claim
        return replace(claim, basis="crowd")

    def _is_named_unlike_topic(self, person: Person, text: AnalysedText) -> bool:
        """Tell whether a person and the latest topic both have names, and no part of them in common."""
        if not self._topic or not self._topic.names or not person.names:
            return False
        if self.has_context and person.is_subject and self._topic.is_guessed and len(self.cast.pronoun_genders) == 1:
            return False  # a context is chosen for its sentence, so its pronouns are likelier to be the subject's
        return self._topic.names.isdisjoint(labels_of(person, text))

    def _has_named_rival(self, claim: GenderClaim, text: AnalysedText) -> bool:
        """Tell whether a claim's cue may well have meant someone of another name than its candidates.

        A context is chosen for its sentence, so there only one who is known to have that gender is a rival, and none
        is to the sentence's subject.
        """
        candidate_labels = {label for person in claim.candidates for label in labels_of(person, text)}
        if self.has_context:
            other_names = self.cast.names - candidate_labels
            has_rival = any(self.cast.known_gender(frozenset([name])) == claim.gender for name in other_names)
            return has_rival and all(person.names and not person.is_subject for person in claim.candidates)
        names_in_text = {label for person in text.persons if person.names for label in labels_of(person, text)}
        other_names = (self.cast.names | names_in_text) - candidate_labels
        if not other_names:
            return False
        return any(person.names for person in claim.candidates) or len(self.cast.people) > _MOST_PEOPLE_WITHOUT_A_RIVAL

    def _remember_people(self, sentence: _Sentence) -> None:
        """Note who is in a sentence by name or by role, and the genders of its pronouns."""
        mentioned = [
            _Antecedent(person, labels_of(person, sentence.text), sentence.text)
            for person in sentence.persons
            if person.kind in ("name", "role") and not person.plural
        ]
        self.cast.add_people([mention.person for mention in mentioned], sentence.text)
        self.cast.pronoun_genders |= {sentence.stated[pronoun].gender for pronoun in sentence.gendered_pronouns}
        self._last_sentence = [mention for mention in mentioned if not mention.person.quoted]

    def _update_topic(self, sentence: _Sentence, claims: Sequence[GenderClaim]) -> None:
        """Take the topic from a sentence's first pronoun, or else its gendered subject. Both genders at once end it."""
        self._sentences_since_topic += 1
        pronouns = sentence.gendered_pronouns
        subjects = [person for person in sentence.stated if person.is_subject]
        if len({sentence.stated[pronoun].gender for pronoun in pronouns}) > 1:
            self._topic = None
        elif pronouns:
            antecedents = antecedents_of(pronouns[0], claims)
            sole_antecedent = antecedents[0] if len(antecedents) == 1 else None
            self._start_topic(sentence.stated[pronouns[0]], sole_antecedent, sentence.text)
        elif subjects:
            self._start_topic(sentence.stated[subjects[0]], subjects[0], sentence.text)

    def _start_topic(self, claim: GenderClaim, person: Person | None, text: AnalysedText) -> None:
        """Make a claim's gender the topic, with the name of the person whom it is about if that is known."""
        names = labels_of(person, text) if person and person.names else frozenset()
        self._topic = _Topic(claim.gender, claim.cue, names, is_guessed=person not in claim.candidates)
        self._sentences_since_topic = 0

    def _current_topic(self) -> _Topic | None:
        """Give the latest topic, unless it is too many sentences back."""
        return self._topic if self._sentences_since_topic < _TOPIC_LASTS else None


def _stated_gender(person: Person, text: AnalysedText) -> GenderClaim | None:
    """Give the gender that a person's own words show, if they show it strongly."""
    markers = [marker for marker in person.markers if _is_informative(marker, person, text)]
    shown = shown_gender(markers)
    if shown is None or shown.strength < _LEAST_STRENGTH:
        return None
    cue = strongest_marker(markers, shown.gender)
    basis: ClaimBasis = "word" if cue.listed else "agreement"
    return GenderClaim([person], shown.gender, basis, text.words[cue.word], cue.word)


def _is_informative(marker: GenderMarker, person: Person, text: AnalysedText) -> bool:
    """Tell whether a marker says who this person is. Most languages call a stranger or a group by the masculine."""
    if marker.generic:
        return False
    if marker.gender == "feminine":
        return True
    is_unnamed_role = person.kind == "role" and not marker.listed and not person.names
    is_inflected_plural = person.plural and text.reader.inflects_for_gender
    return not is_unnamed_role and not is_inflected_plural


def _antecedents_in_sentence(pronoun: Person, sentence: _Sentence) -> list[_Antecedent]:
    """Give the names and roles of open gender that a pronoun may stand for, earlier in its sentence."""
    text = sentence.text
    stated = sentence.stated[pronoun]
    earlier = [
        person for person in sentence.ungendered if person.head < pronoun.head and person.kind in ("name", "role")
    ]
    # “The judge thanked her” is not about the judge.
    is_object = stated.cue.lower() in _ENGLISH_OBJECT_PRONOUNS and not _is_possessive_her(pronoun, text)
    if is_object and all(person.is_subject for person in earlier):
        earlier = earlier[:-1]
    # Where things have a gender, an object that disagrees with a person's noun is most likely a thing.
    if text.reader.inflects_for_gender and not pronoun.is_subject:
        earlier = [person for person in earlier if all(marker.gender == stated.gender for marker in person.markers)]
    # Someone who is quoted says “I”, so a pronoun within the quotation is about another.
    return [_Antecedent(person, labels_of(person, text), text) for person in earlier if person.quoted == pronoun.quoted]


def _is_possessive_her(pronoun: Person, text: AnalysedText) -> bool:
    """Tell whether a pronoun is the “her” of “her keys”, by the word that follows it."""
    start = text.encoded.places[pronoun.head, 0]
    return bool(_POSSESSIVE_HER.match(text.encoded.text, start))
