"""Whether two names are spellings of one, across scripts and inflections."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz

# Sounds that transliterations trade for one another.
_PAIRS = {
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
_PAIR = re.compile("|".join(_PAIRS) + "|c(?=[eiy])")
_CLASSES = str.maketrans("bfvcqgdzjl", "pppkkktssr", "aeiouyhw")
_ALIKE, _CLOSE = 66, 80


@lru_cache(2**16)
def _spellings(name: str) -> tuple[str, str]:
    latin = re.sub("[^a-z]", "", anyascii(name).lower())
    sounds = _PAIR.sub(lambda found: _PAIRS.get(found[0], "s"), latin).translate(_CLASSES)
    return latin, re.sub(r"(.)\1+", r"\1", sounds)


def spelt_alike(one: str, other: str, closely: bool = False) -> bool:
    """By their letters, or by their consonants' sounds. Either may have an ending that the other lacks.

    Among many names some are alike by chance, so such a search is made `closely`.
    """
    (short, short_sounds), (long, long_sounds) = sorted(map(_spellings, (one, other)), key=lambda both: len(both[0]))
    letters = max(fuzz.ratio(short, long), fuzz.ratio(short, long[: len(short)]) * (len(short) > 2))
    if closely:
        return letters >= _CLOSE or (len(short_sounds) > 2 and long_sounds.startswith(short_sounds))
    # In much of Europe, c is ts and j is y.
    if (
        letters >= _ALIKE
        or fuzz.ratio(*(each.replace("c", "ts").replace("j", "y") for each in (short, long))) >= _CLOSE
    ):
        return True
    heard = (fuzz.ratio(short_sounds, sounds) for sounds in (long_sounds, long_sounds[: max(2, len(short_sounds))]))
    return len(short) > 2 - (not one.isascii() or not other.isascii()) and max(heard) >= (
        75 if one.isascii() == other.isascii() else _ALIKE
    )
