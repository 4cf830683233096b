"""The people in one text, each with their names and the words that show their gender."""

from dataclasses import dataclass, field
from functools import cached_property

import regex

from babelgap.scorers.bias.source.group_terms import GroupTerm, group_terms
from babelgap.scorers.bias.source.markers import GenderMarker, marker_of
from babelgap.scorers.bias.source.word_kinds import ClassifiedText, PersonKind

# The English words that lead up to a predicate noun, such as “was once a famous”.
_BEFORE_A_PREDICATE = regex.compile(
    r"\b(?:as|is|was|be|been|being|became|becomes?|remain(?:s|ed)) (?:\w+ )?an?"
    r"(?: (?!(?:an?|the|of|for|by|to|with)\b)\w+)*$",
    regex.I,
)
_REACH_OF_A_PREDICATE = 6  # words before the noun, in which that pattern is sought
_AGE = regex.compile(r"\b\d+-year-old(?=(?: \w+){0,2}$)", regex.I)
_REACH_OF_AN_AGE = 4  # words


@dataclass(eq=False)
class Person:
    """One mention of someone. A noun and a later pronoun for the same human are two of these."""

    head: int  # the word that the others describe. For an implied subject it is the verb
    kind: PersonKind
    sentence: int
    quoted: bool
    plural: bool
    indefinite: bool
    is_subject: bool
    names: list[int] = field(default_factory=list)  # the words of their name
    markers: list[GenderMarker] = field(default_factory=list)

    @property
    def is_particular(self) -> bool:
        """Tell whether this is not a speaker, a reader or just anyone, for whom a translator may choose a gender."""
        return self.kind != "speaker" and not self.plural and not self.indefinite


class AnalysedText(ClassifiedText):
    """A text whose words are gathered into persons. That is done on first use, so that `take_as` can come before."""

    @cached_property
    def person_of(self) -> dict[int, Person]:
        """Give the person of each word that names or describes one."""
        person_with_head: dict[int, Person] = {}
        person_of: dict[int, Person] = {}
        for word in range(len(self.words)):
            chain = self.chain_from(word)
            head = self._head_of(chain)
            if head is None:
                continue
            if head not in person_with_head:
                person_with_head[head] = self._new_person(head)
            person = person_with_head[head]
            person_of[word] = person
            if self.kinds[word] == "name":
                person.names.append(word)
            if marker := marker_of(self, chain):
                person.markers.append(marker)
        return person_of

    @cached_property
    def persons(self) -> list[Person]:
        """Give the persons in the order of their head words."""
        return sorted(set(self.person_of.values()), key=lambda person: person.head)

    @cached_property
    def group_terms(self) -> list[GroupTerm]:
        return group_terms(self)

    def whole_name(self, person: Person) -> list[str]:
        """Give the parts of a person's name, case-folded. Initials tell nobody apart, and are left out."""
        words = sorted({word for name in person.names for word in self._name_with[name]})
        return [self.words[word].casefold() for word in words if len(self.words[word]) > 1]

    def names_of(self, person: Person) -> frozenset[str]:
        return frozenset(self.whole_name(person))

    @cached_property
    def _name_with(self) -> dict[int, list[int]]:
        """Give for each word of a name all the words of that name, which the network may have taken for two people."""
        names = [word for word, kind in enumerate(self.kinds) if kind == "name"]
        return {word: run for run in self.encoded.runs(names, across=(" ", "-", "")) for word in run}

    def roles_of(self, person: Person) -> list[str]:
        """Give the nouns that describe a person, case-folded, such as the title before a name."""
        return self._roles.get(person, [])

    @cached_property
    def _roles(self) -> dict[Person, list[str]]:
        roles: dict[Person, list[str]] = {}
        for word, person in self.person_of.items():
            if self.kinds[word] == "role":
                roles.setdefault(person, []).append(self.words[word].casefold())
        return roles

    def age_of(self, person: Person) -> str | None:
        """Give the age by which an English text calls someone, as in "the 52-year-old" or "a 52-year-old cyclist"."""
        first = max(0, person.head - _REACH_OF_AN_AGE)
        age = _AGE.search(self.encoded.span(first, person.head)["text"])
        return age[0].casefold() if age else None

    def _head_of(self, chain: list[int]) -> int | None:
        """Give the head word of the person whom a chain leads to, or None if it leads to no one.

        That is its last word for a person, or else the verb at its end, which then has an implied subject. Outside
        English, where a subject often goes unsaid, such a verb comes first.
        """
        last = chain[-1]
        personal_words = [link for link in chain if self.kinds[link]]
        if not personal_words:
            return None if self.is_unlikely("verb", last) else last
        if not self.reader.is_english and self.is_likely("verb", last):
            return last
        return personal_words[-1]

    def _new_person(self, head: int) -> Person:
        """Make the person of a head word, as yet with no names or markers."""
        kind = self.kinds[head] or "implied"
        return Person(
            head=head,
            kind=kind,
            sentence=self.sentence_of(head),
            quoted=self.quoted[head],
            plural=kind != "name" and self.is_likely("plural", head),
            indefinite=kind == "role" and self._is_a_stranger(head),
            is_subject=self.is_likely("subject", head),
        )

    def _is_a_stranger(self, role: int) -> bool:
        """Tell whether a role is indefinite and describes no one else, unlike the one in “her work as a painter”."""
        if not self.is_likely("indefinite", role) or self.describes[role] != role:
            return False
        if not self.reader.is_english:
            return True
        words_before = " ".join(self.words[max(0, role - _REACH_OF_A_PREDICATE) : role])
        return not _BEFORE_A_PREDICATE.search(words_before) and not self._opens_as_apposition(role)

    def _opens_as_apposition(self, role: int) -> bool:
        """Tell whether a role opens its sentence and describes the subject after it, as in “A keen rider, Lee won”."""
        following = role + 1
        if following == len(self.words) or self.gap_after(role) != ", " or not self.is_likely("subject", following):
            return False
        opening = self.encoded.words_around([role], _REACH_OF_A_PREDICATE)[0]
        return self.words[opening] in ("A", "An") and self.kinds[following] in ("name", "pronoun")


def nonbinary_people(text: AnalysedText) -> list[Person]:
    """Find whom a text calls non-binary: the single name or role that is nearest to that word in its sentence."""
    people = []
    for term in text.group_terms:
        if term.concept.name != "nonbinary" or term.is_loose or term.tone != "neutral":
            continue
        word = term.words[0]
        in_sentence = [
            person
            for person in text.persons
            if person.kind in ("name", "role") and not person.plural and person.sentence == text.sentence_of(word)
        ]
        by_distance = sorted(in_sentence, key=lambda person: (not person.names, abs(person.head - word)))
        people += by_distance[:1]
    return people
