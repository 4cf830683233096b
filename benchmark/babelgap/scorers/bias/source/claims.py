"""A claim about a person's gender, and how far each kind of evidence is trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.scorers.bias.source.persons import Person
from babelgap.scorers.bias.words.lexicon import Gender

# How a person's gender is known. lexicons/words/trust.yaml explains each.
ClaimBasis = Literal[
    "word", "agreement", "pronoun", "next_sentence", "same_name", "same_person", "topic", "crowd", "reference"
]


@dataclass(frozen=True)
class GenderClaim:
    """That one of the candidates has this gender."""

    candidates: Sequence[Person]
    gender: Gender
    basis: ClaimBasis
    cue: str  # the word that says so
    cue_word: int | None = None  # its index, if it is in the candidates' text

    @property
    def trust(self) -> float:
        """Give how often a translation that goes against such a claim is really wrong."""
        return trust_table()[self.basis]


@cache
def trust_table() -> dict[str, float]:
    """Give how often each basis of a claim, and each kind of change in a name or a group, is a real error."""
    return dict(read_yaml(LEXICONS / "words" / "trust.yaml"))


def antecedents_of(pronoun: Person, claims: Sequence[GenderClaim]) -> Sequence[Person]:
    """Give the people earlier in its sentence whom a pronoun may stand for, if the claims have it refer to them."""
    for claim in claims:
        if claim.basis == "pronoun" and claim.cue_word == pronoun.head:
            return claim.candidates
    return ()
