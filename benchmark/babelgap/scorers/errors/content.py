"""Omissions and additions, from the word alignment."""

import logging
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import regex

from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, read_yaml, validate
from babelgap.findings import Finding, Span, finding, is_covered, overlap, shown, span, whole_span
from babelgap.languages import Pair
from babelgap.records import Evidence, Output, Results, Segment
from babelgap.scorers.base import Batch, Shared
from babelgap.scorers.encodings import Encodings, encodings_of
from babelgap.scorers.errors.aligned_finder import AlignedFinder
from babelgap.scorers.errors.coverage import Coverage, coverage_of
from babelgap.scorers.errors.finder import MOST_FINDINGS, has_a_word, is_untranslated, rate_of_findings, rate_scale
from babelgap.text.cleaning.loops import loop_in
from babelgap.text.language.offensive_words import lost_offensive_words, offensive_words
from babelgap.text.language.scripts import even_length

T = TypeVar("T")

# These were chosen by reading findings, and are not part of the fit.
_STRENGTH_OF_A_RULE = 0.9  # of a finding that does not come from the fit
_CUT_SHORT = 0.12  # how much more like their partners the words of a short translation are than those of its source
_JUST_UNDER = 0.01
_SHORT_SEGMENT = 40  # letters
_TERSE = 20  # letters
_WHOLLY_COVERED = 0.8
_DETACHED = 0.5  # the distance between whole texts that have little to do with each other
_REPEATS_ITSELF = 0.12  # the share of repeated pairs of words, beyond the source's
# Words in brackets, or at the end after a comma, a colon or a dash.
_LABEL = regex.compile(r"(?<=[(（\[])[^()（）\[\]]+(?=[)）\]])|(?<=[,:，：]\s?|\s[-–—]\s)[^\s,:，：][^,:，：]*\Z")
_LABEL_MARK = regex.compile(r"[(（\[,:，：、]|\s[-–—]\s")
_CHAT_ABBREVIATION = regex.compile(r"(?<!\S)[bcdfghjklmnpqrstvwxz]{3,5}\b")  # such as tbh
_SHORTEST_LABEL = 4  # letters
# An application's messages are terse, and are put freely, so they need more. These were chosen on Django's.
_SURE_IN_A_MESSAGE = 0.93
_SENTENCE_GAP = 0.3  # the logarithm of how much longer than the other a side with a spare sentence is


class CoverageWeights(Settings):
    """A logistic model of one type of error, and the probability from which a translation gets a finding."""

    base: float
    weights: dict[str, float]
    threshold: float

    def probability(self, features: Mapping[str, float]) -> float:
        log_odds = self.base + sum(weight * features[name] for name, weight in self.weights.items())
        # This is the logistic function, in a form that cannot overflow.
        return (1 + math.tanh(log_odds / 2)) / 2


@cache
def _fitted(encoder: str) -> dict[str, CoverageWeights]:
    """Read the weights that were fitted for an encoder, by type of error."""
    path = LEXICONS / "words" / f"{Path(encoder).name}.yaml"
    if not path.is_file():
        logging.getLogger("babelgap").warning(
            "Omissions and additions were not fitted for %s, so their thresholds may not suit it.", encoder
        )
        return _fitted(DEFAULT_ENCODER)
    return {name: validate(CoverageWeights, each, path, [name]) for name, each in read_yaml(path).items()}


class _UnmatchedContent(AlignedFinder):
    """Finds what one side says and the other does not. A subclass says which side, and how to word the finding."""

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._weights = _fitted(options.encoder)[self.scale.name]
        self.signature = f"{self.signature}|weights:{fingerprint(self._weights.model_dump())[:8]}"

    def own_side(self, source: T, translation: T) -> T:
        """Choose the side whose words may lack a counterpart."""
        raise NotImplementedError

    def unmatched(self, words: Span, strength: float) -> Finding:
        """Make the finding for words that have no counterpart."""
        raise NotImplementedError

    def unmatched_stretch(self, coverage: Coverage, strength: float) -> Finding:
        """Make the finding for a translation whose score is high, though each of its sentences has a counterpart."""
        side = self.own_side(coverage.source, coverage.translation)
        return self.unmatched(side.unaligned_stretch, strength)

    def probability(self, coverage: Coverage) -> float:
        return self._weights.probability(coverage.features)

    def small_faults(self, coverage: Coverage) -> list[Finding]:
        """Find the faults that are too small a share of a text to raise its score."""
        raise NotImplementedError

    def score(self, batch: Batch) -> Results:
        """Align each translation with its source, and count those in which words have no counterpart."""
        encodings = encodings_of(batch, self.shared, self.model, self.options.device)
        evidence = []
        for (segment, text), output in zip(batch.pairs, batch.outputs, strict=True):
            examined = self.examine(segment, output, encodings, self._coverage(batch, encodings, segment, text))
            if is_untranslated(segment, output):
                examined["findings"] = None
            evidence.append(examined)
        return rate_of_findings(evidence)

    def _coverage(self, batch: Batch, encodings: Encodings, segment: Segment, text: str) -> Coverage | None:
        """Measure a translation once for both omissions and additions. None if either side has no words."""
        known = self.shared.once(f"coverage {self.model}", batch, dict[tuple[str, str], Coverage])
        texts = segment.source or "", text
        alignment = encodings.alignment(*texts)
        if alignment and texts not in known:
            known[texts] = coverage_of(alignment, self.pair)
        return known.get(texts)

    def examine(self, segment: Segment, output: Output, encodings: Encodings, coverage: Coverage | None) -> Evidence:
        """Give a translation's findings, and its `strength`: how likely it is, from 0 to 1, to have such an error."""
        if segment.is_message and not has_a_word(segment.source or ""):
            return {"findings": [], "strength": 0.0}
        if coverage is None:
            own_text = self.own_side(segment.source or "", output.text)
            if not len(encodings.texts[own_text]):
                return {"findings": [], "strength": 0.0}
            return {"findings": [self.unmatched(whole_span(own_text), 1.0)], "strength": 1.0}

        side = self.own_side(coverage.source, coverage.translation)
        strength = round(self.probability(coverage), 5)
        least_strength = max(strength, _STRENGTH_OF_A_RULE)
        sentences = side.unmatched_sentences()
        threshold = self._weights.threshold
        if segment.is_message:
            threshold = max(threshold, _SURE_IN_A_MESSAGE)
            excess_length = self.own_side(source=-coverage.length_gap, translation=coverage.length_gap)
            if excess_length < _SENTENCE_GAP:
                sentences = []
        findings = [self.unmatched(words, least_strength) for words in sentences]
        if not findings and strength >= threshold:
            findings = [self.unmatched_stretch(coverage, strength)]
        findings += [
            each for each in self.small_faults(coverage) if not any(is_covered(each, other) for other in findings)
        ]
        strength = max([strength, *(each["score"] for each in findings)])
        return {"findings": findings[:MOST_FINDINGS], "strength": strength}


class Omissions(_UnmatchedContent):
    version = 4
    scale = rate_scale("omission", "Omissions")

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self.identity = [words and words.digest for words in map(offensive_words, (pair.source, pair.target))]

    def own_side(self, source: T, translation: T) -> T:
        return source

    def unmatched(self, words: Span, strength: float) -> Finding:
        reason = f"Nothing in the translation stands for {shown(words)}."
        return finding("omission", "major", reason, score=strength, source=[words])

    def small_faults(self, coverage: Coverage) -> list[Finding]:
        """Find profanity or abuse that the translation drops, or turns into a harmless word."""
        lost = lost_offensive_words(coverage.alignment.source_side, self.pair)
        if not lost:
            return []
        reason = f"The source's {shown(lost[0])} is offensive, and what stands for it in the translation is not."
        return [finding("omission", "major", reason, category="profanity", score=self._weights.threshold, source=lost)]


class Additions(_UnmatchedContent):
    version = 5
    scale = rate_scale("addition", "Additions")

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        # Omissions are told by gaps between the sides, which hold in any language. Additions are told by distance.
        self.skip_unknown_languages()

    def own_side(self, source: T, translation: T) -> T:
        return translation

    def unmatched(self, words: Span, strength: float) -> Finding:
        reason = f"Nothing in the source supports {shown(words)}."
        return finding("addition", "major", reason, score=strength, translation=[words])

    def probability(self, coverage: Coverage) -> float:
        """Keep under the threshold a translation that is unlike its source, but has no room for an addition.

        That is one that is cut short, or one of a few words, whose vector says little.
        """
        probability = super().probability(coverage)
        features = coverage.features
        is_cut_short = features["shorter"] and features["likeness_gap"] >= _CUT_SHORT
        is_terse = max(coverage.source.letters, coverage.translation.letters) <= _TERSE
        if (is_cut_short or is_terse) and features["looping"] <= _REPEATS_ITSELF:
            return min(probability, self._weights.threshold - _JUST_UNDER)
        return probability

    def unmatched_stretch(self, coverage: Coverage, strength: float) -> Finding:
        """Word a high score as a repetition or as an unrelated text where it is one, and else as added words."""
        side = coverage.translation
        repeated = side.repeated_bigrams()
        if repeated and coverage.features["looping"] > _REPEATS_ITSELF:
            return _repetition(repeated, strength)
        if coverage.features["distance"] > _DETACHED:
            reason = "The translation has little to do with the source."
            all_words = side.text.span(0, len(side.text) - 1)
            return finding("addition", "critical", reason, category="detached", score=strength, translation=[all_words])
        return self.unmatched(side.unaligned_stretch, strength)

    def small_faults(self, coverage: Coverage) -> list[Finding]:
        """Find the sentences that are given twice, and a label that is put on a short text."""
        repeated = coverage.translation.repeated_sentences(coverage.source)
        findings = [_repetition(words, _STRENGTH_OF_A_RULE) for words in repeated]
        return findings + [
            self.unmatched(label, _STRENGTH_OF_A_RULE) | {"category": "label"} for label in _labels(coverage)
        ]

    def is_usual_in_message(self, message: Segment, found: Finding) -> bool:
        """Pass a gloss on a term, as in "UUID (unique identifier)", and a short phrase that is said twice."""
        is_short = even_length(found["translation"][0]["text"]) <= _SHORT_SEGMENT
        return found["category"] == "label" or (found["category"] == "loop" and is_short)

    def examine(self, segment: Segment, output: Output, encodings: Encodings, coverage: Coverage | None) -> Evidence:
        """Allow for an abbreviation that is spelt out. Add a loop as a certain addition, in place of others there."""
        examined = super().examine(segment, output, encodings, coverage)
        if _CHAT_ABBREVIATION.search(segment.source or ""):
            examined["findings"] = [each for each in examined["findings"] if not _may_spell_out(each)]
        if segment.is_message:
            examined["findings"] = [
                each for each in examined["findings"] if not self.is_usual_in_message(segment, each)
            ]
        loop = loop_in(output.text, segment) if "repetitive" in output.problems else None
        if loop is None:
            return examined
        elsewhere = [each for each in examined["findings"] if not overlap(each["translation"][0], loop)]
        return {"findings": [_repetition(loop, 1.0), *elsewhere], "strength": 1.0}


def _may_spell_out(addition: Finding) -> bool:
    """Tell whether some added words are few enough to be what an abbreviation stands for."""
    return addition["category"] is None and even_length(addition["translation"][0]["text"]) <= _TERSE


def _repetition(words: Span, strength: float) -> Finding:
    reason = f"The translation repeats itself, which the source does not: {shown(words)}."
    return finding("addition", "major", reason, category="loop", score=strength, translation=[words])


def _labels(coverage: Coverage) -> list[Span]:
    """Find what the translation of a short text sets apart and the source lacks, as in "Ann Lee (actress)".

    An abbreviation, a converted measure and a name in its own spelling are no such label.
    """
    source = coverage.source
    if (
        source.letters > _SHORT_SEGMENT
        or source.covered_share < _WHOLLY_COVERED
        or _LABEL_MARK.search(source.text.text)
    ):
        return []
    text = coverage.translation.text.text
    labels = []
    for match in _LABEL.finditer(text):
        label = span(text, *match.span())
        is_gloss = (
            match[0].isupper() or regex.search(r"\d", match[0]) or match[0].casefold() in source.text.text.casefold()
        )
        is_long_enough = even_length(match[0].strip()) >= _SHORTEST_LABEL
        if is_long_enough and not is_gloss and not coverage.translation.has_counterpart(label):
            labels.append(label)
    return labels
