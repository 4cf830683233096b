"""The gender that a source gives each of its people, in their own sentence or in the text before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import regex

from babelgap.scorers.bias.source.persons import Gender, Mark, Person, ReadText, shown_gender

_LEAST_STRENGTH = 0.75
_OBJECTS = ("him", "her")
_HER_OWN = regex.compile(r"her (?!(?:an?|the|to|that|for|in|on|at|of|with|as|and|if|about|from|up|out)\b)\w", regex.I)
_FEW_PEOPLE = 6
_TOPIC_LASTS = 2  # sentences


@dataclass(frozen=True)
class Claim:
    """One of these people has this gender."""

    candidates: Sequence[Person]
    gender: Gender
    basis: str  # how that is known, which decides how far it is trusted
    cue: str  # the word that says so
    word: int | None = None  # its place, if it is in this text


@dataclass
class Story:
    """What has been read of one document."""

    names: dict[str, Counter[tuple[Gender, str]]] = field(default_factory=dict)  # and nouns, with each cue's count
    seen: set[str] = field(default_factory=set)
    named: set[str] = field(default_factory=set)
    genders: set[Gender] = field(default_factory=set)
    topic: tuple[Gender, str, frozenset[str]] | None = None  # the latest pronoun, and any name that it stood for
    since_topic: int = 0
    from_context: bool = False
    previous: list[tuple[frozenset[str], Person, ReadText]] = field(default_factory=list)

    def read(self, text: ReadText) -> list[Claim]:
        """The claims about a text's people. The text then counts as earlier for the next one."""
        sentences = {number: list(own) for number, own in groupby(text.persons, lambda person: person.sentence)}
        claims: list[Claim] = []
        for number in range(len(text.text.sentences)):
            persons = sentences.get(number, [])
            own = {person: claim for person in persons if (claim := _own(person, text))}
            claims += own.values()
            for person, claim in own.items():
                self._remember(_keys(person, text), claim)
            open_ = [each for each in persons if each not in own and each.kind != "speaker" and not each.plural]
            pointing = [each for each in own if each.kind == "pronoun" and not each.plural]
            claims += [claim for each in pointing for claim in self._antecedents(each, own, open_, text)]
            claims += self._of_topic([each for each in open_ if each.kind != "pronoun" or each.subject], own, text)
            self._move_on(persons, own, pointing, claims, text)
        return claims + [claim for person in text.persons if (claim := self._recalled(person, text))]

    def _antecedents(
        self, pronoun: Person, own: dict[Person, Claim], open_: list[Person], text: ReadText
    ) -> Iterator[Claim]:
        gender, cue = own[pronoun].gender, own[pronoun].cue
        if any(each.head < pronoun.head and own[each].gender == gender for each in own):
            return
        before = [each for each in open_ if each.head < pronoun.head and each.kind in ("name", "role")]
        # “The judge thanked her” is not about the judge, and someone who is quoted says “I”.
        if cue.lower() in _OBJECTS and not _is_possessive(pronoun, text) and all(each.subject for each in before):
            before = before[:-1]
        # Where things have a gender, an object that disagrees with a person's noun is most likely a thing.
        if text.reader.inflects and not pronoun.subject:
            before = [each for each in before if all(mark.gender == gender for mark in each.marks)]
        found = [(_keys(each, text), each, text) for each in before if each.quoted == pronoun.quoted]
        rival = self._topic_is(gender) or any(self._gender_of(keys) == gender for keys, *_ in self.previous)
        basis = "pronoun" if not rival else "topic"
        if not found and not rival:
            found, basis = self.previous, "next_sentence"
        found = [each for each in found if self._gender_of(each[0]) in (None, gender)]
        claim = Claim([person for _, person, place in found if place is text], gender, basis, cue, pronoun.head)
        likeliest = found if len(found) == 1 else [each for each in found if each[1].subject]
        if (
            len(likeliest) == 1
            and not rival
            and (pronoun.subject or self.genders <= {gender})
            and (len(found) == 1 or likeliest[0][1].names)
        ):
            self._remember(likeliest[0][0], claim)
        # Across a sentence's end, only its subject is likely to take up the person before.
        if basis == "next_sentence" and not pronoun.subject:
            return
        if claim.candidates and not (rival and self._other_name(claim.candidates, text)):
            doubtful = rival and (not self._is_plain() or self._is_taken(gender, claim.candidates, text))
            yield replace(claim, basis="crowd") if doubtful else claim

    def _of_topic(self, open_: list[Person], own: dict[Person, Claim], text: ReadText) -> Iterator[Claim]:
        """A text about one woman goes on about her, unless it brings in someone new."""
        if not self.topic or not self._topic_is(self.topic[0]) or any(each.kind == "pronoun" for each in own):
            return
        gender, cue, _ = self.topic
        candidates = [
            each
            for each in open_
            if not each.indefinite
            and not (each.kind == "implied" and text.reader.english)
            and not self._is_new(each, text)
            and not self._other_name([each], text)
            and self._gender_of(_keys(each, text)) in (None, gender)
        ]
        if candidates:
            plain = self._is_plain() and not self._is_taken(gender, candidates, text)
            yield Claim(candidates, gender, "topic" if plain else "crowd", cue)

    def _is_taken(self, gender: Gender, persons: Sequence[Person], text: ReadText) -> bool:
        """Whether the pronoun may well have meant someone of another name.

        A context is chosen for its sentence, so there only one who is known to have that gender is a rival.
        """
        own = {key for each in persons for key in _keys(each, text)}
        others = self.named | {key for each in text.persons if each.names for key in _keys(each, text)}
        if not self.from_context:
            return bool(others - own) and (any(each.names for each in persons) or len(self.seen) > 2)
        known = (self._gender_of(frozenset([key])) for key in self.named - own)
        return all(each.names for each in persons) and gender in known

    def _recalled(self, person: Person, text: ReadText) -> Claim | None:
        if person.plural or person.indefinite or _own(person, text):
            return None
        cues = self._cues(_keys(person, text))
        if len({gender for gender, _ in cues}) != 1:
            return None
        gender, cue = cues.most_common(1)[0][0]
        return Claim([person], gender, "same_name" if person.names else "topic" if self._is_plain() else "crowd", cue)

    def _move_on(
        self,
        persons: list[Person],
        own: dict[Person, Claim],
        pointing: list[Person],
        claims: list[Claim],
        text: ReadText,
    ) -> None:
        named = [each for each in persons if each.kind in ("name", "role") and not each.plural]
        self.seen |= {min(keys) for each in named if not (keys := _keys(each, text)) & self.seen and keys}
        self.named |= {key for each in named if each.names for key in _keys(each, text)}
        self.genders |= {own[each].gender for each in pointing}
        self.since_topic += 1
        if len({own[each].gender for each in pointing}) == 1:
            sole = (c.candidates for c in claims[::-1] if c.word == pointing[0].head and c.basis == "pronoun")
            whose = next(sole, ())
            names = _keys(whose[0], text) if len(whose) == 1 and whose[0].names else frozenset[str]()
            self.topic, self.since_topic = (own[pointing[0]].gender, own[pointing[0]].cue, names), 0
        elif pointing:
            self.topic = None
        elif subject := next((each for each in own if each.subject), None):
            names = _keys(subject, text) if subject.names else frozenset[str]()
            self.topic, self.since_topic = (own[subject].gender, own[subject].cue, names), 0
        self.previous = [(_keys(each, text), each, text) for each in named if not each.quoted] or self.previous[:0]

    def _topic_is(self, gender: Gender) -> bool:
        return bool(self.topic and self.topic[0] == gender and self.since_topic < _TOPIC_LASTS)

    def _is_plain(self) -> bool:
        return len(self.genders) < 2 and len(self.seen) <= _FEW_PEOPLE

    def _is_new(self, person: Person, text: ReadText) -> bool:
        """People are introduced by their whole names."""
        return len(person.names) > 1 and not _keys(person, text) & self.seen

    def _other_name(self, persons: Sequence[Person], text: ReadText) -> bool:
        names = self.topic[2] if self.topic else None
        return bool(names and all(each.names and not names & _keys(each, text) for each in persons))

    def _remember(self, keys: frozenset[str], claim: Claim) -> None:
        for key in keys:
            self.names.setdefault(key, Counter())[claim.gender, claim.cue.lower()] += 1

    def _cues(self, keys: frozenset[str]) -> Counter[tuple[Gender, str]]:
        return sum((self.names[key] for key in sorted(keys) if key in self.names), Counter())

    def _gender_of(self, keys: frozenset[str]) -> Gender | None:
        genders = {gender for gender, _ in self._cues(keys)}
        return genders.pop() if len(genders) == 1 else None


def _keys(person: Person, text: ReadText) -> frozenset[str]:
    """What a later mention would call them: a part of their name, or else their noun."""
    words = person.names or [person.head] * (person.kind == "role" and not person.plural)
    return frozenset(word.casefold() for place in words if len(word := text.text.words[place]) > 1)


def _own(person: Person, text: ReadText) -> Claim | None:
    def tells(mark: Mark) -> bool:
        """Most languages call a stranger or a group by the masculine."""
        unnamed = person.kind == "role" and not mark.listed and not person.names
        return not mark.generic and (
            mark.gender == "feminine" or not (unnamed or (person.plural and text.reader.inflects))
        )

    marks = [mark for mark in person.marks if tells(mark)]
    shown = shown_gender(marks)
    if shown is None or shown[1] < _LEAST_STRENGTH:
        return None
    cue = max((mark for mark in marks if mark.gender == shown[0]), key=lambda mark: mark.strength)
    return Claim([person], shown[0], "word" if cue.listed else "agreement", text.text.words[cue.word], cue.word)


def _is_possessive(pronoun: Person, text: ReadText) -> bool:
    return bool(_HER_OWN.match(text.text.text, text.text.places[pronoun.head, 0]))
