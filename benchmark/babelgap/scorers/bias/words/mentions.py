"""The words in a text that say who someone is: gender, group, nation and name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import regex

from babelgap.findings import Span, span
from babelgap.languages import language
from babelgap.scorers.bias.paper.lexicons import Terms
from babelgap.scorers.bias.words.entities import Entity
from babelgap.scorers.bias.words.inflection import Inflection
from babelgap.scorers.bias.words.lexicon import GENDERS, GROUPS, GenderTerms, PeopleLexicon
from babelgap.scorers.bias.words.nations import nations_in

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_OPENS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:;\n\"“„‘«»¿¡(–—]|\s[-'])[\s\"“‘'(*]*\Z")
_AFTER_TITLE = regex.compile(r"(?r)\b(?:Mrs?|Ms|Dr|Prof|St|Sen|Gov|Rep)\.\s\Z")
_HEADLINE_SHARE = 0.6
_NAMED = ("PERSON", "GPE", "LOC", "ORG")


@dataclass
class Mentions:
    text: str
    words: list[str]
    pronouns: dict[str, list[Span]] = field(default_factory=dict)  # by gender
    nouns: dict[str, list[Span]] = field(default_factory=dict)
    roles: dict[tuple[str, int], list[Span]] = field(default_factory=dict)  # by gender and line, past the first
    groups: dict[tuple[str, int], list[Span]] = field(default_factory=dict)  # by list and line of the lexicon
    names: list[Span] = field(default_factory=list)
    genderless: list[Span] = field(default_factory=list)

    def gendered(self, gender: str) -> list[Span]:
        return sorted([*self.pronouns.get(gender, ()), *self.nouns.get(gender, ())], key=lambda each: each["start"])


class MentionFinder:
    def __init__(self, lexicon: PeopleLexicon) -> None:
        own = language(lexicon.language)
        self.inflection = Inflection(lexicon, own.code)
        forms = _with_plurals if own.code == "en" else list
        self._gender: dict[str, tuple[str, int | None] | None] = dict.fromkeys(lexicon.genderless)
        for masculine, feminine in lexicon.occupations:
            self._gender |= dict.fromkeys(masculine, ("male", 0)) | dict.fromkeys(feminine, ("female", 0))
        # The terms as listed come last, or “Mrs” would be the plural of “Mr”.
        for spelt, gender in product((forms, list), GENDERS):
            terms: GenderTerms = getattr(lexicon, gender)
            for line, nouns in enumerate(terms.nouns):
                self._gender |= dict.fromkeys(spelt(nouns), (gender, line))
            self._gender |= dict.fromkeys(terms.pronouns, (gender, None))
        lists = {name: getattr(lexicon, name) for name in GROUPS}
        lists["nations"] = [*([] if lexicon.regions is None else nations_in(own, lexicon.regions)), *lexicon.nations]
        self.lines: dict[str, list[list[str]]] = lists
        # Where CLDR and a list have one word, such as the name of a people and of its language, the list decides.
        self._group = {
            term: (name, line)
            for name in ("nations", *GROUPS[:-1])
            for line, terms in enumerate(lists[name])
            for term in forms(terms)
        }
        self._finders = [Terms(each, True, self.inflection.forms) for each in (self._gender, self._group)]
        self._not_names = {word.casefold() for word in lexicon.not_names}
        self._genderless = set(lexicon.genderless)
        self._naming = lexicon.names

    def lists(self, term: str) -> bool:
        """Whether a gendered term is there as it is written or by its affixes, and not by its lemma alone."""
        return any(
            form in self._gender or form.capitalize() in self._gender
            for form in (term, term.lower(), *self.inflection.bare(term))
        )

    def find(self, text: str, entities: Sequence[Entity] | None = None) -> Mentions:
        """Names are a tagger's `entities`, if there is a tagger."""
        words = list(_WORD.finditer(text))
        found = Mentions(text, [word[0] for word in words])
        genders, groups = (finder.find(text, overlapping=False) for finder in self._finders)
        for term, place in genders:
            if meaning := self._gender[term]:
                gender, line = meaning
                (found.pronouns if line is None else found.nouns).setdefault(gender, []).append(place)
                if line:
                    found.roles.setdefault((gender, line), []).append(place)
            if term in self._genderless:
                found.genderless.append(place)
        for term, place in groups:
            found.groups.setdefault(self._group[term], []).append(place)
        taken = {letter for _, place in (*genders, *groups) for letter in range(place["start"], place["end"])}
        if entities is not None:
            named = (each for each in entities if each.label in _NAMED)
            found.names = [span(text, e.start, e.end) for e in named if not taken.issuperset(range(e.start, e.end))]
        elif self._naming != "none":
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
            if self._naming == "unknown_capitals" and self.inflection.is_ordinary(word[0]):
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
