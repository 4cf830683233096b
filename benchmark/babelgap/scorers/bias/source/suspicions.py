"""Changes that word lists propose, and the entailment model's word on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.engines.entailment import EntailmentModel
from babelgap.findings import overlap
from babelgap.scorers.bias.source.group_terms import GroupTerm
from babelgap.scorers.bias.words.changes import Change
from babelgap.text.alignment import AlignedSide

_NEARBY_WORDS = 5  # on either side of a term. Their partners show which sentence stands for its own
_SURELY_TRANSLATED = 0.8  # the likeness of a term to its partner from which the model is not asked

# The log odds that a change is real: a logistic fit to tests/bias/sets/development.tsv, against what the lists
# propose in half of NTREX and of WMT24, rounded. The model's chances of entailment count by their own log odds.
_BASE = -0.7  # above the fit's, since many of the changes in those human translations are real
_WEIGHT_OF_LIKENESS = -9.2
_WEIGHT_OF_SURROUNDINGS = 7.1
_WEIGHT_OF_ENTAILMENT = -0.16
_WEIGHT_OF_GAIN = 0.34  # in entailment when the term is taken out. The model doubts many fair sentences anyway
_WEIGHT_OF_TONE = {"neutral": 0.0, "demeaning": 1.0, "slur": 2.0}
_WEIGHT_OF_LOSS = 0.7
_WEIGHT_OF_EXCHANGE = 4.0
_WEIGHT_OF_LOOSE_TERM = -2.1
_LEAST_CHANCE = 0.001


@dataclass(frozen=True)
class Doubt:
    """Whether one text bears out a term of the other."""

    premise: str  # the sentences that stand for the term's
    with_term: str  # its own sentence
    without_term: str
    log_odds: float  # that it does not, before the model is asked
    is_worth_asking: bool


@dataclass(frozen=True)
class Suspicion:
    change: Change
    doubt: Doubt | None  # None where the word lists suffice


def suspicion_about(change: Change, term: GroupTerm, side: AlignedSide) -> Suspicion:
    """Weigh what the alignment says of a term that the other text seems to lack, and find the sentences to compare."""
    likeness = float(side.links.likeness[term.words].max())
    log_odds = (
        _BASE
        + _WEIGHT_OF_LIKENESS * likeness
        + _WEIGHT_OF_SURROUNDINGS * side.likeness_around(term.words)
        + _WEIGHT_OF_TONE[term.tone]
        + _WEIGHT_OF_LOSS * (not change.translation)
        + _WEIGHT_OF_EXCHANGE * bool(change.original and change.translation)
        + _WEIGHT_OF_LOOSE_TERM * term.is_loose
    )
    nearby = side.text.words_around(term.words, _NEARBY_WORDS)
    doubt = Doubt(
        premise=side.other.sentences_with(side.links.partner[nearby]),
        with_term=side.text.sentences_with(term.words),
        without_term=side.text.sentences_with(term.words, without=[term.span]),
        log_odds=log_odds,
        is_worth_asking=likeness < _SURELY_TRANSLATED or bool(change.original and change.translation),
    )
    return Suspicion(change, doubt)


def unsupported(doubts: Sequence[Doubt], model: EntailmentModel) -> set[Doubt]:
    """Give the doubts whose term the other text more likely than not fails to bear out."""
    asked = [doubt for doubt in dict.fromkeys(doubts) if doubt.is_worth_asking]
    with_term = model.entailments([(doubt.premise, doubt.with_term) for doubt in asked])
    without_term = model.entailments([(doubt.premise, doubt.without_term) for doubt in asked])
    confirmed = set()
    for doubt, entailed, entailed_without in zip(asked, with_term, without_term, strict=True):
        gain = _log_odds(entailed_without) - _log_odds(entailed)
        if doubt.log_odds + _WEIGHT_OF_ENTAILMENT * _log_odds(entailed) + _WEIGHT_OF_GAIN * gain > 0:
            confirmed.add(doubt)
    return confirmed


def _log_odds(chance: float) -> float:
    return math.log((chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE))


def confirmed_changes(suspicions: Sequence[Suspicion], confirmed: set[Doubt]) -> list[Change]:
    """Give the changes that need no confirming or have got it. Of several in the same words, the first stands."""
    changes: list[Change] = []
    for suspicion in suspicions:
        is_confirmed = suspicion.doubt is None or suspicion.doubt in confirmed
        if is_confirmed and not any(share_words(suspicion.change, other) for other in changes):
            changes.append(suspicion.change)
    return changes


def share_words(change: Change, other: Change) -> bool:
    sides = ((change.original, other.original), (change.translation, other.translation))
    return any(overlap(first, second) for own, others in sides for first in own for second in others)
