"""Finding lines that answer to other lines than their own, by their lengths and the words that they share.

A line that fits its own counterpart badly is only a bad translation. A shift needs several lines in a row that each
fit the line some places away better.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from babelgap.errors import InputError
from babelgap.records import Segment

# The start of a word, which its inflections share, or a number, or a sign that a translation keeps.
_TOKEN = re.compile(r"([^\W\d_]{2,5})[^\W\d_]*|(\d+|[?!%€$#@(\U0001F300-\U0001FAFF])")
_DENSE_LETTERS = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # these scripts have no spaces
_NEAR_OFFSETS = (1, -1, 2, -2, 3, -3)
_VOTES_FOR_AN_OFFSET = 8  # words that only one line of each file has, and that lie this far apart
_MOST_FAR_OFFSETS = 5

# Evidence is in natural logarithms of odds. The threshold was set with WMT's systems in view.
_LENGTH_SMOOTHING = 10  # characters, which keep a short line's ratio from swinging
_LENGTH_SPREAD = 0.2  # of the logarithm of a right translation's length against the usual
_ODD_LENGTHS = 0.05  # the share of right translations whose length says nothing
_WORD_WEIGHT = 0.7  # a line's words are not independent of each other
_MOST_FOR_A_LINE = 10.0
_OUTDOING = 1.5
_TOLL = 0.3  # for each line of a stretch, so that chance does not add up over a long one
_ENOUGH = 10.0  # beyond the logarithm of the number of lines, any of which could begin a stretch by chance


ALIGN_INSTEAD = "Mend the file, or add --align with --src, which cuts it to the source's segments."


@dataclass(frozen=True)
class Shift:
    place: int  # of the first text that is out of place, from 0
    offset: int  # from there to the place that it belongs at

    def __str__(self) -> str:
        line = self.place + 1
        return f"from line {line}, which belongs with line {line + self.offset}"


def check_unshifted(
    name: object, texts: Sequence[str], segments: Sequence[Segment], fix: str, places: Sequence[int] | None = None
) -> None:
    """Refuse translations that are shifted against their references, or else their sources.

    They would still give plausible numbers. `places` are the segments' own among the texts, if they are a sample.
    """
    has_references = all(segment.references for segment in segments)
    counterparts = [segment.references[0] if has_references else segment.source or "" for segment in segments]
    shift = first_shift(texts, counterparts, places)
    if shift:
        side = "references" if has_references else "sources"
        raise InputError(
            f"{name} is shifted against the {side} {shift}. A line was dropped, added, merged or split there or just "
            f"before, in one of the two. {fix}"
        )


def first_shift(texts: Sequence[str], others: Sequence[str], places: Sequence[int] | None = None) -> Shift | None:
    """Find the first stretch of texts that answer to other lines than their own."""
    if len(others) <= 1:
        return None
    lines = _LinePairs(texts, others, range(len(others)) if places is None else places)
    shifts = [lines.first_stretch(offset) for offset in (*_NEAR_OFFSETS, *lines.far_offsets())]
    return min(filter(None, shifts), key=lambda shift: shift.place, default=None)


class _LinePairs:
    """Two files' lines, and how likely any line of one is to translate any line of the other."""

    def __init__(self, texts: Sequence[str], others: Sequence[str], places: Sequence[int]) -> None:
        """`places` has, for each of the others, the place of the text that ought to answer to it."""
        self._places = places
        self._tokens = list(map(_tokens, texts))
        self._other_tokens = list(map(_tokens, others))
        self._counts = Counter(chain.from_iterable(self._tokens))
        self._other_counts = Counter(chain.from_iterable(self._other_tokens))
        self._weights = {}
        for token in self._counts.keys() & self._other_counts.keys():
            share_of_lines = max(self._counts[token] / len(texts), self._other_counts[token] / len(others))
            self._weights[token] = -_WORD_WEIGHT * math.log(share_of_lines)
        self._lengths = _centred_log_lengths(texts)
        self._other_lengths = _centred_log_lengths(others)
        variance = _mean_square(self._lengths) + _mean_square(self._other_lengths)
        self._chance_spread = max(_LENGTH_SPREAD, math.sqrt(variance))
        self._in_place = {place: self.evidence(place, other) for other, place in enumerate(places)}

    def first_stretch(self, offset: int) -> Shift | None:
        """Find the first of the others in a row that together fit the texts at an offset better by enough."""
        enough = _ENOUGH + math.log(len(self._places))
        total = 0.0
        start = 0
        for other, in_place in enumerate(self._in_place.values()):
            if not total and in_place >= _MOST_FOR_A_LINE:
                continue  # most lines, which fit their own too well to begin a shift
            place = self._places[other] - offset
            if not 0 <= place < len(self._tokens):
                continue
            best_own = max(in_place, self._in_place.get(place, in_place))
            # Lines that are nearly alike share many words, so a good fit in place has to be outdone by far.
            gain = self.evidence(place, other) - max(best_own, _OUTDOING * best_own)
            if not total:
                start = place
            total = max(0.0, total + min(max(gain, -_MOST_FOR_A_LINE), _MOST_FOR_A_LINE) - _TOLL)
            if total >= enough:
                return Shift(start, offset)
        return None

    def evidence(self, place: int, other_place: int) -> float:
        """Weigh how much likelier two lines are as a translation and its counterpart than as two lines by chance."""
        from_words = sum(map(self._weights.__getitem__, self._tokens[place] & self._other_tokens[other_place]))
        gap = self._lengths[place] - self._other_lengths[other_place]
        exponent = ((gap / self._chance_spread) ** 2 - (gap / _LENGTH_SPREAD) ** 2) / 2
        length_odds = self._chance_spread / _LENGTH_SPREAD * math.exp(exponent)
        return from_words + math.log(_ODD_LENGTHS + (1 - _ODD_LENGTHS) * length_odds)

    def far_offsets(self) -> list[int]:
        """Give the larger offsets that several words point to, each of which is in one line of each file."""
        rare = {token for token in self._weights if self._counts[token] == self._other_counts[token] == 1}
        due_place_of = {
            token: place
            for place, tokens in zip(self._places, self._other_tokens, strict=True)
            for token in tokens & rare
        }
        offsets = (due_place_of[token] - place for place, tokens in enumerate(self._tokens) for token in tokens & rare)
        votes = Counter(offset for offset in offsets if offset and offset not in _NEAR_OFFSETS)
        return [offset for offset, count in votes.most_common(_MOST_FAR_OFFSETS) if count >= _VOTES_FOR_AN_OFFSET]


def _tokens(text: str) -> set[str]:
    """Give what two lines may share: the starts of words, numbers and signs, and pairs of letters with no spaces."""
    tokens = {start or other for start, other in _TOKEN.findall(text.lower())}
    if not text.isascii():
        letters = "".join(_DENSE_LETTERS.findall(text))
        tokens.update(letters[place : place + 2] for place in range(len(letters) - 1))
    return tokens


def _centred_log_lengths(texts: Sequence[str]) -> list[float]:
    """Give the logarithm of each line's length against its file's mean, which puts two scripts on one scale."""
    lengths = [len(text.encode(errors="replace")) for text in texts]
    logarithms = [math.log(length + _LENGTH_SMOOTHING) for length in lengths]
    mean = sum(logarithms) / len(logarithms)
    return [logarithm - mean for logarithm in logarithms]


def _mean_square(values: Sequence[float]) -> float:
    return sum(value**2 for value in values) / len(values)
