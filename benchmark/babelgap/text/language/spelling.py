"""Whether two names are spellings of one, across scripts and inflections."""

import re
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz

# Sounds that transliterations trade for one another.
_SOUND_OF_LETTERS = {
    "ph": "p",
    "th": "t",
    "dzh": "s",
    "dz": "s",
    "ts": "s",
    "tz": "s",
    "sch": "s",
    "ch": "s",
    "ng": "n",
    "x": "ks",
}
_SOFT_C = "c(?=[eiy])"  # which sounds as s
_TRADED_LETTERS = re.compile("|".join([*_SOUND_OF_LETTERS, _SOFT_C]))
# Like consonants become one, and the vowels go, with h and w.
_CONSONANT_CLASSES = str.maketrans("bfvcqgdzjl", "pppkkktssr", "aeiouyhw")

# The least likeness, from 0 to 100, by `fuzz.ratio`.
_ALIKE = 66
_SOUNDS_ALIKE = 75  # for names that are both ASCII or both not, where no transliteration has blurred the sounds
_CLOSE = 80
# With fewer letters or sounds, one name is like the start of another by chance.
_SHORTEST_TELLING = 3
_SHORTEST_TELLING_BEYOND_ASCII = 2


class _Romanised(NamedTuple):
    letters: str
    sounds: str  # its consonants by class, with none twice in a row


@lru_cache(2**16)
def _romanised(name: str) -> _Romanised:
    """Write a name of any script in the letters a to z, and reduce those to their sounds."""
    letters = re.sub("[^a-z]", "", anyascii(name).lower())
    sounds = _TRADED_LETTERS.sub(lambda traded: _SOUND_OF_LETTERS.get(traded[0], "s"), letters)
    sounds = sounds.translate(_CONSONANT_CLASSES)
    return _Romanised(letters, re.sub(r"(.)\1+", r"\1", sounds))


def spelt_alike(one: str, other: str, closely: bool = False) -> bool:
    """Tell whether two names are alike in their letters or their consonants. One may have an ending of its own.

    Among many names some are alike by chance, so such a search is made `closely`.
    """
    short, long = sorted((_romanised(one), _romanised(other)), key=lambda name: len(name.letters))
    letter_likeness = _letter_likeness(short.letters, long.letters)
    if closely:
        starts_with_same_sounds = len(short.sounds) >= _SHORTEST_TELLING and long.sounds.startswith(short.sounds)
        return letter_likeness >= _CLOSE or starts_with_same_sounds
    if letter_likeness >= _ALIKE:
        return True
    if fuzz.ratio(_as_said_in_europe(short.letters), _as_said_in_europe(long.letters)) >= _CLOSE:
        return True

    shortest = _SHORTEST_TELLING if one.isascii() and other.isascii() else _SHORTEST_TELLING_BEYOND_ASCII
    least_likeness = _SOUNDS_ALIKE if one.isascii() == other.isascii() else _ALIKE
    return len(short.letters) >= shortest and _sound_likeness(short.sounds, long.sounds) >= least_likeness


def spelling_likeness(one: str, other: str) -> float:
    """Give the likeness, from 0 to 1, of two names' letters in any scripts. One may have an ending of its own."""
    short, long = sorted((_romanised(one).letters, _romanised(other).letters), key=len)
    is_telling = len(short) > _SHORTEST_TELLING
    return (_letter_likeness(short, long) if is_telling else fuzz.ratio(short, long)) / 100


def _letter_likeness(short: str, long: str) -> float:
    """Give the likeness, from 0 to 100, of a name to a longer one or to its start, whichever is greater."""
    likeness = fuzz.ratio(short, long)
    if len(short) < _SHORTEST_TELLING:
        return likeness
    return max(likeness, fuzz.ratio(short, long[: len(short)]))


def _sound_likeness(short: str, long: str) -> float:
    """Give the likeness, from 0 to 100, of a name's sounds to a longer one's, or to at least its first two."""
    start_of_long = long[: max(2, len(short))]
    return max(fuzz.ratio(short, long), fuzz.ratio(short, start_of_long))


def _as_said_in_europe(letters: str) -> str:
    """Respell a name as it is said in much of Europe, where c is ts and j is y."""
    return letters.replace("c", "ts").replace("j", "y")
