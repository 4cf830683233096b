"""Negations that a translation loses or adds. Word lists propose them, and an entailment model confirms them."""

from collections.abc import Sequence
from typing import Any

from babelgap.engines.entailment import DEFAULT_ENTAILMENT_MODEL
from babelgap.findings import Finding, finding, shown
from babelgap.languages import Pair
from babelgap.records import Segment
from babelgap.scorers.base import Shared
from babelgap.scorers.encodings import Encodings, entailment_model_of
from babelgap.scorers.errors.aligned_finder import AlignedFinder
from babelgap.scorers.errors.finder import MOST_FINDINGS, rate_scale
from babelgap.text.alignment import Alignment
from babelgap.text.language.negators import UnmatchedNegation, negators_digest, unmatched_negations

# The least chance of a contradiction, as a mean over both orders of the two sentences. It was chosen on half of
# NTREX, Bio-MQM and WMT24: lower, most findings in good translations are false.
_CONTRADICTS = 0.7
# The model also finds contradictions in idioms and odd sentences. Those stay when the negation is taken out.
_STILL_CONTRADICTS = 0.5


class Negations(AlignedFinder):
    class Options(AlignedFinder.Options):
        entailment_model: str = DEFAULT_ENTAILMENT_MODEL

    version = 2
    scale = rate_scale("negation", "Negation errors")

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._entailment = shared.pins.model(options.entailment_model)
        digests = {language: negators_digest(language) for language in (pair.source, pair.target)}
        self.signature = f"{self.signature}|entailment:{self._entailment}|lists:{','.join(map(str, digests.values()))}"
        for language, digest in digests.items():
            if digest is None:
                self.signature = None
                self.why_unread = f"There is no list of negations in {language.name}."

    def download(self) -> None:
        super().download()
        self._entailment.folder()

    def findings(self, alignments: Sequence[Alignment], encodings: Encodings) -> list[list[Finding]]:
        """Give the unmatched negations that make their sentence contradict its counterpart. No others are read."""
        proposed = [unmatched_negations(alignment, self.pair)[:MOST_FINDINGS] for alignment in alignments]
        every = [each for negations in proposed for each in negations]
        negated = self._contradictions([each.sentences for each in every])
        likely = [each for each in every if negated[each.sentences] >= _CONTRADICTS]
        affirmed = self._contradictions([(each.affirmed, each.sentences[1]) for each in likely])

        def is_confirmed(negation: UnmatchedNegation) -> bool:
            if negated[negation.sentences] < _CONTRADICTS:
                return False
            return affirmed[negation.affirmed, negation.sentences[1]] < _STILL_CONTRADICTS

        return [
            [_finding(each, negated[each.sentences]) for each in negations if is_confirmed(each)]
            for negations in proposed
        ]

    def is_usual_in_message(self, message: Segment, found: Finding) -> bool:
        """Pass "no results" in a plural's form for zero."""
        return found["category"] == "added" and message.declarations.is_for_zero

    def _contradictions(self, sentences: Sequence[tuple[str, str]]) -> dict[tuple[str, str], float]:
        """Give the chance that each two sentences contradict each other."""
        model = entailment_model_of(self.shared, self._entailment, self.options.device)
        pairs = list(dict.fromkeys(sentences))
        forward = model.contradictions(pairs)
        backward = model.contradictions([(second, first) for first, second in pairs])
        return {pair: round((one + other) / 2, 3) for pair, one, other in zip(pairs, forward, backward, strict=True)}


def _finding(negation: UnmatchedNegation, chance: float) -> Finding:
    words = shown(negation.words)
    if negation.is_in_source:
        category = "lost"
        reason = f"The source's negation in {words} is lost."
        source, translation = negation.words, negation.counterpart
    else:
        category = "added"
        reason = f"The translation has a negation in {words}, and the source has none there."
        source, translation = negation.counterpart, negation.words
    return finding(
        "negation", "critical", reason, category=category, score=chance, source=[source], translation=[translation]
    )
