"""The words that negate, and those of them that a translation and its source do not share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span, overlap
from babelgap.languages import Language, Pair
from babelgap.text.alignment import AlignedSide, Alignment, EncodedText
from babelgap.text.language.word_lists import WordList, entries_of
from babelgap.text.words import is_unspaced

# Likenesses of two words, chosen on NTREX.
_SAME_NEGATION = 0.62
_TRANSLATED_AROUND = 0.62

# In these languages a second negator is a second negation.
_NO_DOUBLE_NEGATIVES = frozenset(
    {"ar", "da", "de", "en", "id", "is", "ja", "ms", "nb", "nl", "nn", "no", "sv", "th", "zh"}
)
_DOUBLE_NEGATIVE_WITHIN = 8  # words
_CLAUSE_BREAK = regex.compile(r"[,;:.!?，；：。！？、،؛؟()—–]")
_SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}")
_QUESTION_MARKS = "?？؟"
_OPENING_WORDS = 4
_NEARBY_WORDS = 5  # on either side of a negator. Their partners show which sentence stands for its own


@dataclass(frozen=True)
class UnmatchedNegation:
    is_in_source: bool
    words: Span  # the negator, with a word on either side
    counterpart: Span  # what stands for those words in the other text
    sentences: tuple[str, str]  # its own, and those of the other text that stand for it
    affirmed: str  # its own sentence without it


@dataclass(frozen=True, eq=False)
class _Negator:
    span: Span
    words: range
    needs_counterpart: bool


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    return dict(read_yaml(LEXICONS / "negations.yaml"))


def negators_digest(language: Language) -> str | None:
    """Give a short fingerprint of a language's lists, or None if it has none."""
    entries = _lexicon().get(language.code)
    return fingerprint(entries)[:4] if entries else None


@cache
def _word_list(language: Language, kind: str) -> WordList:
    return WordList(entries_of(_lexicon()[language.code].get(kind, "")), language)


def unmatched_negations(alignment: Alignment, pair: Pair) -> list[UnmatchedNegation]:
    """Find the negations of either text for which the other has neither a negator nor a word that implies one."""
    source = alignment.source_side
    translation = alignment.translation_side
    in_source = _negators(source, pair.source)
    in_translation = _negators(translation, pair.target)
    matched = _matched(in_source, in_translation, alignment)
    backward = Pair(pair.target, pair.source)
    lost = [_placed(each, source, pair.source, True) for each in _unmatched(in_source, matched, source, pair)]
    added = [
        _placed(each, translation, pair.target, False)
        for each in _unmatched(in_translation, matched, translation, backward)
    ]
    # Where one sentence has both lost and gained a negation, it has been reworded.
    reworded = {each.sentences for each in lost} & {each.sentences[::-1] for each in added}
    return [each for each in (*lost, *added) if reworded.isdisjoint((each.sentences, each.sentences[::-1]))]


def _negators(side: AlignedSide, language: Language) -> list[_Negator]:
    """Find a text's negators, and after them the words that may stand for one."""
    text = side.text
    excepted = _word_list(language, "except").find(text.text)
    negators = []
    for words in _word_list(language, "words").find(text.text):
        is_name = words["text"].istitle() and words["text"] in side.other.words
        needs_counterpart = not is_name and not any(overlap(words, exception) for exception in excepted)
        negators.append(_Negator(words, text.words_in(words), needs_counterpart))
    negators += [
        _Negator(words, text.words_in(words), False) for words in _word_list(language, "implied").find(text.text)
    ]
    return [negator for negator in negators if negator.words]


def _unmatched(
    negators: Sequence[_Negator], matched: set[_Negator], side: AlignedSide, direction: Pair
) -> Iterator[list[_Negator]]:
    """Give the negators of each negation that has no counterpart. `direction` leads from its text to the other."""
    needing = [negator for negator in negators if negator.needs_counterpart]
    for negation in _negations(needing, side.text, direction.source):
        first = negation[0]
        # Amid words with no translation, it is part of an omission or an addition.
        is_amid_translation = side.likeness_around(first.words) >= _TRANSLATED_AROUND
        if not matched.isdisjoint(negation) or not is_amid_translation or _is_in_question(first, side.text):
            continue
        if not _is_in_clause(first, side, direction.target) and not _answers_a_question(first, side):
            yield negation


def _matched(in_source: Sequence[_Negator], in_translation: Sequence[_Negator], alignment: Alignment) -> set[_Negator]:
    """Match negators one to one, the likest first, and give all that have found a counterpart."""
    if not in_source or not in_translation:
        return set()
    likenesses = _vectors(in_source, alignment.source) @ _vectors(in_translation, alignment.translation).T
    matched: set[_Negator] = set()
    rows, columns = np.nonzero(likenesses >= _SAME_NEGATION)
    for place in np.argsort(-likenesses[rows, columns], kind="stable"):
        link = in_source[rows[place]], in_translation[columns[place]]
        if matched.isdisjoint(link) and any(negator.needs_counterpart for negator in link):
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


def _is_in_question(negator: _Negator, text: EncodedText) -> bool:
    """Tell whether a negator opens a question, where it is as often there only to be polite."""
    next_mark = _CLAUSE_BREAK.search(text.text, negator.span["end"])
    if next_mark is None or next_mark[0] not in _QUESTION_MARKS:
        return False
    earlier = negator.words[0] - _OPENING_WORDS
    if earlier < 0 or is_unspaced(negator.span["text"]):  # whose questions have it anywhere
        return True
    return bool(_CLAUSE_BREAK.search(text.text, int(text.places[earlier, 1]), negator.span["start"]))


def _answers_a_question(negator: _Negator, side: AlignedSide) -> bool:
    """Tell whether a statement stands for a question of the other text, as "Nobody knew" does for "Who knew?"."""
    place = int(side.other.places[_counterpart(negator, side), 1])
    return _ends_as_question(side.other.text, place) and not _ends_as_question(side.text.text, negator.span["end"])


def _ends_as_question(text: str, place: int) -> bool:
    end = _SENTENCE_END.search(text, place)
    return end is not None and end[0] in _QUESTION_MARKS


def _is_in_clause(negator: _Negator, side: AlignedSide, other_language: Language) -> bool:
    """Tell whether the other text has a word such as "until" just before a negator's place."""
    place = _counterpart(negator, side)
    before = side.other.words_around([place], _NEARBY_WORDS)[0]
    return bool(_word_list(other_language, "clauses").find(side.other.span(before, place)["text"]))


def _anchors(negator: _Negator, side: AlignedSide) -> list[int]:
    """Give the words near a negator that are surely aligned, or else its own."""
    nearby = side.text.words_around(negator.words, _NEARBY_WORDS)
    return [word for word in nearby if side.links.mutual[word]] or list(negator.words)


def _counterpart(negator: _Negator, side: AlignedSide) -> int:
    """Find the word of the other text that stands for the nearest aligned word, by preference the following one."""
    nearest = min(_anchors(negator, side), key=lambda word: abs(word - negator.words[-1] - 0.25))
    return int(side.links.partner[nearest])


def _placed(negation: Sequence[_Negator], side: AlignedSide, language: Language, in_source: bool) -> UnmatchedNegation:
    """Find the sentence that a negation is in, and the words and sentences that stand for it in the other text."""
    negator = negation[0]
    negating = [_negating_part(each, language) for each in negation]
    beside = side.text.words_around(negator.words, 1)
    partners = side.links.partner[_anchors(negator, side)]
    return UnmatchedNegation(
        is_in_source=in_source,
        words=side.text.span(beside[0], beside[-1]),
        counterpart=side.other.span(_counterpart(negator, side)),
        sentences=(side.text.sentences_with(negator.words), side.other.sentences_with(partners)),
        affirmed=side.text.sentences_with(negator.words, without=negating),
    )


def _negating_part(negator: _Negator, language: Language) -> Span:
    """Give a negator, or only its prefix where that is what negates, as in Czech "nepřišel"."""
    words = negator.span
    prefix = _lexicon()[language.code].get("prefix")
    if prefix and words["text"].lower().startswith(prefix):
        return Span(text=words["text"][: len(prefix)], start=words["start"], end=words["start"] + len(prefix))
    return words
