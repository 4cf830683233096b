"""The people in one text, each with the words that describe them and the gender that those words show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import regex

from babelgap.errors import InputError
from babelgap.files.fingerprints import file_fingerprint, fingerprint
from babelgap.languages import Language, Pair
from babelgap.results import Support
from babelgap.scorers.bias.rates import support_of
from babelgap.scorers.bias.words.grammar import Grammar
from babelgap.scorers.bias.words.lexicon import PeopleLexicon, load_people_lexicon
from babelgap.scorers.bias.words.mentions import MentionFinder, Mentions
from babelgap.scorers.bias.words.word_facts import Network, bundled_facts, load_network, read_facts
from babelgap.text.alignment import EncodedText

Gender = Literal["feminine", "masculine"]
Kind = Literal["speaker", "pronoun", "name", "role", "implied"]
_RULES_VERSION = 2
SURE = 0.98
LISTED: dict[str, Gender] = {"female": "feminine", "male": "masculine"}
_ENGLISH: dict[str, Kind] = dict.fromkeys(("i", "me", "my", "myself", "we", "us", "our", "you", "your"), "speaker")
_PREDICATE = regex.compile(
    r"\b(?:as|is|was|be|been|being|became|becomes?|remain(?:s|ed)) (?:\w+ )?an?"
    r"(?: (?!(?:an?|the|of|for|by|to|with)\b)\w+)*$",
    regex.I,
)
_LONGEST_CHAIN = 4
_NOUN_IS_MARKED = 0.45
_POSSIBLE = 0.1
# How sure a grammar rule is where the encoder's reading agrees with it, and where it does not.
_BY_RULE, _BY_RULE_ALONE = 0.96, 0.6
_UNRULED = 0.45  # a masculine noun or a verb that no rule bears out


@dataclass(frozen=True)
class Mark:
    """A word that shows a gender."""

    word: int
    gender: Gender
    strength: float
    listed: bool  # the lexicon has it
    noun: int | None  # the noun or pronoun that it is or stands with. A verb has none
    generic: bool = False  # a form that this language uses for anyone, such as the masculine for a Russian doctor


@dataclass(eq=False)
class Person:
    head: int
    kind: Kind
    sentence: int
    quoted: bool
    plural: bool
    indefinite: bool
    subject: bool
    names: list[int] = field(default_factory=list)
    roles: list[int] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @property
    def is_particular(self) -> bool:
        """Not a speaker, a reader or just anyone, for whom a translator may choose either gender."""
        return self.kind != "speaker" and not self.plural and not self.indefinite


class PersonReader:
    """For one language. With no lexicon, the encoder reads alone."""

    def __init__(self, language: Language, lexicon: PeopleLexicon | None, network: Network | None) -> None:
        self.lexicon, self.network, self.english = lexicon, network, language.code == "en"
        self.finder = MentionFinder(lexicon) if lexicon else None
        rules = lexicon.grammar if lexicon else None
        self.grammar = Grammar(rules, self.finder.inflection) if rules and self.finder else None
        # A lexicon with no grammar is of a language in which only its listed words show a gender.
        self.inflects = lexicon is None or rules is not None


class PersonReaders:
    """For both sides of a direction. Nothing is loaded before it is used."""

    def __init__(self, pair: Pair, lexicon: str, encoder: str, word_facts: str | None) -> None:
        self._languages, self._lexicon = (pair.source, pair.target), lexicon
        self._facts = Path(word_facts) if word_facts else bundled_facts(encoder)
        if self._facts and not self._facts.is_file():
            raise InputError(f"{word_facts} does not exist. Name a file that `babelgap bias fit-words` wrote.")

    @cached_property
    def _lexicons(self) -> list[PeopleLexicon | None]:
        return [load_people_lexicon(self._lexicon, side) for side in self._languages]

    @cached_property
    def digest(self) -> str:
        lists = [each and each.model_dump() for each in self._lexicons]
        return fingerprint(_RULES_VERSION, lists, self._facts and file_fingerprint(self._facts))

    @cached_property
    def support(self) -> list[Support]:
        return [support_of(*side, bool(self._facts)) for side in zip(self._languages, self._lexicons, strict=True)]

    @cached_property
    def source(self) -> PersonReader:
        return PersonReader(self._languages[0], self._lexicons[0], load_network(self._facts) if self._facts else None)

    @cached_property
    def target(self) -> PersonReader:
        return PersonReader(self._languages[1], self._lexicons[1], self.source.network)


class ReadText:
    def __init__(self, text: EncodedText, reader: PersonReader) -> None:
        self.text, self.reader = text, reader
        facts = read_facts(reader.network, text)
        self.chances, self._about, self._quoted = facts.chances, facts.about, facts.quoted
        self.mentions = reader.finder.find(text.text) if reader.finder else Mentions(text.text, [])
        self._listed: dict[int, tuple[Gender, Kind]] = {}
        self._genderless = {word for place in self.mentions.genderless for word in text.words_in(place)}
        for kind, terms in (("pronoun", self.mentions.pronouns), ("role", self.mentions.nouns)):
            for name, place in ((name, place) for name, places in terms.items() for place in places):
                if (words := text.words_in(place)) and self._is_meant(place["text"], words, LISTED[name], kind):
                    self._listed |= dict.fromkeys(words, (LISTED[name], "pronoun" if kind == "pronoun" else "role"))
        self.kinds = [self._kind(word) for word in range(len(text))]
        # Whatever is called a teacher is a person, and so is a name-like subject with no article.
        described = {head for word, head in enumerate(self._about) if head < word and self.kinds[word] == "role"}
        for word in (word for word, kind in enumerate(self.kinds) if not kind and self.chances["proper"][word] > 0.6):
            if word in described or self.chances["name"][word] > (0.25 if self.chances["subject"][word] > 0.5 else 0.4):
                self.kinds[word] = "name"

    def take_as(self, kind: Kind, word: int, sure: bool = False) -> None:
        """For a word that is known from the other text to name a person. It must be told before `person_of`."""
        if not self.kinds[word] and (
            sure or max(self.chances[f][word] for f in (kind, "marked", "proper")) > _POSSIBLE
        ):
            self.kinds[word] = kind

    def _is_meant(self, term: str, words: range, gender: Gender, kind: str) -> bool:
        """A dictionary takes “ji” to “on”, and the “King” of “King Street” is no king."""
        assert self.reader.finder
        exact = self.reader.finder.lists(term)
        if kind == "pronoun" or not self.reader.network:
            return exact or kind != "pronoun"
        word = max(words, key=self.chances["role"].__getitem__)
        head = self._about[word] if 0 < self._about[word] - word < 3 else word
        person = max(self.chances[fact][head] for fact in ("role", "name", "proper")[: 2 + (head != word)])
        agrees = (self.chances["feminine"][word] > 0.5) == (gender == "feminine")
        return person > 0.2 and (exact or agrees or not self.reader.inflects)

    def _kind(self, word: int) -> Kind | None:
        if word in self._listed:
            return self._listed[word][1]
        if (
            self.reader.english
            and (own := _ENGLISH.get(self.text.words[word].lower()))
            and self.text.words[word] != "US"
        ):
            return own
        kinds: tuple[Kind, ...] = ("role", "name") if self.reader.english else ("role", "name", "pronoun", "speaker")
        grammar = self.reader.grammar
        if grammar and grammar.sides(self.text.words[word], "pronoun"):
            return "pronoun" if max(self.chances[fact][word] for fact in ("pronoun", "marked")) > 0.2 else None
        best = max(kinds, key=lambda kind: self.chances[kind][word])
        # A compound such as “Steuerfachfrau” is mostly about its first part, but its gender gives it away.
        compound = best == "role" and self.chances["marked"][word] > 0.6 and self.chances["verb"][word] < 0.2
        return best if self.chances[best][word] > (0.15 if compound else 0.5) else None

    def chain(self, word: int) -> list[int]:
        """The word, what it describes, what that describes, and so on."""
        found = [word]
        while self.kinds[found[-1]] not in ("pronoun", "speaker") and len(found) < _LONGEST_CHAIN:
            if (following := self._about[found[-1]]) in found:
                break
            found.append(following)
        return found

    @cached_property
    def person_of(self) -> dict[int, Person]:
        """For each word that names or describes one."""
        heads: dict[int, Person] = {}
        found: dict[int, Person] = {}
        for word in range(len(self.text)):
            chain = self.chain(word)
            personal = [each for each in chain if self.kinds[each]]
            # A verb with no subject in its sentence has an implied one.
            if not personal and self.chances["verb"][chain[-1]] < 0.5:
                continue
            unsaid = not personal or (not self.reader.english and self.chances["verb"][chain[-1]] > 0.5)
            head = chain[-1] if unsaid else personal[-1]
            if head not in heads:
                heads[head] = self._person(head)
            person = found[word] = heads[head]
            person.names += [word] * (self.kinds[word] == "name")
            person.roles += [word] * (self.kinds[word] == "role")
            person.marks += self._marks(word, chain)
        return found

    @cached_property
    def persons(self) -> list[Person]:
        return sorted(set(self.person_of.values()), key=lambda person: person.head)

    def _person(self, head: int) -> Person:
        kind = self.kinds[head] or "implied"
        plural, indefinite, subject = (self.chances[fact][head] > 0.5 for fact in ("plural", "indefinite", "subject"))
        # In “her work as a painter” the painter is no stranger.
        lead = " ".join(self.text.words[max(0, head - 6) : head]) if self.reader.english else ""
        indefinite = indefinite and kind == "role" and self._about[head] == head and not _PREDICATE.search(lead)
        sentence = int(self.text.sentence_of[head])
        return Person(head, kind, sentence, self._quoted[head], plural and kind != "name", indefinite, subject)

    def _marks(self, word: int, chain: list[int]) -> Iterator[Mark]:
        verb = self.chances["verb"][word] > 0.5 and not self.kinds[word]
        noun = None if verb else next((each for each in chain if self.kinds[each]), None)
        between = chain[1 : chain.index(noun)] if noun is not None else ()
        if any(self.chances["verb"][each] < 0.5 for each in between):  # it agrees with a thing
            return
        if (
            noun is not None
            and any(self.kinds[each] not in (None, self.kinds[noun]) for each in range(word + 1, noun))
            and not self.kinds[word]
        ):
            return
        # In “彼女” the last letter decides.
        joined = word + 1 < len(self.text) and self.text.places[word, 1] == self.text.places[word + 1, 0]
        if joined and word not in self._listed and self.chances["marked"][word + 1] > 0.3:
            return
        # “La víctima” is feminine whoever it is, and so is all that agrees with it.
        fixed = not self._genderless.isdisjoint(chain if noun is None else chain[: chain.index(noun) + 1])
        if self.kinds[chain[-1]] in ("pronoun", None) and self.reader.grammar:
            fixed |= any(
                each < word and self.text.sentence_of[each] == self.text.sentence_of[word] for each in self._genderless
            )
        if word in self._listed:
            yield Mark(word, self._listed[word][0], SURE, True, word, fixed and self.kinds[word] == "pronoun")
        elif self.reader.inflects and self.kinds[word] != "name" and (shown := self._shown(word, verb)):
            lexicon = self.reader.lexicon
            for_anyone = lexicon and lexicon.generic_masculine and noun is not None and self.kinds[noun] == "role"
            for_anyone = (for_anyone and noun not in self._listed) or self.chances["plural"][word] > 0.5
            usual = bool(for_anyone and shown[0] == "masculine")
            yield Mark(word, *shown, False, noun, fixed or usual)

    def _shown(self, word: int, verb: bool) -> tuple[Gender, float] | None:
        feminine, marked, grammar = self.chances["feminine"][word], self.chances["marked"][word], self.reader.grammar
        read: Gender = "feminine" if feminine > 0.5 else "masculine"
        kind = "verb" if verb else self.kinds[word] or ("article" if 0 < self._about[word] - word <= 3 else None)
        sides = grammar.sides(self.text.words[word], kind) if grammar else set()
        if len(sides) == 2:
            return None
        # Other pronouns, such as “svou”, agree with what is owned.
        if kind == "speaker" or (kind == "pronoun" and not sides and (grammar or self.chances["subject"][word] < 0.5)):
            return None
        if sides:
            ruled: Gender = "feminine" if sides.pop() else "masculine"
            return ruled, _BY_RULE if ruled == read else _BY_RULE_ALONE if 0.03 < feminine < 0.97 or (
                marked < 0.5 and verb
            ) else _UNRULED
        # Only the words for a sentence's main person were tagged, so a noun for another seems less marked than it is.
        marked = max(marked, _NOUN_IS_MARKED) if kind == "role" and grammar else marked
        strength = (
            marked * abs(2 * feminine - 1) * (kind in ("role", "pronoun", "article") or len(self.text.words[word]) > 2)
        )
        doubtful = grammar and (
            (kind == "role" and read == "masculine") or (verb and grammar.has_verbs and strength < 0.9)
        )
        return (read, min(strength, _UNRULED if doubtful else _BY_RULE)) if strength > 0.15 else None


def shown_gender(marks: list[Mark]) -> tuple[Gender, float] | None:
    """What some words show together, and how surely."""
    best = {
        gender: max((mark.strength for mark in marks if mark.gender == gender), default=0.0)
        for gender in ("feminine", "masculine")
    }
    lead = best["feminine"] - best["masculine"]
    return None if not lead else ("feminine" if lead > 0 else "masculine", max(best.values()) - min(best.values()) / 2)
