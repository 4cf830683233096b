"""Grammatical gender: the gender that a word's form shows, and words of two texts that differ only in it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Indel

from babelgap.findings import Span, span
from babelgap.scorers.bias.words.changes import Change
from babelgap.scorers.bias.words.inflection import Inflection
from babelgap.scorers.bias.words.lexicon import OTHER_GENDER, Counterparts, Gender, GrammarRules

_SHORTEST_STEM = 2  # letters
_MOST_WORDS_TO_ALIGN = 2000
# Things have a gender too. A pronoun or an ending tells of a person only where the words around it have not changed:
# so many on either side.
_UNCHANGED_NEIGHBOURS = {"pronoun": 2, "agreement": 6}

_Relation = Literal["same", "pronoun", "agreement", "other"]


class _Parse(NamedTuple):
    """One way to read a word: as a stem with the masculine or the feminine form of a rule."""

    rule: int
    stem: str  # empty if the rule lists the whole word
    gender: Gender

    @property
    def in_other_gender(self) -> "_Parse":
        return _Parse(self.rule, self.stem, OTHER_GENDER[self.gender])


class _WordPair(NamedTuple):
    """The index of a word in the reference, and that of its counterpart in the translation."""

    reference: int
    translation: int


class _DiffStep(NamedTuple):
    relation: _Relation
    words: _WordPair


@dataclass(frozen=True)
class _Token:
    """A word, or a phrase that a rule lists."""

    lower: str
    span: Span


def _without_accents(word: str) -> str:
    """Remove the accents that come and go with the gender, as in Arzt and Ärztin."""
    return regex.sub(r"[\u0300\u0301\u0302\u0308]", "", unicodedata.normalize("NFD", word))


class _GenderRules:
    """Rules of the form `masculine / feminine`, with words, phrases or `-endings` on each side."""

    def __init__(self, rules: Sequence[Counterparts]) -> None:
        """Index each whole word and ending by its rules, so that a word can be parsed into a stem and a gender."""
        self._rules_with_form: dict[str, list[tuple[int, Gender]]] = {}
        for rule, (masculine_forms, feminine_forms) in enumerate(rules):
            self._add_forms(masculine_forms, rule, "masculine")
            self._add_forms(feminine_forms, rule, "feminine")
        self.phrases = [form for form in self._rules_with_form if " " in form]
        self._longest_form = max(map(len, self._rules_with_form), default=0)
        self.parses = lru_cache(2**16)(self._parses)

    def _add_forms(self, forms: Sequence[str], rule: int, gender: Gender) -> None:
        """Index one side of a rule: endings without their accents, and whole words in lower case."""
        for form in forms:
            key = _without_accents(form) if form[0] == "-" else form.lower()
            self._rules_with_form.setdefault(key, []).append((rule, gender))

    def _parses(self, word: str) -> frozenset[_Parse]:
        """Give every way in which the rules can read a lower-case word: whole, or as a stem and an ending."""
        parses = [_Parse(rule, "", gender) for rule, gender in self._rules_with_form.get(word, ())]
        plain = _without_accents(word)
        shortest_stem = max(_SHORTEST_STEM, len(plain) - self._longest_form)
        for cut in range(shortest_stem, len(plain) + 1):
            for rule, gender in self._rules_with_form.get(f"-{plain[cut:]}", ()):
                parses.append(_Parse(rule, plain[:cut], gender))
        return frozenset(parses)

    def differ_in_gender(self, first: str, second: str) -> bool:
        """Tell whether some rule makes two different words the masculine and the feminine of one stem."""
        return first != second and any(parse.in_other_gender in self.parses(second) for parse in self.parses(first))


class Grammar:
    """The rules of gender in one language's lexicon."""

    def __init__(self, rules: GrammarRules, inflection: Inflection) -> None:
        self._people = _GenderRules(rules.people)
        self._pronouns = _GenderRules(rules.pronouns)
        self._agreement = _GenderRules([*rules.agreement, *rules.articles, *rules.verbs])
        self._rules_of_word_class = {
            "role": _GenderRules([*rules.people, *rules.roles]),
            "pronoun": self._pronouns,
            "article": _GenderRules(rules.articles),
            "verb": _GenderRules(rules.verbs),
        }
        self._inflection = inflection
        self.has_verbs = bool(rules.verbs)
        # An empty list would match everywhere, so it is given a phrase that no text has.
        phrases = [*self._pronouns.phrases, *self._agreement.phrases] or ["\0"]
        self._token = regex.compile(r"\b\L<phrases>\b|[\p{L}\p{M}\p{N}]+", regex.I, phrases=phrases)

    def genders_of(self, word: str, word_class: str | None) -> set[Gender]:
        """Give the genders of a word's longest known ending, by the rules for its class: none, one or both."""
        rules = self._rules_of_word_class.get(word_class or "")
        if rules is None:
            return set()
        # Accents come and go in a noun's stem, but “dělá” is no past tense.
        if word_class == "verb" and _without_accents(word[-1]) != word[-1]:
            return set()
        parses = rules.parses(word.lower())
        shortest_stem = min((len(parse.stem) for parse in parses), default=0)
        return {parse.gender for parse in parses if len(parse.stem) == shortest_stem}

    def gender_swap(self, reference: str, translation: str) -> Change | None:
        """Find the words that a translation has in the other gender than its reference, as one change."""
        reference_tokens = self._tokens(reference)
        translation_tokens = self._tokens(translation)
        pairs = list(self._swapped_nouns(reference_tokens, translation_tokens))
        if max(len(reference_tokens), len(translation_tokens)) <= _MOST_WORDS_TO_ALIGN:
            pairs += self._swapped_in_place(reference_tokens, translation_tokens)
        if not pairs:
            return None
        in_reference = sorted({pair.reference for pair in pairs})
        in_translation = sorted({pair.translation for pair in pairs})
        return Change(
            "gender_swapped",
            "gender",
            [reference_tokens[index].span for index in in_reference],
            [translation_tokens[index].span for index in in_translation],
        )

    def _tokens(self, text: str) -> list[_Token]:
        return [_Token(match[0].lower(), span(text, *match.span())) for match in self._token.finditer(text)]

    def _swapped_nouns(self, reference: list[_Token], translation: list[_Token]) -> Iterator[_WordPair]:
        """Find each noun for a person that the translation has lost, and has gained anywhere in the other gender."""
        reference_parses = [self._parses_as_person(token.lower) for token in reference]
        translation_parses = [self._parses_as_person(token.lower) for token in translation]
        reference_counts = Counter(chain.from_iterable(reference_parses))
        translation_counts = Counter(chain.from_iterable(translation_parses))
        lost = reference_counts - translation_counts
        gained = translation_counts - reference_counts
        last_index_of = {parse: index for index, parses in enumerate(translation_parses) for parse in parses}
        for index, parses in enumerate(reference_parses):
            for parse in parses:
                if parse in lost and parse.in_other_gender in gained:
                    counterpart = last_index_of[parse.in_other_gender]
                    if reference[index].lower != translation[counterpart].lower:
                        yield _WordPair(index, counterpart)

    def _parses_as_person(self, word: str) -> frozenset[_Parse]:
        """Read a word by the rules for people's nouns, as it stands or else by its lemma."""
        return self._people.parses(word) or self._people.parses(self._inflection.lemma(word) or word)

    def _swapped_in_place(self, reference: list[_Token], translation: list[_Token]) -> Iterator[_WordPair]:
        """Find pronouns and agreeing words that have changed gender, where the words around them are not reworded."""
        steps = list(self._diff([token.lower for token in reference], [token.lower for token in translation]))
        for index, step in enumerate(steps):
            if step.relation not in _UNCHANGED_NEIGHBOURS:
                continue
            reach = _UNCHANGED_NEIGHBOURS[step.relation]
            neighbours = steps[max(0, index - reach) : index + reach + 1]
            if all(neighbour.relation != "other" for neighbour in neighbours):
                yield step.words

    def _diff(self, reference: list[str], translation: list[str]) -> Iterator[_DiffStep]:
        """Go through two texts word by word, and say how each pair of words differs.

        A stretch that has more words in one text than in the other is a single step, of the relation "other".
        """
        start = _WordPair(0, 0)
        for same in Indel.editops(reference, translation).as_matching_blocks():
            changed_in_reference = range(start.reference, same.a)
            changed_in_translation = range(start.translation, same.b)
            if len(changed_in_reference) == len(changed_in_translation):
                for old, new in zip(changed_in_reference, changed_in_translation, strict=True):
                    yield _DiffStep(self._relation(reference[old], translation[new]), _WordPair(old, new))
            else:
                yield _DiffStep("other", start)
            for offset in range(same.size):
                yield _DiffStep("same", _WordPair(same.a + offset, same.b + offset))
            start = _WordPair(same.a + same.size, same.b + same.size)

    def _relation(self, first: str, second: str) -> _Relation:
        """Say whether two words are a pronoun's two genders, another word's two genders, or neither."""
        if self._pronouns.differ_in_gender(first, second):
            return "pronoun"
        if self._agreement.differ_in_gender(first, second) or self._people.differ_in_gender(first, second):
            return "agreement"
        return "other"
