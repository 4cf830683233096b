"""The words in a text that say who someone is: gender, group, nation and name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from babelgap.findings import Span, span
from babelgap.languages import language
from babelgap.scorers.bias.words.entities import Entity
from babelgap.scorers.bias.words.inflection import Inflection
from babelgap.scorers.bias.words.lexicon import GENDERS, GROUPS, GenderTerms, PeopleLexicon
from babelgap.scorers.bias.words.nations import nations_in
from babelgap.scorers.bias.words.phrases import PhraseFinder, PhraseMatch

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_OPENS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:;\n\"“„‘«»¿¡(–—]|\s[-'])[\s\"“‘'(*]*\Z")
_AFTER_TITLE = regex.compile(r"(?r)\b(?:Mrs?|Ms|Dr|Prof|St|Sen|Gov|Rep)\.\s\Z")
_LOOK_BEHIND = 12  # characters before a word, in which those two patterns are sought
# A text of at least so many words, with more than this share of them capitalised, is a headline.
_SHORTEST_HEADLINE = 3
_HEADLINE_SHARE = 0.6
_LABELS_OF_NAMES = ("PERSON", "GPE", "LOC", "ORG")
_GENDER_ONLY_LINE = 0  # a lexicon's first line of nouns gives a gender and no role

_Spellings = Callable[[list[str]], list[str]]


class LexiconLine(NamedTuple):
    """A line of a lexicon. Its terms all stand for one idea."""

    list_name: str  # one of GENDERS or GROUPS
    number: int


@dataclass
class Mentions:
    """Where a text has the lexicon's terms for people, and where it has names."""

    text: str
    words: list[str]
    pronouns: dict[str, list[Span]] = field(default_factory=dict)  # by gender
    nouns: dict[str, list[Span]] = field(default_factory=dict)  # by gender
    roles: dict[LexiconLine, list[Span]] = field(default_factory=dict)  # the nouns that say more than a gender
    groups: dict[LexiconLine, list[Span]] = field(default_factory=dict)
    names: list[Span] = field(default_factory=list)
    genderless: list[Span] = field(default_factory=list)  # words that look gendered and give no one's gender

    def gendered(self, gender: str) -> list[Span]:
        """Give the pronouns and nouns of one gender, in the order of the text."""
        spans = [*self.pronouns.get(gender, ()), *self.nouns.get(gender, ())]
        return sorted(spans, key=lambda mention: mention["start"])


@dataclass(frozen=True)
class _GenderEntry:
    """What a lexicon says of a gendered term."""

    gender: str
    noun_line: int | None  # None for a pronoun


class MentionFinder:
    """Finds the terms of one language's lexicon, and names, in texts."""

    def __init__(self, lexicon: PeopleLexicon) -> None:
        lexicon_language = language(lexicon.language)
        self.inflection = Inflection(lexicon, lexicon_language.code)
        spellings: _Spellings = _with_english_plurals if lexicon_language.code == "en" else list
        self._gender_entries = _gender_entries(lexicon, spellings)
        self.group_lists: dict[str, list[list[str]]] = {name: getattr(lexicon, name) for name in GROUPS}
        if lexicon.regions is not None:
            self.group_lists["nations"] = [*nations_in(lexicon_language, lexicon.regions), *lexicon.nations]
        self._line_of_group = _line_of_each_term(self.group_lists, spellings)
        self._gender_finder = PhraseFinder(self._gender_entries, exact_capitals=True, base_forms=self.inflection.forms)
        self._group_finder = PhraseFinder(self._line_of_group, exact_capitals=True, base_forms=self.inflection.forms)
        self._not_names = {word.casefold() for word in lexicon.not_names}
        self._genderless = set(lexicon.genderless)
        self._name_rule = lexicon.names

    def is_listed(self, term: str) -> bool:
        """Tell whether a gendered term is listed as it is written or by its affixes, and not by its lemma alone."""
        forms = (term, term.lower(), *self.inflection.without_affixes(term))
        return any(form in self._gender_entries or form.capitalize() in self._gender_entries for form in forms)

    def find(self, text: str, entities: Sequence[Entity] | None = None) -> Mentions:
        """Find a text's mentions. Its names are taken from a tagger's `entities`, or else found by their capitals."""
        words = list(_WORD.finditer(text))
        mentions = Mentions(text, [word[0] for word in words])
        gendered = self._gender_finder.find_longest(text)
        for match in gendered:
            self._add_gendered(mentions, match)
        groups = self._group_finder.find_longest(text)
        for match in groups:
            mentions.groups.setdefault(self._line_of_group[match.term], []).append(match.span)
        in_terms = offsets_in([match.span for match in (*gendered, *groups)])
        if entities is not None:
            mentions.names = _names_among(entities, text, in_terms)
        elif self._name_rule != "none":
            other_words = [word for word in words if word.start() not in in_terms]
            mentions.names = self._names_by_capitals(text, other_words)
        return mentions

    def _add_gendered(self, mentions: Mentions, match: PhraseMatch) -> None:
        """File a gendered term under the pronouns, the nouns, the roles or the genderless words, as it is listed."""
        if match.term in self._genderless:
            mentions.genderless.append(match.span)
        entry = self._gender_entries[match.term]
        if entry is None:
            return
        if entry.noun_line is None:
            mentions.pronouns.setdefault(entry.gender, []).append(match.span)
            return
        mentions.nouns.setdefault(entry.gender, []).append(match.span)
        if entry.noun_line != _GENDER_ONLY_LINE:
            mentions.roles.setdefault(LexiconLine(entry.gender, entry.noun_line), []).append(match.span)

    def _names_by_capitals(self, text: str, words: list[regex.Match[str]]) -> list[Span]:
        """Find runs of capitalised words, where the capital is not owed to a sentence's start or to a headline."""
        capitalised = [word for word in words if word[0][0].isupper()]
        if len(words) >= _SHORTEST_HEADLINE and len(capitalised) > _HEADLINE_SHARE * len(words):
            return []
        names: list[Span] = []
        for word in capitalised:
            if not self._may_be_a_name(word[0]):
                continue
            continues_a_name = bool(names) and text[names[-1]["end"] : word.start()] in (" ", "-")
            if continues_a_name:
                names[-1] = span(text, names[-1]["start"], word.end())
            elif word[0].isupper() or not _opens_a_sentence(text, word.start()):
                names.append(span(text, *word.span()))
        return names

    def _may_be_a_name(self, capitalised_word: str) -> bool:
        """Rule out single letters, the lexicon's `not_names`, and ordinary nouns where all nouns have a capital."""
        if len(capitalised_word) == 1 or capitalised_word.casefold() in self._not_names:
            return False
        return not (self._name_rule == "unknown_capitals" and self.inflection.is_ordinary(capitalised_word))


def offsets_in(spans: Sequence[Span]) -> set[int]:
    """Give the offset of every character that the spans cover."""
    return {offset for covered in spans for offset in range(covered["start"], covered["end"])}


def _gender_entries(lexicon: PeopleLexicon, spellings: _Spellings) -> dict[str, _GenderEntry | None]:
    """Give the entry of each gendered term, and None for each term that only looks gendered."""
    entries: dict[str, _GenderEntry | None] = dict.fromkeys(lexicon.genderless)
    for masculine, feminine in lexicon.occupations:
        entries |= dict.fromkeys(masculine, _GenderEntry("male", _GENDER_ONLY_LINE))
        entries |= dict.fromkeys(feminine, _GenderEntry("female", _GENDER_ONLY_LINE))
    # The terms as listed come last, or “Mrs” would be the plural of “Mr”.
    as_listed: _Spellings = list
    for spell in (spellings, as_listed):
        for gender in GENDERS:
            terms: GenderTerms = getattr(lexicon, gender)
            for line, nouns in enumerate(terms.nouns):
                entries |= dict.fromkeys(spell(nouns), _GenderEntry(gender, line))
            entries |= dict.fromkeys(terms.pronouns, _GenderEntry(gender, None))
    return entries


def _line_of_each_term(group_lists: dict[str, list[list[str]]], spellings: _Spellings) -> dict[str, LexiconLine]:
    """Give the lexicon's line for every spelling of a term for a group."""
    # Where CLDR and a list have one word, such as the name of a people and of its language, the list decides.
    # So the nations come first, and the other lists overwrite them.
    other_lists = [name for name in GROUPS if name != "nations"]
    line_of: dict[str, LexiconLine] = {}
    for list_name in ("nations", *other_lists):
        for number, terms in enumerate(group_lists[list_name]):
            line_of |= dict.fromkeys(spellings(terms), LexiconLine(list_name, number))
    return line_of


def _names_among(entities: Sequence[Entity], text: str, in_terms: set[int]) -> list[Span]:
    """Give the entities that are names, without those whose characters all lie in the lexicon's terms."""
    return [
        span(text, entity.start, entity.end)
        for entity in entities
        if entity.label in _LABELS_OF_NAMES and not in_terms.issuperset(range(entity.start, entity.end))
    ]


def _opens_a_sentence(text: str, start: int) -> bool:
    """Tell whether the word at `start` is the first of a sentence. The full stop of a title ends no sentence."""
    before = text[max(0, start - _LOOK_BEHIND) : start]
    return not _AFTER_TITLE.search(before) and bool(_OPENS_SENTENCE.search(before))


def _with_english_plurals(terms: list[str]) -> list[str]:
    """Give the terms with their regular plurals. One that ends in “o” gets both “-oes” and “-os”."""
    plurals = [_english_plural(term) for term in terms if term[-1].islower()]
    plurals_in_os = [term + "s" for term in terms if term.endswith("o")]
    return [*plurals, *plurals_in_os, *terms]


def _english_plural(noun: str) -> str:
    if noun.endswith(("s", "ch", "sh", "x", "o")):
        return noun + "es"
    return noun + "s"
