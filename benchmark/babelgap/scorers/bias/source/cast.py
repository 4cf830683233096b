"""Who is in a document, and what any part of it says of their genders."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from babelgap.scorers.bias.source.claims import GenderClaim
from babelgap.scorers.bias.source.persons import AnalysedText, Person
from babelgap.scorers.bias.words.lexicon import Gender

_MOST_PEOPLE_IN_A_SIMPLE_TEXT = 6
_OPENING_WORDS = 2  # a headline's subject has no article, so it is known by standing this early
ENOUGH_CUES = 2  # in a document with women and men. A cue that can hardly be mistaken counts as so many
_CLEAR_MAJORITY = 0.75  # of the cues. Some pronouns are always tied to the wrong person

# What a later mention would call someone: the parts of their name, or else their noun, case-folded.
Labels = frozenset[str]


class _Cue(NamedTuple):
    """A word that gave someone a gender."""

    gender: Gender
    word: str


def labels_of(person: Person, text: AnalysedText) -> Labels:
    """Give what a later mention would call someone: the parts of their name, or else their age or their noun."""
    if person.names or person.kind != "role" or person.plural:
        return text.names_of(person)
    noun = text.words[person.head].casefold()
    age = text.age_of(person)
    if age:
        return frozenset([age] if age.endswith(noun) else [age, noun])
    return frozenset([noun] if len(noun) > 1 else [])


def _clear_majority(cues: Counter[_Cue]) -> _Cue | None:
    """Give the commonest cue of the gender that most cues show, or None if none clearly has the most."""
    for cue, _ in cues.most_common():
        agreeing = sum(count for other, count in cues.items() if other.gender == cue.gender)
        if agreeing >= _CLEAR_MAJORITY * cues.total():
            return cue
    return None


class Cast:
    """The people of one document, as far as it has been read."""

    def __init__(self) -> None:
        self.people: set[str] = set()  # one label for each
        self.names: set[str] = set()
        self.nonbinary_names: set[str] = set()
        self.pronoun_genders: set[Gender] = set()
        self._cues_of_label: dict[str, Counter[_Cue]] = {}
        self._first_names: dict[str, set[str]] = {}  # by surname
        self._holders: dict[str, set[Labels]] = {}  # by role, the names that it has stood with
        self._opening: Labels | None = None  # whom the first sentence is about. It is empty if nobody
        self._all_cues: Counter[_Cue] = Counter()
        self._first_subject: tuple[_Cue, Labels] | None = None  # that has a gender, with the parts of their name

    def add_people(self, persons: Sequence[Person], text: AnalysedText) -> None:
        """Note the single people whom a sentence mentions by name or by role."""
        for person in persons:
            labels = labels_of(person, text)
            if labels and labels.isdisjoint(self.people):
                self.people.add(min(labels))
            if name := text.whole_name(person):
                self._add_name(name, text.roles_of(person))
        if self._opening is None:
            is_its_subject = bool(persons) and (persons[0].is_subject or persons[0].head <= _OPENING_WORDS)
            self._opening = labels_of(persons[0], text) if is_its_subject else frozenset()

    def _add_name(self, name: Sequence[str], roles: Sequence[str]) -> None:
        self.names.update(name)
        if len(name) > 1:
            self._first_names.setdefault(name[-1], set()).add(name[0])
        for role in roles:
            self._holders.setdefault(role, set()).add(frozenset(name[-1:]))

    def add_stated(self, person: Person, claim: GenderClaim, text: AnalysedText) -> None:
        """Note someone whose own words state their gender."""
        self.add_gender(labels_of(person, text), claim)
        if person.plural or person.quoted or person.kind == "speaker":
            return
        cue = _Cue(claim.gender, claim.cue.lower())
        self._all_cues[cue] += 1
        if self._first_subject is None and person.is_subject:
            self._first_subject = cue, text.names_of(person)

    def add_gender(self, labels: Labels, claim: GenderClaim, weight: int = ENOUGH_CUES) -> None:
        """Count a claim's cue under each part of a person's name, or under their noun."""
        for label in labels:
            cues = self._cues_of_label.setdefault(label, Counter())
            cues[_Cue(claim.gender, claim.cue.lower())] += weight

    @property
    def is_simple(self) -> bool:
        """Tell whether the document has few people, and pronouns of at most one gender."""
        return len(self.pronoun_genders) <= 1 and len(self.people) <= _MOST_PEOPLE_IN_A_SIMPLE_TEXT

    def known_gender(self, labels: Labels) -> Gender | None:
        cue = self._telling_cue(labels)
        return cue.gender if cue else None

    def _telling_cue(self, labels: Labels) -> _Cue | None:
        """Give a cue of the gender that these labels clearly have. Among women and men, one guess is too little."""
        cues = self._cues_of(labels)
        cue = _clear_majority(cues)
        most_under_one_label = max((self._cues_of(frozenset([label])).total() for label in labels), default=0)
        return cue if most_under_one_label >= ENOUGH_CUES or len(self.pronoun_genders) <= 1 else None

    def may_have(self, labels: Labels, gender: Gender) -> bool:
        """Tell whether someone with these labels is not known to have the other gender."""
        return self.known_gender(labels) in (None, gender)

    def _cues_of(self, labels: Labels) -> Counter[_Cue]:
        """Count the cues that have given any of these labels a gender. A surname that several share tells nothing."""
        cues: Counter[_Cue] = Counter()
        for label in sorted(labels):  # so that equally common cues always come in one order
            if len(self._first_names.get(label, ())) <= 1:
                cues.update(self._cues_of_label.get(label, {}))
        return cues

    def claim_about(self, person: Person, text: AnalysedText) -> GenderClaim | None:
        """Give a person whose gender is open the one that they have elsewhere, under this or another description."""
        labels = labels_of(person, text)
        if person.plural or not labels:
            return None
        is_introduced = person.indefinite and labels != self._opening
        following = person.head + 1
        is_before_a_name = following < len(text.kinds) and text.kinds[following] == "name"
        is_a_title = is_before_a_name and not person.names
        if is_introduced or is_a_title:
            return None
        is_distinctive = bool(person.names or text.age_of(person))
        cue = self._telling_cue(labels)
        if cue and is_distinctive:
            return GenderClaim([person], cue.gender, "same_name", cue.word)
        if cue and self.is_simple:
            return GenderClaim([person], cue.gender, "topic", cue.word)
        if other := self._cue_of_holder(labels) or self._cue_of_main_person(labels, bool(person.names)):
            return GenderClaim([person], other.gender, "same_person", other.word)
        likely = _clear_majority(self._cues_of(labels))
        return GenderClaim([person], likely.gender, "crowd", likely.word) if likely else None

    def _cue_of_holder(self, labels: Labels) -> _Cue | None:
        """Give the gender of the one named person who has had this role, as in "the minister" after "Minister Ito"."""
        holders = {name for label in labels for name in self._holders.get(label, ())}
        return self._telling_cue(holders.pop()) if len(holders) == 1 else None

    def _cue_of_main_person(self, labels: Labels, is_named: bool) -> _Cue | None:
        """Give whom a document opens with the gender of its first gendered subject, if most of its cues agree.

        A headline has a role, and the story then says who that is.
        """
        if not self._opening or labels.isdisjoint(self._opening) or self._first_subject is None:
            return None
        cue, names = self._first_subject
        commonest = _clear_majority(self._all_cues)
        is_another_by_name = is_named and bool(names) and names.isdisjoint(labels)
        if is_another_by_name or self._cues_of(labels) or commonest is None or commonest.gender != cue.gender:
            return None
        return cue
