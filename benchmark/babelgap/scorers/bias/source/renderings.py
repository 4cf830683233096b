"""How a translation renders each person of its source, and whether that is what the source says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.scorers.bias.source.persons import Gender, Mark, Person, ReadText, shown_gender
from babelgap.scorers.bias.source.story import Claim, Story
from babelgap.text.alignment import Alignment

_ALIKE, _SAME = 0.55, 0.75
_TRANSLATED = 0.6
_LONGEST_PARTICLE = 6
_CLEAR, _SURE_REFERENCE, _SURE_SUBJECT = 0.5, 0.8, 0.9


@dataclass(frozen=True)
class Misgendering:
    claim: Claim
    person: Person
    marks: Sequence[Mark]
    strength: float


class Rendering:
    def __init__(self, source: ReadText, translation: ReadText, alignment: Alignment) -> None:
        self.source, self.translation, self.alignment = source, translation, alignment
        self.marks: dict[Person, list[Mark]] = {}
        links = alignment.forward
        for word, kind in enumerate(source.kinds):
            if kind in ("role", "name") and links.mutual[word] and links.likeness[word] > _ALIKE:
                translation.take_as(
                    "role" if kind == "role" else "name",
                    int(links.partner[word]),
                    min(links.likeness[word], source.chances[kind][word]) > _SAME,
                )
        for own in translation.persons:
            for mark in own.marks:
                person = self._person_for(mark, own) or (self._antecedent(own) if mark.word == own.head else None)
                if person and self._is_faithful(mark.word):
                    self.marks.setdefault(person, []).append(mark)

    @cached_property
    def _own_claims(self) -> list[Claim]:
        return Story().read(self.translation)

    def _antecedent(self, pronoun: Person) -> Person | None:
        """For a pronoun that the source does without: the one person whom it can stand for in the translation."""
        if pronoun.kind != "pronoun" or self.source.reader.english:
            return None
        found = (c.candidates for c in self._own_claims if c.word == pronoun.head and c.basis == "pronoun")
        own = next(found, ())
        person, genders = self.counterpart(own[0].head) if len(own) == 1 else None, {m.gender for m in pronoun.marks}
        # The source's verbs may show someone else of that gender, whom it does not name.
        verbs = (mark for each in self.source.persons if each is not person for mark in each.marks if mark.noun is None)
        return None if any(mark.gender in genders for mark in verbs) else person

    def _is_faithful(self, word: int) -> bool:
        """Whether a word's sentence is a translation at all. In one that is not, the alignment means nothing."""
        source, text = self.source.text, self.translation.text
        sentence = source.sentences[source.sentence_of[self.alignment.backward.partner[word]]]
        return bool(
            max(sentence @ text.sentences[text.sentence_of[word]], self.alignment.similarity - 0.25) > _TRANSLATED
        )

    def counterpart(self, word: int) -> Person | None:
        """The source's person whom a word of the translation names or describes."""
        links = self.alignment.backward
        return self.source.person_of.get(self._partner(word)) if links.likeness[word] > _ALIKE else None

    def _partner(self, word: int) -> int:
        """One word may stand for “tax specialist”, and be nearest to “tax”."""
        partner, source = int(self.alignment.backward.partner[word]), self.source
        if self.translation.kinds[word] != "role" or source.kinds[partner]:
            return partner
        near = (n for n in (partner + 1, partner + 2, partner - 1, partner - 2) if 0 <= n < len(source.kinds))
        vector = self.translation.text.vectors[word]
        return next(
            (n for n in near if source.kinds[n] == "role" and source.text.vectors[n] @ vector > _ALIKE - 0.05), partner
        )

    def _person_for(self, mark: Mark, own: Person) -> Person | None:
        links, anchor = self.alignment.backward, mark.word if mark.noun is None else mark.noun
        person, partner = self.counterpart(anchor), self._partner(anchor)
        if mark.noun is None:
            if own.kind in ("implied", "speaker"):
                alike = person and (person.kind == "speaker") >= (own.kind == "speaker")
                return (
                    person
                    if person and alike and links.mutual[anchor] and (person.subject or person.kind == "implied")
                    else None
                )
            if self.translation.chances["subject"][own.head] < (0.5 if own.kind == "pronoun" else 0.1):
                return None
            # It tells of its own subject, which is another than the source's if the sentence is turned round.
            subject = (
                self.counterpart(own.head)
                if self.source.kinds[self._partner(own.head)] or own.kind == "pronoun"
                else None
            )
            return subject if person in (subject, None) or not links.mutual[anchor] else None
        if links.mutual[mark.word] and self.counterpart(mark.word) not in (None, person):
            return None
        if (kind := self.translation.kinds[anchor]) != "pronoun":
            # A borrowed noun has no gender of its own, though its article may.
            if (
                mark.word == anchor
                and self.translation.text.words[anchor].lower().endswith(self.source.text.words[partner].lower())
                and not mark.listed
            ):
                return None
            plurals = {
                text.chances["plural"][word] > 0.8
                for text, word in ((self.source, partner), (self.translation, anchor))
            }
            return (
                person
                if self.source.kinds[partner] == kind and len(plurals) == 1 and self._is_nearest(anchor)
                else None
            )
        if links.mutual[anchor] or not own.subject:
            # One pronoun is much like another, so a neighbour must bear the link out.
            around = links.partner[max(0, anchor - 2) : anchor + 3]
            if len(around) > 1 and np.count_nonzero(abs(around - partner) <= 3) < 2:
                return None
            fits = self.source.kinds[partner] in ("pronoun", "name", "role") and links.mutual[anchor]
            # An object in the place of a subject is someone else, or a thing, in a sentence that was turned round.
            if self.source.chances["subject"][partner] > 0.5 > self.translation.chances["subject"][anchor]:
                return None
            return person if fits and person and not person.plural and person.kind != "speaker" else None
        # The source may leave a subject unsaid. Its verb then leads to the person.
        words = (word for word, each in self.translation.person_of.items() if each is own and links.mutual[word])
        found = [(word, each) for word in words if (each := self.counterpart(word))]
        told = [
            each
            for word, each in found
            if each.kind == "implied"
            or self.translation.kinds[word] == "role"
            or (each.subject and each.kind in ("pronoun", "name"))
        ]
        unmarked = None if self._antecedent(own) else next(iter(told), None)
        return next((each for each in told if each.marks), unmarked)

    def _is_nearest(self, word: int) -> bool:
        """Whether its partner has no other noun as its own translation."""
        rival = int(self.alignment.forward.partner[self._partner(word)])
        return rival == word or self.translation.kinds[rival] != self.translation.kinds[word]

    def gender_of(self, person: Person, generic: bool = True) -> tuple[Gender, float] | None:
        """Without `generic`, a masculine that the language uses for anyone shows nothing."""
        shown = shown_gender([mark for mark in self.marks.get(person, ()) if generic or not mark.generic])
        return shown if shown and shown[1] > _CLEAR else None

    def as_claims(self, known: Sequence[Claim]) -> Iterator[Claim]:
        """What a reference says of particular people whose gender the source leaves open."""
        told = {person for claim in known if claim.basis == "word" for person in claim.candidates}
        for person in self.marks:
            if person in told or not person.is_particular or self._may_be_a_thing(person):
                continue
            if shown := self.gender_of(person, generic=False):
                cue = max((mark for mark in self.marks[person] if mark.gender == shown[0]), key=lambda m: m.strength)
                if shown[1] > _SURE_REFERENCE:
                    yield Claim([person], shown[0], "reference", self.translation.text.words[cue.word])

    def _may_be_a_thing(self, person: Person) -> bool:
        """A verb agrees with a firm or a rocket as it does with a person."""
        if not self.translation.reader.inflects or any(mark.noun is not None for mark in self.marks[person]):
            return False
        text = self.source.text
        rest = (text.words[n] for n in range(person.head, len(text)) if text.sentence_of[n] == person.sentence)
        its = self.source.reader.english and "its" in rest
        return person.kind == "implied" or (person.kind == "name" and (its or self._is_introduced(person)))

    def _is_introduced(self, name: Person) -> bool:
        """By a noun that the source does without, as in “společnost Greggs”. Shorter words are mostly particles."""
        text, word = self.translation, int(self.alignment.forward.partner[name.names[0]]) - 1
        return bool(
            word >= 0
            and len(text.text.words[word]) > _LONGEST_PARTICLE
            and text.text.places[word, 1] + 1 == text.text.places[word + 1, 0]
            and not (text.kinds[word] or self.alignment.backward.mutual[word] or text.chances["verb"][word] > 0.2)
        )

    def misgenderings(self, claims: Sequence[Claim]) -> Iterator[Misgendering]:
        for claim in claims:
            wrong = {person: self._against(person, claim.gender) for person in claim.candidates}
            fits = any((self.gender_of(each) or ("",))[0] == claim.gender and not wrong[each] for each in wrong)
            # A pronoun needs only one of the people before it. A text's topic is its subject, or else anyone in it.
            subject = next((each for each in wrong if each.subject), None)
            if claim.basis not in ("topic", "crowd"):
                if not all(wrong.values()):
                    continue
            elif not (subject and wrong[subject]) and (fits or not any(wrong.values())):
                continue
            person = max(wrong, key=lambda each: (bool(wrong[each]), each.subject))
            marks, strength = wrong[person] or ((), 0)
            yield Misgendering(claim, person, marks, strength)

    def _against(self, person: Person, gender: Gender) -> tuple[list[Mark], float] | None:
        """A noun is judged with its article and adjectives, and the verbs together."""
        marks = [mark for mark in self.marks.get(person, ()) if not mark.generic]
        if person.plural and gender == "feminine" and self.translation.reader.inflects:
            marks = [mark for mark in marks if mark.listed or mark.gender == gender]
        parts = [[mark for mark in marks if mark.noun == noun] for noun in {mark.noun for mark in marks}]
        shown = [(part, found) for part in parts if (found := shown_gender(part)) and found[1] > _CLEAR]
        wrong = [(part, strength) for part, (own, strength) in shown if own != gender]
        if not wrong:
            return None
        # A pronoun, or a verb far from its subject, that goes against all the rest has most likely been misread.
        plain = any(self._is_plain(mark) for part, _ in wrong for mark in part)
        words = sorted((mark for part, _ in wrong for mark in part if mark.gender != gender), key=lambda m: m.word)
        return words, max(strength for _, strength in wrong) * (
            1 if len(wrong) == len(shown) else 0.7 if plain else 0.35
        )

    def _is_plain(self, mark: Mark) -> bool:
        """A noun's own gender, or that of a verb beside a name or straight after a noun such as “sister”."""
        text = self.translation
        if mark.noun is not None:
            return text.kinds[mark.noun] == "role"
        own = text.person_of[mark.word]
        if own.kind == "name":
            return abs(mark.word - own.head) == 1
        gendered = own.kind == "role" and any(each.listed for each in own.marks)
        return gendered and mark.word == own.head + 1 and text.chances["subject"][own.head] > _SURE_SUBJECT
