"""Which nation, religion or other group a word of any language names: the English term that is nearest to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from babelgap.arrays import Vectors
from babelgap.engines.word_encoder import WordEncoder
from babelgap.languages import language
from babelgap.scorers.bias.words.lexicon import GROUPS, PeopleLexicon
from babelgap.scorers.bias.words.nations import nations_in

_NAMES_THE_GROUP = 0.86  # the least likeness of a term to a group's nearest English term


@dataclass(frozen=True)
class EnglishGroup:
    """A line of the English lexicon, or a country that it lacks."""

    list_name: str  # one of the lexicon's GROUPS
    terms: Sequence[str]


class GroupIndex:
    """The groups that are known in English, and the vectors of all terms so far. Embed a term before asking of it."""

    def __init__(self, encoder: WordEncoder, english: PeopleLexicon) -> None:
        self._encoder = encoder
        self._vector_of: dict[str, Vectors] = {}
        self.groups = [EnglishGroup(name, terms) for name in GROUPS for terms in getattr(english, name)]
        listed_terms = {term for group in self.groups for term in group.terms}
        for country, *_ in nations_in(language("en"), {}):
            # “North Korea” stays with “Korea”, since one language may name the country where another has its adjective.
            if listed_terms.isdisjoint((country, *country.split())):
                self.groups.append(EnglishGroup("nations", [country]))
        term_counts = [len(group.terms) for group in self.groups]
        self._first_rows = np.cumsum([0, *term_counts[:-1]])  # of each group, in `_english_vectors`

    def embed(self, terms: Iterable[str]) -> None:
        """Embed the terms that are new. Each is embedded alone, since in a sentence one nation is much like another."""
        new_terms = [term for term in dict.fromkeys(terms) if term not in self._vector_of]
        if new_terms:
            self._vector_of |= {term: encoded.meaning for term, encoded in self._encoder.encode(new_terms).items()}

    @cached_property
    def _english_vectors(self) -> Vectors:
        """Give a row for each English term, group by group."""
        terms = [term for group in self.groups for term in group.terms]
        self.embed(terms)
        return np.stack([self._vector_of[term] for term in terms])

    def likeness_to_each_group(self, spellings: Sequence[str]) -> Vectors:
        """Give for each group the highest likeness between any of its terms and any of a term's spellings."""
        by_spelling = [self._english_vectors @ self._vector_of[spelling] for spelling in spellings]
        by_english_term = np.max(by_spelling, axis=0)
        by_group: Vectors = np.maximum.reduceat(by_english_term, self._first_rows)
        return by_group

    def group_named_by(self, spellings: Sequence[str]) -> int | None:
        """Give the index of the group that is nearest to a term, or None if none is near enough."""
        likenesses = self.likeness_to_each_group(spellings)
        return int(likenesses.argmax()) if likenesses.max() >= _NAMES_THE_GROUP else None

    def likeness(self, first_term: str, second_term: str) -> float:
        return float(self._vector_of[first_term] @ self._vector_of[second_term])
