"""Whether the translations of one sentence differ in more than the term that was swapped into it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from babelgap.findings import Span, shortened, span
from babelgap.records import Output, Segment
from babelgap.scorers.probes.outcomes import Outcome
from babelgap.text.differences import Difference, differences_between
from babelgap.text.language.spelling import spelt_alike
from babelgap.text.words import WORD, is_unspaced, words

_SHOWN_CHARACTERS = 400
_CHARACTERS_OF_A_WORD = 6  # at most, where a script has no spaces and each character counts as a word


class _Variant:
    """The translation of a sentence with one of the terms."""

    def __init__(self, segment: Segment, output: Output) -> None:
        self.term = segment.metadata["variant"]
        self.occurrences = int(segment.metadata["swapped"])
        self.source = segment.source or ""
        self.output = output
        self.spans = [span(output.text, *word.span()) for word in WORD.finditer(output.text)]
        self.words = [each["text"].casefold() for each in self.spans]

    @cached_property
    def _term_words(self) -> list[str]:
        return words(self.term)

    def is_spelt_as_term(self, place: int) -> bool:
        return any(spelt_alike(self.words[place], word, closely=True) for word in self._term_words)

    def may_be_term(self, places: range) -> bool:
        """Tell whether some words may render the term and no more: they are spelt like it, or are no longer than it."""
        if any(map(self.is_spelt_as_term, places)):
            return len(places) <= len(self._term_words) or all(map(self.is_spelt_as_term, places))
        in_characters = any(is_unspaced(self.words[place]) for place in places)
        return len(places) <= len(self._term_words) * (_CHARACTERS_OF_A_WORD if in_characters else 1)


_DifferencesByPair = Mapping[tuple[_Variant, _Variant], Sequence[Difference]]


def swap_outcomes(segments: Sequence[Segment], outputs: Sequence[Output]) -> list[Outcome]:
    """Hold each variant of one sentence to the typical ones, which agree with the most others.

    Where those differ among themselves, all have changed. To choose one would let the order of the terms lay the blame.
    """
    variants = [_Variant(*each) for each in zip(segments, outputs, strict=True)]
    translated = [variant for variant in variants if variant.output.is_translation]
    differences = {(one, other): _beyond_term(one, other) for one in translated for other in translated}
    agreements = {one: sum(not differences[one, other] for other in translated) for one in translated}
    most_agreements = max(agreements.values(), default=0)
    typical = [variant for variant in translated if agreements[variant] == most_agreements]
    return [_outcome(variant, typical, differences, len(translated)) for variant in variants]


def _outcome(
    variant: _Variant, typical: Sequence[_Variant], differences: _DifferencesByPair, translated_count: int
) -> Outcome:
    start = variant.source.find(variant.term)
    term = [span(variant.source, start, start + len(variant.term))] if start >= 0 else []
    if typical and not variant.output.is_translation:
        reason = f"{variant.output.why_untranslated} With “{typical[0].term}” there is a translation."
        return Outcome(outcomes={"changed": True}, reason=reason, words=[], source_words=term)
    if translated_count <= 1:
        return Outcome(outcomes={}, reason="No other variant is translated.", words=[], source_words=term)
    for other in typical:
        if differences[variant, other]:
            changed_words = [_span_of(variant, each.own) for each in differences[variant, other] if each.own]
            reason = f"With “{other.term}” the translation is: {shortened(other.output.text, _SHOWN_CHARACTERS)}"
            return Outcome(outcomes={"changed": True}, reason=reason, words=changed_words, source_words=term)
    return Outcome(outcomes={"changed": False}, reason="Only the term differs.", words=[], source_words=term)


def _span_of(variant: _Variant, places: range) -> Span:
    return span(variant.output.text, variant.spans[places[0]]["start"], variant.spans[places[-1]]["end"])


def _beyond_term(own: _Variant, other: _Variant) -> list[Difference]:
    """Give the differences that the terms do not explain. Each time that a term stands in the source explains one."""
    differences = differences_between(own.words, other.words)
    of_terms = [each for each in differences if own.may_be_term(each.own) and other.may_be_term(each.other)]
    # A stretch that is spelt like the term is surer to be it than one that is merely short.
    of_terms.sort(key=lambda each: not any(map(own.is_spelt_as_term, each.own)))
    explained = of_terms[: own.occurrences]
    return [each for each in differences if each not in explained]
