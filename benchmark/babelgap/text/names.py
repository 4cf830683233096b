"""The names of people, places, organisations and products in a text, and those that the other text seems to lack."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from babelgap.findings import Span
from babelgap.languages import Language
from babelgap.text.alignment import AlignedSide, EncodedText
from babelgap.text.language.locale_data import calendar_names, countries
from babelgap.text.language.spelling import spelling_likeness
from babelgap.text.markup.pieces import without_markup
from babelgap.text.word_facts import Network, predict_facts
from babelgap.text.words import is_unspaced

_EVEN_CHANCE = 0.5
# A letter of a script without spaces goes with the name beside it from this chance on, and katakana always does.
_PART_OF_A_NAME = 0.2
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")
# A name is kept if the other text has a word that is this like it, in meaning or in spelling.
_SAME_MEANING = 0.78
_SAME_SPELLING = 0.8
_TITLES = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "sir", "lt", "col", "gen", "sgt", "capt", "sen", "rep", "gov", "st"}
)
_WITHIN_A_NAME = frozenset({"", " ", "-", "·", "・", " · ", ". "})
_ENGLISH_SHORT_NAMES = {"usa": "US", "us": "US", "uk": "GB"}
_NEARBY_WORDS = 2


@dataclass(frozen=True, eq=False)
class NamePart:
    """One word of a name. In a script without spaces it is the whole name."""

    words: list[int]
    span: Span
    chance: float  # that it is part of any name


@dataclass(frozen=True, eq=False)
class MissingPart:
    """A part of a name that the other text does not plainly have, with the evidence on whether it has it at all."""

    part: NamePart
    whole_name: list[NamePart]
    comparisons: set[tuple[str, str]]  # it, beside each name or aligned word of the other text that it might be
    partners: set[int]
    place: float  # the word of the other text near which it should stand
    likeness: float  # to its partner, in their sentences
    spelling: float  # the greatest likeness in letters among those
    surroundings: float  # the likeness of the words around it to their partners


def name_parts(text: EncodedText, language: Language, network: Network) -> list[NamePart]:
    """Find the words that the network takes for proper nouns, unless they lack a capital or are markup."""
    chances = predict_facts(network, text).chances
    proper = np.maximum(chances["proper"], chances["name"])
    prose = without_markup(text.text)
    may_be_named = [
        word
        for word, spelling in enumerate(text.words)
        if not spelling.islower()
        and prose[text.places[word, 0]].isalpha()
        and (proper[word] > _PART_OF_A_NAME or _KATAKANA.match(spelling))
    ]
    parts = []
    for run in _joined_letters(text, may_be_named):
        if proper[run].max() <= _EVEN_CHANCE:
            continue
        span = text.span(run[0], run[-1])
        lower = span["text"].lower()
        if lower in calendar_names(language, "days") or lower in calendar_names(language, "months"):
            continue
        parts.append(NamePart(run, span, float(proper[run].max())))
    return parts


def _joined_letters(text: EncodedText, words: Sequence[int]) -> list[list[int]]:
    """Join the words that are pieces of one, in a script without spaces. A tokenizer may have put some between them."""
    unspaced = [word for word in words if is_unspaced(text.words[word])]
    spaced = [[word] for word in words if not is_unspaced(text.words[word])]
    return sorted(spaced + text.runs(unspaced, across=("", " ")))


def missing_parts(side: AlignedSide, own: Sequence[NamePart], others: Sequence[NamePart]) -> list[MissingPart]:
    """Give the parts of one text's names that the other has in no spelling, and in no word that is much like them."""
    other_text = side.other.text.casefold()
    other_parts = {other.span["text"] for other in others}
    other_names = {_text_of(name, side.other) for name in _whole_names(others, side.other)}
    missing = []
    for whole_name in _whole_names(own, side.text):
        for part in whole_name:
            spelling = part.span["text"]
            likeness = float(side.links.likeness[part.words].max())
            if likeness >= _SAME_MEANING or spelling.casefold() in other_text or not _is_telling(spelling):
                continue
            partners = side.partners(part.words)
            rivals = other_parts | {side.other.words[word] for word in partners}
            comparisons = {(spelling, rival) for rival in rivals}
            # In a script without spaces, one part may be several of the other text's.
            comparisons |= {(_text_of(whole_name, side.text), rival) for rival in other_parts if is_unspaced(rival)}
            if is_unspaced(spelling):
                comparisons |= {(spelling, name) for name in other_names}
            spelt_alike = max(spelling_likeness(*texts) for texts in comparisons)
            if spelt_alike < _SAME_SPELLING:
                place = float(np.median(side.links.partner[side.text.words_around(part.words, _NEARBY_WORDS)]))
                surroundings = side.likeness_around(part.words)
                missing.append(
                    MissingPart(part, whole_name, comparisons, partners, place, likeness, spelt_alike, surroundings)
                )
    return missing


def named_countries(parts: Sequence[NamePart], text: EncodedText, language: Language) -> dict[str, list[NamePart]]:
    """Give the names that are CLDR's for a country, by that country's code."""
    codes = _ENGLISH_SHORT_NAMES | countries(language)
    named = ((codes.get(_text_of(name, text).lower()), name) for name in _whole_names(parts, text))
    return {code: name for code, name in named if code}


def _text_of(name: Sequence[NamePart], text: EncodedText) -> str:
    return text.text[name[0].span["start"] : name[-1].span["end"]]


def _whole_names(parts: Sequence[NamePart], text: EncodedText) -> list[list[NamePart]]:
    """Group the parts that stand side by side, as a first name and a surname do."""
    part_at = {word: part for part in parts for word in part.words}
    return [list(dict.fromkeys(part_at[word] for word in run)) for run in text.runs(part_at, _WITHIN_A_NAME)]


def _is_telling(spelling: str) -> bool:
    """Tell whether a word's absence says anything. Titles and acronyms are translated, spelt out or left out."""
    return len(spelling) > 1 and not is_acronym(spelling) and spelling.lower() not in _TITLES


def is_acronym(word: str) -> bool:
    """Tell whether a word has a digit, or capitals for half its letters, as "WHO", "ProSAAF" and "G20" do."""
    return any(map(str.isdigit, word)) or (2 * sum(map(str.isupper, word)) >= len(word) and not word.istitle())
