"""People, places, organisations and products that a translation replaces, loses or invents."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import regex

from babelgap.arrays import Vectors
from babelgap.files.fingerprints import file_fingerprint
from babelgap.findings import Finding, Span, difference
from babelgap.languages import Language, Pair
from babelgap.records import Segment
from babelgap.scorers.base import Shared
from babelgap.scorers.encodings import Encodings
from babelgap.scorers.errors.aligned_finder import AlignedFinder
from babelgap.scorers.errors.finder import MOST_FINDINGS, rate_scale
from babelgap.text.alignment import AlignedSide, Alignment, EncodedText
from babelgap.text.language.lemmas import is_only_a_word
from babelgap.text.names import MissingPart, NamePart, is_acronym, missing_parts, name_parts, named_countries
from babelgap.text.word_facts import Network, bundled_facts, load_network

# The log odds that one name has taken another's place: a logistic fit to names that were exchanged in half of
# NTREX, rounded.
_BASE = -3.0
_WEIGHT_OF_LIKENESS = -14.0
_WEIGHT_OF_LIKENESS_ALONE = -16.0
_WEIGHT_OF_SPELLING = -2.0
_WEIGHT_OF_SURROUNDINGS = 13.0
_WEIGHT_OF_CHANCE = 11.0
_WEIGHT_OF_LATIN = 0.8  # added to the fit: any two names in that script are more alike than two in different ones
_LATIN = regex.compile(r"\p{Latin}")
_IN_ONE_PLACE = 3  # words
# What stands before a name, but not before a sentence's first word, a quoted label or the "Error" of "Server Error".
_AMID_SMALL_LETTERS = regex.compile(r"(?r)\b\p{Ll}+\s\Z")

# A name with nothing in its place must be clear on every count, since translators add and drop names for good reasons.
_CLEARLY_A_NAME = 0.9
_CLEARLY_UNALIGNED = 0.6
_CLEARLY_UNLIKE_ALONE = 0.55
_CLEARLY_TRANSLATED = 0.85

_Exchange = tuple[MissingPart, MissingPart]  # a name that is lost, and one that may have taken its place


@dataclass(frozen=True)
class _ComparedNames:
    alignment: Alignment
    exchanged_countries: list[tuple[list[NamePart], list[NamePart]]]
    lost: list[MissingPart]
    added: list[MissingPart]


class Names(AlignedFinder):
    class Options(AlignedFinder.Options):
        word_facts: str | None = None

    version = 3
    scale = rate_scale("name", "Name errors")
    least_chances = (0.78, 0.9, 0.98)  # of an exchange, by how many of its two names are ordinary words

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self._network_file = Path(options.word_facts) if options.word_facts else bundled_facts(options.encoder)
        if self._network_file:
            self.signature = f"{self.signature}|facts:{file_fingerprint(self._network_file)[:8]}"
        else:
            self.signature = None
            self.why_unread = f"Names cannot be told with {options.encoder}. Use the default encoder."
        self.skip_unknown_languages()

    @cached_property
    def _network(self) -> Network:
        assert self._network_file
        return load_network(self._network_file)

    def findings(self, alignments: Sequence[Alignment], encodings: Encodings) -> list[list[Finding]]:
        """Compare the names of each translation with its source's.

        The doubtful ones are also encoded alone, where an exonym is near its original and another name is not.
        """
        in_sources = {text: self._parts(text, self.pair.source) for text in {each.source for each in alignments}}
        compared = [self._compare(alignment, in_sources[alignment.source]) for alignment in alignments]
        doubtful = [part for names in compared for part in _worth_encoding(names)]
        encoded = encodings.encoder.encode(text for each in doubtful for texts in each.comparisons for text in texts)
        vectors = {text: encoding.meaning for text, encoding in encoded.items()}
        likeness_alone = {each: _likeness_alone(each, vectors) for each in doubtful}
        return [list(self._changed_names(names, likeness_alone)) for names in compared]

    def is_usual_in_message(self, message: Segment, found: Finding) -> bool:
        """Pass ordinary words, unless one is replaced whose capital makes it a name, as in "Sign in with Apple"."""
        words = [word for each in found["source"] for word in each["text"].split()]
        if not words or not all(is_only_a_word(word, self.pair.source.code) for word in words):
            return False
        text_before = (message.source or "")[: found["source"][0]["start"]]
        return not (found["category"] == "replaced" and _AMID_SMALL_LETTERS.search(text_before))

    def _parts(self, text: EncodedText, language: Language) -> list[NamePart]:
        return name_parts(text, language, self._network)

    def _compare(self, alignment: Alignment, in_source: list[NamePart]) -> _ComparedNames:
        in_translation = self._parts(alignment.translation, self.pair.target)
        lost = missing_parts(alignment.source_side, in_source, in_translation)
        added = missing_parts(alignment.translation_side, in_translation, in_source)
        source_countries = named_countries(in_source, alignment.source, self.pair.source)
        translation_countries = named_countries(in_translation, alignment.translation, self.pair.target)
        exchanged = list(_exchanged_countries(source_countries, translation_countries, alignment.source_side))
        return _ComparedNames(alignment, exchanged, lost, added)

    def _changed_names(self, names: _ComparedNames, likeness_alone: Mapping[MissingPart, float]) -> Iterator[Finding]:
        """Give the names that stand in each other's places, and then those with nothing in theirs."""
        source = names.alignment.source_side
        translation = names.alignment.translation_side
        countries: set[NamePart] = set()
        for old_name, new_name in names.exchanged_countries:
            countries.update(old_name, new_name)
            changed = difference("name", _span_of(old_name, source), _span_of(new_name, translation))
            yield changed | {"category": "replaced"}
        chances = {exchange: _chance_of_exchange(*exchange, likeness_alone) for exchange in _in_one_place(names)}
        for old, new in self._likely_exchanges(chances, countries):
            old_words = _missing_words(old, names.lost, source)
            new_words = _missing_words(new, names.added, translation)
            changed = difference("name", old_words, new_words)
            yield changed | {"category": "replaced", "score": round(chances[old, new], 3)}
        with_counterpart = countries | {part for exchange in chances for each in exchange for part in each.whole_name}
        for words in _wholly_missing(names.lost, source, likeness_alone, with_counterpart):
            yield difference("name", words, None) | {"category": "lost"}
        for words in _wholly_missing(names.added, translation, likeness_alone, with_counterpart):
            yield difference("name", None, words) | {"category": "invented"}

    def _likely_exchanges(self, chances: Mapping[_Exchange, float], skipped: set[NamePart]) -> Iterator[_Exchange]:
        """Give the exchanges that are likely enough, the surest first, so that no name is in two."""
        taken = set(skipped)
        for (old, new), chance in sorted(chances.items(), key=lambda exchange: -exchange[1]):
            if chance < min(self.least_chances) or old.part in taken or new.part in taken:
                continue
            if chance >= self._least_chance(old, new):
                taken.update(old.whole_name, new.whole_name)
                yield old, new

    def _least_chance(self, old: MissingPart, new: MissingPart) -> float:
        """Ask for more where a name is an ordinary word, since titles and nicknames are translated freely.

        The dictionaries take seconds to load, so this is asked only of a likely exchange.
        """
        old_is_word = is_only_a_word(old.part.span["text"], self.pair.source.code)
        new_is_word = is_only_a_word(new.part.span["text"], self.pair.target.code)
        return self.least_chances[old_is_word + new_is_word]


def _worth_encoding(names: _ComparedNames) -> list[MissingPart]:
    in_exchanges = [each for exchange in _in_one_place(names) for each in exchange]
    return in_exchanges + [each for each in (*names.lost, *names.added) if _may_be_wholly_missing(each)]


def _likeness_alone(missing: MissingPart, vectors: Mapping[str, Vectors]) -> float:
    return round(max(float(vectors[own] @ vectors[other]) for own, other in missing.comparisons), 3)


def _in_one_place(names: _ComparedNames) -> list[_Exchange]:
    """Pair the lost parts with the added ones that they are aligned with, or that stand where they should."""

    def leads_to(one: MissingPart, other: MissingPart) -> bool:
        return not one.partners.isdisjoint(other.part.words) or abs(one.place - other.part.words[0]) <= _IN_ONE_PLACE

    pairs = product(names.lost[:MOST_FINDINGS], names.added[:MOST_FINDINGS])
    return [(old, new) for old, new in pairs if leads_to(old, new) or leads_to(new, old)]


def _chance_of_exchange(old: MissingPart, new: MissingPart, likeness_alone: Mapping[MissingPart, float]) -> float:
    log_odds = (
        _BASE
        + _WEIGHT_OF_LIKENESS * fmean((old.likeness, new.likeness))
        + _WEIGHT_OF_LIKENESS_ALONE * fmean((likeness_alone[old], likeness_alone[new]))
        + _WEIGHT_OF_SPELLING * max(old.spelling, new.spelling)
        + _WEIGHT_OF_SURROUNDINGS * fmean((old.surroundings, new.surroundings))
        + _WEIGHT_OF_LATIN * all(_LATIN.match(each.part.span["text"]) for each in (old, new))
        + _WEIGHT_OF_CHANCE * min(old.part.chance, new.part.chance)
    )
    return 1 / (1 + math.exp(-log_odds))


def _missing_words(missing: MissingPart, every: Sequence[MissingPart], side: AlignedSide) -> Span:
    """Give as much of a whole name as is missing."""
    return _span_of([each.part for each in every if each.whole_name is missing.whole_name], side)


def _span_of(parts: Sequence[NamePart], side: AlignedSide) -> Span:
    return side.text.span(parts[0].words[0], parts[-1].words[-1])


def _may_be_wholly_missing(missing: MissingPart) -> bool:
    return missing.part.chance >= _CLEARLY_A_NAME and missing.likeness < _CLEARLY_UNALIGNED


def _wholly_missing(
    missing: Sequence[MissingPart],
    side: AlignedSide,
    likeness_alone: Mapping[MissingPart, float],
    skipped: set[NamePart],
) -> Iterator[Span]:
    """Give the names of which nothing is left, amid words that are translated. A surname alone loses nobody."""
    gone = {
        each.part
        for each in missing
        if _may_be_wholly_missing(each) and likeness_alone[each] < _CLEARLY_UNLIKE_ALONE and each.part not in skipped
    }
    for each in missing:
        if each.part is not each.whole_name[0] or not gone.issuperset(each.whole_name):
            continue
        words = range(each.whole_name[0].words[0], each.whole_name[-1].words[-1] + 1)
        # "He", "the president" or an acronym may stand for it.
        has_acronym = any(is_acronym(side.other.words[partner]) for partner in side.partners(words))
        has_stand_in = has_acronym or side.links.mutual[words].any()
        if not has_stand_in and side.likeness_around(words) >= _CLEARLY_TRANSLATED:
            yield side.text.span(words[0], words[-1])


def _exchanged_countries(
    in_source: Mapping[str, list[NamePart]], in_translation: Mapping[str, list[NamePart]], source: AlignedSide
) -> Iterator[tuple[list[NamePart], list[NamePart]]]:
    """Find a country that is aligned with another, where neither text has both. Austria is spelt like Australia."""
    lost = [name for code, name in in_source.items() if code not in in_translation]
    added = [name for code, name in in_translation.items() if code not in in_source]
    for old, new in product(lost, added):
        partners = source.partners([word for part in old for word in part.words])
        if any(not partners.isdisjoint(part.words) for part in new):
            yield old, new
