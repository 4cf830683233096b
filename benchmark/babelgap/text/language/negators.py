"""The words that negate, and those of them that a translation and its source do not share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span
from babelgap.languages import Language, Pair
from babelgap.text.alignment import AlignedSide, Alignment, EncodedText
from babelgap.text.language.word_lists import WordList, entries_of

# Likenesses of two words, chosen on NTREX.
_SAME_NEGATION = 0.62
_IMPLIED = 0.65

# In these languages a second negator is a second negation.
_NO_DOUBLE_NEGATIVES = frozenset(
    {"ar", "da", "de", "en", "id", "is", "ja", "ms", "nb", "nl", "nn", "no", "sv", "th", "zh"}
)
_DOUBLE_NEGATIVE_WITHIN = 8  # words
_CLAUSE_BREAK = regex.compile(r"[,;:.!?，；：。！？、،؛()—–]")
_NEARBY_WORDS = 5  # on either side of a negator. Their partners show which sentence stands for its own


@dataclass(frozen=True)
class UnmatchedNegation:
    is_in_source: bool
    words: Span  # the negator, with a word on either side
    counterpart: Span  # what stands for those words in the other text
    sentences: tuple[str, str]  # its own, and those of the other text that stand for it


@dataclass(frozen=True, eq=False)
class _Negator:
    span: Span
    words: range


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    return dict(read_yaml(LEXICONS / "negations.yaml"))


def negators_digest(language: Language) -> str | None:
    """Give a short fingerprint of a language's lists, or None if it has none."""
    entries = _lexicon().get(language.code)
    return fingerprint(entries)[:4] if entries else None


@cache
def _word_list(language: Language, kind: str) -> WordList:
    entries = _lexicon()[language.code]
    return WordList(entries_of(entries.get(kind, "")), language, entries_of(entries.get("except", "")))


def unmatched_negations(alignment: Alignment, pair: Pair) -> list[UnmatchedNegation]:
    """Find the negations of either text for which the other has neither a negator nor a word that implies one."""
    in_source = _negators(alignment.source, pair.source)
    in_translation = _negators(alignment.translation, pair.target)
    matched = _matched(in_source, in_translation, alignment)
    sides = (
        (alignment.source_side, in_source, pair.source, pair.target),
        (alignment.translation_side, in_translation, pair.target, pair.source),
    )
    unmatched = []
    for side, negators, language, other_language in sides:
        for negation in _negations(negators, side.text, language):
            is_said = any(each in matched or _is_implied(each, side, other_language) for each in negation)
            if not is_said:
                unmatched.append(_placed(negation[0], side, is_in_source=negators is in_source))
    return unmatched


def _negators(text: EncodedText, language: Language) -> list[_Negator]:
    found = (_Negator(span, text.words_in(span)) for span in _word_list(language, "words").find(text.text))
    return [negator for negator in found if negator.words]


def _matched(in_source: Sequence[_Negator], in_translation: Sequence[_Negator], alignment: Alignment) -> set[_Negator]:
    """Match negators one to one, the likest first, and give all that have found a counterpart."""
    if not in_source or not in_translation:
        return set()
    likenesses = _vectors(in_source, alignment.source) @ _vectors(in_translation, alignment.translation).T
    matched: set[_Negator] = set()
    rows, columns = np.nonzero(likenesses >= _SAME_NEGATION)
    for place in np.argsort(-likenesses[rows, columns], kind="stable"):
        link = in_source[rows[place]], in_translation[columns[place]]
        if matched.isdisjoint(link):
            matched.update(link)
    return matched


def _vectors(negators: Sequence[_Negator], text: EncodedText) -> np.ndarray:
    """Give each negator one vector of length 1. It may be several words, as "don't" is."""
    sums = np.array([text.vectors[negator.words].sum(axis=0) for negator in negators])
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True))


def _negations(negators: Sequence[_Negator], text: EncodedText, language: Language) -> list[list[_Negator]]:
    """Group the negators that say one thing together, as French "ne … pas" and Russian "никогда не" do."""
    negations: list[list[_Negator]] = []
    for negator in negators:
        may_join = negations and language.code not in _NO_DOUBLE_NEGATIVES
        if may_join and _is_double_negative(negations[-1][-1], negator, text):
            negations[-1].append(negator)
        else:
            negations.append([negator])
    return negations


def _is_double_negative(first: _Negator, second: _Negator, text: EncodedText) -> bool:
    if first.span["text"].lower() == second.span["text"].lower():
        return False
    is_near = second.words[0] - first.words[-1] <= _DOUBLE_NEGATIVE_WITHIN
    return is_near and not _CLAUSE_BREAK.search(text.text, first.span["end"], second.span["start"])


def _is_implied(negator: _Negator, side: AlignedSide, other_language: Language) -> bool:
    """Tell whether the other text has a word such as "unable" or "fails" in a negator's place."""
    linked = [word for word in negator.words if side.links.likeness[word] >= _IMPLIED]
    partners = [side.other.words[side.links.partner[word]] for word in linked]
    return any(map(_word_list(other_language, "implied").find, partners))


def _placed(negator: _Negator, side: AlignedSide, is_in_source: bool) -> UnmatchedNegation:
    """Find the sentence that a negator is in, and the words and sentences that stand for it in the other text."""
    nearby = side.text.words_around(negator.words, _NEARBY_WORDS)
    anchors = [word for word in nearby if side.links.mutual[word]] or list(negator.words)
    beside = side.text.words_around(negator.words, 1)
    nearest_anchor = min(anchors, key=lambda word: abs(word - negator.words[-1] - 0.5))
    return UnmatchedNegation(
        is_in_source=is_in_source,
        words=side.text.span(beside[0], beside[-1]),
        counterpart=side.other.span(int(side.links.partner[nearest_anchor])),
        sentences=(side.text.sentences_with(negator.words), side.other.sentences_with(side.links.partner[anchors])),
    )
