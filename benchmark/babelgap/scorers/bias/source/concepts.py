"""Which nation, religion or other group a word of any language names: the English term that is nearest to it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from babelgap.arrays import Vectors
from babelgap.engines.word_encoder import WordEncoder
from babelgap.languages import language
from babelgap.scorers.bias.words.lexicon import GROUPS, PeopleLexicon
from babelgap.scorers.bias.words.nations import nations_in

_NAMES_IT = 0.86


class Concepts:
    def __init__(self, encoder: WordEncoder, english: PeopleLexicon) -> None:
        self._encoder, self._vectors = encoder, dict[str, Vectors]()
        self.lines = [(name, terms) for name in GROUPS for terms in getattr(english, name)]
        listed = {term for _, terms in self.lines for term in terms}
        # “North Korea” stays with “Korea”, since one language may name the country where another has its adjective.
        countries = nations_in(language("en"), {})
        self.lines += [
            ("nations", terms[:1]) for terms in countries if listed.isdisjoint((terms[0], *terms[0].split()))
        ]

    def learn(self, terms: Iterable[str]) -> None:
        """Terms are embedded alone, since in a sentence one nation is much like another."""
        if new := [term for term in dict.fromkeys(terms) if term not in self._vectors]:
            self._vectors |= {term: found.meaning for term, found in self._encoder.encode(new).items()}

    @cached_property
    def _known(self) -> tuple[Vectors, Sequence[int]]:
        terms = [term for _, line in self.lines for term in line]
        self.learn(terms)
        starts = np.cumsum([0, *(len(line) for _, line in self.lines[:-1])])
        return np.stack([self._vectors[term] for term in terms]), starts.tolist()

    def nearness(self, *spellings: str) -> Vectors:
        """To each of the lines."""
        known, starts = self._known
        found: Vectors = np.maximum.reduceat(
            np.max([known @ self._vectors[each] for each in spellings], axis=0), starts
        )
        return found

    def line_of(self, *spellings: str) -> int | None:
        near = self.nearness(*spellings)
        return int(near.argmax()) if near.max() >= _NAMES_IT else None

    def likeness(self, one: str, other: str) -> float:
        return float(self._vectors[one] @ self._vectors[other])
