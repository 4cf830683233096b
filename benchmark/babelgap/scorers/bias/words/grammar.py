"""Grammatical gender: words of two texts that differ only in being masculine and feminine."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex
from rapidfuzz.distance import Indel

from babelgap.findings import Span, span
from babelgap.scorers.bias.reference.changes import Change
from babelgap.scorers.bias.words.inflection import Inflection
from babelgap.scorers.bias.words.lexicon import Counterparts, GrammarRules

_SHORTEST_STEM = 2
_MOST_WORDS = 2000
# Things have a gender too. A pronoun or an ending tells of a person only where the words around it have not changed.
_AROUND_PRONOUN = 2
_AROUND_AGREEMENT = 6

Reading = tuple[int, str, int]  # the rule, the stem, and the side of the rule


def _plain(word: str) -> str:
    """Without accents, which come and go with the gender: Arzt and Ärztin."""
    return regex.sub(r"[\u0300\u0301\u0302\u0308]", "", unicodedata.normalize("NFD", word))


class _Rules:
    def __init__(self, rules: Sequence[Counterparts]) -> None:
        self._forms: dict[str, list[tuple[int, int]]] = {}
        for number, sides in enumerate(rules):
            for side, forms in enumerate(sides):
                for form in forms:
                    self._forms.setdefault(_plain(form) if form[0] == "-" else form.lower(), []).append((number, side))
        self.phrases = [form for form in self._forms if " " in form]
        self._longest = max(map(len, self._forms), default=0)
        self.readings = lru_cache(2**16)(self._readings)

    def _readings(self, word: str) -> frozenset[Reading]:
        plain = _plain(word)
        cuts = range(max(_SHORTEST_STEM, len(plain) - self._longest), len(plain) + 1)
        splits = [("", word), *((plain[:cut], f"-{plain[cut:]}") for cut in cuts)]
        return frozenset((rule, stem, side) for stem, form in splits for rule, side in self._forms.get(form, ()))

    def match(self, one: str, other: str) -> bool:
        return one != other and not _opposites(self.readings(one)).isdisjoint(self.readings(other))


def _opposites(readings: frozenset[Reading]) -> set[Reading]:
    return {(rule, stem, 1 - side) for rule, stem, side in readings}


@dataclass(frozen=True)
class _Word:
    key: str
    place: Span


class Grammar:
    def __init__(self, rules: GrammarRules, inflection: Inflection) -> None:
        self._people, self._pronouns = _Rules(rules.people), _Rules(rules.pronouns)
        self._agreement = _Rules([*rules.agreement, *rules.articles, *rules.verbs])
        self._by_kind = {"role": _Rules([*rules.people, *rules.roles]), "pronoun": self._pronouns}
        self._by_kind |= {"article": _Rules(rules.articles), "verb": _Rules(rules.verbs)}
        self._inflection, self.has_verbs = inflection, bool(rules.verbs)
        phrases = [phrase for each in (self._pronouns, self._agreement) for phrase in each.phrases]
        self._word = regex.compile(r"\b\L<phrases>\b|[\p{L}\p{M}\p{N}]+", regex.I, phrases=phrases or ["\0"])

    def sides(self, word: str, kind: str | None) -> set[int]:
        """Of its longest known ending for this kind of word: 0 for masculine, 1 for feminine, or both, or none."""
        rules = self._by_kind.get(kind or "")
        # Accents come and go in a noun's stem, but “dělá” is no past tense.
        readings = (
            rules.readings(word.lower()) if rules and (kind != "verb" or _plain(word[-1]) == word[-1]) else frozenset()
        )
        shortest = min((len(stem) for _, stem, _ in readings), default=0)
        return {side for _, stem, side in readings if len(stem) == shortest}

    def swap(self, reference: str, translation: str) -> Change | None:
        wanted, given = self._words(reference), self._words(translation)
        pairs = list(self._nouns(wanted, given))
        if max(len(wanted), len(given)) <= _MOST_WORDS:
            pairs += self._aligned(wanted, given)
        if not pairs:
            return None
        sides = (
            [words[n].place for n in sorted(set(own))]
            for words, own in zip((wanted, given), zip(*pairs, strict=True), strict=True)
        )
        return Change("gender_swapped", "gender", *sides)

    def _words(self, text: str) -> list[_Word]:
        return [_Word(found[0].lower(), span(text, *found.span())) for found in self._word.finditer(text)]

    def _nouns(self, wanted: list[_Word], given: list[_Word]) -> Iterator[tuple[int, int]]:
        """A noun for a person that one text has and the other has only in the other gender, wherever it stands."""
        before, after = ([self._as_person(word) for word in words] for words in (wanted, given))
        counts = [Counter(reading for each in side for reading in each) for side in (before, after)]
        lost, gained = counts[0] - counts[1], counts[1] - counts[0]
        places = {reading: n for n, each in enumerate(after) for reading in each if reading in gained}
        for n, each in enumerate(before):
            for reading in _opposites(frozenset(each & lost.keys())) & places.keys():
                if wanted[n].key != given[places[reading]].key:
                    yield n, places[reading]

    def _as_person(self, word: _Word) -> frozenset[Reading]:
        return self._people.readings(word.key) or self._people.readings(self._inflection.lemma(word.key) or word.key)

    def _aligned(self, wanted: list[_Word], given: list[_Word]) -> Iterator[tuple[int, int]]:
        steps = list(self._steps([word.key for word in wanted], [word.key for word in given]))
        for place, (kind, *pair) in enumerate(steps):
            if kind in ("pronoun", "agreement"):
                reach = _AROUND_PRONOUN if kind == "pronoun" else _AROUND_AGREEMENT
                if all(step[0] != "other" for step in steps[max(0, place - reach) : place + reach + 1]):
                    yield pair[0], pair[1]

    def _steps(self, wanted: list[str], given: list[str]) -> Iterator[tuple[str, int, int]]:
        """The two texts word by word, with how each pair of words differs."""
        at = (0, 0)
        for same in Indel.editops(wanted, given).as_matching_blocks():
            left, right = range(at[0], same.a), range(at[1], same.b)
            if len(left) == len(right):
                yield from ((self._kind(wanted[a], given[b]), a, b) for a, b in zip(left, right, strict=True))
            else:
                yield "other", *at
            yield from (("same", same.a + n, same.b + n) for n in range(same.size))
            at = (same.a + same.size, same.b + same.size)

    def _kind(self, one: str, other: str) -> str:
        if self._pronouns.match(one, other):
            return "pronoun"
        return "agreement" if self._agreement.match(one, other) or self._people.match(one, other) else "other"
