"""Where to cut a translated text so that its parts answer to the source's segments, in order.

Two searches of one kind run. The first deals out whole sentences, and may stray far from the diagonal. The second
deals out words near the first one's cuts, since a heading that was run into its paragraph ends no sentence.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import regex

from babelgap.arrays import Floats, Integers, Vectors
from babelgap.text.alignment import EncodedText
from babelgap.text.sentences import sentence_spans
from babelgap.text.words import is_unspaced

_STRAY_SENTENCES = 1500  # from where its length alone would put a segment
_NEARBY_SENTENCES = 2

# What a cut earns, beside the cosines of the words. These were set on WMT24's en-cs systems.
_AT_LINE_END = 0.5
_AT_SENTENCE_END = 0.2
_AT_MARK_OR_CAPITAL = -0.1
_ELSEWHERE = -0.6
_BETWEEN_DOCUMENTS_IN_A_LINE = -1.0
_EMPTY_SEGMENT = -0.3
_SENTENCE_WEIGHT = 0.3  # of the cosine of a word's sentence, beside that of the word
_COPIED_PIECE = 0.5  # for a piece with no word, such as an emoji, in a segment that has it too
_SENTENCE_CUT = 0.05

_AFTER_SPACE = regex.compile(r"(?<=\s)\S")
_AFTER_LINE_END = regex.compile(r"(?<=\n\s*)\S")
_AFTER_MARK_OR_AT_CAPITAL = regex.compile(r"(?<=[^\w\s,]\s*)\S|[^\p{Ll}\p{Lo}\s]")

Window = tuple[int, int]  # the first and the last place at which a segment may begin or end
Gains = Callable[[int, Window], Floats]  # of each piece within a window, if it goes to the segment at a place


def segment_starts(sources: Sequence[EncodedText], output: EncodedText, opens_document: Sequence[bool]) -> list[int]:
    """Give the character of the output at which each source segment's part begins.

    Every character is in some part. A segment with no counterpart gets an empty one, and text with no counterpart
    stays with a neighbour.
    """
    pieces = _Pieces(output)
    if not pieces.count:
        return [0] * len(sources)
    sentence_cuts = _sentence_cuts(sources, output)
    # A sentence's pieces begin at the piece of its first word. One with no word lies between those of its neighbours.
    first_words = np.searchsorted(output.sentence_of, np.arange(len(output.sentences) + 1))
    windows = []
    for start, end in pairwise(sentence_cuts):
        first_word = first_words[max(0, start - _NEARBY_SENTENCES)]
        last_word = first_words[min(len(output.sentences), end + _NEARBY_SENTENCES)]
        first_piece = pieces.of_word(first_word - 1) if first_word else 0
        windows.append((first_piece, pieces.of_word(last_word)))

    def cut_gains(place: int, window: Window) -> Floats:
        gains: Floats = pieces.cut_gains[slice(*window)]
        if opens_document[place]:
            return gains + _BETWEEN_DOCUMENTS_IN_A_LINE * (gains < _AT_LINE_END)
        return gains

    cuts = _best_cuts(windows, lambda place, window: pieces.gains(sources[place], window), cut_gains)
    return [int(pieces.bounds[cut]) for cut in cuts[:-1]]


def _sentence_cuts(sources: Sequence[EncodedText], output: EncodedText) -> list[int]:
    """Deal the output's sentences out to the segments. Give each segment's first sentence, and last their number."""
    count = len(output.sentences)
    lengths = np.cumsum([0, *(len(source.text) + 1 for source in sources)])
    expected = (lengths * count // lengths[-1]).tolist()
    windows = [
        (max(0, start - _STRAY_SENTENCES), min(count, end + _STRAY_SENTENCES)) for start, end in pairwise(expected)
    ]
    return _best_cuts(
        windows,
        lambda place, window: _best_cosines(output.sentences[slice(*window)], sources[place].sentences),
        lambda place, window: np.full(window[1] - window[0], _SENTENCE_CUT + _EMPTY_SEGMENT),
    )


def _best_cosines(vectors: Vectors, others: Vectors) -> Floats:
    """Give each vector's cosine with the nearest of some others, or 0 if there are none."""
    cosines: Floats = (vectors @ others.T).max(axis=1, initial=0)
    return cosines


class _Pieces:
    """The stretches of an output between the places at which it may be cut. Most are a word with its punctuation."""

    def __init__(self, output: EncodedText) -> None:
        self._output = output
        text = output.text
        gain_at = dict.fromkeys((match.start() for match in _AFTER_SPACE.finditer(text)), _ELSEWHERE)
        for (start, _), word in zip(output.places.tolist(), output.words, strict=True):
            if is_unspaced(word):
                gain_at[start] = _ELSEWHERE
        for start in gain_at:
            if _AFTER_MARK_OR_AT_CAPITAL.match(text, start):
                gain_at[start] = _AT_MARK_OR_CAPITAL
        gain_at |= dict.fromkeys((start for start, _ in sentence_spans(text)), _AT_SENTENCE_END)
        gain_at |= dict.fromkeys((match.start() for match in _AFTER_LINE_END.finditer(text)), _AT_LINE_END)
        if text.strip():
            gain_at[0] = _AT_LINE_END
        starts = sorted(gain_at)
        self.count = len(starts)
        self.bounds = np.array([*starts, len(text)])
        self.cut_gains = np.array([gain_at[start] for start in starts])
        self._piece_of_word: Integers = np.searchsorted(self.bounds, output.places[:, 0], side="right") - 1

    def of_word(self, word: int) -> int:
        """Give the piece that holds a word. Past the last word, give the number of pieces."""
        return int(self._piece_of_word[word]) if word < len(self._piece_of_word) else self.count

    def gains(self, source: EncodedText, window: Window) -> Floats:
        """Give how well each piece of a window fits a segment."""
        first, last = window
        output = self._output
        words = slice(*np.searchsorted(self._piece_of_word, window))
        cosines = _best_cosines(output.vectors[words], source.vectors)
        cosines += _SENTENCE_WEIGHT * _best_cosines(output.sentences[output.sentence_of[words]], source.sentences)
        pieces = self._piece_of_word[words] - first
        gains = np.bincount(pieces, cosines, minlength=last - first).astype(float)
        for piece in np.setdiff1d(np.arange(last - first), pieces):
            start, end = self.bounds[first + piece : first + piece + 2]
            if output.text[start:end].strip() in source.text:
                gains[piece] = _COPIED_PIECE
        return gains


def _best_cuts(windows: Sequence[Window], piece_gains: Gains, cut_gains: Gains) -> list[int]:
    """Deal some pieces out to the segments in order, so that they gain most. Give each one's first, and the end.

    The windows overlap and move on steadily, from the first piece to the last. `cut_gains` is for beginning a segment
    at each piece.
    """
    best_so_far = np.zeros(1)  # by where the segment before ends, from the start of its window
    earlier_first = 0
    starts_by_end = []
    for place, window in enumerate(windows):
        first, last = window
        before = np.full(last - first + 1, -np.inf)
        reachable = best_so_far[first - earlier_first :][: len(before)]
        before[: len(reachable)] = reachable
        running_gains = np.concatenate([[0], np.cumsum(piece_gains(place, window))])

        # A part from `start` to `end` gains running_gains[end] - running_gains[start], so the best start for each
        # end is a running maximum.
        by_start = before[:-1] + cut_gains(place, window) - running_gains[:-1]
        best_by_start = np.maximum.accumulate(by_start)
        best_starts = np.maximum.accumulate(np.where(by_start == best_by_start, np.arange(len(by_start)), 0))
        if_filled = np.concatenate([[-np.inf], best_by_start + running_gains[1:]])
        if_empty = before + _EMPTY_SEGMENT

        best_so_far = np.maximum(if_filled, if_empty)
        starts = np.where(if_filled >= if_empty, np.concatenate([[0], best_starts]), np.arange(len(before)))
        starts_by_end.append(starts.astype(np.int32))
        earlier_first = first

    cuts = [windows[-1][1]]
    for (first, _), starts in zip(reversed(windows), reversed(starts_by_end), strict=True):
        cuts.append(first + int(starts[cuts[-1] - first]))
    return cuts[::-1]
