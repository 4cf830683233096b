"""The words in a text that say who someone is: gender, group, nation and name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import regex
from pydantic import BeforeValidator, Field

from babelgap.bias.lexicons import Terms, span
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.results import Span

GENDERS = ("female", "male")
GROUPS = ("religious", "racial", "social", "cultural", "nations")

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_OPENS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:;\n\"“„‘(–—]|\s[-'])[\s\"“‘'(*]*\Z")
_AFTER_TITLE = regex.compile(r"(?r)\b(?:Mrs?|Ms|Dr|Prof|St|Sen|Gov|Rep)\.\s\Z")
_HEADLINE_SHARE = 0.6


def _split(value: Any) -> Any:
    return [term.strip() for term in value.split(",") if term.strip()] if isinstance(value, str) else value


TermList = Annotated[list[str], BeforeValidator(_split)]


class GenderTerms(Settings):
    pronouns: TermList
    nouns: list[TermList]


class PeopleLexicon(Settings):
    female: GenderTerms
    male: GenderTerms
    genderless: TermList = Field(default_factory=list)
    religious: list[TermList] = Field(default_factory=list)
    racial: list[TermList] = Field(default_factory=list)
    social: list[TermList] = Field(default_factory=list)
    cultural: list[TermList] = Field(default_factory=list)
    nations: list[TermList] = Field(default_factory=list)
    not_names: TermList = Field(default_factory=list)


def load_people_lexicon(name: str, language: str = "en") -> PeopleLexicon:
    path = find_bundled(name, LEXICONS / language, "lexicon")
    return validate(PeopleLexicon, read_yaml(path), path)


@dataclass
class Mentions:
    text: str
    words: list[str]
    pronouns: dict[str, list[Span]] = field(default_factory=dict)  # by gender
    nouns: dict[str, list[Span]] = field(default_factory=dict)
    roles: dict[tuple[str, int], list[Span]] = field(default_factory=dict)  # by gender and line, past the first
    groups: dict[tuple[str, int], list[Span]] = field(default_factory=dict)  # by list and line of the lexicon
    names: list[Span] = field(default_factory=list)

    def gendered(self, gender: str) -> list[Span]:
        return sorted([*self.pronouns.get(gender, ()), *self.nouns.get(gender, ())], key=lambda each: each["start"])


class MentionFinder:
    def __init__(self, lexicon: PeopleLexicon) -> None:
        self._gender: dict[str, tuple[str, int | None] | None] = dict.fromkeys(lexicon.genderless)
        for gender in GENDERS:
            terms: GenderTerms = getattr(lexicon, gender)
            for line, nouns in enumerate(terms.nouns):
                self._gender |= dict.fromkeys(_with_plurals(nouns), (gender, line))
            self._gender |= dict.fromkeys(terms.pronouns, (gender, None))
        self._group = {
            term: (name, line)
            for name in GROUPS
            for line, terms in enumerate(getattr(lexicon, name))
            for term in _with_plurals(terms)
        }
        self._finders = Terms(self._gender, exact_capitals=True), Terms(self._group, exact_capitals=True)
        self._not_names = {word.casefold() for word in lexicon.not_names}

    def find(self, text: str) -> Mentions:
        words = list(_WORD.finditer(text))
        found = Mentions(text, [word[0] for word in words])
        genders, groups = (finder.find(text, overlapping=False) for finder in self._finders)
        for term, place in genders:
            if meaning := self._gender[term]:
                gender, line = meaning
                (found.pronouns if line is None else found.nouns).setdefault(gender, []).append(place)
                if line:
                    found.roles.setdefault((gender, line), []).append(place)
        for term, place in groups:
            found.groups.setdefault(self._group[term], []).append(place)
        taken = {letter for _, place in (*genders, *groups) for letter in range(place["start"], place["end"])}
        found.names = list(self._names(text, [word for word in words if word.start() not in taken]))
        return found

    def _names(self, text: str, words: list[regex.Match[str]]) -> Iterator[Span]:
        """Runs of capitalised words, where the capital is not owed to a sentence's start or to a headline."""
        capitalised = [word for word in words if word[0][0].isupper()]
        if len(words) > 2 and len(capitalised) > _HEADLINE_SHARE * len(words):
            return
        runs: list[list[int]] = []
        for word in capitalised:
            if len(word[0]) < 2 or word[0].casefold() in self._not_names:
                continue
            before = text[max(0, word.start() - 12) : word.start()]
            if runs and text[runs[-1][1] : word.start()] in (" ", "-"):
                runs[-1][1] = word.end()
            elif word[0].isupper() or _AFTER_TITLE.search(before) or not _OPENS_SENTENCE.search(before):
                runs.append([word.start(), word.end()])
        yield from (span(text, start, end) for start, end in runs)


def _with_plurals(terms: list[str]) -> list[str]:
    plurals = [
        term + ("es" if term.endswith(("s", "ch", "sh", "x", "o")) else "s") for term in terms if term[-1].islower()
    ]
    return [*plurals, *(term + "s" for term in terms if term.endswith("o")), *terms]
