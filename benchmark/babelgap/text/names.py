"""The names of people, places, organisations and products in a text, and those that the other text seems to lack."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from babelgap.findings import Span
from babelgap.languages import Language
from babelgap.text.alignment import AlignedSide, EncodedText
from babelgap.text.language.locale_data import countries
from babelgap.text.language.spelling import spelling_likeness
from babelgap.text.markup.pieces import without_markup
from babelgap.text.word_facts import Network, predict_facts

_EVEN_CHANCE = 0.5
# A name is kept if the other text has a word that is this like it, in meaning or in spelling.
_SAME_MEANING = 0.78
_SAME_SPELLING = 0.8
_TITLES = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "sir", "lt", "col", "gen", "sgt", "capt", "sen", "rep", "gov", "st"}
)
_WITHIN_A_NAME = frozenset({"", " ", "-", "·", "・", " · ", ". "})
_NEARBY_WORDS = 2


@dataclass(frozen=True, eq=False)
class NamePart:
    """One word of a name. In a script without spaces it is the whole name."""

    words: list[int]
    span: Span
    chance: float  # that it is part of any name
    person_chance: float
    country: str | None  # its code, if it is one's name


@dataclass(frozen=True, eq=False)
class MissingPart:
    """A part of a name that the other text does not plainly have, with the evidence on whether it has it at all."""

    part: NamePart
    whole_name: list[NamePart]
    rivals: frozenset[str]  # what it might be there: the names, and the words that it is aligned with
    partners: set[int]
    place: float  # the word of the other text near which it should stand
    likeness: float  # to its partner, in their sentences
    spelling: float  # its greatest likeness in letters to any rival
    surroundings: float  # the likeness of the words around it to their partners


def name_parts(text: EncodedText, language: Language, network: Network) -> list[NamePart]:
    """Find the words that the network takes for proper nouns, unless they lack a capital or are markup."""
    chances = predict_facts(network, text).chances
    person = np.array(chances["name"])
    proper = np.maximum(chances["proper"], person)
    prose = without_markup(text.text)
    words = [
        word
        for word, spelling in enumerate(text.words)
        if proper[word] > _EVEN_CHANCE and not spelling.islower() and prose[text.places[word, 0]].isalpha()
    ]
    parts = []
    for run in text.runs(words, across=("",)):
        span = text.span(run[0], run[-1])
        country = countries(language).get(span["text"].lower())
        parts.append(NamePart(run, span, float(proper[run].max()), float(person[run].max()), country))
    return parts


def missing_parts(side: AlignedSide, own: Sequence[NamePart], others: Sequence[NamePart]) -> list[MissingPart]:
    """Give the parts of one text's names that the other has in no spelling, and in no word that is much like them."""
    other_text = side.other.text.casefold()
    other_names = {other.span["text"] for other in others}
    missing = []
    for whole_name in _whole_names(own, side.text):
        for part in whole_name:
            spelling = part.span["text"]
            likeness = float(side.links.likeness[part.words].max())
            if likeness >= _SAME_MEANING or spelling.casefold() in other_text or not _is_telling(spelling):
                continue
            partners = side.partners(part.words)
            rivals = frozenset(other_names | {side.other.words[word] for word in partners})
            spelt_alike = max(spelling_likeness(spelling, rival) for rival in rivals)
            if spelt_alike < _SAME_SPELLING:
                place = float(np.median(side.links.partner[side.text.words_around(part.words, _NEARBY_WORDS)]))
                surroundings = side.likeness_around(part.words)
                missing.append(
                    MissingPart(part, whole_name, rivals, partners, place, likeness, spelt_alike, surroundings)
                )
    return missing


def _whole_names(parts: Sequence[NamePart], text: EncodedText) -> list[list[NamePart]]:
    """Group the parts that stand side by side, as a first name and a surname do."""
    part_at = {word: part for part in parts for word in part.words}
    return [list(dict.fromkeys(part_at[word] for word in run)) for run in text.runs(part_at, _WITHIN_A_NAME)]


def _is_telling(spelling: str) -> bool:
    """Tell whether a word's absence says anything. Titles and acronyms are translated, spelt out or left out."""
    is_acronym = spelling.isupper() or any(map(str.isdigit, spelling))
    return len(spelling) > 1 and not is_acronym and spelling.lower() not in _TITLES
