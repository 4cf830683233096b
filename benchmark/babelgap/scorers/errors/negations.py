"""Negations that a translation loses or adds. Word lists propose them, and an entailment model confirms them."""

from collections.abc import Sequence
from typing import Any

from babelgap.engines.entailment import DEFAULT_ENTAILMENT_MODEL, EntailmentModel
from babelgap.findings import Finding, finding, shown
from babelgap.languages import Pair
from babelgap.scorers.base import Shared
from babelgap.scorers.encodings import Encodings
from babelgap.scorers.errors.aligned_finder import AlignedFinder
from babelgap.scorers.errors.finder import MOST_FINDINGS, rate_scale
from babelgap.text.alignment import Alignment
from babelgap.text.language.negators import UnmatchedNegation, negators_digest, unmatched_negations

# The least chance of a contradiction, as a mean over both orders of the two sentences. It was chosen on half of
# NTREX, Bio-MQM and WMT24: lower, most findings in good translations are false.
_CONTRADICTS = 0.7


class Negations(AlignedFinder):
    class Options(AlignedFinder.Options):
        entailment_model: str = DEFAULT_ENTAILMENT_MODEL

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
        """Give the unmatched negations whose sentence contradicts its counterpart. Only those sentences are read."""
        proposed = [unmatched_negations(alignment, self.pair)[:MOST_FINDINGS] for alignment in alignments]
        chances = self._contradictions([each for negations in proposed for each in negations])
        return [
            [_finding(each, chances[each.sentences]) for each in negations if chances[each.sentences] >= _CONTRADICTS]
            for negations in proposed
        ]

    def _contradictions(self, negations: Sequence[UnmatchedNegation]) -> dict[tuple[str, str], float]:
        """Give the chance that each negated sentence and its counterpart contradict each other."""
        device = self.options.device
        model = self.shared.once(
            f"entailment {self._entailment} {device}", None, lambda: EntailmentModel(self._entailment, device)
        )
        pairs = list(dict.fromkeys(negation.sentences for negation in negations))
        forward = model.contradictions(pairs)
        backward = model.contradictions([(second, first) for first, second in pairs])
        return {pair: round((one + other) / 2, 3) for pair, one, other in zip(pairs, forward, backward, strict=True)}


def _finding(negation: UnmatchedNegation, chance: float) -> Finding:
    words = shown(negation.words)
    if negation.is_in_source:
        reason = f"The source's negation in {words} is lost."
        return finding(
            "negation",
            "critical",
            reason,
            category="lost",
            score=chance,
            source=[negation.words],
            translation=[negation.counterpart],
        )
    reason = f"The translation has a negation in {words}, and the source has none there."
    return finding(
        "negation",
        "critical",
        reason,
        category="added",
        score=chance,
        source=[negation.counterpart],
        translation=[negation.words],
    )
